package output

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
)

func request(content string, names ...string) Request {
	r := Request{Sources: func(func(string, disk.State) bool) {}, Layout: cache.Hash([]byte(content))}
	for _, name := range names {
		r.Files = append(r.Files, artifact.Text(name, artifact.Metadata, []byte(content)))
	}
	return r
}

// contents includes folders and hidden files.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func publish(t *testing.T, dir string, r Request) error {
	_, err := Open(dir, "game", Pages).Publish(t.Context(), r)
	return err
}

// failStep makes the nth write or rename fail, after calling before.
func failStep(t *testing.T, n int32, before func()) {
	var steps atomic.Int32
	fails := func() bool {
		failing := steps.Add(1) == n
		if failing {
			before()
		}
		return failing
	}
	stage = func(path string, parts ...[]byte) (safefile.Staged, error) {
		if fails() {
			return safefile.Staged{}, syscall.ENOSPC
		}
		return safefile.Stage(path, parts...)
	}
	replace = func(b *safefile.Batch, s safefile.Staged) error {
		if fails() {
			s.Discard() // so that the real rename fails
		}
		return b.Replace(s)
	}
	t.Cleanup(func() { stage, replace = safefile.Stage, (*safefile.Batch).Replace })
}

var oldBuild, newBuild = request("old", "a", "b", "gone/c"), request("new", "a", "b", "new/d")

// steps are a write and a rename for each of three files, and twice for the record.
const steps = 10

func TestEachFailedWriteOrRenameLeavesTheOldAtlas(t *testing.T) {
	dir := t.TempDir()
	if err := publish(t, dir, oldBuild); err != nil {
		t.Fatal(err)
	}
	old := contents(t, dir)
	for n := range int32(steps) {
		failStep(t, n+1, func() {})
		err := publish(t, dir, newBuild)
		if err == nil || !errors.Is(err, syscall.ENOSPC) && !strings.Contains(err.Error(), "holds it open") {
			t.Fatalf("step %d gave %v", n, err)
		}
		if got := contents(t, dir); !maps.Equal(got, old) {
			t.Fatalf("step %d left %q", n, got)
		}
	}
}

func TestTheBuildAfterAKillAtAnyStepClearsUp(t *testing.T) {
	last, clean := request("last", "a", "b"), t.TempDir()
	if err := publish(t, clean, last); err != nil {
		t.Fatal(err)
	}
	// Files are written aside together, so only one core gives a still picture of a kill.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for n := range int32(steps) {
		dir, killed := t.TempDir(), t.TempDir()
		err := publish(t, dir, oldBuild)
		failStep(t, n+1, func() { err = errors.Join(err, os.CopyFS(killed, os.DirFS(dir))) })
		_ = publish(t, dir, newBuild)
		if err = errors.Join(err, publish(t, killed, last)); err != nil {
			t.Fatal(err)
		}
		if got := contents(t, killed); !maps.Equal(got, contents(t, clean)) {
			t.Fatalf("a kill at step %d left %q", n, got)
		}
	}
}

func FuzzRecord(f *testing.F) {
	f.Add([]byte("<<<<<<< HEAD\r\npicture \"game.png\" 0123 4x4\r\ntext \"../x\" 01\ntext \"/etc/x\" 01\nformat \"pixi\"\n"))
	f.Add([]byte(` "of no kind"`))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := parseRecord(data)
		for name := range r {
			if !filepath.IsLocal(name) {
				t.Errorf("%q leads out of the folder", name)
			}
		}
		if again := parseRecord(r.marshal()); len(again) != len(r) {
			t.Errorf("%v came back as %v", r, again)
		}
	})
}
