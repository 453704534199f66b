// Package browser waits for JavaScript's promises and reads its buffers, for GOOS=js.
package browser
