// Package webfs reads a web server's files from a browser, for GOOS=js. It uses
// the browser's fetch, and so adds none of net/http to a game's download.
//
//	st, err := store.Open(webfs.New("bundles"), b.Stage)
package webfs
