// Package preview serves the page of "atlaspack preview".
//
// The server holds the last good [Build] in memory and answers from that and
// from its embedded page alone; no request names a file.
package preview

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"sync"

	"github.com/atlaspack/atlaspack/atlas/build"
)

//go:embed page
var embedded embed.FS

// A Server is the [http.Handler] of the preview. Its methods are safe for
// concurrent use.
type Server struct {
	routes *http.ServeMux

	mu      sync.Mutex
	shown   *snapshot
	status  status
	changed chan struct{} // closed and replaced when status changes

	saving sync.Mutex // an edit reads a meta file, then writes it
}

// status is what an open page is told, at once and on every change.
type status struct {
	// Revision changes with the content of /build.json.
	Revision string             `json:"revision"`
	Building bool               `json:"building"`
	Errors   []build.Diagnostic `json:"errors"`
	Warnings []build.Diagnostic `json:"warnings"`
}

// NewServer returns a server that is waiting for its first build.
func NewServer() *Server {
	s := &Server{
		routes:  http.NewServeMux(),
		shown:   &snapshot{Build: &Build{}},
		status:  status{Building: true},
		changed: make(chan struct{}),
	}
	page, _ := fs.Sub(embedded, "page") // fails only for an invalid name
	s.routes.Handle("GET /", pageFiles(page))
	s.routes.HandleFunc("GET /events", s.serveEvents)
	s.routes.HandleFunc("GET /build.json", s.serveBuild)
	s.routes.HandleFunc("GET /pictures/{key}", s.servePicture)
	s.routes.HandleFunc("POST /edits", s.serveEdit)
	return s
}

// Building tells open pages that a build has begun.
func (s *Server) Building() { s.update(func() { s.status.Building = true }) }

// Show replaces what open pages display. The build must not change afterwards.
func (s *Server) Show(b *Build) {
	shown, err := newSnapshot(b)
	if err != nil {
		s.Fail(err)
		return
	}
	s.update(func() { s.shown, s.status = shown, status{Revision: shown.revision, Warnings: b.Warnings} })
}

// Fail shows err over the last good build.
func (s *Server) Fail(err error) {
	s.update(func() { s.status.Building, s.status.Errors = false, build.Diagnostics(err) })
}

func (s *Server) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Server) current() (*snapshot, status, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.shown, s.status, s.changed
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	protect(w.Header())
	if err := admit(r); err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	s.routes.ServeHTTP(w, r)
}

func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		_, now, changed := s.current()
		line, _ := json.Marshal(now) // it holds nothing that can fail
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", line)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}

func (s *Server) serveBuild(w http.ResponseWriter, _ *http.Request) {
	shown, _, _ := s.current()
	if shown.document == nil {
		http.Error(w, "nothing has been built yet", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Revision", shown.revision)
	_, _ = w.Write(shown.document)
}

func (s *Server) servePicture(w http.ResponseWriter, r *http.Request) {
	shown, _, _ := s.current()
	encode, ok := shown.pictures[r.PathValue("key")]
	if !ok {
		http.NotFound(w, r)
		return
	}
	data, err := encode()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	_, _ = w.Write(data)
}
