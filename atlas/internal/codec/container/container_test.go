package container_test

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
)

func sample(format container.Format, width, height, levels int) *container.Texture {
	t := &container.Texture{Format: format, Size: image.Pt(width, height), Stamp: "sum\x00-1.ktx\x00"}
	random := rand.NewChaCha8([32]byte{})
	for i := range levels {
		level := make([]byte, format.Bytes(t.LevelSize(i)))
		_, _ = random.Read(level[:min(len(level), 200)])
		t.Levels = append(t.Levels, level)
	}
	return t
}

func write(t testing.TB, kind string, texture *container.Texture) []byte {
	t.Helper()
	var parts [][]byte
	var err error
	switch kind {
	case "ktx":
		parts = texture.KTX()
	case "dds":
		parts, err = texture.DDS()
	case "ktx2":
		parts, err = texture.KTX2(container.Deflater(t.Context(), zstd.SpeedFastest))
	}
	if err != nil {
		t.Fatal(err)
	}
	return bytes.Join(parts, nil)
}

var kinds = []string{"ktx2", "ktx", "dds"}

func TestTexturesComeBackWhole(t *testing.T) {
	for _, kind := range kinds {
		for i, want := range []*container.Texture{
			sample(container.BC7, 1, 1, 1), sample(container.BC7, 37, 10, 6), sample(container.BC7, 4096, 1100, 1),
			sample(container.ASTC4x4, 16, 8, 2), sample(container.ASTC6x6, 50, 24, 3),
		} {
			if kind == "dds" && want.Format != container.BC7 {
				continue
			}
			want.Premultiplied, want.BottomUp = i%2 == 1, i%3 == 1 && kind != "dds"
			file := write(t, kind, want)
			got, err := container.Read(file)
			if err != nil || !cmp.Equal(got, want, cmp.Comparer(bytes.Equal)) {
				t.Fatalf("%s, texture %d differs: %v", kind, i, err)
			}
			head, err := container.ReadHead(file[:min(len(file), 1024)])
			if err != nil || head.Stamp != want.Stamp || len(head.Levels) != len(want.Levels) {
				t.Errorf("%s, texture %d: its head is %v, %v", kind, i, head, err)
			}
		}
	}
}

func TestDDSTakesOnlyWhatItCanHold(t *testing.T) {
	if _, err := sample(container.ASTC4x4, 4, 4, 1).DDS(); err == nil {
		t.Error("it took ASTC")
	}
	for _, stamp := range []string{"", strings.Repeat("long", 20)} {
		texture := sample(container.BC7, 4, 4, 1)
		texture.Stamp = stamp
		got, err := container.Read(write(t, "dds", texture))
		if err != nil || got.Stamp != stamp[:min(len(stamp), container.DDSStampBytes)] {
			t.Errorf("the stamp %q came back as %v, %v", stamp, got, err)
		}
	}
}

// The offsets and values here are those of the three specifications.
func TestHeadersFollowTheSpecifications(t *testing.T) {
	texture := sample(container.BC7, 16, 8, 2)
	texture.Premultiplied = true
	for kind, fields := range map[string]map[int]uint32{
		"dds":  {4: 124, 8: 0xa1007, 12: 8, 16: 16, 20: 128, 28: 2, 76: 32, 80: 4, 84: 0x30315844, 108: 0x401008, 128: 98, 132: 3, 140: 1, 144: 2},
		"ktx":  {12: 0x04030201, 16: 0, 20: 1, 24: 0, 28: 0x8e8c, 32: 0x1908, 36: 16, 40: 8, 44: 0, 48: 0, 52: 1, 56: 2},
		"ktx2": {12: 145, 16: 1, 20: 16, 24: 8, 28: 0, 32: 0, 36: 1, 40: 2, 44: 2, 48: 128, 52: 44, 56: 172, 96: 128, 120: 32},
	} {
		file := write(t, kind, texture)
		for offset, want := range fields {
			if got := binary.LittleEndian.Uint32(file[offset:]); got != want {
				t.Errorf("%s has %#x at %d, want %#x", kind, got, offset, want)
			}
		}
	}
	const sample0 = "1000000000000000 00007f00 00000000 00000000 ffffffff"
	for texture, want := range map[*container.Texture]string{
		texture:                            "2c000000 00000000 02002800 86010101 03030000" + sample0,
		sample(container.ASTC6x6, 9, 9, 2): "2c000000 00000000 02002800 a2010100 05050000" + sample0,
	} {
		if got := hex.EncodeToString(write(t, "ktx2", texture)[128:172]); got != strings.ReplaceAll(want, " ", "") {
			t.Errorf("the descriptor of %v is %s, want %s", texture.Format, got, want)
		}
	}
}

func TestEveryCutIsAnError(t *testing.T) {
	for _, kind := range kinds {
		file := write(t, kind, sample(container.BC7, 12, 8, 3))
		for length := 12; length < len(file); length++ {
			if _, err := container.Read(file[:length]); err == nil || !strings.Contains(err.Error(), "damaged") {
				t.Fatalf("%s cut to %d of %d bytes: %v", kind, length, len(file), err)
			}
		}
	}
}

func TestErrorsSayWhatIsWrong(t *testing.T) {
	for _, c := range []struct {
		kind   string
		offset int
		value  uint32
		want   string
	}{
		{"ktx2", 0, 0, "not a KTX 2, KTX or DDS file"},
		{"ktx2", 12, 37, "number 37, is not BC7"},
		{"ktx2", 20, 16385, "over the limit"},
		{"ktx2", 20, 16, "length of a level"},
		{"ktx2", 24, 0, "no pixels"},
		{"ktx2", 36, 6, "cube map"},
		{"ktx2", 40, 9, "cannot have 9 mip levels"},
		{"ktx2", 44, 1, "not Zstandard"},
		{"ktx2", 280, 1, "Zstandard: CRC check failed"},
		{"ktx", 12, 0x01020304, "byte order"},
		{"ktx", 36, 8, "length of a level"},
		{"ktx", 64, 1 << 31, "a key is longer"},
		{"dds", 84, 0x35545844, "not BC7"},
		{"dds", 140, 2, "array"},
	} {
		file := write(t, c.kind, sample(container.BC7, 12, 12, 1))
		binary.LittleEndian.PutUint32(file[c.offset:], c.value)
		if _, err := container.Read(file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %d at %d: got %v, want %q", c.kind, c.value, c.offset, err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, kind := range kinds {
		f.Add(write(f, kind, sample(container.BC7, 8, 4, 2)))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		texture, err := container.Read(file)
		if err != nil {
			return
		}
		for i, level := range texture.Levels {
			if len(level) != texture.Format.Bytes(texture.LevelSize(i)) {
				t.Errorf("level %d of %v has %d bytes", i, texture.Size, len(level))
			}
		}
	})
}
