package watch

import "golang.org/x/sys/unix"

// onRemoteDisk reports whether a folder can change without the system's knowing.
// WSL mounts Windows' drives by 9P, and Docker Desktop its host's by FUSE.
func onRemoteDisk(dir string) bool {
	const virtualBox = 0x786f4256
	var stat unix.Statfs_t
	if unix.Statfs(dir, &stat) != nil {
		return false
	}
	switch uint32(stat.Type) {
	case unix.NFS_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.CEPH_SUPER_MAGIC,
		unix.V9FS_MAGIC, unix.FUSE_SUPER_MAGIC, virtualBox:
		return true
	}
	return false
}
