// Command web builds the demo as a static page, and can serve it.
//
//	go run ./cmd/drawcalls/web [-o FOLDER] [-serve ADDRESS]
package main

import (
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/atlaspack/atlaspack/cmd/drawcalls/internal/samples"
)

//go:embed index.html page.js
var page embed.FS

func main() {
	log.SetFlags(0)
	folder := flag.String("o", "out/web", "write the page into this `folder`")
	address := flag.String("serve", "", "then serve it at this `address`, such as localhost:8080")
	flag.Parse()
	if err := build(*folder); err != nil {
		log.Fatal("web: ", err)
	}
	if *address == "" {
		return
	}
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal("web: ", err)
	}
	fmt.Printf("Serving %s at http://%s/\n", *folder, listener.Addr())
	log.Fatal("web: ", http.Serve(listener, http.FileServer(http.Dir(*folder))))
}

func build(folder string) error {
	if err := copyFiles(folder, page, "."); err != nil {
		return err
	}
	for name, pack := range samples.Folders {
		files, err := pack()
		if err != nil {
			return err
		}
		if err := copyFiles(filepath.Join(folder, "art", name), files, "."); err != nil {
			return err
		}
	}
	root, err := goCommand("env", "GOROOT")
	if err != nil {
		return err
	}
	if err := copyFiles(folder, os.DirFS(filepath.Join(root, "lib", "wasm")), "wasm_exec.js"); err != nil {
		return err
	}
	_, err = goCommand("build", "-ldflags=-s -w", "-o", filepath.Join(folder, "drawcalls.wasm"), "github.com/atlaspack/atlaspack/cmd/drawcalls")
	return err
}

// copyFiles copies a file or a tree over any earlier copy, which [os.CopyFS] refuses to do.
func copyFiles(folder string, from fs.FS, root string) error {
	return fs.WalkDir(from, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(filepath.Join(folder, name), 0o777)
		}
		data, err := fs.ReadFile(from, name)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, name), data, 0o666)
	})
}

// goCommand runs the go command for the browser, and returns what it printed.
func goCommand(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
