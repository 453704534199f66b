package source

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/source/aseprite"
)

type format struct {
	name       string
	extensions []string
	// matches needs no more than a file's first 32 bytes. It is nil for a
	// format that has no signature.
	matches func(head []byte) bool
	decode  func(*Decoder, []byte) (Art, error)
}

var formats = []format{
	{"PNG", []string{".png", ".apng"}, pngchunk.IsPNG, (*Decoder).decodePNG},
	{"JPEG", []string{".jpg", ".jpeg", ".jpe", ".jfif"}, startsWith("\xff\xd8\xff"), (*Decoder).decodeJPEG},
	{"GIF", []string{".gif"}, startsWith("GIF87a", "GIF89a"), (*Decoder).decodeGIF},
	{"BMP", []string{".bmp", ".dib"}, isBMP, (*Decoder).decodeBMP},
	{"TIFF", []string{".tif", ".tiff"}, startsWith("II*\x00", "MM\x00*"), (*Decoder).decodeTIFF},
	{"WebP", []string{".webp"}, isWebP, (*Decoder).decodeWebP},
	{"Aseprite", []string{".aseprite", ".ase"}, aseprite.Is, (*Decoder).decodeAseprite},
	tga,
}

var tga = format{"TGA", []string{".tga", ".targa"}, nil, (*Decoder).decodeTGA}

// impostors are what is commonly found under the extension of another format.
var impostors = []struct {
	name    string
	matches func(head []byte) bool
}{
	{"a Photoshop document", startsWith("8BPS")},
	{"an Adobe swatch list", startsWith("ASEF")},
	{"BigTIFF", startsWith("II+\x00", "MM\x00+")},
	{"a web page or SVG", startsWith("<!", "<?xml", "<html", "<svg")},
	{"AVIF, HEIC or video", func(head []byte) bool { return hasAt(head, 4, "ftyp") }},
}

var unreadable = strings.Fields(`
	.psd .psb .pdd .ai .eps .svg .svgz .kra .krz .xcf .ora .clip .sai .sai2 .pdn .procreate
	.afphoto .afdesign .pxo .pyxel .piskel .pxm .pxd .sketch .fig .cdr .mdp .gal
	.avif .heic .heif .jxl .jp2 .jxr .qoi .exr .hdr .dds .ktx .ktx2 .pvr .astc .basis
	.ico .icns .cur .pcx .lbm .xpm .xbm .pbm .pgm .ppm .pnm .pam .mng .dng .cr2 .nef .arw`)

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
	named := formatNamed(fileName)
	if named != nil && named.matches == nil && isTGAHeader(data) || hasTGAFooter(data) {
		return &tga, nil
	}
	for _, impostor := range impostors {
		if impostor.matches(data) {
			return nil, fmt.Errorf("its content is %s, which atlaspack cannot read; export it as PNG, or exclude it", impostor.name)
		}
	}
	if named == nil {
		return nil, errors.New("it is in no format that atlaspack reads; export it as PNG")
	}
	return nil, fmt.Errorf("its content is not %s, nor any other format that atlaspack reads; export it again", named.name)
}

func startsWith(signatures ...string) func([]byte) bool {
	return func(head []byte) bool {
		return slices.ContainsFunc(signatures, func(signature string) bool { return hasAt(head, 0, signature) })
	}
}

func hasAt(data []byte, offset int, want string) bool {
	return offset >= 0 && len(data) >= offset+len(want) && string(data[offset:][:len(want)]) == want
}
