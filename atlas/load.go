package atlas

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/decoder"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
)

// ErrMismatch is wrapped by the error for a page that is not the one its
// sidecar describes, as when a build is under way or was killed part-way.
var ErrMismatch = errors.New("the page and its metadata come from different builds")

// Load reads the named sidecar or single file, and its pages: images are
// decoded, and blocks are left as they are. It is the zero [Loader]'s Load.
func Load(fsys fs.FS, name string) (*Atlas, error) { return Loader{}.Load(fsys, name) }

// LoadMetadata is like [Load], but reads no page, and keeps every texture.
// Metadata that parses but fails [Atlas.Validate] is returned with that error,
// so that a tool can list its faults.
func LoadMetadata(fsys fs.FS, name string) (*Atlas, error) {
	a, _, err := Loader{}.read(fsys, name)
	return a, err
}

// A Loader is [Load] with options.
type Loader struct {
	// Prefer lists textures to take before the atlas's own order is consulted.
	Prefer []Texture
	// GPU lists the textures of blocks that the GPU draws as they are.
	GPU []Texture
	// Pace, if set, is given each piece of the work to run, with the number of
	// pixels that it reads, and may refuse with an error. It lets a game keep a
	// core free, follow the progress and cancel. Calls may be concurrent.
	Pace func(pixels int, work func() error) error
	// Pause, if set, is called after each small step of the work, and may block
	// or end the load with an error. It lets a game that has one thread, as in
	// a browser, spread a load over its frames.
	Pause func() error
}

// Load reads an atlas in one of its textures, and returns it as [Atlas.In]
// does. Of those whose decoders are linked, it takes one that l prefers, or
// else the first that is an image file or is in l.GPU, or else the first.
func (l Loader) Load(fsys fs.FS, name string) (*Atlas, error) {
	stored, embedded, err := l.read(fsys, name)
	if err != nil {
		return nil, err
	}
	texture, err := l.choose(stored.StoredTextures())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	a := stored.In(texture)
	pictures := a.Pictures()
	err = parallel.For(context.Background(), len(pictures), func(_ *struct{}, i int) (err error) {
		file, data := name, []byte(nil)
		if a.Embedded {
			data = embedded[texture][i]
		} else {
			file = path.Join(path.Dir(name), pictures[i].File)
			data, err = limit.ReadFilePausing(fsys, file, limit.FileBytes, l.Pause)
		}
		if err != nil {
			return fmt.Errorf("%s: reading its page: %w", name, err)
		}
		if err := l.decode(a, pictures[i], data); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return a, nil
}

func (l Loader) choose(stored []Texture) (Texture, error) {
	readable := slices.DeleteFunc(slices.Clone(stored), func(t Texture) bool {
		_, linked := decoder.Find(string(t))
		return !linked && !t.isPNG()
	})
	if len(readable) == 0 {
		return "", stored[0].errNoDecoder()
	}
	for _, t := range l.Prefer {
		if slices.Contains(readable, t) {
			return t, nil
		}
	}
	drawable := slices.IndexFunc(readable, func(t Texture) bool { return t.BlockSide() == 0 || slices.Contains(l.GPU, t) })
	return readable[max(drawable, 0)], nil
}

func (l Loader) read(fsys fs.FS, name string) (a *Atlas, embedded PictureFiles, err error) {
	most := limit.FileBytes
	if strings.EqualFold(path.Ext(name), ".json") {
		most = limit.MetadataBytes
	}
	data, err := limit.ReadFilePausing(fsys, name, most, l.Pause)
	if err != nil {
		return nil, nil, err
	}
	err = pngread.Pace(l.Pace).Run(0, func() (err error) {
		if pngchunk.IsPNG(data) {
			a, embedded, err = parseSingleFile(data, l.Pause)
		} else {
			a, err = parseSidecar(data, l.Pause)
		}
		return err
	})
	if err != nil {
		return a, nil, fmt.Errorf("%s: %w", name, err)
	}
	return a, embedded, nil
}

// decode reads a picture of a, which has one texture, from its file.
func (l Loader) decode(a *Atlas, p PagePicture, file []byte) error {
	texture := a.Texture()
	d := decoderOf(texture)
	head, err := d.Head(file)
	if err != nil {
		return err
	}
	mismatch := fmt.Errorf("%w; pack the atlas again", ErrMismatch)
	// An optimiser drops the stamp, and the page is none the worse for it.
	if head.Size != p.Size || head.Stamp.Sum != "" && p.Stamp != "" && head.Stamp.Sum != p.Stamp {
		return mismatch
	}
	content, err := d.Read(file, l.Pace, l.Pause)
	if err != nil {
		return err
	}
	if texture.BlockSide() == 0 {
		p.Image = content.Image
		return nil
	}
	if len(content.Levels) <= a.MipLevels {
		return mismatch
	}
	p.Blocks = &Blocks{Texture: texture, Size: p.Size, Levels: content.Levels[:1+a.MipLevels]}
	return p.Blocks.validate()
}

func decoderOf(t Texture) decoder.Decoder {
	if t.isPNG() {
		return decoder.Decoder{Head: pngHead, Read: readPNG}
	}
	d, _ := decoder.Find(string(t))
	return d
}

func readPNG(file []byte, pace pngread.Pace, p pause.Func) (decoder.Content, error) {
	m, err := (&pngread.Decoder{Pace: pace, Pause: p}).Decode(file)
	return decoder.Content{Image: m}, err
}

func pngHead(file []byte) (head decoder.Head, err error) {
	head.Stamp, _ = stamp.InPNG(file)
	head.Size, err = pngread.Size(file)
	return head, err
}
