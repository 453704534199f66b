package interop

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/cocos"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/libgdx"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/starling"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/tpjson"
)

// importers are tried in this order.
var importers = []parse.Importer{libgdx.Importer, tpjson.Importer, starling.Importer, cocos.Importer}

// Load reads the named atlas and decodes its pages. The format is known by
// content: atlaspack's own; JSON from TexturePacker, Aseprite, Adobe Animate,
// Egret or DragonBones; a libGDX or Spine .atlas; Starling's or TexturePacker's
// XML; or a cocos plist. Linked pages are read too.
//
// It accepts what the file's engine does. [Import] also says where that took leniency.
func Load(fsys fs.FS, name string) (*atlas.Atlas, error) {
	imported, err := Import(fsys, name)
	if err != nil {
		return nil, err
	}
	return imported.Atlas, nil
}

// Imported is an atlas, and what was odd about its files.
type Imported struct {
	*atlas.Atlas
	// Notes tell of sprites that were renamed, clipped or left out, and of pages
	// that were not as the metadata says.
	Notes []string
}

// Import is [Load] with notes.
func Import(fsys fs.FS, name string) (*Imported, error) {
	r, err := read(fsys, name)
	switch {
	case err != nil:
		return nil, err
	case r.Kind == parse.Native:
		a, err := loadNative(fsys, name)
		if err != nil {
			return nil, err
		}
		return &Imported{Atlas: a}, nil
	}
	pictures := r.Pictures()
	err = parallel.For(context.Background(), len(pictures), func(_ *struct{}, i int) error { return r.decode(pictures[i].Picture) })
	if err != nil {
		return nil, err
	}
	for i := range r.Pages {
		if err := r.adoptSize(&r.Pages[i]); err != nil {
			return nil, err
		}
	}
	if _, err := r.metadata(); err != nil {
		return nil, err
	}
	// Clipping may have added a blank page.
	if last := &r.Pages[len(r.Pages)-1]; last.Image == nil {
		last.Image = image.NewNRGBA(parse.BlankPage)
		last.Companions = slices.Repeat([]atlas.Picture{last.Picture}, len(r.Companions))
	}
	return &Imported{r.Atlas, r.Notes()}, nil
}

// loadNative takes an exact texture if there is one. It decodes blocks too, so
// that every page has its Image.
func loadNative(fsys fs.FS, name string) (*atlas.Atlas, error) {
	a, err := atlas.Loader{Prefer: []atlas.Texture{atlas.PNG, atlas.WebPLossless}}.Load(fsys, name)
	if err != nil {
		return nil, err
	}
	return a, a.Decode()
}

// LoadMetadata is like [Load], but leaves each Image nil. It opens a page only
// if the metadata does not give its size.
func LoadMetadata(fsys fs.FS, name string) (*atlas.Atlas, error) {
	r, err := read(fsys, name)
	switch {
	case err != nil:
		return nil, err
	case r.Kind == parse.Native:
		return atlas.LoadMetadata(fsys, name)
	}
	return r.metadata()
}

// metadata fills in the page sizes that were not stated, and checks the model.
func (r reader) metadata() (*atlas.Atlas, error) {
	if err := r.measure(); err != nil {
		return nil, err
	}
	if err := r.checkPagesFit(); err != nil {
		return nil, err
	}
	r.Clip()
	if err := r.Validate(); err != nil {
		return nil, fmt.Errorf("%s: %w", r.Name, err)
	}
	return r.Atlas, nil
}

type reader struct{ *parse.Reader }

// read parses a foreign atlas without checking it. Of a native one it only
// finds the kind.
func read(fsys fs.FS, name string) (reader, error) {
	r := reader{parse.NewReader(fsys, name)}
	seen := map[string]bool{}
	for i := 0; i < len(r.Links); i++ {
		r.File = r.Links[i]
		if seen[r.File] {
			continue
		}
		seen[r.File] = true
		file, most := r.Path(r.File), limit.MetadataBytes
		if strings.EqualFold(path.Ext(file), ".png") {
			most = limit.FileBytes
		}
		data, err := limit.ReadFile(fsys, file, most)
		if err != nil && i > 0 {
			return r, fmt.Errorf("%s: reading a page that it links to: %w", name, err)
		} else if err != nil {
			return r, err
		}
		if err := r.parse(data); err != nil {
			return r, fmt.Errorf("%s: %w", file, err)
		}
		if r.Kind == parse.Native && i > 0 {
			return r, fmt.Errorf("%s: it links to %s, which is not a page of it", name, file)
		}
	}
	if r.Kind == parse.Native {
		return r, nil
	}
	if r.HasOutlines() && (r.HasParts() || len(overlaps(r.Atlas)) > 0) {
		r.CutOutlines()
	}
	if err := r.Finish(); err != nil {
		return r, fmt.Errorf("%s: %w", name, err)
	}
	r.chooseNamesakes()
	return r, nil
}

func (r reader) parse(data []byte) error {
	switch {
	case pngchunk.IsPNG(data):
		r.Kind = parse.Native
		return nil
	case bytes.HasPrefix(data, []byte("bplist")):
		return errors.New(`it is a binary property list; convert it with "plutil -convert xml1"`)
	}
	data, err := text.Decode(data)
	if err != nil {
		return err
	}
	data = r.tidy(data)
	start := bytes.TrimSpace(data)
	if len(start) == 0 {
		return limit.CheckContent(start)
	}
	i := slices.IndexFunc(importers, func(importer parse.Importer) bool { return importer.Recognizes(start) })
	if i < 0 || bytes.IndexByte(start, 0) >= 0 {
		return parse.ErrUnknown
	}
	r.Kind = importers[i].Kind
	err = importers[i].Read(r.Reader, data)
	return cmp.Or(r.Err, err)
}

// tidy returns text as the importers take it: UTF-8, with no line that ends in CR alone and no zeros at its end.
func (r reader) tidy(data []byte) []byte {
	if !utf8.Valid(data) {
		r.Notef("%s is not UTF-8, so some letters of its names are lost", r.File)
		data = bytes.ToValidUTF8(data, []byte("\ufffd"))
	}
	if bytes.Contains(data, []byte("\r")) {
		data = []byte(strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(string(data)))
	}
	return bytes.TrimRight(data, "\x00")
}
