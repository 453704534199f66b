//go:build unix

package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
)

func wantMatch(t *testing.T, code int, line, pattern string) {
	t.Helper()
	if stdout, stderr := expect(t, code, line); !regexp.MustCompile(pattern).MatchString(stdout + stderr) {
		t.Errorf("atlaspack %s printed %q, want %q", line, stdout+stderr, pattern)
	}
}

func filesIn(dir string) string {
	names, _ := filepath.Glob(dir + "/[a-z]*")
	return strings.ReplaceAll(strings.Join(names, " "), dir+"/", "")
}

// Each build replaces the last, in a folder of the art, so each texture's pages
// must be known as ours: neither packed as art, nor refused, nor left behind.
func TestEveryCommandTakesEveryTexture(t *testing.T) {
	inSampleFolder(t)
	for _, texture := range atlas.Textures() {
		pack := "art/hero -o art/hero/out/game --effort fast --format native,json-hash --debug-image --texture " + string(texture)
		expect(t, 0, pack)
		pages := "game" + texture.Ext()
		if texture.BlockSide() > 0 {
			pages = atlas.KTX.File(pages) + " " + pages
		}
		rest := strings.NewReplacer("game.atlas.json", "", "game.json", "", "game.debug.png", "").Replace(filesIn("art/hero/out"))
		if strings.TrimSpace(rest) != pages {
			t.Errorf("%s: the pages are %q", texture, rest)
		}
		wantMatch(t, 0, pack+" --check --no-cache", `^game: 12 sprites(?s:.*)up to date`)
		wantMatch(t, 0, pack+" --check --keep-layout", "up to date")
		var memory []string
		for _, metadata := range []string{"game.atlas.json", "game.json"} {
			stdout, stderr := expect(t, 0, "inspect art/hero/out/"+metadata)
			memory = append(memory, regexp.MustCompile(`used, .* of video memory`).FindString(stdout)+stderr)
			wantMatch(t, 0, "unpack art/hero/out/"+metadata+" -o unpacked --force", `Unpacked \d\d sprites`)
		}
		if memory[0] != memory[1] {
			t.Errorf("%s: inspect says %q", texture, memory)
		}
		// Without the record, the next build has only the stamps to go by.
		records, _ := filepath.Glob("art/hero/out/.game*")
		if len(records) != 1 || os.Remove(records[0]) != nil {
			t.Fatalf("the records are %q", records)
		}
	}
}

func TestALossyBuildSaysWhatItSavedAndLost(t *testing.T) {
	inSampleFolder(t)
	const pack = "art/hero -o out/game --effort fast "
	wantMatch(t, 0, pack+"--texture ASTC6x6,webp-lossless",
		`webp-lossless: \S+ kB, where PNG takes about \S+ kB; exact\nastc6x6: .* of video memory, not .*; \d\d\.\d dB, least in \S+ \(\d\d\.\d\), `)
	for range 2 { // the second is from the cache
		stdout, _ := expect(t, 0, pack+"--texture astc6x6 --json")
		var result build.Result
		if err := json.Unmarshal([]byte(stdout), &result); err != nil {
			t.Fatal(err)
		}
		out := result.Atlases[0]
		page, err := os.Stat("out/game.astc6x6.ktx2")
		texture := out.Textures[0]
		if err != nil || texture.Bytes != page.Size() || len(texture.Losses) != out.Sprites || texture.Losses[0].Decibels > texture.Decibels {
			t.Errorf("got %+v, %v", texture, err)
		}
	}
	wantMatch(t, 0, pack+"--dither", "dither changes nothing")
	wantMatch(t, 2, pack+"--texture jpeg", `unknown texture "jpeg": use one of png, png8`)
	wantMatch(t, 2, pack+"--texture webp --quality 200", "0 to 100")
	wantMatch(t, 2, pack+"--texture bc7 --format libgdx", "libgdx.*bc7")
}

func TestBundlesOfTexturesSync(t *testing.T) {
	inBundleProject(t)
	server := httptest.NewServer(http.FileServer(http.Dir("build")))
	defer server.Close()
	wantMatch(t, 0, "build --texture bc7,webp", `\nbc7: .* to \d\d\.\d dB`)
	wantMatch(t, 0, "sync "+server.URL+" game", "downloaded 9 files")
	wantMatch(t, 0, "build --texture png8", "removed 9 files")
	wantMatch(t, 0, "sync "+server.URL+" game", "downloaded 6 files")
	if got, want := filesIn("game"), filesIn("build"); got != want {
		t.Errorf("the game has %s, want %s", got, want)
	}
}
