package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

func TestPreviewInChromium(t *testing.T) {
	runInNode(t, "cmd/atlaspack/internal/preview", "browser/all.js")
}

func TestTheNpmPackageInAViteProject(t *testing.T) {
	runInNode(t, "cmd/atlaspack/npm", "test/installed.js")
}

// runInNode runs a folder's script of tests, and tells it where this program and Chromium are.
func runInNode(t *testing.T, folder, script string) {
	if testing.Short() {
		t.Skip("this spends its time in Node and Chromium")
	}
	dir := filepath.Join(repository, folder)
	node, nodeErr := exec.LookPath("node")
	chromium, chromiumErr := exec.LookPath("chromium")
	_, packagesErr := os.Stat(filepath.Join(dir, "node_modules/playwright-core"))
	if nodeErr != nil || chromiumErr != nil || packagesErr != nil {
		need := `this needs node, chromium, and "npm ci" in ` + folder
		if os.Getenv("CI") != "" {
			t.Fatal(need)
		}
		t.Skip(need)
	}
	// Go repeats a cached test only if a file or folder that it opened has changed.
	err := filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == "node_modules" {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	self := program(t)
	tests := exec.CommandContext(t.Context(), node, script)
	tests.Dir, tests.Env = dir, self.Env
	tests.Env = append(tests.Env, "ATLASPACK="+self.Path, "PLATFORM="+runtime.GOOS+"-"+runtime.GOARCH, "CHROMIUM="+chromium)
	out, err := tests.CombinedOutput()
	if t.Logf("%s", out); err != nil {
		t.Error(err)
	}
}
