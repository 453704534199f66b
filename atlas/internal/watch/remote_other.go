//go:build !linux && !darwin

package watch

// onRemoteDisk is false on Windows, whose file servers either tell of changes or refuse the watch.
func onRemoteDisk(string) bool { return false }
