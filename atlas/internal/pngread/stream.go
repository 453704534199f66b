package pngread

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/atlaspack/atlaspack/atlas/internal/adler"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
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
	pause    pause.Func
	input    pieces
	buffered *bufio.Reader
	inflater io.Reader
	sum      uint32
	batch    []byte
	// These are the caller's.
	scratch  []byte
	expander expander
}

var streams = sync.Pool{New: func() any {
	s := new(stream)
	s.buffered = bufio.NewReaderSize(&s.input, batchBytes)
	s.inflater = flate.NewReader(s.buffered)
	return s
}}

// openStream starts on compressed, which is read as if joined.
func openStream(p pause.Func, compressed ...[]byte) *stream {
	s := streams.Get().(*stream)
	s.pause, s.input = p, pieces{later: compressed}
	s.buffered.Reset(&s.input)
	_ = s.inflater.(flate.Resetter).Reset(s.buffered, nil) // cannot fail
	s.sum = adler.Empty
	return s
}

func (s *stream) close() {
	s.pause, s.input = nil, pieces{}
	streams.Put(s)
}

// readHeader reads the two bytes that zlib puts before the deflate stream.
func (s *stream) readHeader() error {
	method, _ := s.buffered.ReadByte()
	flags, _ := s.buffered.ReadByte()
	const deflate, presetDictionary = 8, 0x20
	if method&0x8f != deflate || flags&presetDictionary != 0 || (int(method)<<8|int(flags))%31 != 0 {
		return errCompression
	}
	return nil
}

// eachRow passes visit the next count rows of the given length.
func (s *stream) eachRow(count, length int, visit func(i int, f pngfilter.Filter, row []byte)) error {
	for i := 0; i < count; {
		if err := s.pause.Now(); err != nil {
			return err
		}
		batch := resize(&s.batch, min(count-i, 1+batchBytes/(1+length))*(1+length))
		if err := s.fill(batch); err != nil {
			return err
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

func (s *stream) fill(batch []byte) error {
	n, err := io.ReadFull(s.inflater, batch)
	s.sum = adler.Update(s.sum, batch[:n])
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errTooFewPixels
	}
	return errCompression
}

// atEnd reports whether the deflate stream ends here, and properly.
func (s *stream) atEnd() bool {
	n, err := s.inflater.Read(s.batch[:1])
	s.sum = adler.Update(s.sum, s.batch[:n])
	return n == 0 && errors.Is(err, io.EOF)
}

// verify compares the rows read with the checksum that follows them. Some
// encoders leave spare rows, which libpng skips; so does verify, up to a point.
func (s *stream) verify() error {
	const mostSpareBatches = 256
	for range mostSpareBatches {
		if s.atEnd() {
			stored, err := s.buffered.Peek(4)
			if err != nil || binary.BigEndian.Uint32(stored) != s.sum {
				return errChecksum
			}
			return nil
		}
		if s.fill(resize(&s.batch, batchBytes)) != nil && !s.atEnd() {
			return errCompression
		}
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

// pieces reads slices one after another.
type pieces struct {
	current []byte
	later   [][]byte
}

func (p *pieces) Read(dst []byte) (int, error) {
	for len(p.current) == 0 {
		if len(p.later) == 0 {
			return 0, io.EOF
		}
		p.current, p.later = p.later[0], p.later[1:]
	}
	n := copy(dst, p.current)
	p.current = p.current[n:]
	return n, nil
}
