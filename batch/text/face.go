package text

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// A Face is a parsed font file. Any number of fonts and batches may share one.
type Face struct {
	font   *font.Font
	weight float32
}

// Parse reads a TrueType, OpenType or WOFF file. Of a collection it reads the
// first face; see [ParseAll]. A variable font has the regular weight.
func Parse(data []byte) (*Face, error) {
	faces, err := ParseAll(data)
	if err != nil {
		return nil, err
	}
	return faces[0], nil
}

// ParseAll is [Parse] for every face of a collection, such as a .ttc file.
func ParseAll(data []byte) ([]*Face, error) {
	parsed, err := parse(data)
	if err == nil && len(parsed) == 0 {
		err = errors.New("it holds no face")
	}
	if err != nil {
		return nil, fmt.Errorf("reading a font, which must be a .ttf, .otf, .ttc or .woff file: %w", err)
	}
	faces := make([]*Face, len(parsed))
	for i, face := range parsed {
		faces[i] = &Face{face.Font, float32(font.WeightNormal)}
	}
	return faces, nil
}

func parse(data []byte) (faces []*font.Face, err error) {
	defer catchDamage(&err)
	return font.ParseTTC(bytes.NewReader(data))
}

// catchDamage is deferred, and turns into an error the panic with which the
// typesetting library meets some damaged tables.
func catchDamage(err *error) {
	if failure := recover(); failure != nil {
		*err = fmt.Errorf("its file is damaged (%v); get a fresh copy", failure)
	}
}

// Weight returns a variable face at another weight, on the scale where 400 is
// regular and 700 bold. Any other face has only the weight of its file.
func (f *Face) Weight(weight float32) *Face { return &Face{f.font, weight} }

// open returns the face with caches of its own, which cannot be shared.
func (f *Face) open() *font.Face {
	face := font.NewFace(f.font)
	face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: f.weight}})
	return face
}

// Name returns the name of the face's family, such as "DejaVu Sans".
func (f *Face) Name() string { return f.font.Describe().Family }
