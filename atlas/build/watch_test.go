package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/watch"
)

// A watching is a watch that runs beside a test.
type watching struct {
	t       testing.TB
	reports chan error
	builds  atomic.Int32
	stop    func()
	watcher atomic.Pointer[Watcher]
}

func watchJob(t testing.TB, p watch.Debounce, job Job) *watching {
	return watchWith(t, p, func(*Watcher) (Job, error) { return job, nil })
}

// watchWith starts a watch and waits for nothing.
func watchWith(t testing.TB, p watch.Debounce, load func(*Watcher) (Job, error)) *watching {
	ctx, cancel := context.WithCancel(t.Context())
	w, done := &watching{t: t, reports: make(chan error, 1000)}, make(chan struct{})
	go func() {
		defer close(done)
		err := watch.Loop(ctx, p, func(watcher *Watcher) (*Result, error) {
			w.watcher.Store(watcher)
			defer w.builds.Add(1)
			job, err := load(watcher)
			if err != nil {
				return nil, err
			}
			job.Watcher = watcher
			return Run(ctx, job)
		}, func(_ *Result, err error) { w.reports <- err })
		if err != nil {
			t.Error(err)
		}
	}()
	w.stop = func() { cancel(); <-done }
	t.Cleanup(w.stop)
	return w
}

var (
	brisk = watch.Debounce{Quiet: 2 * time.Millisecond, Doubt: 20 * time.Millisecond, Most: time.Second}
	// doubting never mistakes a slow machine for the end of a save.
	doubting = watch.Debounce{Quiet: 2 * time.Millisecond, Doubt: time.Hour, Most: time.Hour}
)

func (w *watching) next() error {
	w.t.Helper()
	select {
	case err := <-w.reports:
		return err
	case <-time.After(time.Minute):
		w.t.Fatal("no build came")
		return nil
	}
}

// until waits for a build after which dir/game has these sprites, each as NAME:WIDTH.
func (w *watching) until(dir, want string) {
	w.t.Helper()
	for got := ""; got != want; {
		if w.next() == nil {
			got = widthsIn(dir)
		}
	}
}

func (w *watching) untilError(part string) {
	w.t.Helper()
	for !strings.Contains(filepath.ToSlash(fmt.Sprint(w.next())), part) {
		continue
	}
}

func widthsIn(dir string) string {
	a, err := atlas.LoadMetadata(os.DirFS(dir), "game.atlas.json")
	if err != nil {
		return err.Error()
	}
	var sprites []string
	for _, s := range a.Sprites {
		sprites = append(sprites, fmt.Sprint(s.Name, ":", s.Size.X))
	}
	return strings.Join(sprites, " ")
}

func symlink(t *testing.T, target, link string) {
	t.Helper()
	// Windows may refuse to make a link, and Wine only says that it has.
	err := os.Symlink(filepath.FromSlash(target), link)
	if _, missing := os.Lstat(link); err != nil || missing != nil {
		t.Skip(err, missing)
	}
}

func TestWatchSeesEachWayOfSaving(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(1, 0), "art/z.png": tile(1, 0)})
	w := watchJob(t, doubting, artJob(Settings{}))
	w.until("out", "a:1 z:1")
	for i, temp := range []string{"art/a.png.tmp", "art/.a.png", "elsewhere/a.png"} {
		write(t, tree{temp: tile(2+i, 0)})
		must(t, os.Rename(temp, "art/a.png"))
		w.until("out", fmt.Sprintf("a:%d z:1", 2+i))
	}

	// The old file is moved aside first. No atlas may be made without it.
	must(t, os.Rename("art/a.png", "art/a.png~"))
	time.Sleep(50 * time.Millisecond)
	wantEqual(t, widthsIn("out"), "a:4 z:1")
	write(t, tree{"art/a.png": tile(5, 0)})
	w.until("out", "a:5 z:1")

	write(t, tree{"art/a.png.toml": "grid = [1, 5]"})
	w.until("out", "a/0:1 a/1:1 a/2:1 a/3:1 a/4:1 z:1")
}

func TestWatchSaysNothingOfAHalfWrittenFile(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(1, 0)})
	w := watchJob(t, doubting, artJob(Settings{}))
	must(t, w.next())
	file, err := os.Create("art/a.png")
	must(t, err)
	whole := tile(9, 0)
	for _, half := range []string{whole[:100], whole[100:]} {
		before := w.builds.Load()
		_, err = file.WriteString(half)
		must(t, err)
		for w.builds.Load() == before {
			time.Sleep(time.Millisecond)
		}
	}
	must(t, file.Close())
	must(t, w.next())
	wantEqual(t, widthsIn("out"), "a:9")
}

