//go:build unix

package main

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
)

func inBundleProject(t *testing.T) {
	t.Helper()
	inSampleFolder(t)
	const project = `source = "art"
effort = "fast"
[bundle.menu]
sprites = ["ui/**", "sky/**"]
[bundle.forest]
sprites = ["ui/**", "hero/**", "tiles/forest/**"]
`
	if err := os.WriteFile("atlaspack.toml", []byte(project), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestBuildDiffAndSync(t *testing.T) {
	inBundleProject(t)
	server := httptest.NewServer(http.FileServer(http.Dir("build")))
	defer server.Close()
	for _, c := range []struct {
		line    string
		code    int
		message string
	}{
		{"sync URL game", 1, "404 Not Found"},
		{"build --check", 1, "would write 7 files for build/manifest.json"},
		{"build", 0, "yes forest+menu, forest"},
		{"build --check", 0, "images that no bundle lists: creatures/"},
		{"sync URL game", 0, "downloaded 6 files"},
		{"sync URL game", 0, "game is up to date"},
		{"diff game build", 0, "no changes"},
		{"build --exclude sky/moon.png", 0, "removed 2 files"},
		{"diff game URL", 0, "sky/moon menu removed"},
		{"diff game/manifest.json build", 0, "2 bundles unchanged; a player downloads"},
		{"diff game build --json", 0, `"download":{"files":3,`},
		{"sync URL game --json", 0, `"switched":true,"downloaded":2,`},
		{"diff game art", 1, "manifest.json"},
		{"diff game", 2, "--help"},
		{"sync URL game --timeout 0s", 2, "above 0"},
	} {
		stdout, stderr := expect(t, c.code, strings.Replace(c.line, "URL", server.URL, 1))
		if got := strings.Join(strings.Fields(stdout+stderr), " "); !strings.Contains(got, c.message) {
			t.Errorf("atlaspack %s printed %q, want %q", c.line, got, c.message)
		}
	}
	if !reflect.DeepEqual(snapshot(t, "game"), snapshot(t, "build")) {
		t.Error("the synced folder differs from the build")
	}
}

func TestAKilledBuildOrSyncLeavesOneWholeVersion(t *testing.T) {
	inBundleProject(t)
	server := httptest.NewServer(http.FileServer(http.Dir("new")))
	defer server.Close()
	expect(t, 0, "build -o new --padding 4")
	fresh, r := snapshot(t, "new"), rand.New(rand.NewPCG(1, 1))
	for _, line := range []string{"build --padding 4 --no-cache", "sync " + server.URL + " build"} {
		expect(t, 0, "build")
		old, start := snapshot(t, "build"), time.Now()
		if out, err := program(t, strings.Fields(line)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		whole := time.Since(start)
		for range 12 {
			cmd := program(t, strings.Fields(line)...)
			expect(t, 0, "build")
			if !reflect.DeepEqual(snapshot(t, "build"), old) {
				t.Fatal("the next build did not clear up")
			}
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			time.Sleep(whole/2 + time.Duration(r.Int64N(int64(whole/2)))) // the writes come last
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
			left, want := snapshot(t, "build"), old
			if left["manifest.json"] != old["manifest.json"] {
				want = fresh
			}
			for name, content := range want {
				if left[name] != content {
					t.Fatalf("%s, killed, left %s damaged or missing", line, name)
				}
			}
		}
	}
}
