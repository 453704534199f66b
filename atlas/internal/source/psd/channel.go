package psd

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/zlib"

	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
)

// The ways to store a channel.
const (
	plain = iota
	runs
	zipped
	zippedDifferences
)

var errPixels = badfile.Damaged("its pixels do not unpack")

// A channel gives the rows of one plane, from the top. After an error they hold anything.
type channel struct {
	storage, depth int
	// lengths has that of each run-length coded row in data.
	lengths, data *binread.Reader
	longLengths   bool
	inflater      io.Reader
	row           []byte
	err           error
}

// openChannels returns the first n of the planes that are stored together in data.
func (f *File) openChannels(data []byte, n, planes, width, height int) ([]*channel, error) {
	r := newReader(data)
	storage, rowBytes, lengthBytes := r.U16(), (width*f.depth+7)/8, 2
	if f.large {
		lengthBytes = 4
	}
	lengths := newReader(nil)
	if storage == runs {
		lengths.Rest = r.Bytes(planes * height * lengthBytes)
	}
	channels := make([]*channel, n)
	for i := range channels {
		c := &channel{storage: storage, depth: f.depth, longLengths: f.large, row: make([]byte, rowBytes)}
		switch storage {
		case plain:
			c.data = newReader(r.Bytes(rowBytes * height))
		case runs:
			c.lengths = newReader(lengths.Bytes(height * lengthBytes))
			total := 0
			for counter := *c.lengths; len(counter.Rest) > 0; {
				total += c.rowLength(&counter)
			}
			c.data = newReader(r.Bytes(total))
		case zipped, zippedDifferences:
			c.inflater, c.err = zlib.NewReader(bytes.NewReader(r.Rest))
			if c.err == nil {
				_, c.err = io.CopyN(io.Discard, c.inflater, int64(i*rowBytes*height))
			}
		default:
			return nil, badfile.Unsupported("a new kind of Photoshop compression (%d)", storage)
		}
		channels[i] = c
	}
	if r.Short {
		return nil, badfile.ErrShort
	}
	return channels, nil
}

func (c *channel) rowLength(lengths *binread.Reader) int {
	if c.longLengths {
		return lengths.U32()
	}
	return lengths.U16()
}

// next returns a row, which is valid until the next call.
func (c *channel) next() []byte {
	switch {
	case c.err != nil:
	case c.storage == plain:
		return c.data.Bytes(len(c.row))
	case c.storage == runs:
		c.err = expandRuns(c.row, c.data.Bytes(c.rowLength(c.lengths)))
	default:
		_, c.err = io.ReadFull(c.inflater, c.row)
		if c.storage == zippedDifferences {
			addDifferences(c.row, c.depth)
		}
	}
	return c.row
}

// expandRuns undoes Apple's PackBits.
func expandRuns(row, packed []byte) error {
	for len(row) > 0 && len(packed) > 1 {
		switch code := int(int8(packed[0])); {
		case code >= 0:
			n := copy(row, packed[1:min(code+2, len(packed))])
			row, packed = row[n:], packed[1+n:]
		case code == -128:
			packed = packed[1:]
		default:
			run, value := row[:min(1-code, len(row))], packed[1]
			for i := range run {
				run[i] = value
			}
			row, packed = row[len(run):], packed[2:]
		}
	}
	if len(row) > 0 {
		return errPixels
	}
	return nil
}

func addDifferences(row []byte, depth int) {
	if depth == 8 {
		for i := 1; i < len(row); i++ {
			row[i] += row[i-1]
		}
		return
	}
	for i := 2; i+2 <= len(row); i += 2 {
		binary.BigEndian.PutUint16(row[i:], binary.BigEndian.Uint16(row[i:])+binary.BigEndian.Uint16(row[i-2:]))
	}
}

func firstError(channels ...*channel) error {
	for _, c := range channels {
		if c != nil && c.err != nil {
			return errPixels
		}
	}
	return nil
}
