package container

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
)

const (
	// frameBytes is how much of a level goes in one frame. Frames are made on
	// every core, and any reader of Zstandard takes one after another.
	frameBytes = 4 << 20
	// bestRatio is the most that Zstandard can shrink anything: 128 KiB to 4 bytes.
	bestRatio = 1 << 15
)

// Deflater returns a function for [Texture.KTX2]. Its frames have checksums.
func Deflater(ctx context.Context, level zstd.EncoderLevel) func([]byte) ([][]byte, error) {
	return func(plain []byte) ([][]byte, error) {
		frames := slices.Collect(slices.Chunk(plain, frameBytes))
		return frames, parallel.For(ctx, len(frames), func(encoder **zstd.Encoder, i int) (err error) {
			if *encoder == nil {
				*encoder, err = zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithEncoderConcurrency(1),
					zstd.WithWindowSize(frameBytes), zstd.WithAllLitEntropyCompression(true))
				if err != nil {
					return err
				}
			}
			frames[i] = (*encoder).EncodeAll(frames[i], nil)
			return nil
		})
	}
}

var inflater = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true))
})

// inflate decodes frames that should hold so many bytes, and never makes more.
func inflate(frames []byte, length int, p pause.Func) ([]byte, error) {
	if length/bestRatio > len(frames) {
		return nil, errLevelLength
	}
	if p != nil {
		return inflateInSteps(frames, length, p)
	}
	decoder, err := inflater()
	if err != nil {
		return nil, err
	}
	plain, err := decoder.DecodeAll(frames, make([]byte, 0, length))
	if err != nil {
		return nil, damaged("Zstandard: " + err.Error())
	}
	return plain, nil
}

// inflateInSteps decodes the frames as a stream, which costs a copy but can pause.
func inflateInSteps(frames []byte, length int, p pause.Func) ([]byte, error) {
	decoder, err := zstd.NewReader(bytes.NewReader(frames), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	plain := make([]byte, length)
	for step := range slices.Chunk(plain, pause.StepBytes) {
		if err := p(); err != nil {
			return nil, err
		}
		if _, err := io.ReadFull(decoder, step); err != nil {
			return nil, damaged("Zstandard: " + err.Error())
		}
	}
	// Reading past the end also checks the last frame's checksum.
	if _, err := io.ReadFull(decoder, make([]byte, 1)); !errors.Is(err, io.EOF) {
		return nil, errLevelLength
	}
	return plain, nil
}
