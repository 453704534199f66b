package vp8

import (
	"context"
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// A frame's modes are one stream, and its tokens are up to eight, which take
// the rows in turn. The fields that hold their sizes set these limits.
const (
	mostModeBytes  = 1<<19 - 1
	mostTokenBytes = 1<<24 - 1
	mostPartitions = 8
)

// A frame is a page's macroblocks, ready to be written.
type frame struct {
	size       image.Point
	tuning     *tuning
	rows       []row
	odds       *tokenOdds
	partitions int
}

func newFrame(size image.Point, t *tuning, strips []*strip) *frame {
	f := &frame{size: size, tuning: t, partitions: 1}
	var counts tokenCounts
	for _, s := range strips {
		f.rows = append(f.rows, s.rows...)
		for place := range counts {
			for token, n := range s.counts[place] {
				counts[place][token] += n
			}
		}
	}
	f.odds = counts.bestOdds()
	if len(strips) > 1 {
		f.partitions = mostPartitions
	}
	return f
}

// streams writes the modes and each partition of tokens, all at once.
func (f *frame) streams(ctx context.Context) ([][]byte, error) {
	above, spelled := f.bordersAbove(), newSpellings(f.odds)
	streams := make([][]byte, 1+f.partitions)
	return streams, parallel.For(ctx, len(streams), func(_ *struct{}, i int) error {
		if i == 0 {
			streams[i] = f.modes(above)
		} else {
			streams[i] = f.tokens(i-1, spelled, above)
		}
		return nil
	})
}

// bordersAbove returns the border above each macroblock, by row.
func (f *frame) bordersAbove() [][]border {
	above := make([][]border, len(f.rows))
	above[0] = make([]border, macroblocks(f.size.X))
	for y, r := range f.rows[:len(f.rows)-1] {
		above[y+1] = make([]border, len(r.macroblocks))
		for x := range r.macroblocks {
			around := borders{above: above[y][x]}
			around.pass(&r.macroblocks[x])
			above[y+1][x] = around.above
		}
	}
	return above
}

func (f *frame) tokens(partition int, spelled *spellings, above [][]border) []byte {
	size := 0
	for y := partition; y < len(f.rows); y += f.partitions {
		size += len(f.rows[y].record)
	}
	w := newBoolWriter(size / 4)
	for y := partition; y < len(f.rows); y += f.partitions {
		w.putRecord(f.rows[y].record, spelled, above[y])
	}
	return w.finish()
}

var segmentPaths = pathsOf("00", "01", "10", "11")

// modes writes the first stream: the frame's settings, then each macroblock's.
func (f *frame) modes(above [][]border) []byte {
	var segments [segmentCount - 1][2]int64
	var skips [2]int64
	for _, r := range f.rows {
		for x := range r.macroblocks {
			m := &r.macroblocks[x]
			skips[bit(m.coded == 0)]++
			for _, b := range segmentPaths[m.segment] {
				segments[b.node][b.bit]++
			}
		}
	}
	segmentOdds, skipOdds := []uint8{oddsOf(segments[0]), oddsOf(segments[1]), oddsOf(segments[2])}, oddsOf(skips)
	w := newBoolWriter(4 * len(f.rows) * macroblocks(f.size.X))
	f.putSettings(w, segmentOdds, skipOdds)
	var list []decision
	for y, r := range f.rows {
		var around borders
		for x := range r.macroblocks {
			m := &r.macroblocks[x]
			around.above = above[y][x]
			list = append(segmentPaths[m.segment].appendTo(list[:0], segmentOdds), decide(skipOdds, uint8(bit(m.coded == 0))))
			if m.byBlocks {
				list = byBlocksPath.appendTo(list, lumaModeOdds)
				for b, mode := range m.modes {
					list = blockModePaths[mode].appendTo(list, blockModeOdds[around.above.modes[b%4]][around.left.modes[b/4]][:])
					around.setMode(b, mode)
				}
			} else {
				list = lumaModePaths[m.modes[0]].appendTo(list, lumaModeOdds)
			}
			w.putAll(chromaModePaths[m.chromaMode].appendTo(list, chromaModeOdds)...)
			around.pass(m)
		}
	}
	return w.finish()
}

// putSettings follows section 19.2.
func (f *frame) putSettings(w *boolWriter, segmentOdds []uint8, skipOdds uint8) {
	segments := f.tuning
	w.putNumber(0, 2)      // the only colour space, and decoders must clamp
	w.putNumber(0b1111, 4) // there are segments, with a map and settings, which are absolute
	for i := range segments {
		w.putOptional(segments[i].index, 7)
	}
	for i := range segments {
		w.putOptional(segments[i].filterLevel, 6)
	}
	for _, odds := range segmentOdds {
		w.putNumber(1<<8|int(odds), 9)
	}
	w.putNumber(0, 1) // the normal loop filter
	w.putNumber(segments[segmentCount-1].filterLevel, 6)
	w.putNumber(0, 4) // at its usual sharpness, and alike for all modes
	w.putNumber(bits.TrailingZeros(uint(f.partitions)), 2)
	w.putNumber(segments[0].index, 7)
	// The DC of luma, then DC and AC of lumaDC and of chroma, may each have another index.
	for _, shift := range [...]int{0, 0, 0, chromaDCShift, 0} {
		w.putOptional(shift, 4)
	}
	w.putNumber(0, 1) // no later frame needs the odds
	eachPlace(func(kind blockKind, band, context int) {
		for node, odds := range f.odds[kind][band][context] {
			restated := odds != defaultTokenOdds[kind][band][context][node]
			w.putFlag(keepOdds[kind][band][context][node], restated)
			if restated {
				w.putNumber(int(odds), 8)
			}
		}
	})
	w.putNumber(1<<8|int(skipOdds), 9)
}

// parts returns the frame's bytes, given streams that are within the limits.
func (f *frame) parts(streams [][]byte) [][]byte {
	const shownKeyFrame = 1 << 4
	head := append(appendSize(nil, shownKeyFrame|len(streams[0])<<5), 0x9d, 0x01, 0x2a)
	head = binary.LittleEndian.AppendUint32(head, uint32(f.size.X|f.size.Y<<16))
	var sizes []byte
	for _, tokens := range streams[1:f.partitions] {
		sizes = appendSize(sizes, len(tokens))
	}
	return append([][]byte{head, streams[0], sizes}, streams[1:]...)
}

func appendSize(data []byte, n int) []byte { return append(data, byte(n), byte(n>>8), byte(n>>16)) }
