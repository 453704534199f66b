package vp8

import "encoding/binary"

const macroblockBytes = 15 // when marshalled

// marshal returns the strip as it is cached.
func (s *strip) marshal() []byte {
	size := 1 << 12
	for _, r := range s.rows {
		size += macroblockBytes*len(r.macroblocks) + 4 + len(r.record)
	}
	data := make([]byte, 0, size)
	eachPlace(func(kind blockKind, band, context int) {
		for _, n := range s.counts[placeOf(kind, band, context)] {
			data = binary.AppendUvarint(data, uint64(n))
		}
	})
	for _, r := range s.rows {
		for _, m := range r.macroblocks {
			data = append(data, m.segment, byte(m.chromaMode), byte(bit(m.byBlocks)))
			data = binary.LittleEndian.AppendUint32(data, m.coded)
			for b := 0; b < len(m.modes); b += 2 {
				data = append(data, byte(m.modes[b]|m.modes[b+1]<<4))
			}
		}
		data = append(binary.LittleEndian.AppendUint32(data, uint32(len(r.record))), r.record...)
	}
	return data
}

func unmarshalStrip(data []byte, across int) *strip {
	s := new(strip)
	eachPlace(func(kind blockKind, band, context int) {
		for token := range tokenCount {
			n, size := binary.Uvarint(data)
			s.counts[placeOf(kind, band, context)][token], data = uint32(n), data[size:]
		}
	})
	for len(data) > 0 {
		r := row{macroblocks: make([]macroblock, across)}
		for x := range r.macroblocks {
			m := &r.macroblocks[x]
			m.segment, m.chromaMode, m.byBlocks, m.coded = data[0], mode(data[1]), data[2] != 0, binary.LittleEndian.Uint32(data[3:])
			for i, pair := range data[7:macroblockBytes] {
				m.modes[2*i], m.modes[2*i+1] = mode(pair&15), mode(pair>>4)
			}
			data = data[macroblockBytes:]
		}
		end := 4 + binary.LittleEndian.Uint32(data)
		r.record, data = data[4:end], data[end:]
		s.rows = append(s.rows, r)
	}
	return s
}
