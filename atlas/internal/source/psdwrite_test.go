package source

import (
	"cmp"
	"image"
	"slices"
	"unicode/utf16"
)

// A photoshop is an RGB document. Its merged picture is written as it is given.
type photoshop struct {
	merged         *image.NRGBA
	layers         []psdLayer
	large          bool
	depth, storage int
	resources      []byte
	// selection leaves the merged picture's alpha unmarked.
	selection bool
}

const psdPlain, psdRuns, psdZipped, psdDifferences = 0, 1, 2, 3

// A psdLayer is a record. Fade is 255 less the opacity, and the mask lies at 0,0.
type psdLayer struct {
	name, rows, mask, mode string
	at                     image.Point
	fade                   byte
	hidden, clipped        bool
	blocks                 []byte
}

func psdBlock(key string, body ...any) []byte { return be("8BIM", key, counted(be(body...))) }

func counted(body []byte) []byte { return be(int32(len(body)), body) }

func psdGroup(head psdLayer, members ...psdLayer) []psdLayer {
	head.blocks = psdBlock("lsct", int32(1), "8BIM", cmp.Or(head.mode, "norm"))
	return slices.Concat([]psdLayer{{blocks: psdBlock("lsct", int32(3))}}, members, []psdLayer{head})
}

func (p photoshop) length(n int) []byte {
	if p.large {
		return be(int64(n))
	}
	return be(int32(n))
}

// planes stores some of a picture's channels together.
func (p photoshop) planes(m *image.NRGBA, channels ...int) []byte {
	var lengths, data []byte
	for _, channel := range channels {
		for y := range m.Rect.Dy() {
			var row []byte
			for x, before := 0, 0; x < m.Rect.Dx(); x++ {
				level := int(m.Pix[m.PixOffset(x, y)+channel]) * 0x101
				if p.depth == 16 {
					row = append(row, be(level-before)...)
				} else {
					row = append(row, byte(level-before))
				}
				if p.storage == psdDifferences {
					before = level
				}
			}
			if p.storage == psdRuns {
				row = packBits(row)
				stored := p.length(len(row))
				lengths = append(lengths, stored[len(stored)/2:]...)
			}
			data = append(data, row...)
		}
	}
	if p.storage >= psdZipped {
		data = deflate(data)
	}
	return be(p.storage, lengths, data)
}

func packBits(row []byte) (out []byte) {
	for len(row) > 0 {
		n := 1
		for n < min(len(row), 128) && row[n] == row[0] {
			n++
		}
		out, row = append(out, byte(1-n), row[0]), row[n:]
	}
	return out
}

func (p photoshop) write() []byte {
	var records, pixels []byte
	for _, l := range p.layers {
		m, mask, channels := &image.NRGBA{}, []byte(nil), []byte(nil)
		add := func(number int, stored []byte) {
			channels, pixels = be(channels, number, p.length(len(stored))), append(pixels, stored...)
		}
		if l.rows != "" {
			m = sketch(l.rows)
		}
		for number := -1; number < 3; number++ {
			add(number, p.planes(m, number&3))
		}
		if l.mask != "" {
			shown := sketch(l.mask)
			mask = be([]int32{0, 0, int32(shown.Rect.Dy()), int32(shown.Rect.Dx())}, int32(0))
			add(-2, p.planes(shown, 3))
		}
		name, end := utf16.Encode([]rune(l.name)), l.at.Add(m.Rect.Max)
		extra := be(counted(mask), int32(0), "\x01?\x00\x00", psdBlock("luni", int32(len(name)), name), l.blocks)
		records = be(records, []int32{int32(l.at.Y), int32(l.at.X), int32(end.Y), int32(end.X)}, len(channels)/(2+len(p.length(0))), channels,
			"8BIM", cmp.Or(l.mode, "norm"), 255-l.fade, l.clipped, map[bool]byte{true: 2}[l.hidden], byte(0), counted(extra))
	}
	count, version := -len(p.layers), 1
	if p.selection {
		count = -count
	}
	if p.large {
		version = 2
	}
	info := be(count, records, pixels)
	section := be(p.length(len(info)), info, int32(0))
	return be("8BPS", version, [6]byte{}, 4, int32(p.merged.Rect.Dy()), int32(p.merged.Rect.Dx()), cmp.Or(p.depth, 8), 3,
		int32(0), counted(p.resources), p.length(len(section)), section, p.planes(p.merged, 0, 1, 2, 3))
}

func psdResource(id int, body string) []byte { return be("8BIM", id, 0, counted([]byte(body))) }
