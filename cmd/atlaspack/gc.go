package main

import (
	"runtime"
	"runtime/debug"
)

// delayFirstCollection lets the heap reach four times its usual size before it
// is first collected. Nearly all of a build's first megabytes are still in use,
// so the collections that this spares would free little.
func delayFirstCollection() {
	usual := debug.SetGCPercent(-1)
	debug.SetGCPercent(4 * usual)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
