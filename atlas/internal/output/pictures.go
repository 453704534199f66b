package output

import (
	"bytes"
	"errors"
	"image"
	"path"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/pagefile"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
)

// decode returns the picture in a page's file, or in art of any format.
func decode(name string, content []byte) (*image.NRGBA, error) {
	m, err := pagefile.Decode(content)
	if !errors.Is(err, pagefile.ErrUnknown) {
		return m, err
	}
	art, err := new(source.Decoder).Decode("page"+path.Ext(name), content)
	if err != nil {
		return nil, err
	}
	return art.Frames[0].Image, nil
}

func sizeOf(name string, content []byte) (size image.Point, isPicture bool) {
	if size, err := pagefile.Size(content); err == nil {
		return size, true
	}
	m, err := decode(name, content)
	if err != nil {
		return size, false
	}
	return m.Rect.Size(), true
}

// isOptimised reports whether content is file as a lossless optimiser would
// leave it: the same pixels, even those that are clear, and for a single file
// the same atlas inside.
func isOptimised(content []byte, file artifact.Artifact) bool {
	// A stamp must agree with the metadata, and a bundle's file with its checksum.
	was, stamped := pagefile.FindStamp(content)
	if stamped && was != stampOf(file) || file.Container != "" || manifest.IsFileName(path.Base(file.Name)) {
		return false
	}
	fresh := file.Bytes()
	if pngchunk.IsPNG(content) != pngchunk.IsPNG(fresh) || !slices.EqualFunc(carried(content), carried(fresh), bytes.Equal) {
		return false
	}
	old, err := pagefile.Decode(content)
	if err != nil {
		return false
	}
	wanted, err := pagefile.Decode(fresh)
	return err == nil && old.Rect == wanted.Rect && bytes.Equal(old.Pix, wanted.Pix)
}

// carried returns the chunks in which a single file holds its atlas.
func carried(png []byte) (chunks [][]byte) {
	for chunk, err := range pngchunk.All(png) {
		if err == nil && slices.Contains([]string{"apMd", "apPg", "apTx"}, chunk.Type) {
			chunks = append(chunks, chunk.Data)
		}
	}
	return chunks
}

func stampOf(file artifact.Artifact) stamp.Stamp {
	mark, _ := pagefile.FindStamp(file.Head(stamp.HeadBytes))
	return mark
}

// isConverted reports whether the image at path shows the page at pagePath, in
// any format and with the loss of any usual compression.
func isConverted(path, pagePath string) bool {
	content, _ := disk.Read(path, limit.FileBytes)
	pageContent, _ := disk.Read(pagePath, limit.FileBytes)
	size, isPicture := sizeOf(path, content)
	if pageSize, _ := sizeOf(pagePath, pageContent); !isPicture || size != pageSize {
		return false
	}
	m, err := decode(path, content)
	page, pageErr := decode(pagePath, pageContent)
	if err != nil || pageErr != nil {
		return false
	}
	// Colour counts as far as the page shows it, since a format without alpha
	// puts anything under the rest.
	const mostMeanError = 32
	var errorSum, weightSum int64
	for y := range size.Y {
		row, pageRow := pixel.Row(m, y), pixel.Row(page, y)
		for i := 0; i < 4*size.X; i += 4 {
			for c := i; c < i+3; c++ {
				difference, weight := int64(row[c])-int64(pageRow[c]), int64(pageRow[i+3])
				errorSum, weightSum = errorSum+weight*max(difference, -difference), weightSum+weight
			}
		}
	}
	return errorSum <= mostMeanError*weightSum
}
