package main

import (
	"io/fs"
	"syscall/js"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/store/webfs"
)

// sampleFolder fetches what the command in the web folder put beside the page.
func sampleFolder(name string) (fs.FS, error) { return webfs.New("art/" + name), nil }

func usersAtlas(file string) (*atlas.Atlas, error) { return atlas.Load(webfs.New("."), file) }

// writeFile offers the file as a download.
func writeFile(file string, data []byte) error {
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	link := document.Call("createElement", "a")
	link.Set("href", js.Global().Get("URL").Call("createObjectURL", js.Global().Get("Blob").New([]any{bytes})))
	link.Set("download", file)
	link.Call("click")
	return nil
}
