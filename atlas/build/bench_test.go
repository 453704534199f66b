package build

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"
)

// benchmarkArt copies the folder in ATLASPACK_ART, or else the samples, to art.
func benchmarkArt(b *testing.B) {
	art, err := filepath.Abs(cmp.Or(os.Getenv("ATLASPACK_ART"), "../../testdata/sprites"))
	must(b, err)
	workspace(b, nil)
	must(b, os.CopyFS("art", os.DirFS(art)))
	settle()
}

func BenchmarkCold(b *testing.B) {
	benchmarkArt(b)
	for b.Loop() {
		mustRun(b, artJob(Settings{NoCache: new(true)}))
		must(b, os.RemoveAll("out"))
	}
}

func BenchmarkUnchanged(b *testing.B) {
	benchmarkArt(b)
	mustRun(b, artJob(Settings{}))
	for b.Loop() {
		mustRun(b, artJob(Settings{}))
	}
}

func BenchmarkOneRepainted(b *testing.B) {
	benchmarkArt(b)
	write(b, tree{"art/repainted.png": tile(48, 0)})
	mustRun(b, artJob(Settings{}))
	for n := 1; b.Loop(); n++ {
		write(b, tree{"art/repainted.png": tile(48, n)})
		mustRun(b, artJob(Settings{}))
	}
}
