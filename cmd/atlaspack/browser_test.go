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
	runInNode(t, "cmd/atlaspack/internal/preview", "browser/all.js", "chromium")
}

func TestPreviewInFirefox(t *testing.T) {
	runInNode(t, "cmd/atlaspack/internal/preview", "browser/all.js", "firefox-esr")
}

func TestTheNpmPackageInAViteProject(t *testing.T) {
	runInNode(t, "cmd/atlaspack/npm", "test/installed.js", "chromium")
}

// runInNode runs a folder's script of tests, and tells it where this program and the browser are.
func runInNode(t *testing.T, folder, script, browser string) {
	if testing.Short() {
		t.Skip("this spends its time in Node and a browser")
	}
	dir := filepath.Join(repository, folder)
	node, nodeErr := exec.LookPath("node")
	path, browserErr := exec.LookPath(browser)
	_, packagesErr := os.Stat(filepath.Join(dir, "node_modules/playwright-core"))
	if nodeErr != nil || browserErr != nil || packagesErr != nil {
		need := "this needs node, " + browser + `, and "npm ci" in ` + folder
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
	t.Parallel()
	self := program(t)
	tests := exec.CommandContext(t.Context(), node, script)
	tests.Dir, tests.Env = dir, self.Env
	tests.Env = append(tests.Env, "ATLASPACK="+self.Path, "PLATFORM="+runtime.GOOS+"-"+runtime.GOARCH, "TEST_BROWSER="+path, "XDG_CACHE_HOME="+t.TempDir())
	out, err := tests.CombinedOutput()
	if t.Logf("%s", out); err != nil {
		t.Error(err)
	}
}
