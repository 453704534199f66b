package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// TestThePageInChromium runs page_test.js on the built page.
func TestThePageInChromium(t *testing.T) {
	if _, err := exec.LookPath("chromium"); testing.Short() || err != nil && os.Getenv("CI") == "" {
		t.Skip("it needs Chromium, and takes its time there")
	}
	site, runner := t.TempDir(), filepath.Join(t.TempDir(), "inchromium")
	if err := build(site); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("go", "build", "-o", runner, "../../../batch/gltest/inchromium").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	script, err := filepath.Abs("page_test.js")
	if err != nil {
		t.Fatal(err)
	}
	visit := exec.CommandContext(t.Context(), runner, script)
	visit.Dir = site
	const want = "swarm game battle shared-material cloned-material bundles bench\n"
	if out, err := visit.CombinedOutput(); err != nil || string(out) != want {
		t.Errorf("%v\n%s", err, out)
	}
}
