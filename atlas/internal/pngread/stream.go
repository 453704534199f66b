package pngread

import (
	"encoding/binary"
	"errors"
	"slices"
	"sync"

	"github.com/atlaspack/atlaspack/atlas/internal/adler"
	"github.com/atlaspack/atlaspack/atlas/internal/inflate"
	"github.com/atlaspack/atlaspack/atlas/internal/pngfilter"
)

var (
	errTooFewPixels = damaged("it holds fewer pixels than its header says")
	errCompression  = damaged("its pixels do not decompress")
	errChecksum     = damaged("its pixels fail their checksum")
)

// batchBytes is about how much is inflated at a time, to stay in the CPU's cache.
const batchBytes = 16 << 10

// A stream inflates filtered rows, and keeps their checksum.
type stream struct {
	inflater inflate.Reader
	sum      uint32
	scratch  []byte // for the caller's rows
}

var streams = sync.Pool{New: func() any { return new(stream) }}

// zlibHeaderBytes come before the deflate stream.
const zlibHeaderBytes = 2

// openStream starts on compressed, which is read as if joined, after so many bytes.
func openStream(skip int, compressed ...[]byte) *stream {
	s := streams.Get().(*stream)
	s.inflater.Reset(skip, compressed...)
	s.sum = adler.Empty
	return s
}

func (s *stream) close() { streams.Put(s) }

// checkHeader checks what zlib puts before the deflate stream.
func (s *stream) checkHeader() error {
	header := s.inflater.Skipped(zlibHeaderBytes)
	const deflate, presetDictionary = 8, 0x20
	if header[0]&0x8f != deflate || header[1]&presetDictionary != 0 || binary.BigEndian.Uint16(header)%31 != 0 {
		return errCompression
	}
	return nil
}

// eachRow passes visit the next count rows of the given length.
func (s *stream) eachRow(count, length int, visit func(i int, f pngfilter.Filter, row []byte)) error {
	for i := 0; i < count; {
		size := min(count-i, 1+batchBytes/(1+length)) * (1 + length)
		batch, err := s.next(size)
		switch {
		case errors.Is(err, inflate.ErrCorrupt):
			return errCompression
		case err != nil, len(batch) < size:
			return errTooFewPixels
		}
		for row := range slices.Chunk(batch, 1+length) {
			f := pngfilter.Filter(row[0])
			if f > pngfilter.Paeth {
				return damaged("a row has an unknown filter")
			}
			visit(i, f, row[1:])
			i++
		}
	}
	return nil
}

// next returns n bytes, or fewer if the deflate stream ends.
func (s *stream) next(n int) ([]byte, error) {
	batch, err := s.inflater.Next(n)
	s.sum = adler.Update(s.sum, batch)
	return batch, err
}

// verify compares the rows read with the checksum that follows them. Some
// encoders leave spare rows, which libpng skips; so does verify, up to a point.
func (s *stream) verify() error {
	const mostSpareBatches = 256
	for range mostSpareBatches {
		spare, err := s.next(batchBytes)
		if err != nil {
			return errCompression
		}
		if len(spare) == batchBytes {
			continue
		}
		if stored := s.inflater.Rest(); len(stored) < 4 || binary.BigEndian.Uint32(stored) != s.sum {
			return errChecksum
		}
		return nil
	}
	return damaged("it holds far more pixels than its header says")
}

// resize gives buffer the length n and no particular contents.
func resize(buffer *[]byte, n int) []byte {
	if n > cap(*buffer) {
		*buffer = make([]byte, n, max(n, cap(*buffer)*3/2))
	}
	*buffer = (*buffer)[:n]
	return *buffer
}
