package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestKeepsOnlyWhatWasUsed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "c")
	f := Open(path)
	f.Put([16]byte{1}, []byte("o"), []byte("ne"))
	f.Put([16]byte{2}, []byte("two"))
	f.Save()
	f = Open(path)
	f.Get([16]byte{1})
	f.Put([16]byte{3}, []byte("three"))
	f.Save()
	f = Open(path)
	for key, want := range map[byte]string{1: "one", 2: "", 3: "three"} {
		if got := f.Get([16]byte{key}); string(got) != want {
			t.Errorf("key %d: got %q, want %q", key, got, want)
		}
	}
}

func TestDamageNeverGivesAWrongValue(t *testing.T) {
	path := filepath.Join(t.TempDir(), "c")
	f := Open(path)
	f.Put([16]byte{0}, []byte("zero"))
	f.Put([16]byte{1}, []byte("one"))
	f.Save()
	whole, _ := os.ReadFile(path)
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{whole[:i], flipped} {
			if err := os.WriteFile(path, damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			for key, want := range []string{"zero", "one"} {
				if got := Open(path).Get([16]byte{byte(key)}); got != nil && string(got) != want {
					t.Fatalf("damage at %d gave %q for %q", i, got, want)
				}
			}
		}
	}
}

func TestPruneRemovesTheOldest(t *testing.T) {
	for _, bound := range []struct{ files, bytes int }{{2, 100}, {100, 25}} {
		dir := t.TempDir()
		for age, name := range []string{"new", "older", "oldest"} {
			path := filepath.Join(dir, name)
			if err := os.WriteFile(path, make([]byte, 10), 0o600); err != nil {
				t.Fatal(err)
			}
			_ = os.Chtimes(path, time.Time{}, time.Now().Add(-time.Duration(age)*time.Hour))
		}
		prune(dir, bound.files, int64(bound.bytes))
		if left, _ := os.ReadDir(dir); len(left) != 2 || left[1].Name() != "older" {
			t.Errorf("bound %v left %v", bound, left)
		}
	}
}
