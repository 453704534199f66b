// Package emit is what the writers of all formats share: the atlas being
// exported, the files printed so far, and ways to write numbers and names.
package emit

import (
	"bytes"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// Generator is the name by which written files say where they came from.
const Generator = "atlaspack"

// A Writer is the writing half of a format. Only Write is required.
type Writer struct {
	// Write adds the format's files to the job.
	Write func(*Job) error
	// CheckName and CheckPage say why the format cannot hold the name of a
	// sprite or animation, or of a page's file.
	CheckName, CheckPage func(string) error
	// Warn returns a line for each thing that the engine would use unexpectedly.
	Warn func(*Job) []string
	// Mark matches every file that Write makes and no other tool's. Its first
	// group, if it has one, is the number of the page that the file describes.
	Mark *regexp.Regexp
	// Merges ends the names of the files that the engine's editor also writes,
	// of which Write changes only its own part.
	Merges string
	// Layout is set if the engine refers to a sprite by its page. It returns
	// where those of the sprites that the output already has lie, or nil.
	Layout func(o Output, sprites []*atlas.Sprite) *atlas.Atlas
}

// An Output has the fields of interop.Output, which explains them.
type Output struct {
	Name     string
	Hash     string
	Existing fs.FS
	Folder   string
	PixelArt bool
	Bundled  bool

	DataName, PageName func(page int) string
	Ext                string
}

// Stem returns what the names of the metadata files start with.
func (o Output) Stem() string {
	if o.Hash == "" {
		return o.Name
	}
	return o.Name + "." + o.Hash
}

// A Job is the export of one atlas. A writer prints a file and then names it
// with [Job.Finish].
type Job struct {
	*atlas.Atlas
	Output
	// Suffix is what the format adds to the atlas's name.
	Suffix string
	// OnPage lists the sprites of each page, in the atlas's order.
	OnPage [][]*atlas.Sprite
	ByName map[string]*atlas.Sprite
	// Files are those finished so far.
	Files []atlas.File

	out bytes.Buffer
}

// NewJob starts the export of a valid atlas.
func NewJob(a *atlas.Atlas, output Output) *Job {
	j := &Job{Atlas: a, Output: output, OnPage: make([][]*atlas.Sprite, len(a.Pages))}
	j.ByName = make(map[string]*atlas.Sprite, len(a.Sprites))
	for i := range a.Sprites {
		s := &a.Sprites[i]
		j.OnPage[s.Page] = append(j.OnPage[s.Page], s)
		j.ByName[s.Name] = s
	}
	return j
}

// Write adds to the file being printed, and never fails.
func (j *Job) Write(data []byte) (int, error) { return j.out.Write(data) }

// Print adds to the file being printed.
func (j *Job) Print(text string) { j.out.WriteString(text) }

// Printf adds to the file being printed.
func (j *Job) Printf(format string, args ...any) { fmt.Fprintf(&j.out, format, args...) }

// Separate prints the separator before each item of a list but the first.
func (j *Job) Separate(i int, separator string) {
	if i > 0 {
		j.Print(separator)
	}
}

// Finish names the file that has been printed, and starts the next.
func (j *Job) Finish(file string) {
	j.Files = append(j.Files, atlas.File{Name: file, Data: bytes.Clone(j.out.Bytes())})
	j.out.Reset()
}

// MainFile names the file that an engine is pointed at.
func (j *Job) MainFile() string { return j.PageFile(0) }

// PageFile names the metadata of a page, for formats with a file for each.
func (j *Job) PageFile(page int) string {
	if j.DataName != nil {
		return j.DataName(page) + j.Suffix
	}
	return numbered(j.Stem(), page) + j.Suffix
}

// PictureName returns the name of a page's picture, without an extension.
func (o Output) PictureName(page int) string {
	if o.PageName != nil {
		return o.PageName(page)
	}
	return numbered(o.Name, page)
}

func numbered(name string, page int) string {
	if page == 0 {
		return name
	}
	return name + "-" + strconv.Itoa(page)
}

// ReadExisting returns a file of the output folder, or nil.
func (o Output) ReadExisting(file string) []byte {
	if o.Existing == nil {
		return nil
	}
	data, _ := limit.ReadFile(o.Existing, file, limit.MetadataBytes)
	return data
}

// SpriteNames lists the sprites in the atlas's order.
func (j *Job) SpriteNames() []string {
	names := make([]string, len(j.Sprites))
	for i := range names {
		names[i] = j.Sprites[i].Name
	}
	return names
}

var scaleSuffix = regexp.MustCompile(`@[0-9.]+x$`)

// Family returns the name that an atlas shares with its variants at other scales.
func Family(name string) string { return scaleSuffix.ReplaceAllString(name, "") }
