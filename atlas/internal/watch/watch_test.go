package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
)

func TestABuildThatTheSystemRefusedIsTriedAgain(t *testing.T) {
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	var reports []string
	tries := 0
	err := Loop(ctx, Debounce{time.Millisecond, time.Millisecond, time.Second}, func(*Watcher) (int, error) {
		tries++
		if tries < 4 {
			return 0, errors.Join(diag.In("a.png", syscall.EBUSY))
		}
		return tries, nil
	}, func(result int, err error) {
		reports = append(reports, fmt.Sprint(result, err != nil))
		if err == nil {
			stop()
		}
	})
	if got := strings.Join(reports, ", "); err != nil || got != "0 true, 4 false" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAFolderThatSendsNoNoticesIsFollowedAllTheSame(t *testing.T) {
	isRemote = func(string) bool { return true }
	defer func() { isRemote = onRemoteDisk }()
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	dir := disk.RealPath(t.TempDir())
	file := filepath.Join(dir, "a.png")
	// Each text that a build finds leads to the next change.
	var found []string
	err := Loop(ctx, Debounce{time.Millisecond, time.Millisecond, time.Second}, func(w *Watcher) (string, error) {
		w.FollowFolder(dir, func(string, bool) bool { return true })
		text, _ := os.ReadFile(file)
		return string(text), w.system.Remove(dir)
	}, func(text string, err error) {
		found = append(found, text)
		switch len(found) {
		case 1, 2:
			err = errors.Join(err, os.WriteFile(file, []byte(text+"x"), 0o666))
		case 3:
			err = errors.Join(err, os.Remove(file))
		default:
			stop()
		}
		if err != nil {
			t.Error(err)
		}
	})
	if got := strings.Join(found, ","); err != nil || got != ",x,xx," {
		t.Errorf("got %s, %v", got, err)
	}
}
