package batch_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// openGame stands in for the start of Example.
func openGame() (*batch.Batch, *batch.Sheet) {
	a := animated(swatches("hero/idle", red, "ui/panel", blue, "tiles/grass", green), 0, "hero/idle")
	a.Animations[0].Name, a.Sprites[1].Borders = "hero/run", &atlas.Borders{Left: 1, Top: 1, Right: 1, Bottom: 1}
	b := must(batch.New(nil))
	return b, must(b.Upload(a))
}

func closeGame(b *batch.Batch, sheet *batch.Sheet) {
	sheet.Release()
	check(b.Close())
}

func TestTheManualShowsExamplesThatRun(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	examples, manual := "", ""
	for _, file := range []string{"example_test.go", "example_window_test.go", "example_js_test.go"} {
		examples += words(string(must(os.ReadFile(file))))
	}
	for _, page := range []string{"../README.md", "../docs/drawing.md", "../docs/own-gl.md", "../docs/platforms.md", "../docs/profiler.md"} {
		manual += string(must(os.ReadFile(page)))
	}
	for _, block := range regexp.MustCompile("(?s)```go(.*?)```").FindAllStringSubmatch(manual, -1) {
		if !strings.Contains(examples, words(block[1])) {
			t.Errorf("no example has:%s", block[1])
		}
	}

	if gl.Built == gl.WebGL {
		t.Skip("the examples write files")
	}
	gltest.Context(t, 640, 480)
	t.Chdir(t.TempDir())
	stdout := os.Stdout
	os.Stdout = must(os.Create("printed"))
	defer func() { os.Stdout = stdout }()
	for _, example := range []func(){
		ExampleBatch_SetLayer, ExampleBatch_DrawText, ExampleBatch_NewMaterial, ExampleBatch_Retain,
		ExampleBatch_SetTarget, ExampleCamera_Project, ExampleDynamic, ExampleBatch_Report, ExampleBatch_Scope,
	} {
		example()
	}
	check(os.Stdout.Close())
	report, oneCall := strings.CutPrefix(string(must(os.ReadFile("printed"))), "1\n1\n")
	if !oneCall || !strings.Contains(words(manual), words(report)) {
		t.Errorf("the examples printed:\n%s", report)
	}
}
