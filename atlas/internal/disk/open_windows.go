package disk

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// open lets an editor save by renaming over the file meanwhile, which [os.Open] would make fail.
func open(path string) (*os.File, error) {
	handle, err := OpenShared(path, windows.GENERIC_READ, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// OpenShared opens a file or folder without keeping others from changing,
// renaming or removing it.
func OpenShared(path string, access, flags uint32) (windows.Handle, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return 0, err
	}
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	return windows.CreateFile(name, access, share, nil, windows.OPEN_EXISTING, flags|windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
}
