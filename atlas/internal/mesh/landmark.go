package mesh

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A landmark is a pixel that is chosen and named by what lies around it, so
// that it is found again wherever those pixels repeat, mirrored or turned too.
type landmark struct {
	name uint64
	x, y int32
	// sprite has it, and turn lays its surroundings in their standard way.
	sprite int32
	turn   pixel.Turn
}

// landmarkReach is how far from a landmark its name looks.
const landmarkReach = 2

// findLandmarks returns the landmarks of a sprite. A large sprite takes a
// smaller share of its pixels, which a small sprite would have chosen too.
func findLandmarks(s *Sprite, index int) (found []landmark) {
	m := s.Layers[0]
	inner := s.Bounds.Intersect(m.Rect.Inset(landmarkReach))
	if s.Solid || inner.Empty() {
		return nil
	}
	oneIn := min(max(int(math.Sqrt(float64(area(s.Bounds))))/3, 1), 128)
	rarity := uint32(math.MaxUint32 / oneIn)
	// Patterns can make a landmark of every pixel.
	most := 4*area(inner)/oneIn + 16
	for y := inner.Min.Y; y < inner.Max.Y && len(found) < most; y++ {
		start, end := m.PixOffset(inner.Min.X, y), m.PixOffset(inner.Max.X, y)
		above, here, below := m.Pix[start-m.Stride:end-m.Stride], m.Pix[start-4:end+4], m.Pix[start+m.Stride:end+m.Stride]
		for x := nextRare(above, here, below, 0, rarity); x < len(above); x = nextRare(above, here, below, x+4, rarity) {
			name, turn := describe(m, start+x)
			if n := len(found); n == 0 || found[n-1].name != name {
				found = append(found, landmark{name, int32(inner.Min.X + x/4), int32(y), int32(index), turn})
			}
		}
	}
	return found
}

// nextRare returns the offset in above of the next visible pixel whose hash with
// its four neighbours is at most rarity, and which is not amid its own colour.
// The middle row starts a pixel earlier than the others.
func nextRare(above, here, below []byte, x int, rarity uint32) int {
	le := binary.LittleEndian
	below = below[:len(above)]
	for ; x+4 <= len(above); x += 4 {
		three := here[x : x+12]
		centre := le.Uint32(three[4:])
		west, east, north, south := le.Uint32(three), le.Uint32(three[8:]), le.Uint32(above[x:x+4]), le.Uint32(below[x:x+4])
		hash := (west + east + north + south + centre*0x2c1b3c6d + 1) * 0x9e3779b1
		if hash <= rarity && centre>>24 != 0 && (west^centre)|(east^centre)|(north^centre)|(south^centre) != 0 {
			return x
		}
	}
	return x
}

// probes are the pixels that name a landmark, in each orientation.
var probes = func() (all [8][5]image.Point) {
	for turn := range pixel.Turn(8) {
		for i, p := range [...]image.Point{{2, 1}, {-1, 2}, {-2, -2}, {1, 0}, {0, -1}} {
			all[turn][i] = turn.Inverse().Point(p)
		}
	}
	return all
}()

// describe hashes the surroundings of a pixel in all eight orientations. Their
// sum is its name, and the one with the lowest hash is the standard.
func describe(m *image.NRGBA, offset int) (name uint64, standard pixel.Turn) {
	const side = 2*landmarkReach + 1
	var near [side][side]uint64
	for y := range side {
		row := m.Pix[offset+(y-landmarkReach)*m.Stride-4*landmarkReach:][:4*side]
		for x := range side {
			c := uint64(binary.LittleEndian.Uint32(row[4*x:]))
			near[y][x] = c & uint64(-int64(c>>24)>>63)
		}
	}
	lowest := uint64(math.MaxUint64)
	for turn := range probes {
		hash := near[landmarkReach][landmarkReach]
		for _, p := range &probes[turn] {
			hash = hash*0x9e3779b97f4a7c15 + near[landmarkReach+p.Y][landmarkReach+p.X]
		}
		hash = (hash ^ hash>>29) * 0xbf58476d1ce4e5b9
		name += hash ^ hash>>32
		if hash < lowest {
			lowest, standard = hash, pixel.Turn(turn)
		}
	}
	return name, standard
}

// pixel returns the landmark's own square of the canvas.
func (l *landmark) pixel() image.Rectangle {
	return image.Rect(int(l.x), int(l.y), int(l.x)+1, int(l.y)+1)
}

// onto returns the motion that lays l on another landmark of the same name.
func (l *landmark) onto(other *landmark) motion {
	turn := l.turn.Then(other.turn.Inverse())
	return motion{turn, other.pixel().Min.Sub(turn.Rect(l.pixel()).Min)}
}
