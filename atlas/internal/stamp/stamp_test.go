package stamp_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"testing"
	"unicode"

	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
)

func TestAStampOnAPNGIsNotSafeToCopy(t *testing.T) {
	var plain bytes.Buffer
	if err := png.Encode(&plain, image.NewGray(image.Rect(0, 0, 3, 2))); err != nil {
		t.Fatal(err)
	}
	want := stamp.Stamp{Sum: "0123", Suffix: "-1.png"}
	file := bytes.Join(want.OnPNG([][]byte{plain.Bytes()}), nil)
	if _, err := png.Decode(bytes.NewReader(file)); err != nil {
		t.Error(err)
	}
	if got, _ := stamp.InPNG(file); got != want {
		t.Errorf("got %q", got)
	}
	for chunk, err := range pngchunk.All(file) {
		if err != nil || unicode.IsLower(rune(chunk.Type[3])) {
			t.Errorf("editors may copy the chunk %s: %v", chunk.Type, err)
		}
	}
}

func TestStampsOfVersion1AreFound(t *testing.T) {
	file, err := os.ReadFile("../../testdata/v1/game-1_n.png")
	if got, ok := stamp.InPNG(file); !ok || len(got.Sum) != 16 || got.Suffix != "-1_n.png" {
		t.Errorf("got %q, %v", got, err)
	}
}

func FuzzFind(f *testing.F) {
	f.Add([]byte("RIFF\x20\x00\x00\x00WEBPVP8X\x01\x00\x00\x00x\x00apST\x03\x00\x00\x00a\x00b"))
	f.Add(pngchunk.Append([]byte(pngchunk.Signature), "apST", []byte("a\x00b")))
	f.Fuzz(func(t *testing.T, head []byte) {
		for _, find := range []func([]byte) (stamp.Stamp, bool){stamp.InPNG, stamp.InWebP} {
			if found, _ := find(head); !bytes.Contains(head, []byte(found.Sum)) {
				t.Errorf("found %q", found)
			}
		}
	})
}
