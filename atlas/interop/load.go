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
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
)

// Load reads the named atlas and decodes its pages. The format is known by
// content: atlaspack's own, TexturePacker or Aseprite JSON, a libGDX or Spine
// .atlas, Starling XML, or a cocos plist. Linked pages are read too.
func Load(fsys fs.FS, name string) (*atlas.Atlas, error) {
	r, err := read(fsys, name)
	switch {
	case err != nil:
		return nil, err
	case r.kind == native:
		return atlas.Load(fsys, name)
	}
	// Checked first, so that a bad file costs no decoding.
	if _, err := r.metadata(); err != nil {
		return nil, err
	}
	if r.polygons && len(overlaps(r.Atlas)) > 0 {
		return nil, fmt.Errorf("%s: its sprites are packed as polygons, so their rectangles hold parts of each other; "+
			"export it with rectangular trimming", name)
	}
	pictures := r.Pictures()
	err = parallel.For(context.Background(), len(pictures), func(_ *struct{}, i int) error { return r.decode(pictures[i]) })
	if err != nil {
		return nil, err
	}
	for i := range r.Pages {
		if err := r.adoptSize(&r.Pages[i]); err != nil {
			return nil, err
		}
	}
	return r.metadata()
}

// LoadMetadata is like [Load], but leaves each Image nil. It opens a page only
// if the metadata does not give its size.
func LoadMetadata(fsys fs.FS, name string) (*atlas.Atlas, error) {
	r, err := read(fsys, name)
	switch {
	case err != nil:
		return nil, err
	case r.kind == native:
		return atlas.LoadMetadata(fsys, name)
	}
	return r.metadata()
}

// read parses a foreign atlas without checking it. Of a native one it only
// finds the kind.
func read(fsys fs.FS, name string) (*reader, error) {
	r := &reader{Atlas: &atlas.Atlas{Scale: 1}, fsys: fsys, name: name, links: []string{path.Base(name)}}
	seen := map[string]bool{}
	for i := 0; i < len(r.links); i++ {
		if r.file = r.links[i]; seen[r.file] {
			continue
		}
		seen[r.file] = true
		file, most := r.path(r.file), limit.MetadataBytes
		if strings.EqualFold(path.Ext(file), ".png") {
			most = limit.FileBytes
		}
		data, err := limit.ReadFile(fsys, file, most)
		if err != nil && i > 0 {
			return nil, fmt.Errorf("%s: reading a page that it links to: %w", name, err)
		} else if err != nil {
			return nil, err
		}
		if err := r.parse(data); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if r.kind == native && i > 0 {
			return nil, fmt.Errorf("%s: it links to %s, which is not a page of it", name, file)
		}
	}
	r.finish()
	return r, nil
}

var errUnknown = errors.New("it is not an atlas that atlaspack reads: its own, TexturePacker or Aseprite JSON, " +
	"a libGDX or Spine .atlas, Starling XML or a cocos plist")

func (r *reader) parse(data []byte) error {
	switch {
	case pngchunk.IsPNG(data):
		r.kind = native
		return nil
	case bytes.HasPrefix(data, []byte("bplist")):
		return errors.New(`it is a binary property list; convert it with "plutil -convert xml1"`)
	}
	data, err := text.Decode(data)
	if err != nil {
		return err
	}
	start := bytes.TrimSpace(data)
	switch {
	case len(start) == 0:
		return limit.CheckContent(start)
	case bytes.IndexByte(start, 0) >= 0:
		return errUnknown
	case regionsStart.Match(start[:min(len(start), 4096)]):
		err = r.parseRegions(string(data))
	case start[0] == '{':
		err = r.parseJSON(data)
	case start[0] == '<':
		err = r.parseXML(data)
	default:
		return errUnknown
	}
	return cmp.Or(r.err, err)
}

// path returns the name in fsys of a file beside the main one.
func (r *reader) path(file string) string { return path.Join(path.Dir(r.name), file) }

// metadata fills in the page sizes that were not stated, and checks the model.
func (r *reader) metadata() (*atlas.Atlas, error) {
	if err := r.measure(); err != nil {
		return nil, err
	}
	if err := r.Validate(); err != nil {
		return nil, fmt.Errorf("%s: %w", r.name, err)
	}
	return r.Atlas, nil
}

// measure takes a page's size from its file where the stated one is missing
// or too small for its sprites. Most engines never read the stated size.
func (r *reader) measure() error {
	doubtful := make([]bool, len(r.Pages))
	for i := range r.Sprites {
		s := &r.Sprites[i]
		doubtful[s.Page] = doubtful[s.Page] || !s.Rect.In(image.Rectangle{Max: r.Pages[s.Page].Size})
	}
	for i := range r.Pages {
		page := &r.Pages[i]
		stated := page.Size.X > 0 && page.Size.Y > 0
		if stated && !doubtful[i] {
			continue
		}
		size, err := r.pictureSize(&page.Picture)
		if err == nil {
			page.Size = size
		} else if !stated {
			return err
		}
	}
	return nil
}

func (r *reader) pictureSize(p *atlas.Picture) (image.Point, error) {
	data, err := r.readPicture(p)
	if err != nil {
		return image.Point{}, err
	}
	var size image.Point
	if pngchunk.IsPNG(data) {
		size, err = pngread.Size(data)
	} else if m, decodeErr := decodePicture(p.File, data); decodeErr == nil {
		size = m.Rect.Size()
	} else {
		err = decodeErr
	}
	if err != nil {
		return image.Point{}, fmt.Errorf("%s: %w", r.path(p.File), err)
	}
	return size, nil
}

func (r *reader) readPicture(p *atlas.Picture) ([]byte, error) {
	data, err := limit.ReadFile(r.fsys, r.path(p.File), limit.FileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: reading its page: %w; put the page beside it", r.name, err)
	}
	return data, err
}

func (r *reader) decode(p *atlas.Picture) error {
	if p.File == "" {
		p.Image = image.NewNRGBA(blankPage)
		return nil
	}
	data, err := r.readPicture(p)
	if err != nil {
		return err
	}
	if p.Image, err = decodePicture(p.File, data); err != nil {
		return fmt.Errorf("%s: %w", r.path(p.File), err)
	}
	stamp, _ := pngchunk.FindStamp(data)
	p.Stamp = stamp.Sum
	return nil
}

func decodePicture(file string, data []byte) (*image.NRGBA, error) {
	// The extension alone, or page 9 of "ui.9.png" would pass for a nine-patch.
	art, err := new(source.Decoder).Decode("page"+path.Ext(file), data)
	if err != nil {
		return nil, err
	}
	return art.Frames[0].Image, nil
}

// adoptSize gives a decoded page its real size, unless a difference from the
// stated one means that the rectangles were measured on another picture.
func (r *reader) adoptSize(page *atlas.Page) error {
	size := page.Image.Rect.Size()
	if size != page.Size && (page.Stamp != "" || r.kind == regionsKind) {
		return fmt.Errorf("%s is %d×%d, and %s says %d×%d: %w",
			r.path(page.File), size.X, size.Y, r.name, page.Size.X, page.Size.Y, atlas.ErrMismatch)
	}
	page.Size = size
	for _, companion := range page.Companions {
		if companion.Image.Rect.Size() != size {
			return fmt.Errorf("%s is not the size of its page, %s", r.path(companion.File), r.path(page.File))
		}
	}
	return nil
}
