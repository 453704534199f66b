package build

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/testart"
)

// settle waits until the cache may go by the state of the files just written.
func settle() { time.Sleep(40 * time.Millisecond) }

func cacheFiles(t *testing.T) []string {
	root, err := os.UserCacheDir()
	must(t, err)
	files, err := filepath.Glob(filepath.Join(root, "atlaspack", "*"))
	must(t, err)
	return files
}

// edit makes one random change to the art, the settings, the output or the cache.
func edit(t *testing.T, r *rand.Rand, s *Settings) {
	images := slices.DeleteFunc(slices.Sorted(maps.Keys(read(t, "art"))), func(name string) bool { return !isPNG(name) })
	old, fresh := "art/"+images[r.IntN(len(images))], fmt.Sprintf("art/%c%d.png", 'a'+r.IntN(3), r.IntN(20))
	switch r.IntN(10) {
	case 0:
		write(t, tree{old: pngOf(testart.Random(r, 40))})
	case 1:
		write(t, tree{fresh: pngOf(testart.Random(r, 40))})
	case 2:
		write(t, tree{fresh: read(t, ".")[old]})
	case 3:
		must(t, os.Rename(old, fresh))
	case 4:
		if len(images) > 1 {
			must(t, os.Remove(old))
		}
	case 5:
		write(t, tree{old + ".toml": []string{"pivot = [0, 0]", "trim = false", "fps = 3", "borders = [0, 0, 0, 0]", ""}[r.IntN(5)]})
	case 6:
		*s = Settings{
			Padding: new(r.IntN(4)), Bleed: new(r.IntN(3)), Rotate: new(r.IntN(2) == 0), NoDedupe: new(r.IntN(3) == 0),
			MaxSize: &Size{X: 64 << r.IntN(2), Y: 64}, Scale: []float64{1, 0.5}[:1+r.IntN(2)], Effort: new([]string{"fast", "good"}[r.IntN(2)]),
		}
	case 7:
		_ = os.Remove("out/game.png")
	case 8:
		for _, path := range cacheFiles(t) {
			data, err := os.ReadFile(path)
			must(t, err)
			data[r.IntN(len(data))] ^= 0x55
			must(t, os.WriteFile(path, data[:len(data)-r.IntN(2)*r.IntN(len(data))], 0o666))
		}
	}
}

func TestWarmBuildsEqualColdOnes(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 7))
			workspace(t, nil)
			for i := range 12 {
				write(t, tree{fmt.Sprintf("art/a%d.png", i): pngOf(testart.Random(r, 40))})
			}
			var settings Settings
			for range 40 {
				if edit(t, r, &settings); r.IntN(2) == 0 {
					settle()
				}
				mustRun(t, artJob(settings))
				cold := Job{Inputs: []string{"art"}, Output: filepath.Join(t.TempDir(), "game"), Settings: settings}
				cold.NoCache = new(true)
				mustRun(t, cold)
				wantSameFiles(t, read(t, "out"), read(t, filepath.Dir(cold.Output)))
			}
		})
	}
}

func TestAnEditThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	for _, wait := range []func(){func() {}, settle} {
		workspace(t, tree{"art/a.png": tile(4, 1)})
		wait()
		mustRun(t, artJob(Settings{}))
		info, err := os.Stat("art/a.png")
		must(t, err)
		write(t, tree{"art/a.png": tile(4, 2)})
		must(t, os.Chtimes("art/a.png", info.ModTime(), info.ModTime()))
		wait()
		wantEqual(t, built(t, artJob(Settings{})).Pages[0].Image.Pix[0], 2)
	}
}

func TestNothingChangedDoesNoWork(t *testing.T) {
	workspace(t, threeTiles(0))
	settle()
	first := mustRun(t, artJob(Settings{}))
	job := artJob(Settings{})
	job.Progress = func(stage string, _, _ int) { t.Error("did work:", stage) }
	if again := mustRun(t, job); !again.UpToDate() || again.Atlases[0].Bytes != first.Atlases[0].Bytes {
		t.Errorf("got %+v", again)
	}
}

func TestNoCacheLeavesNone(t *testing.T) {
	workspace(t, threeTiles(0))
	mustRun(t, artJob(Settings{NoCache: new(true)}))
	wantEqual(t, len(cacheFiles(t)), 0)
}
