package psd

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"iter"
	"strings"
	"unicode/utf16"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
)

// The numbers of the channels that are not colour.
const (
	alphaChannel = -1
	maskChannel  = -2
)

// What a record is in the tree of layers, besides a plain one. Records run
// from the bottom, so a group's end comes before its members and its head.
const (
	openGroup = 1 + iota
	closedGroup
	groupEnd
)

// A layer is a picture, or a group of layers.
type layer struct {
	name   string
	role   int
	bounds image.Rectangle
	// channels has the stored data by number.
	channels map[int][]byte
	mask     *mask

	hidden        bool
	mode          string
	opacity, fill int32
	// clipped layers show only on base, the nearest one below that is not.
	clipped bool
	base    *layer
	// apart says that the layers clipped to this one do not blend with it first.
	apart   bool
	members []*layer

	// feature names what keeps the layer from being composed, or is empty.
	feature string
	// isShape is set for a fill, whose stored pixels already follow its vector mask.
	isShape, hasVectorMask bool
}

func (l *layer) isGroup() bool { return l.role == openGroup || l.role == closedGroup }

type mask struct {
	bounds image.Rectangle
	// outside is its level beyond bounds.
	outside byte
	// fromVectors says that it includes the vector mask.
	fromVectors bool
}

// readLayers returns the layers that lie in no group, from the bottom.
func (f *File) readLayers() ([]*layer, error) {
	if len(f.layerInfo) == 0 {
		return nil, nil
	}
	r := newReader(f.layerInfo)
	type stored struct {
		layer           *layer
		channel, length int
	}
	var records []*layer
	var channels []stored
	for count := r.I16(); len(records) < max(count, -count) && !r.Short; {
		l := &layer{bounds: readBounds(r), channels: map[int][]byte{}, fill: 255}
		for n := r.U16(); n > 0 && !r.Short; n-- {
			channels = append(channels, stored{l, r.I16(), length(r, f.large)})
		}
		f.readRecord(r, l)
		records = append(records, l)
	}
	for _, c := range channels {
		c.layer.channels[c.channel] = r.Bytes(c.length)
	}
	if r.Short {
		return nil, badfile.Damaged("its list of layers is incomplete")
	}
	return nest(records)
}

func readBounds(r *binread.Reader) image.Rectangle {
	top, left, bottom, right := r.I32(), r.I32(), r.I32(), r.I32()
	return image.Rectangle{image.Pt(left, top), image.Pt(right, bottom)}
}

func nest(records []*layer) ([]*layer, error) {
	levels := [][]*layer{nil}
	for _, l := range records {
		last := len(levels) - 1
		switch {
		case l.role == groupEnd && last == limit.Nesting:
			return nil, fmt.Errorf("its groups nest deeper than the limit of %d; flatten some", limit.Nesting)
		case l.role == groupEnd:
			levels = append(levels, nil)
			continue
		case l.isGroup() && last > 0:
			l.members, levels, last = levels[last], levels[:last], last-1
		}
		if below := levels[last]; l.clipped && len(below) > 0 {
			l.base = cmp.Or(below[len(below)-1].base, below[len(below)-1])
			l.hidden = l.hidden || l.base.hidden
		}
		levels[last] = append(levels[last], l)
	}
	if len(levels) > 1 {
		return nil, badfile.Damaged("a group of layers has no head")
	}
	return levels[0], nil
}

// readRecord reads what follows a layer's list of channels.
func (f *File) readRecord(r *binread.Reader, l *layer) {
	const hidden = 2
	r.Skip(4)
	l.mode, l.opacity, l.clipped, l.hidden = string(r.Bytes(4)), int32(r.U8()), r.U8() != 0, r.U8()&hidden != 0
	r.Skip(1)
	extra := newReader(r.Bytes(r.U32()))
	l.readMask(newReader(extra.Bytes(extra.U32())))
	for ranges := newReader(extra.Bytes(extra.U32())); len(ranges.Rest) > 0; {
		if ranges.U32() != 0xffff {
			l.feature = "Blend If"
		}
	}
	name := extra.Bytes(extra.U8())
	extra.Skip(3 - len(name)%4)
	l.name = strings.ToValidUTF8(string(name), "_")
	for key, body := range f.blocks(extra) {
		l.readBlock(key, body)
	}
	switch {
	case l.isShape && l.bounds.Empty():
		l.feature = "a fill with no saved pixels"
	case l.hasVectorMask && !l.isShape && (l.mask == nil || !l.mask.fromVectors):
		l.feature = "a vector mask"
	}
}

func (l *layer) readMask(r *binread.Reader) {
	const disabled, fromVectors, hasParameters = 2, 8, 16
	m := &mask{bounds: readBounds(r), outside: byte(r.U8())}
	flags := r.U8()
	if r.Short || flags&disabled != 0 {
		return
	}
	l.mask, m.fromVectors = m, flags&fromVectors != 0
	if flags&hasParameters != 0 {
		l.feature = "a mask with density or feathering"
	}
}

// blocks yields the key and content of each tagged block.
func (f *File) blocks(r *binread.Reader) iter.Seq2[string, []byte] {
	const longInPSB = "LMsk Lr16 Lr32 Layr Mt16 Mt32 Mtrn Alph FMsk lnk2 FEid FXid PxSD"
	return func(yield func(string, []byte) bool) {
		for {
			r.Rest = bytes.TrimLeft(r.Rest, "\x00") // editors pad to 2 bytes, to 4 or not at all
			signature, key := string(r.Bytes(4)), string(r.Bytes(4))
			body := r.Bytes(length(r, signature == "8B64" || f.large && strings.Contains(longInPSB, key)))
			if r.Short || signature != "8BIM" && signature != "8B64" || !yield(key, body) {
				return
			}
		}
	}
}

func (l *layer) readBlock(key string, body []byte) {
	const vectorMaskDisabled = 4
	switch r := newReader(body); key {
	case "luni":
		var units []uint16
		for text := newReader(r.Bytes(2 * r.U32())); len(text.Rest) > 0; {
			units = append(units, uint16(text.U16()))
		}
		l.name = strings.TrimRight(string(utf16.Decode(units)), "\x00")
	case "lsct", "lsdk":
		l.role = r.U32()
		r.Skip(4)
		l.mode = cmp.Or(string(r.Bytes(4)), l.mode)
	case "iOpa":
		l.fill = int32(r.U8())
	case "clbl":
		l.apart = r.U8() == 0
	case "SoCo", "GdFl", "PtFl", "vscg":
		l.isShape = true
	case "vmsk", "vsms":
		r.Skip(4)
		l.hasVectorMask = r.U32()&vectorMaskDisabled == 0
	case "lfx2", "lmfx", "lfxs":
		if bytes.Contains(body, []byte("enabbool\x01")) && !bytes.Contains(body, []byte("masterFXSwitchbool\x00")) {
			l.feature = "layer effects"
		}
	case "knko":
		if r.U8() != 0 {
			l.feature = "knockout"
		}
	case "brst":
		if len(body) > 0 {
			l.feature = "blending of only some channels"
		}
	case "artb", "artd", "abdd":
		l.feature = "an artboard"
	case "brit", "levl", "curv", "expA", "vibA", "hue ", "hue2", "blnc", "blwh", "phfl", "mixr", "clrL", "nvrt", "post", "thrs", "grdm", "selc":
		l.feature = "an adjustment"
	}
}
