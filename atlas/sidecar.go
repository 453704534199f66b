package atlas

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
)

const (
	sidecarFormat = "atlaspack"
	// sidecarVersion is the newest that can be read.
	sidecarVersion = 2
	// mostEntries bounds the sprites, frames and boxes together.
	mostEntries = 4 * limit.Sprites
)

// Sidecar returns the atlas's metadata as JSON, with a line for each sprite
// so that it diffs well.
func (a *Atlas) Sidecar() ([]byte, error) { return a.marshal(storePage) }

func (a *Atlas) marshal(storePage func(*Page) storedPage) ([]byte, error) {
	if err := a.Validate(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	out.Grow(160 * len(a.Sprites))
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(sidecarHeader{
		sidecarFormat, a.version(), a.Scale, a.Gutter, a.MipLevels, a.Premultiplied, a.Companions, a.Textures, a.Mesh, storeGrid(a.Grid),
	})
	if err != nil {
		return nil, err
	}
	out.Truncate(out.Len() - len("}\n"))
	err = errors.Join(
		writeList(&out, encoder, "pages", a.Pages, storePage),
		writeList(&out, encoder, "sprites", a.Sprites, storeSprite),
		writeList(&out, encoder, "animations", a.Animations, storeAnimation))
	out.WriteString("}\n")
	return out.Bytes(), cmp.Or(err, checkSize(out.Bytes()))
}

// version returns the oldest format version whose readers would draw a rightly.
func (a *Atlas) version() int {
	if a.HasParts() || !a.Texture().isPNG() {
		return 2
	}
	return 1
}

var errTooMany = fmt.Errorf("it is over the limit of %d sprites, or of %d entries in all; split the atlas", limit.Sprites, mostEntries)

// checkSize refuses metadata that is over the limits without parsing it.
func checkSize(data []byte) error {
	count := func(mark string) int { return bytes.Count(data, []byte(mark)) }
	switch {
	case len(data) > limit.MetadataBytes:
		return limit.TooLarge(int64(len(data)), limit.MetadataBytes)
	case len(data) > limit.Sprites && (count("{")+count("null") > mostEntries || count(`"offset":`) > limit.Sprites):
		return errTooMany
	case len(data) > limit.Parts && count("],[") > limit.Parts:
		return errTooManyParts
	}
	return nil
}

func writeList[T, S any](out *bytes.Buffer, encoder *json.Encoder, key string, list []T, store func(*T) S) error {
	out.WriteString(",\n\"" + key + "\":[\n")
	var stored S
	for i := range list {
		if i > 0 {
			out.Truncate(out.Len() - len("\n"))
			out.WriteString(",\n")
		}
		stored = store(&list[i])
		if err := encoder.Encode(&stored); err != nil {
			return err
		}
	}
	out.WriteByte(']')
	return nil
}

// parseSidecar returns an atlas that is only invalid together with its error.
func parseSidecar(data []byte, p pause.Func) (*Atlas, error) {
	if err := checkSize(data); err != nil {
		return nil, err
	}
	doc := sidecar{sidecarHeader: sidecarHeader{Scale: 1}}
	err := doc.unmarshal(data, p)
	switch {
	case doc.Format == sidecarFormat && doc.Version > sidecarVersion:
		return nil, fmt.Errorf("it has format version %d, and this program reads up to %d; upgrade atlaspack", doc.Version, sidecarVersion)
	case err != nil:
		return nil, fmt.Errorf("%w; pack the atlas again", err)
	case doc.Format != sidecarFormat || doc.Version < 1:
		return nil, errors.New("it is not an atlaspack sidecar; package interop reads other tools' atlases")
	}
	a := &Atlas{
		Scale: doc.Scale, Gutter: doc.Gutter, MipLevels: doc.MipLevels,
		Premultiplied: doc.Premultiplied, Companions: doc.Companions, Textures: doc.Textures, Mesh: doc.Mesh, Grid: doc.Grid.model(),
		Pages:      convert(doc.Pages, (*storedPage).model),
		Sprites:    convert(doc.Sprites, (*storedSprite).model),
		Animations: convert(doc.Animations, (*storedAnimation).model),
	}
	if err := p.Now(); err != nil {
		return nil, err
	}
	if err := a.Validate(); err != nil {
		return a, fmt.Errorf("%w; pack the atlas again", err)
	}
	return a, nil
}