func TestWatchKeepsTheLastGoodAtlas(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(1, 0)})
	w := watchJob(t, brisk, artJob(Settings{}))
	must(t, w.next())
	good := read(t, "out")
	write(t, tree{"art/b.png": "not a picture"})
	w.untilError("art/b.png")
	wantSameFiles(t, read(t, "out"), good)
	write(t, tree{"art/b.png": tile(2, 0)})
	w.until("out", "a:1 b:2")
}

func TestWatchFollowsFolders(t *testing.T) {
	workspace(t, nil)
	w := watchJob(t, brisk, Job{Inputs: []string{"work/art"}, Output: "out/game"})
	w.untilError("work/art")
	write(t, tree{"work/art/a.png": tile(1, 0)})
	w.until("out", "a:1")
	write(t, tree{"work/art/new/deep/b.png": tile(1, 0)})
	w.until("out", "a:1 new/deep/b:1")

	must(t, os.Rename("work/art/new", "work/art/old.d"))
	w.until("out", "a:1 old.d/deep/b:1")
	if os.Getenv("WINEPREFIX") != "" {
		t.Skip("Wine's watch neither follows a renamed folder nor ends with a removed one")
	}
	write(t, tree{"work/art/old.d/deep/b.png": tile(2, 0)})
	w.until("out", "a:1 old.d/deep/b:2")
	must(t, os.Rename("work/art/old.d", "trash"))
	w.until("out", "a:1")

	for side := 2; side < 5; side++ {
		for os.RemoveAll("work") != nil { // on Windows, a watched folder goes only when the watch lets go
			time.Sleep(time.Millisecond)
		}
		write(t, tree{"work/art/a.png": tile(side, 0)})
		w.until("out", fmt.Sprint("a:", side))
	}
}

func TestWatchFollowsAReplacedParent(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows renames no folder that holds a watched one")
	}
	workspace(t, tree{"work/deep/art/a.png": tile(1, 0), "next/deep/art/a.png": tile(2, 0)})
	w := watchJob(t, brisk, Job{Inputs: []string{"work/deep/art"}, Output: "out/game"})
	w.until("out", "a:1")
	must(t, os.Rename("work", "old"))
	must(t, os.Rename("next", "work"))
	w.until("out", "a:2")
	write(t, tree{"work/deep/art/a.png": tile(3, 0)})
	w.until("out", "a:3")
}

func TestWatchRestoresDeletedOutput(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(1, 0)})
	w := watchJob(t, brisk, artJob(Settings{}))
	must(t, w.next())
	whole := read(t, "out")
	for _, gone := range []string{"game.png", "game.atlas.json"} {
		must(t, os.Remove("out/"+gone))
		must(t, w.next())
		wantSameFiles(t, read(t, "out"), whole)
	}
	must(t, os.Rename("out", "moved"))
	must(t, w.next())
	wantSameFiles(t, read(t, "out"), whole)
}

func TestWatchFollowsLinks(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(1, 0), "one/b.png": tile(1, 0), "two/c.png": tile(1, 0), "far/d.png": tile(1, 0)})
	symlink(t, "../one", "art/linked")
	symlink(t, "../far/d.png", "art/d.png")
	symlink(t, "..", "art/loop")
	w := watchJob(t, brisk, artJob(Settings{}))
	w.until("out", "a:1 d:1 linked/b:1")
	write(t, tree{"one/b.png": tile(2, 0)})
	w.until("out", "a:1 d:1 linked/b:2")
	write(t, tree{"far/d.png": tile(3, 0)})
	w.until("out", "a:1 d:3 linked/b:2")
	must(t, os.Remove("art/linked"))
	w.until("out", "a:1 d:3")
	symlink(t, "../two", "art/linked")
	w.until("out", "a:1 d:3 linked/c:1")
}

func TestWatchFollowsNamedFiles(t *testing.T) {
	workspace(t, tree{"a.png": tile(1, 0)})
	w := watchJob(t, brisk, Job{Inputs: []string{"a.png"}, Output: "game"})
	w.until(".", "a:1")
	write(t, tree{"a.png": tile(2, 0)})
	w.until(".", "a:2")
	write(t, tree{"a.png.toml": "grid = [1, 2]"})
	w.until(".", "a/0:1 a/1:1")
}

