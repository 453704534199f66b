package codec

import (
	"encoding/binary"
	"slices"

	"github.com/zeebo/xxh3"
)

// A Cache keeps records between runs of one build of the program. It is safe
// for concurrent use, and gives back exactly what was put or nothing.
type Cache interface {
	Get(key [16]byte) []byte
	// Put stores the parts, joined. They do not change afterwards.
	Put(key [16]byte, parts ...[]byte)
}

// A Chunk is what an encoder made of some part of a page, such as a strip, a
// cell or all of it.
type Chunk struct {
	// Data must not be changed.
	Data []byte
	// Losses are whichever the encoder wants back with the data.
	Losses []Loss
}

// Cached returns the chunk that encode makes, or made in an earlier run. The
// digest is of what it encodes, and kind names the encoder and anything else
// that the chunk depends on, beside the options.
func (o *Options) Cached(kind string, digest [16]byte, encode func() (Chunk, error)) (Chunk, error) {
	if o.Cache == nil {
		return encode()
	}
	question := appendInts(digest[:], int(o.Effort), o.Quality, bit(o.Dither), o.MipLevels)
	key := xxh3.Hash128(append(question, kind...)).Bytes()
	if stored := o.Cache.Get(key); stored != nil {
		return parseChunk(stored), nil
	}
	chunk, err := encode()
	if err == nil {
		o.Cache.Put(key, appendLosses(nil, chunk.Losses), chunk.Data)
	}
	return chunk, err
}

func appendLosses(data []byte, losses []Loss) []byte {
	data = binary.AppendUvarint(data, uint64(len(losses)))
	for _, loss := range losses {
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(loss.Squares)), uint64(loss.Pixels))
	}
	return data
}

func parseChunk(stored []byte) (chunk Chunk) {
	next := func() int64 {
		n, length := binary.Uvarint(stored)
		stored = stored[length:]
		return int64(n)
	}
	for range next() {
		chunk.Losses = append(chunk.Losses, Loss{Squares: next(), Pixels: next()})
	}
	chunk.Data = slices.Clip(stored)
	return chunk
}
