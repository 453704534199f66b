// Package preview is the server and page of "atlaspack preview".
//
// The server builds what it has open whenever a file changes, and holds the last
// good result in memory. The files stay the only truth: an edit changes one key
// of a meta or project file, and the page learns of it from the next build.
package preview

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/atlaspack/atlaspack/atlas/build"
)

//go:embed page
var embedded embed.FS

// mostRequestBytes has room for the names of a large atlas's sprites.
const mostRequestBytes = 64 << 20

// Options are what the command line adds to all that a server opens.
type Options struct {
	// Flags and Output, which may be empty, win over a project's.
	Flags  build.Settings
	Output string
	// Notes returns all that a result has to tell.
	Notes func(*build.Result) []build.Diagnostic
	// Report is told how each build went.
	Report func(error)
}

// A Server is the [http.Handler] of the preview. Its methods are safe for
// concurrent use.
type Server struct {
	options Options
	secret  string
	routes  *http.ServeMux
	// ticket stands for the secret in one request. It is nil once it is spent.
	ticket atomic.Pointer[string]

	mu      sync.Mutex
	subject *subject
	shown   *snapshot
	status  status
	changed chan struct{} // closed and replaced when status changes
	// wish is a request to publish that no build has met yet.
	wish *publishRequest
	// interrupt ends the watch that is under way, so that a new one builds at once.
	interrupt context.CancelFunc

	history history
}

// NewServer returns a server that has nothing open.
func NewServer(o Options) *Server {
	s := &Server{
		options: o, secret: newSecret(), routes: http.NewServeMux(),
		shown: &snapshot{shownBuild: &shownBuild{}}, changed: make(chan struct{}), interrupt: func() {},
	}
	page, _ := fs.Sub(embedded, "page") // fails only for an invalid name
	s.routes.Handle("GET /", pageFiles(page))
	s.routes.HandleFunc("GET /events", s.serveEvents)
	s.routes.HandleFunc("GET /build.json", s.serveBuild)
	s.routes.HandleFunc("GET /pictures/{key}", s.servePicture)
	s.routes.Handle("POST /marks", answer(s.marks))
	s.routes.Handle("POST /edit", answer(s.edit))
	s.routes.Handle("POST /settings", answer(s.settings))
	s.routes.Handle("POST /set", answer(s.set))
	s.routes.Handle("POST /undo", answer(s.undo))
	s.routes.Handle("POST /publish", answer(s.publish))
	s.routes.Handle("POST /folder", answer(s.listFolder))
	s.routes.Handle("POST /open", answer(s.openFolder))
	s.routes.Handle("POST /import", answer(s.importTPS))
	return s
}

// Path returns where the page is. Every request must start with it, so only a
// browser that was given the address can use the server.
func (s *Server) Path() string { return "/" + s.secret + "/" }

// OneTimePath returns a path that leads to the page once, and so tells nothing
// to whoever learns it afterwards.
func (s *Server) OneTimePath() string {
	ticket := newSecret()
	s.ticket.Store(&ticket)
	return "/" + ticket
}

// spendsTicket reports whether the request is the first for the [Server.OneTimePath].
func (s *Server) spendsTicket(r *http.Request) bool {
	ticket := s.ticket.Load()
	return ticket != nil && r.Method == http.MethodGet && knowsSecret(r, *ticket) && s.ticket.CompareAndSwap(ticket, nil)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	protect(w.Header())
	switch err := admit(r); {
	case err != nil:
		http.Error(w, err.Error(), http.StatusForbidden)
	case s.spendsTicket(r):
		http.Redirect(w, r, s.Path(), http.StatusSeeOther)
	case !knowsSecret(r, s.secret):
		http.Error(w, "This is not the preview's address, which is new each time that it starts. Use the one in atlaspack's window.", http.StatusForbidden)
	case r.URL.Path == "/"+s.secret:
		http.Redirect(w, r, s.Path(), http.StatusSeeOther)
	default:
		http.StripPrefix("/"+s.secret, s.routes).ServeHTTP(w, r)
	}
}

// answer serves a function, in JSON. Its error is text for the user.
func answer[Request, Reply any](reply func(Request) (Reply, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// No browser sends this type to another site without asking it first.
		if r.Header.Get("Content-Type") != "application/json" {
			http.Error(w, "a request must be sent as application/json", http.StatusUnsupportedMediaType)
			return
		}
		var request Request
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, mostRequestBytes)).Decode(&request); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		replied, err := reply(request)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(replied) // it fails only if the page has gone
	})
}

func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		s.mu.Lock()
		line, _ := json.Marshal(s.status) // it holds nothing that can fail
		changed := s.changed
		s.mu.Unlock()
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
	_, shown := s.current()
	if shown.document == nil {
		http.Error(w, "nothing has been built yet", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Revision", shown.revision)
	_, _ = w.Write(shown.document)
}

func (s *Server) servePicture(w http.ResponseWriter, r *http.Request) {
	_, shown := s.current()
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

func (s *Server) current() (*subject, *snapshot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.subject, s.shown
}

// update makes a change under the lock, and tells open pages the status.
func (s *Server) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}