func TestWatchFollowsTheProject(t *testing.T) {
	const output = "output = 'out/game'\n"
	workspace(t, tree{"art/a.png": tile(2, 0), "more/b.png": tile(4, 0), ProjectFile: output + "source = 'art'"})
	w := watchWith(t, brisk, func(w *Watcher) (Job, error) { return FollowProject(".", w) })
	w.until("out", "a:2")
	write(t, tree{ProjectFile: output + "sorce = 'more'"})
	w.untilError("sorce")
	write(t, tree{"new.tmp": output + "source = 'more'\nscale = 0.5"})
	must(t, os.Rename("new.tmp", ProjectFile))
	w.until("out", "b:2")
	write(t, tree{"more/b.png": tile(6, 0)})
	w.until("out", "b:3")

	must(t, os.Remove(ProjectFile))
	w.untilError("atlaspack init")
	write(t, tree{ProjectFile: output + "source = 'art'\nformat = ['native', 'list.txt.tmpl']"})
	w.untilError("list.txt.tmpl")
	write(t, tree{"list.txt.tmpl": "text"})
	w.until("out", "a:2")
}

func TestWatchTakesABurstAsOne(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(1, 0)})
	w := watchJob(t, watch.Debounce{Quiet: time.Second, Doubt: time.Second, Most: time.Hour}, artJob(Settings{}))
	must(t, w.next())
	for side := range 200 {
		write(t, tree{"art/a.png": tile(side%20+1, 0)})
	}
	must(t, w.next())
	wantEqual(t, widthsIn("out"), "a:20")
	wantEqual(t, w.builds.Load(), 2)
}

func TestWatchBuildsDuringEndlessChanges(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(1, 0)})
	w := watchJob(t, watch.Debounce{Quiet: time.Hour, Doubt: time.Hour, Most: 20 * time.Millisecond}, artJob(Settings{}))
	must(t, w.next())
	for len(w.reports) == 0 {
		write(t, tree{"art/a.png.toml": "trim = false"})
		time.Sleep(time.Millisecond)
	}
}

func TestWatchIsNotWokenByItsOutputOrByStrays(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(1, 0)})
	w := watchJob(t, brisk, Job{Inputs: []string{"art"}, Output: "art/game", Settings: Settings{DebugImage: new(true)}})
	w.until("art", "a:1")
	write(t, tree{"art/log.txt": "built", "art/.DS_Store": "x", "art/a.xcf": "x", "beside.png": tile(1, 0)})
	if runtime.GOOS != "windows" { // where that counts as a write
		must(t, os.Chmod("art/a.png", 0o600))
	}
	time.Sleep(200 * time.Millisecond)
	wantEqual(t, w.builds.Load(), 1)
	write(t, tree{"art/a.png": tile(2, 0)})
	w.until("art", "a:2")
}

func TestWatchLeaksNothing(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(1, 0)})
	goroutines := runtime.NumGoroutine()
	w := watchJob(t, watch.Debounce{Quiet: time.Millisecond, Doubt: time.Millisecond, Most: time.Second}, artJob(Settings{Effort: new("fast")}))
	heapAfter := func(from, to int) int64 {
		for i := from; i < to; i++ {
			must(t, robustio.RemoveAll(fmt.Sprint("art/f", i-1)))
			write(t, tree{fmt.Sprintf("art/f%d/b.png", i): tile(100, i)})
			w.until("out", fmt.Sprintf("a:1 f%d/b:100", i))
		}
		// A spare build may still be running, so take the least of a few looks.
		least := int64(1 << 62)
		for range 5 {
			var stats runtime.MemStats
			time.Sleep(10 * time.Millisecond)
			runtime.GC()
			runtime.ReadMemStats(&stats)
			least = min(least, int64(stats.HeapAlloc))
		}
		return least
	}
	early := heapAfter(0, 20)
	if grown := heapAfter(20, 220) - early; grown > 256<<10 {
		t.Errorf("the heap grew by %d bytes over 200 builds", grown)
	}
	if watches := w.watcher.Load().Folders(); len(watches) > 3 {
		t.Errorf("%d folders are still watched", len(watches))
	}
	w.stop()
	for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > goroutines; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left of %d", runtime.NumGoroutine(), goroutines)
		}
	}
}
