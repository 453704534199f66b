//go:build !js

package text_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
	"github.com/atlaspack/atlaspack/batch/internal/testfonts"
	"github.com/atlaspack/atlaspack/batch/text"
)

// Here, must and check stop at an error.
func Example() {
	b := must(batch.New(nil))
	defer func() { check(b.Close()) }()

	latin := must(text.Parse(must(os.ReadFile("DejaVuSans.ttf"))))
	japanese := must(text.Parse(must(os.ReadFile("VL-PGothic-Regular.ttf"))))
	font := must(text.NewFont(b, latin, japanese))
	defer font.Release()

	name := text.Style{Size: 12, Outline: 1, OutlineColor: batch.RGB(0, 0, 0)}
	speech := text.Style{Size: 16, Width: 240, Align: text.Center}
	b.Begin(batch.Screen(640, 480).Zoom(2.5))
	font.Draw("Galahad 騎士", name, batch.At(320, 200).Origin(0.5, 1))
	font.DrawSpans([]text.Span{
		{Text: "You have found ", Color: batch.White},
		{Text: "Excalibur", Color: batch.RGB(255, 200, 0)},
	}, speech, batch.At(200, 240))
	check(b.End())
}

func TestTheManualShowsAnExampleThatRuns(t *testing.T) {
	words := func(data []byte) string { return strings.Join(strings.Fields(string(data)), " ") }
	block := regexp.MustCompile("(?s)```go(.*?)```").FindSubmatch(must(os.ReadFile("../../docs/text.md")))[1]
	if !strings.Contains(words(must(os.ReadFile("example_test.go"))), words(block)) {
		t.Errorf("no example has:%s", block)
	}
	t.Chdir(t.TempDir())
	check(os.WriteFile("DejaVuSans.ttf", testfonts.Read(t, testfonts.DejaVu), 0o600))
	check(os.WriteFile("VL-PGothic-Regular.ttf", testfonts.Read(t, testfonts.Japanese), 0o600))
	gltest.Context(t, 640, 480)
	Example()
	if _, area := ink(gltest.Pixels(), redChannel); area == 0 {
		t.Error("the example drew nothing")
	}
}
