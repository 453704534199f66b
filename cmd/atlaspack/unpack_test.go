package main

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/interop"
)

func TestRepackingAnUnpackedAtlasGivesTheSameFiles(t *testing.T) {
	inSampleFolder(t)
	for format, file := range map[string]string{"native": "game.atlas.json", "pixi": "game.json", "libgdx": "game.atlas", "cocos": "game.plist"} {
		expect(t, 0, "art --rotate --format "+format+" -o first/game")
		expect(t, 0, "inspect first/"+file)
		expect(t, 0, "unpack first/"+file+" -o "+format)
		expect(t, 0, format+" --rotate --format "+format+" -o second/game")
		first, _ := os.ReadFile("first/" + file)
		second, _ := os.ReadFile("second/" + file)
		// A plist has no borders, so its nine-slices come back trimmed.
		if len(first) == 0 || format != "cocos" && !bytes.Equal(first, second) {
			t.Errorf("%s changed", file)
		}
	}
	expect(t, 0, "art --rotate --format pixi -o first/game")
	if _, message := expect(t, 1, "unpack first/game.json -o pixi"); !strings.Contains(message, "--force") {
		t.Errorf("unpacking twice said %q", message)
	}
	expect(t, 0, "unpack first/game.json -o pixi --force")
	expect(t, 2, "unpack first/game.json")
	expect(t, 1, "unpack first -o other")
	if _, message := expect(t, 1, "unpack first/game.png -o other"); !strings.Contains(message, "name its metadata file, first/game.") {
		t.Errorf("unpacking a page said %q", message)
	}
}

func TestInspectReportsFaultsAndExits1(t *testing.T) {
	t.Chdir(t.TempDir())
	text := "p.png\nsize:16,16\na\nbounds:0,0,8,8\nb\x1b\nbounds:4,4,9,9\nc\nbounds:15,15,2,2\n"
	if err := os.WriteFile("bad.atlas", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	listing, _ := expect(t, 1, "inspect bad.atlas")
	for _, want := range []string{"3 sprites", "1.0 kB of video memory", `"b\x1b" overlaps "a"`, `"c" lies outside its page`} {
		if !strings.Contains(listing, want) || strings.Contains(listing, "\x1b") {
			t.Errorf("want %q in %q", want, listing)
		}
	}
	var found inspection
	listing, _ = expect(t, 1, "inspect bad.atlas --json")
	if err := json.Unmarshal([]byte(listing), &found); err != nil || len(found.Overlaps) != 1 || found.Largest[0] != "b\x1b" {
		t.Errorf("%v in %s", err, listing)
	}
}

func TestManualHasTheTableOfFormats(t *testing.T) {
	table, _ := expect(t, 0, "formats")
	manual, err := os.ReadFile(repository + "/docs/engines.md")
	if err != nil || !strings.Contains(strings.ReplaceAll(string(manual), "\r", ""), table) {
		t.Errorf("docs/engines.md lacks this table (%v):\n%s", err, table)
	}
	var listed []interop.Format
	text, _ := expect(t, 0, "formats --json")
	if err := json.Unmarshal([]byte(text), &listed); err != nil || len(listed) != len(interop.Formats()) {
		t.Errorf("%v in %s", err, text)
	}
}
