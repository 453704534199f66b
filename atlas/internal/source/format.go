package source

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
)

type format struct {
	name       string
	extensions []string
	// matches needs no more than a file's first 32 bytes.
	matches func(head []byte) bool
	decode  func(*Decoder, []byte) (Art, error)
}

var formats = []format{
	{"PNG", []string{".png", ".apng"}, pngchunk.IsPNG, func(d *Decoder, data []byte) (Art, error) { return still(d.png.Decode(data)) }},
}

var unreadable = strings.Fields(`
	.psd .psb .pdd .ai .eps .svg .svgz .kra .krz .xcf .ora .clip .sai .sai2 .pdn .procreate
	.afphoto .afdesign .pxo .pyxel .piskel .pxm .pxd .sketch .fig .cdr .mdp .gal
	.avif .heic .heif .jxl .jp2 .jxr .qoi .exr .hdr .dds .ktx .ktx2 .pvr .astc .basis
	.ico .icns .cur .pcx .lbm .xpm .xbm .pbm .pgm .ppm .pnm .pam .mng .dng`)

// Kind is what a file's name says of its content.
type Kind int

// The kinds.
const (
	Other      Kind = iota // not art, as far as the name tells
	Readable               // art that [Decoder.Decode] reads
	Unreadable             // art in another format, such as PSD or SVG
)

// KindOf judges a file by its extension, in any letter case.
func KindOf(fileName string) Kind {
	switch {
	case formatNamed(fileName) != nil:
		return Readable
	case slices.Contains(unreadable, extension(fileName)):
		return Unreadable
	}
	return Other
}

// Recognize reports whether a file's first 32 bytes are those of a format that
// [Decoder.Decode] reads whatever the file's name.
func Recognize(head []byte) bool { return formatMatching(head) != nil }

// Stem returns a path without its image extension, and without the ".9" of a
// nine-patch.
func Stem(file string) string {
	switch {
	case IsNinePatch(file):
		return file[:len(file)-len(ninePatchSuffix)]
	case KindOf(file) == Other:
		return file
	}
	return strings.TrimSuffix(file, path.Ext(file))
}

func extension(fileName string) string { return strings.ToLower(path.Ext(fileName)) }

func formatNamed(fileName string) *format {
	ext := extension(fileName)
	return findFormat(func(f format) bool { return slices.Contains(f.extensions, ext) })
}

func formatMatching(head []byte) *format {
	return findFormat(func(f format) bool { return f.matches != nil && f.matches(head) })
}

func findFormat(wanted func(format) bool) *format {
	if i := slices.IndexFunc(formats, wanted); i >= 0 {
		return &formats[i]
	}
	return nil
}

func formatOf(fileName string, data []byte) (*format, error) {
	if f := formatMatching(data); f != nil {
		return f, nil
	}
	switch f := formatNamed(fileName); {
	case f == nil:
		return nil, errors.New("it is in no format that atlaspack reads; export it as PNG")
	case f.matches != nil:
		return nil, fmt.Errorf("its content is not %s, nor any other format that atlaspack reads; export it again", f.name)
	default:
		return f, nil
	}
}
