// Package testfonts gives tests real fonts, which ".ci/need fonts" installs.
package testfonts

import (
	"os"
	"path/filepath"
	"testing"
)

// The fonts, by where Debian puts them.
const (
	DejaVu     = "dejavu/DejaVuSans.ttf" // kerns, and has Arabic and Hebrew
	Japanese   = "vlgothic/VL-PGothic-Regular.ttf"
	Devanagari = "lohit-devanagari/Lohit-Devanagari.ttf"
	Variable   = "inter-vf/Inter-roman.var.ttf"
	Emoji      = "noto/NotoColorEmoji.ttf"
)

// Read returns a font's file. Without it the test is skipped, or fails if CI is set.
func Read(t testing.TB, font string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("/usr/share/fonts/truetype", font))
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("%v (try .ci/need fonts)", err)
	}
	return data
}
