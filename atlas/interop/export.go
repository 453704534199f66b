package interop

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/filename"
)

// generator marks the files that this package writes.
const generator = "atlaspack"

// Export returns the metadata files of a in each format, under names relative
// to the output folder. It needs the pages' file names but not their pixels.
//
// The name is the atlas's base name, such as "game" or "game@0.5x". The
// output folder is existing, which may be nil: Unity's identifiers and
// settings, and the name of a Go package, are taken over from there.
//
// An atlas that breaks the formats' [Needs], or a name that one of them cannot
// hold, is refused with the reason.
func Export(formats []Format, a *atlas.Atlas, name string, existing fs.FS) ([]atlas.File, error) {
	shared, err := share(formats)
	if err != nil {
		return nil, err
	}
	if err := a.Validate(); err != nil {
		return nil, err
	}
	for _, f := range formats {
		if err := f.check(a); err != nil {
			return nil, err
		}
	}
	j := newJob(a, name, existing)
	for _, j.format = range shared {
		if err := j.format.write(j); err != nil {
			return nil, fmt.Errorf("format %s: %w", j.format.Name, err)
		}
	}
	return j.files, j.checkDistinct()
}

// Warnings returns a line for each thing in a that the formats hold, but that
// their engines would not use as one might expect.
func Warnings(formats []Format, a *atlas.Atlas) []string {
	var lines []string
	for _, f := range formats {
		if f.warn != nil && len(a.Animations) > 0 {
			lines = append(lines, f.warn(newJob(a, "", nil))...)
		}
	}
	return lines
}

// warnAbout returns one line about all the animations that match, if any do.
func (j *job) warnAbout(matches func(*atlas.Animation) bool, message string) []string {
	var names []string
	for i := range j.Animations {
		if matches(&j.Animations[i]) {
			names = append(names, j.Animations[i].Name)
		}
	}
	switch len(names) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("animation %q: %s", names[0], message)}
	}
	return []string{fmt.Sprintf("animation %q and %d more: %s", names[0], len(names)-1, message)}
}

// check reports what f cannot hold of a, with every sprite at fault.
func (f Format) check(a *atlas.Atlas) error {
	if a.Premultiplied && !f.Premultiplied {
		return errPremultiplied(f)
	}
	for _, page := range a.Pages {
		if page.File == "" && f.Name != native && !f.pageless {
			return errEmbedded(f)
		}
		if f.checkPage != nil {
			if err := f.checkPage(page.File); err != nil {
				return fmt.Errorf("format %s cannot refer to the page %q: %w; choose another output name", f.Name, page.File, err)
			}
		}
	}
	var problems []error
	for i := range a.Sprites {
		if err := f.checkSprite(&a.Sprites[i]); err != nil {
			problems = append(problems, fmt.Errorf("format %s cannot hold sprite %q: %w", f.Name, a.Sprites[i].Name, err))
		}
	}
	if problems != nil {
		return errors.Join(problems...)
	}
	for _, animation := range a.Animations {
		if f.Animations && f.checkName != nil {
			if err := f.checkName(animation.Name); err != nil {
				return fmt.Errorf("format %s cannot hold animation %q: %w; rename it", f.Name, animation.Name, err)
			}
		}
	}
	return nil
}

func (f Format) checkSprite(s *atlas.Sprite) error {
	if s.Rotation != atlas.Upright && !slices.Contains(f.Rotations, s.Rotation) {
		return fmt.Errorf("it is rotated %s; pack the atlas for this format", s.Rotation)
	}
	if s.Borders != nil && f.needsWholeNineSlices() && (s.Trimmed() || s.Rotation != atlas.Upright) {
		return fmt.Errorf("it is a nine-slice, and trimmed or rotated; pack the atlas for %s", f.Name)
	}
	if f.checkName != nil {
		if err := f.checkName(s.Name); err != nil {
			return fmt.Errorf("%w; rename it", err)
		}
	}
	return nil
}

