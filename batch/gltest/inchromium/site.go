package main

import (
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed process.js
var processScript string

// A site serves the page, and is its way to the files and the output. All is
// under a secret path, so that no other page or user of this machine can reach it.
type site struct {
	Root string            `json:"root"`
	Dir  string            `json:"dir"`
	Args []string          `json:"args"`
	Env  map[string]string `json:"env"`

	goSupport string // the file that Go's WebAssembly needs
	exit      chan int
}

const pageName = "/inchromium.html"

func newSite(args []string) (*site, error) {
	s := &site{Root: "/" + rand.Text(), Args: args, Env: map[string]string{}, exit: make(chan int, 1)}
	if _, err := os.Stat(args[0]); err != nil {
		return nil, err
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	s.Dir = filepath.ToSlash(dir)
	// Go leaves a program only 8 KiB for its arguments and environment.
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); name == "CI" || strings.HasPrefix(name, "ATLASPACK_") {
			s.Env[name] = value
		}
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("go env GOROOT: %w", err)
	}
	s.goSupport = filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js")
	return s, nil
}

// pagePath puts the page in the working folder.
func (s *site) pagePath() string {
	return (&url.URL{Path: s.Root + "/files" + strings.TrimSuffix(s.Dir, "/") + pageName}).EscapedPath()
}

func (s *site) handler() http.Handler {
	mux := http.NewServeMux()
	files := http.StripPrefix("/files", http.FileServer(http.Dir("/")))
	mux.HandleFunc("GET /files/", func(w http.ResponseWriter, r *http.Request) {
		// An isolated page has a finer clock.
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
		if !strings.HasSuffix(r.URL.Path, pageName) {
			files.ServeHTTP(w, r)
			return
		}
		settings, _ := json.Marshal(s) // strings cannot fail, and markup in them is escaped
		fmt.Fprintf(w, `<!doctype html><meta charset="utf-8"><body><script id="settings" type="application/json">%s</script>`+
			`<script src="%s/wasm_exec.js"></script><script type="module">%s</script>`, settings, s.Root, processScript)
	})
	mux.HandleFunc("GET /wasm_exec.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, s.goSupport) })
	mux.HandleFunc("POST /write/1", func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(os.Stdout, r.Body) })
	mux.HandleFunc("POST /write/2", func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(os.Stderr, r.Body) })
	mux.HandleFunc("POST /exit/{status}", func(_ http.ResponseWriter, r *http.Request) {
		status, _ := strconv.Atoi(r.PathValue("status")) // the page sends a number
		select {
		case s.exit <- status:
		default: // the first counts
		}
	})
	return http.StripPrefix(s.Root, mux)
}
