package watch

import "golang.org/x/sys/unix"

// onRemoteDisk reports whether a folder can change without the system's knowing.
func onRemoteDisk(dir string) bool {
	var stat unix.Statfs_t
	return unix.Statfs(dir, &stat) == nil && stat.Flags&unix.MNT_LOCAL == 0
}
