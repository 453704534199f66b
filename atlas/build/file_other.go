//go:build !unix

package build

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/zeebo/xxh3"
)

func openFile(path string) (*os.File, error) { return os.Open(path) }

func changeTimeAndInode(fs.FileInfo) (int64, uint64) { return 0, 0 }

// folderLock uses a file in the temporary folder, since Windows cannot lock a folder.
func folderLock(dir string) *flock.Flock {
	name := fmt.Sprintf("atlaspack-%016x.lock", xxh3.HashString(strings.ToLower(realPath(dir))))
	return flock.New(filepath.Join(os.TempDir(), name))
}
