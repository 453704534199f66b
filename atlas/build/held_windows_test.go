package build

import (
	"os"
	"syscall"
	"testing"
)

// hold opens a file as an editor does, until the result is called.
func hold(t *testing.T, path string, share uint32) (release func()) {
	name, err := syscall.UTF16PtrFromString(path)
	must(t, err)
	handle, err := syscall.CreateFile(name, syscall.GENERIC_READ, share, nil, syscall.OPEN_EXISTING, 0, 0)
	must(t, err)
	return func() { must(t, syscall.CloseHandle(handle)) }
}

func TestAHeldSidecarRollsTheWholeAtlasBack(t *testing.T) {
	workspace(t, threeTiles(0))
	job := artJob(pagePerTile)
	mustRun(t, job)
	old := read(t, "out")
	write(t, threeTiles(10))
	release := hold(t, "out/game.atlas.json", syscall.FILE_SHARE_READ)
	_, err := Run(t.Context(), job)
	release()
	wantError(t, err, "out/game.atlas.json", "holds it open")
	for name, content := range old {
		wantEqual(t, read(t, "out")[name], content)
	}
	mustRun(t, job)
	wantEqual(t, len(read(t, "out")), len(old))
}

func TestWatchOutlastsAHeldSource(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(1, 0)})
	release := hold(t, "art/a.png", 0)
	w := watchJob(t, brisk, artJob(Settings{}))
	w.untilError("art/a.png")
	release()
	w.until("out", "a:1")
}

func TestOnlyTheOutermostFolderIsHeld(t *testing.T) {
	workspace(t, tree{"art/hero/run/a.png": tile(1, 0)})
	w := watchJob(t, brisk, artJob(Settings{}))
	w.until("out", "hero/run/a:1")
	wantEqual(t, len(w.watcher.Load().Folders()), 1)
	must(t, os.Rename("art/hero", "art/knight"))
	w.until("out", "knight/run/a:1")
}
