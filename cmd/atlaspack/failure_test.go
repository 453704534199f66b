//go:build unix

package main

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
)

// snapshot leaves out the records of builds and syncs, which no game reads.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	files, fsys := map[string]string{}, os.DirFS(dir)
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, ".atlaspack") || name == ".atlaspack-sync.json" {
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

const oldBuild, newBuild = "art -o out/game --max-size 512 --effort fast", oldBuild + " --padding 4 --no-cache"

func TestKilledAndInterruptedBuildsLoseNothing(t *testing.T) {
	inSampleFolder(t)
	sources := snapshot(t, "art")
	start := time.Now()
	if out, err := program(t, strings.Fields(newBuild)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	whole, fresh := time.Since(start), snapshot(t, "out")
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 24 {
		expect(t, 0, oldBuild)
		old, signal := snapshot(t, "out"), []os.Signal{os.Kill, os.Interrupt}[i%2]
		cmd := program(t, strings.Fields(newBuild)...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(r.Int64N(int64(whole))))
		_ = cmd.Process.Signal(signal)
		_ = cmd.Wait()

		left := snapshot(t, "out")
		if signal == os.Interrupt && !reflect.DeepEqual(left, old) && !reflect.DeepEqual(left, fresh) {
			t.Fatal("Ctrl-C left neither the old atlas nor the new")
		}
		a, err := atlas.Load(os.DirFS("out"), "game.atlas.json")
		if err == nil {
			want := map[int]map[string]string{1: old, 2: fresh}[a.Gutter]
			for _, page := range a.Pages {
				if left[page.File] != want[page.File] {
					t.Fatalf("%s was loaded with another build's sidecar", page.File)
				}
			}
		} else if !errors.Is(err, atlas.ErrMismatch) {
			t.Fatal(err)
		}
		expect(t, 0, newBuild)
		if !reflect.DeepEqual(snapshot(t, "out"), fresh) {
			t.Fatal("the next run did not repair the output")
		}
	}
	if !reflect.DeepEqual(snapshot(t, "art"), sources) {
		t.Error("the sources changed")
	}
}

// A limit on the size of files fails a write part-way, as a full disk does.
func TestAFullDiskLeavesTheOldAtlas(t *testing.T) {
	inSampleFolder(t)
	expect(t, 0, oldBuild)
	old := snapshot(t, "out")
	direct := program(t, strings.Fields(newBuild)...)
	limited := exec.Command("sh", append([]string{"-c", `ulimit -f 20 && exec "$@"`, "sh"}, direct.Args...)...)
	limited.Env = direct.Env
	out, _ := limited.CombinedOutput()
	if limited.ProcessState.ExitCode() != exitFailure || !strings.Contains(string(out), ".png: cannot write it") {
		t.Errorf("got %v: %s", limited.ProcessState, out)
	}
	if !reflect.DeepEqual(snapshot(t, "out"), old) {
		t.Error("the output changed")
	}
}
