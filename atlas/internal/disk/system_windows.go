package disk

import (
	"io/fs"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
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

// basicInfo is FILE_BASIC_INFO, the only place that has the time of change.
type basicInfo struct {
	created, accessed, written, changed windows.Filetime
	attributes                          uint32
	_                                   uint32
}

// StateOf returns the state of the file that path leads to.
func StateOf(path string) (State, error) {
	handle, err := OpenShared(path, windows.FILE_READ_ATTRIBUTES, 0)
	if err != nil {
		return State{}, diag.In(path, err)
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	var info windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(handle, &info); err != nil {
		return State{}, diag.In(path, err)
	}
	state := State{
		Size:     int64(info.FileSizeHigh)<<32 | int64(info.FileSizeLow),
		Modified: info.LastWriteTime.Nanoseconds(),
		Number:   uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow),
	}
	// FAT keeps no time of change.
	var basic basicInfo
	err = windows.GetFileInformationByHandleEx(handle, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic)))
	if err == nil && basic.changed != (windows.Filetime{}) {
		state.Changed = basic.changed.Nanoseconds()
	}
	return state, nil
}
