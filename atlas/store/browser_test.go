//go:build !js

package store_test

import (
	"bytes"
	"encoding/json"
	"hash/crc32"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
	"github.com/atlaspack/atlaspack/atlas/internal/testart/figures"
	"github.com/atlaspack/atlaspack/atlas/store"
)

// A browserLoad is a line that testdata/browser prints.
type browserLoad struct {
	Error        string
	Sum          uint32
	Steps        int
	Worst, Total time.Duration
}

// inBrowser runs testdata/browser in Chromium, with the folder site on a web server.
func inBrowser(t testing.TB, site string, args ...string) (loads []browserLoad) {
	if _, err := exec.LookPath("chromium"); err != nil && os.Getenv("CI") == "" {
		t.Skip("this needs chromium")
	}
	tools := t.TempDir()
	run := func(cmd *exec.Cmd, env ...string) []byte {
		var messages bytes.Buffer
		cmd.Env, cmd.Stderr = append(os.Environ(), env...), &messages
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, &messages)
		}
		return out
	}
	run(exec.CommandContext(t.Context(), "go", "build", "-o", tools, "../../batch/gltest/inchromium"))
	program := filepath.Join(tools, "browser.wasm")
	run(exec.CommandContext(t.Context(), "go", "build", "-o", program, "./testdata/browser"), "GOOS=js", "GOARCH=wasm")
	browser := exec.CommandContext(t.Context(), filepath.Join(tools, "inchromium"), append([]string{program}, args...)...)
	browser.Dir = site
	for line := range bytes.Lines(run(browser)) {
		var load browserLoad
		must(t, json.Unmarshal(line, &load))
		loads = append(loads, load)
	}
	return loads
}

// siteOf builds the bundle "all" of some art in each texture, in a folder of the texture's name.
func siteOf(t testing.TB, art string) (site string, folders []string) {
	site = t.TempDir()
	for _, texture := range atlas.Textures() {
		project := t.TempDir()
		settings := "source = '" + art + "'\nno-cache = true\neffort = 'fast'\ntexture = '" + string(texture) + "'\n[bundle.all]\nsprites = ['**']"
		must(t, os.WriteFile(filepath.Join(project, build.ProjectFile), []byte(settings), 0o666))
		job, err := build.LoadProject(project)
		must(t, err)
		job.Output = filepath.Join(site, string(texture))
		_, err = build.Run(t.Context(), job)
		must(t, err)
		folders = append(folders, string(texture))
	}
	return site, folders
}

// sumOf is the checksum that testdata/browser should find.
func sumOf(t testing.TB, dir string) (sum uint32) {
	bundles, err := store.List(os.DirFS(dir))
	must(t, err)
	a, err := atlas.Load(os.DirFS(dir), bundles[0].Atlas)
	must(t, err)
	for _, page := range a.Pages {
		if page.Blocks != nil {
			sum = crc32.Update(sum, crc32.IEEETable, page.Blocks.Levels[0])
		} else {
			sum = crc32.Update(sum, crc32.IEEETable, page.Image.Pix)
		}
	}
	return sum
}

func TestBundlesLoadOverHTTPInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("this spends its time in Chromium")
	}
	const side = 400
	noise, art := figures.Noise(rand.New(rand.NewPCG(1, 1)), side, side), t.TempDir()
	for i := 3; i < len(noise.Pix); i += 4 {
		noise.Pix[i] = uint8(i / 4) // colour under faint alpha shows any premultiplying
	}
	var file bytes.Buffer
	must(t, png.Encode(&file, noise))
	must(t, os.WriteFile(filepath.Join(art, "noise.png"), file.Bytes(), 0o666))
	site, folders := siteOf(t, art)
	must(t, os.CopyFS(filepath.Join(site, "a b#@2x"), os.DirFS(filepath.Join(site, "webp"))))
	pages, err := filepath.Glob(filepath.Join(site, "a b#@2x", "*.webp"))
	must(t, err)
	must(t, os.Truncate(pages[0], 1000))
	failures := map[string]string{"nowhere?token=secret": "/nowhere/manifest.json: file does not exist", "a%20b%23@2x/": "damaged or cut short"}

	urls := slices.Clone(folders)
	for url := range failures {
		urls = append(urls, url)
	}
	loads := inBrowser(t, site, urls...)
	want(t, len(loads), len(urls))
	for i, load := range loads {
		if cause, fails := failures[urls[i]]; fails {
			if !strings.Contains(load.Error, cause) || strings.Contains(load.Error, "secret") {
				t.Errorf("%s gave the error %q", urls[i], load.Error)
			}
			continue
		}
		if load.Error != "" || load.Sum != sumOf(t, filepath.Join(site, urls[i])) {
			t.Errorf("%s differs from a load on the desktop: %+v", urls[i], load)
		}
		steps := int(atlas.Texture(urls[i]).Bytes(noise.Rect.Size()) / pause.StepBytes)
		if load.Steps < steps {
			t.Errorf("%s was decoded in %d steps, want at least %d", urls[i], load.Steps, steps)
		}
	}
}

// BenchmarkWorstFrameInABrowser loads the art in ATLASPACK_ART, or else the
// samples, at 4 ms a frame. A frame that is on time takes 16.7 ms.
func BenchmarkWorstFrameInABrowser(b *testing.B) {
	site, folders := siteOf(b, benchmarkArt(b))
	for b.Loop() {
		for i, load := range inBrowser(b, site, folders...) {
			want(b, load.Error, "")
			b.ReportMetric(load.Worst.Seconds()*1000, folders[i]+"-worst-ms")
			b.ReportMetric(load.Total.Seconds(), folders[i]+"-s")
		}
	}
}
