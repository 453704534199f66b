package png8

import (
	"context"
	"encoding/binary"
	"image"
	"maps"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// hiddenDiscount is how much less hidden colour counts than what can be seen. A
// linear filter shows at most a quarter of its error, which is squared.
const hiddenDiscount = 16

// A sample stands for so many pixels of one colour.
type sample struct {
	point color
	kind  kind
	// hidden marks bled colour, which shows only as a fringe.
	hidden bool
	weight int64
}

func (s sample) isLike(other sample) bool {
	return s.point == other.point && s.kind == other.kind && s.hidden == other.hidden
}

// A survey is what is known of a page before its palette is chosen.
type survey struct {
	// samples are distinct.
	samples []sample
	// exact has every colour that an exact page needs, in order, or is nil if
	// they are too many. All that are hidden count as one, clear and black.
	exact []color
}

// surveyPage reads the page's cells, and takes about so many samples.
func surveyPage(ctx context.Context, page *codec.Page, samples int) (survey, error) {
	areas := strips(page)
	taken, colors := make([][]sample, len(areas)), census{seen: map[color]bool{}}
	step := max(1, page.Size.X*page.Size.Y/samples)
	// A small sprite may have colours all its own, so each has some samples.
	leastEach := 1 + samples/2/max(len(page.Cells), 1)
	err := parallel.For(ctx, len(areas), func(pixels *[]byte, i int) error {
		rows, err := page.PaintInto(pixels, areas[i])
		if err != nil {
			return err
		}
		taken[i] = make([]sample, 0, len(rows.Pix)/4/step)
		for _, n := range page.Touching(rows.Rect) {
			cell := &page.Cells[n]
			colors.count(rows, cell)
			own := min(step, max(1, cell.Bounds.Dx()*cell.Bounds.Dy()/leastEach))
			taken[i] = appendSamples(taken[i], rows, cell, own, page.Premultiplied)
		}
		return nil
	})
	found := survey{samples: merge(taken)}
	if !colors.tooMany.Load() {
		found.exact = slices.Sorted(maps.Keys(colors.seen))
	}
	return found, err
}

// importance is how much one pixel of a cell counts. It rises as the cell
// shrinks, by a quarter for each halving of its area, so that a few large
// backdrops do not take the colours of all the small sprites.
func importance(cell *codec.Cell) int64 {
	const large = 256 * 256
	weight := int64(hiddenDiscount)
	for range min(bits.Len(uint(large/max(cell.Bounds.Dx()*cell.Bounds.Dy(), 1))), 9) {
		weight += weight / 4
	}
	return weight
}

// appendSamples takes one in every step of the cell's pixels that lie in rows.
func appendSamples(samples []sample, rows *image.NRGBA, cell *codec.Cell, step int, premultiplied bool) []sample {
	const goldenRatio = 0x9e3779b9 // staggers the rows evenly
	area := cell.Bounds.Intersect(rows.Rect)
	weight := int64(step) * importance(cell)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := rows.Pix[rows.PixOffset(area.Min.X, y):][:4*area.Dx()]
		first := int(uint64(uint32(y)*goldenRatio) * uint64(step) >> 32)
		for x := first; x < area.Dx(); x += step {
			c := binary.LittleEndian.Uint32(row[4*x:])
			if c == 0 && !cell.Data {
				continue
			}
			k, point := classify(c, cell.Data, premultiplied)
			s := sample{point, k, k == invisible && !cell.Data, weight}
			if s.hidden {
				s.weight /= hiddenDiscount
			} else if isSmooth(row, x) {
				s.weight *= 2
			}
			samples = append(samples, s)
		}
	}
	return samples
}

// isSmooth reports whether a pixel is much like those beside it. The eye finds a
// wrong colour there more readily than among edges and noise.
func isSmooth(row []byte, x int) bool {
	const slight = 32 // a squared distance
	if x == 0 || 4*x+8 > len(row) {
		return false
	}
	at := func(x int) color { return binary.LittleEndian.Uint32(row[4*x:]) }
	return codec.SquaredError(at(x-1), at(x))+codec.SquaredError(at(x), at(x+1)) <= slight
}

// merge adds up the weights of equal samples.
func merge(lists [][]sample) []sample {
	total := 0
	for _, list := range lists {
		total += len(list)
	}
	// slots is a hash table of places in merged, plus 1. A map takes several times as long.
	slotBits := bits.Len(uint(total)) + 1
	merged, slots := make([]sample, 0, total), make([]int32, 1<<slotBits)
	for _, list := range lists {
		for _, s := range list {
			i := int(uint64(s.point) * 0x9e3779b97f4a7c15 >> (64 - slotBits))
			for slots[i] != 0 && !merged[slots[i]-1].isLike(s) {
				i = (i + 1) & (len(slots) - 1)
			}
			if slots[i] != 0 {
				merged[slots[i]-1].weight += s.weight
				continue
			}
			merged = append(merged, s)
			slots[i] = int32(len(merged))
		}
	}
	return merged
}

// A census lists a page's colours, until they are more than a palette holds.
type census struct {
	tooMany atomic.Bool
	mu      sync.Mutex
	seen    map[color]bool
}

// count adds the cell's pixels that lie in rows. It may be called concurrently.
func (c *census) count(rows *image.NRGBA, cell *codec.Cell) {
	area := cell.Bounds.Intersect(rows.Rect)
	// recent spares most pixels the lock. An entry is a colour plus one.
	var recent [1024]uint64
	for y := area.Min.Y; y < area.Max.Y && !c.tooMany.Load(); y++ {
		for row := rows.Pix[rows.PixOffset(area.Min.X, y):][:4*area.Dx()]; len(row) >= 4; row = row[4:] {
			pixel := binary.LittleEndian.Uint32(row)
			if alpha(pixel) == 0 && !cell.Data {
				pixel = 0
			}
			if slot := &recent[hash(pixel)%uint32(len(recent))]; *slot != uint64(pixel)+1 {
				*slot = uint64(pixel) + 1
				c.add(pixel)
			}
		}
	}
}

func (c *census) add(pixel color) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.seen[pixel] = true
	if len(c.seen) > paletteSize {
		c.tooMany.Store(true)
	}
}

// hash returns 16 bits that depend on all of c.
func hash(c color) uint32 { return c * 0x9e3779b1 >> 16 }
