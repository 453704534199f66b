package container

import (
	"encoding/binary"
	"strings"
)

// Both versions of KTX hold pairs of a key and a value.
const (
	orientationKey = "KTXorientation"
	writerKey      = "KTXwriter"
	alphaKey       = "atlaspack.alpha" // KTX 1 has no flag of its own for this
	stampKey       = "atlaspack.stamp"
)

// appendKey adds a pair, unless its value is empty. KTX 2 wants them in order.
func appendKey(data []byte, key, value string) []byte {
	if value == "" {
		return data
	}
	pair := key + "\x00" + value + "\x00"
	data = append(binary.LittleEndian.AppendUint32(data, uint32(len(pair))), pair...)
	return append(data, make([]byte, -len(pair)&3)...)
}

// readKeys sets the fields of t that the pairs in a part of the file give.
func (t *Texture) readKeys(file []byte, offset, length uint32) error {
	data, err := section(file, uint64(offset), uint64(length))
	if err != nil {
		return err
	}
	for len(data) >= 4 {
		pair, err := section(data, 4, uint64(binary.LittleEndian.Uint32(data)))
		if err != nil {
			return damaged("a key is longer than its place")
		}
		data = data[min(4+len(pair)+-len(pair)&3, len(data)):]
		key, value, _ := strings.Cut(strings.TrimSuffix(string(pair), "\x00"), "\x00")
		switch key {
		case orientationKey: // such as "S=r,T=u" in version 1, and "ru" in version 2
			t.BottomUp = strings.Contains(value, "u")
		case alphaKey:
			t.Premultiplied = value == "premultiplied"
		case stampKey:
			t.Stamp = value
		}
	}
	return nil
}

// rowDirection returns KTX's letter for the way that rows go: down or up.
func (t *Texture) rowDirection() string {
	if t.BottomUp {
		return "u"
	}
	return "d"
}