// A job is the export of one atlas. A format's writer prints a file and then
// names it with finish.
type job struct {
	*atlas.Atlas
	name     string
	existing fs.FS
	format   Format
	// onPage lists the sprites of each page, in the atlas's order.
	onPage [][]*atlas.Sprite
	byName map[string]*atlas.Sprite

	out   bytes.Buffer
	files []atlas.File
}

func newJob(a *atlas.Atlas, name string, existing fs.FS) *job {
	j := &job{Atlas: a, name: name, existing: existing, onPage: make([][]*atlas.Sprite, len(a.Pages))}
	j.byName = make(map[string]*atlas.Sprite, len(a.Sprites))
	for i := range a.Sprites {
		s := &a.Sprites[i]
		j.onPage[s.Page] = append(j.onPage[s.Page], s)
		j.byName[s.Name] = s
	}
	return j
}

func (j *job) spriteNames() []string {
	names := make([]string, len(j.Sprites))
	for i := range names {
		names[i] = j.Sprites[i].Name
	}
	return names
}

func (j *job) animationNames() []string {
	names := make([]string, len(j.Animations))
	for i := range names {
		names[i] = j.Animations[i].Name
	}
	return names
}

func (j *job) print(text string)                 { j.out.WriteString(text) }
func (j *job) printf(format string, args ...any) { fmt.Fprintf(&j.out, format, args...) }

// separate prints the separator before each item of a list but the first.
func (j *job) separate(i int, separator string) {
	if i > 0 {
		j.print(separator)
	}
}

func (j *job) finish(file string) {
	j.files = append(j.files, atlas.File{Name: file, Data: bytes.Clone(j.out.Bytes())})
	j.out.Reset()
}

// pageFile names the metadata of a page, for formats with a file for each.
func (j *job) pageFile(page int) string {
	if page == 0 {
		return j.name + j.format.Suffix
	}
	return j.name + "-" + strconv.Itoa(page) + j.format.Suffix
}

// checkDistinct refuses files that would replace each other or a page, on any
// file system.
func (j *job) checkDistinct() error {
	taken := make(map[string]string, len(j.files))
	for _, picture := range j.Pictures() {
		taken[filename.Fold(picture.File)] = picture.File
	}
	for _, file := range j.files {
		key := filename.Fold(file.Name)
		if other, clash := taken[key]; clash {
			return fmt.Errorf("%s and %s would be one file on Windows and macOS; rename one of them", other, file.Name)
		}
		taken[key] = file.Name
	}
	return nil
}

func writeNative(j *job) error {
	data, err := j.Sidecar()
	j.files = append(j.files, atlas.File{Name: j.pageFile(0), Data: data})
	return err
}

var scaleSuffix = regexp.MustCompile(`@[0-9.]+x$`)

// family returns the name that an atlas shares with its variants at other scales.
func family(name string) string { return scaleSuffix.ReplaceAllString(name, "") }

// playlist returns the frames of an animation in the order shown, for engines
// that only play forwards, and how often to play them: 0 is for ever. Without
// canCount, that is never more than once.
func playlist(a *atlas.Animation, canCount bool) (frames []atlas.Frame, plays int, err error) {
	cycle := a.Cycle()
	steps := a.Steps()
	switch {
	case steps == 0:
		steps = len(cycle)
	case canCount && steps%len(cycle) == 0:
		steps, plays = len(cycle), steps/len(cycle)
	case steps > len(cycle)+limit.Frames:
		return nil, 0, errTooLong(a)
	default:
		plays = 1
	}
	frames = make([]atlas.Frame, steps)
	for i := range frames {
		frames[i] = a.Frames[cycle[i%len(cycle)]]
	}
	return frames, plays, nil
}

func errTooLong(a *atlas.Animation) error {
	return fmt.Errorf("animation %q would take over %d frames to spell out; shorten it or let it loop", a.Name, limit.Frames)
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// number returns v in decimal notation with no exponent, which every format reads.
func number(v float64) string {
	if math.Abs(v) < 1<<30 && v == math.Trunc(v) {
		return strconv.Itoa(int(v)) // quicker, and never "-0"
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// rounded is like number for a computed value, whose last digits are noise.
func rounded(v float64) string { return number(math.Round(v*1e6) / 1e6) }
