package source

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/riff"
	"github.com/atlaspack/atlaspack/atlas/internal/source/aseprite"
	"github.com/atlaspack/atlaspack/atlas/internal/source/psd"
)

// A format is a row in the tables of what can be read.
type format struct {
	name       string
	extensions []string
	// matches needs no more than a file's first 32 bytes. A format that has no
	// signature there is known by its extension, if fits passes the content.
	matches, fits func(data []byte) bool
	decode        func(*Decoder, []byte) (Art, error)
	// split is nil, or returns nil, for a file that stays whole.
	split func(*Decoder, []byte, Split) ([]Item, error)
}

var imageFormats = []format{
	{name: "PNG", extensions: []string{".png", ".apng"}, matches: pngchunk.IsPNG, decode: (*Decoder).decodePNG},
	{name: "JPEG", extensions: []string{".jpg", ".jpeg", ".jpe", ".jfif"}, matches: startsWith("\xff\xd8\xff"), decode: (*Decoder).decodeJPEG},
	{name: "GIF", extensions: []string{".gif"}, matches: startsWith("GIF87a", "GIF89a"), decode: (*Decoder).decodeGIF},
	{name: "BMP", extensions: []string{".bmp", ".dib"}, matches: isBMP, decode: (*Decoder).decodeBMP},
	{name: "TIFF", extensions: []string{".tif", ".tiff"}, matches: startsWith("II*\x00", "MM\x00*"), decode: (*Decoder).decodeTIFF},
	{name: "WebP", extensions: []string{".webp"}, matches: riff.IsWebP, decode: (*Decoder).decodeWebP},
	{name: "TGA", extensions: []string{".tga", ".targa"}, fits: isTGAHeader, decode: (*Decoder).decodeTGA},
}

const asepriteName, photoshopName = "Aseprite", "Photoshop"

// workingFormats are those of editors' own files, from which images are exported.
var workingFormats = []format{
	{name: asepriteName, extensions: []string{".aseprite", ".ase"}, matches: aseprite.Is, decode: (*Decoder).decodeAseprite, split: (*Decoder).splitAseprite},
	{name: photoshopName, extensions: []string{".psd", ".psb"}, matches: psd.Is, decode: (*Decoder).decodePSD, split: (*Decoder).splitPSD},
	{name: "Krita", extensions: []string{".kra"}, fits: startsWith("PK"), decode: (*Decoder).decodeArchive, split: refuseLayers},
	{name: "OpenRaster", extensions: []string{".ora"}, fits: startsWith("PK"), decode: (*Decoder).decodeArchive, split: refuseLayers},
	{name: "SVG", extensions: []string{".svg", ".svgz"}, fits: isSVG, decode: (*Decoder).decodeSVG},
}

// impostors are what is commonly found under the extension of another format.
var impostors = []struct {
	name    string
	matches func(head []byte) bool
}{
	{"an Adobe swatch list", startsWith("ASEF")},
	{"BigTIFF", startsWith("II+\x00", "MM\x00+")},
	{"a web page or SVG", startsWith("<!", "<?xml", "<html", "<svg")},
	{"AVIF, HEIC or video", func(head []byte) bool { return hasAt(head, 4, "ftyp") }},
}

// unreadable are the extensions of art that is counted, so that its absence is no surprise.
var unreadable = strings.Fields(`
	.pdd .ai .eps .krz .xcf .clip .sai .sai2 .pdn .procreate
	.afphoto .afdesign .pxo .pyxel .piskel .pxm .pxd .sketch .fig .cdr .mdp .gal
	.avif .heic .heif .jxl .jp2 .jxr .qoi .exr .hdr .dds .ktx .ktx2 .pvr .astc .basis
	.ico .icns .cur .pcx .lbm .xpm .xbm .pbm .pgm .ppm .pnm .pam .mng .dng .cr2 .nef .arw`)

// Kind is what a file's name says of its content.
type Kind int

// The kinds.
const (
	Other      Kind = iota // not art, as far as the name tells
	Readable               // art that [Decoder.Decode] reads
	Unreadable             // art in another format, such as XCF or AVIF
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

func named(fileName string) func(format) bool {
	ext := extension(fileName)
	return func(f format) bool { return slices.Contains(f.extensions, ext) }
}

func matching(head []byte) func(format) bool {
	return func(f format) bool { return f.matches != nil && f.matches(head) }
}

func formatNamed(fileName string) *format {
	return findFormat(named(fileName), imageFormats, workingFormats)
}

func formatMatching(head []byte) *format {
	return findFormat(matching(head), imageFormats, workingFormats)
}

func findFormat(wanted func(format) bool, tables ...[]format) *format {
	for _, table := range tables {
		if i := slices.IndexFunc(table, wanted); i >= 0 {
			return &table[i]
		}
	}
	return nil
}

func formatOf(fileName string, data []byte) (*format, error) {
	if f := formatMatching(data); f != nil {
		return f, nil
	}
	claimed := formatNamed(fileName)
	switch {
	case claimed != nil && claimed.fits != nil && claimed.fits(data):
		return claimed, nil
	case hasTGAFooter(data):
		return formatNamed(".tga"), nil
	}
	for _, impostor := range impostors {
		if impostor.matches(data) {
			return nil, fmt.Errorf("its content is %s, which atlaspack cannot read under this name; export it as PNG, or exclude it", impostor.name)
		}
	}
	if claimed == nil {
		return nil, errors.New("it is in no format that atlaspack reads; export it as PNG")
	}
	return nil, fmt.Errorf("its content is not %s, nor any other format that atlaspack reads; export it again", claimed.name)
}

func startsWith(signatures ...string) func([]byte) bool {
	return func(head []byte) bool {
		return slices.ContainsFunc(signatures, func(signature string) bool { return hasAt(head, 0, signature) })
	}
}

func hasAt(data []byte, offset int, want string) bool {
	return offset >= 0 && len(data) >= offset+len(want) && string(data[offset:][:len(want)]) == want
}
