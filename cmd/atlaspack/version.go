package main

import "runtime/debug"

// version is set by "make dist".
var version string

// programVersion falls back on what the go command recorded.
func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
