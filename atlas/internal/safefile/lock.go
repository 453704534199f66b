package safefile

import (
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// Lock waits for other writers to the folder, and clears away what a killed one
// had staged. Where locks do not work, it does neither.
func Lock(ctx context.Context, dir string) (unlock func()) {
	lock := folderLock(dir)
	if locked, _ := lock.TryLockContext(ctx, 10*time.Millisecond); locked {
		Sweep(dir)
	}
	return func() { _ = lock.Close() }
}

// folderLock locks the folder itself, which leaves no file in it. Windows
// cannot, and uses a file in the temporary folder.
func folderLock(dir string) *flock.Flock {
	if runtime.GOOS != "windows" {
		return flock.New(dir, flock.SetFlag(os.O_RDONLY))
	}
	dir, _ = filepath.Abs(dir)
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	name := fmt.Sprintf("atlaspack-%08x.lock", crc32.ChecksumIEEE([]byte(strings.ToLower(dir))))
	return flock.New(filepath.Join(os.TempDir(), name))
}
