package preview

import (
	"bufio"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// inFolder moves the test to a new folder with a small image at each path.
func inFolder(t *testing.T, images ...string) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	for i, name := range images {
		paint(t, name, color.NRGBA{255, uint8(i), 85, 51})
	}
}

func paint(t *testing.T, name string, c color.NRGBA) {
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	picture.SetNRGBA(0, 0, c)
	file, err := encodePNG(picture, false)
	must(t, err)
	write(t, name, string(file))
}

func write(t *testing.T, name, content string) {
	must(t, errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(content), 0o666)))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// showing returns a server that has built what the paths name, and follows it until the test ends.
func showing(t *testing.T, flags build.Settings, paths ...string) *Server {
	t.Helper()
	s := NewServer(Options{Flags: flags, Notes: func(r *build.Result) []build.Diagnostic { return r.Notes }, Report: func(error) {}})
	must(t, s.Open(paths))
	var running sync.WaitGroup
	running.Go(func() { _ = s.Run(t.Context()) })
	t.Cleanup(running.Wait)
	if now := settled(s); len(now.Errors) > 0 {
		t.Fatal(now.Errors)
	}
	return s
}

// settled waits for the build that is under way.
func settled(s *Server) status {
	for {
		s.mu.Lock()
		now, changed := s.status, s.changed
		s.mu.Unlock()
		if !now.Building {
			return now
		}
		<-changed
	}
}

func documentOf(t *testing.T, s *Server) (doc buildDoc) {
	must(t, json.Unmarshal(ask(s, "GET /build.json", "").Body.Bytes(), &doc))
	return doc
}

// ask sends a request, as the page would, straight to the handler. Each header is "Name: value".
func ask(s *Server, line, body string, headers ...string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(line, " ")
	r := httptest.NewRequest(method, "http://127.0.0.1:7420/"+s.secret+path, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		if r.Header.Set(name, value); name == "Host" {
			r.Host = value
		}
	}
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

const pivotEdit = `{"sprites": ["hero"], "key": "pivot", "value": [0.5, 1]}`

func TestOnlyTheAddressWithTheSecretIsAnswered(t *testing.T) {
	inFolder(t, "art/hero.png")
	s, other := showing(t, build.Settings{}, "art"), NewServer(Options{})
	for _, start := range []string{"/", other.Path(), "/" + s.secret[1:] + "/", "/" + s.secret + "x/"} {
		for _, line := range []string{"GET ", "GET main.js", "GET build.json", "GET events", "POST edit", "POST set", "POST publish", "POST folder", "POST open"} {
			method, path, _ := strings.Cut(line, " ")
			r, w := httptest.NewRequest(method, "http://127.0.0.1"+start+path, strings.NewReader(pivotEdit)), httptest.NewRecorder()
			r.Header.Set("Content-Type", "application/json")
			s.ServeHTTP(w, r)
			if w.Code != http.StatusForbidden || strings.Contains(w.Body.String(), s.secret) {
				t.Errorf("%s at %s: status %d, %q", line, start, w.Code, w.Body)
			}
		}
	}
}

func TestTheBrowsersCommandLineLeadsToThePageOnce(t *testing.T) {
	s := NewServer(Options{})
	path := s.OneTimePath()
	if strings.Contains(path, s.secret) {
		t.Errorf("%s holds the secret", path)
	}
	for _, want := range []string{s.Path(), ""} {
		w := httptest.NewRecorder()
		s.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "http://127.0.0.1"+path, nil))
		if got := w.Header().Get("Location"); got != want || want == "" && w.Code != http.StatusForbidden {
			t.Errorf("status %d leads to %q, want %q", w.Code, got, want)
		}
	}
}

func TestOtherHostsAndOriginsAreRefused(t *testing.T) {
	const source = "art/hero.png"
	inFolder(t, source)
	s := showing(t, build.Settings{}, "art")
	for _, header := range []string{
		"Host: other.example:7420", "Host: localhost.other.example", "Host: 127.0.0.1.other.example", "Host: 192.0.2.1:7420", "Host: ",
		"Origin: http://other.example", "Origin: http://127.0.0.1:7421", "Origin: https://127.0.0.1:7420", "Origin: null",
		"Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site",
	} {
		for _, line := range []string{"GET /", "GET /main.js", "GET /build.json", "GET /events", "OPTIONS /edit", "POST /edit"} {
			if got := ask(s, line, pivotEdit, header).Code; got != http.StatusForbidden {
				t.Errorf("%s with %s: status %d", line, header, got)
			}
		}
	}
	if got := ask(s, "POST /edit", pivotEdit, "Content-Type: text/plain").Code; got != http.StatusUnsupportedMediaType {
		t.Errorf("an edit as a form would send it: status %d", got)
	}
	if _, err := os.Stat(source + ".toml"); err == nil {
		t.Error("a refused edit was saved")
	}
	for _, headers := range [][]string{
		{"Host: localhost:9000", "Origin: http://localhost:9000"}, {"Host: [::1]:7420"},
		{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"},
	} {
		if got := ask(s, "GET /", "", headers...).Code; got != http.StatusOK {
			t.Errorf("the page with %q: status %d", headers, got)
		}
	}
}

func TestNothingButTheAtlasIsServed(t *testing.T) {
	inFolder(t, "hero.png")
	s := showing(t, build.Settings{}, ".")
	for _, path := range []string{"/hero.png", "/pictures/hero.png", "/pictures/..%2fhero.png", "/../hero.png", "/%2e%2e/server.go", "/pictures/", "/package.json"} {
		if w := ask(s, "GET "+path, ""); w.Code == http.StatusOK || strings.Contains(w.Body.String(), "IHDR") {
			t.Errorf("%s: status %d, %q", path, w.Code, w.Body)
		}
	}
}

func TestThePageNamesNothingOutside(t *testing.T) {
	if policy := ask(NewServer(Options{}), "GET /", "").Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'self';") {
		t.Errorf("the policy is %q", policy)
	}
	files, _ := fs.Glob(embedded, "page/*")
	for _, name := range files {
		data, _ := embedded.ReadFile(name)
		for _, address := range regexp.MustCompile(`https?://[^"]*`).FindAllString(string(data), -1) {
			if address != "http://www.w3.org/2000/svg" {
				t.Errorf("%s names %s", name, address)
			}
		}
	}
}

func TestThePageWritesOnlyItsOwnFiles(t *testing.T) {
	inFolder(t, "art/hero.png")
	s := showing(t, build.Settings{}, "art")
	for _, c := range [][3]string{
		{"edit", strings.Replace(pivotEdit, "hero", "../hero", 1), "no sprite"},
		{"edit", `{"sprites": `, "EOF"},
		{"set", `{"key": "source", "values": [".."]}`, "no setting"},
		{"undo", `{"change": 7}`, "are kept"},
		{"open", `{"path": "nowhere"}`, "check the path"},
	} {
		if w := ask(s, "POST /"+c[0], c[1]); w.Code < 400 || !strings.Contains(w.Body.String(), c[2]) {
			t.Errorf("%s: status %d, %q", c[1], w.Code, w.Body)
		}
	}
	ask(s, "POST /edit", pivotEdit)
	ask(s, "POST /publish", "{}")
	if now := settled(s); now.Pending.Count != 0 || now.Published.Count != 3 {
		t.Errorf("published %+v, with %+v to go", now.Published, now.Pending)
	}
	var files []string
	must(t, fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if !entry.IsDir() && !isHidden(entry.Name()) {
			files = append(files, name)
		}
		return err
	}))
	if got := strings.Join(files, " "); got != "art/atlaspack.toml art/build/art.atlas.json art/build/art.png art/hero.png art/hero.png.toml" {
		t.Errorf("the files are %s", got)
	}
}

func TestSettingsNeverGoIntoAnotherProject(t *testing.T) {
	const project = "source = 'other'"
	inFolder(t, "art/hero.png", "ui/button.png")
	write(t, "atlaspack.toml", project)
	w := ask(showing(t, build.Settings{}, "art", "ui"), "POST /set", `{"key": "pot", "values": ["true"]}`)
	if held, _ := os.ReadFile("atlaspack.toml"); string(held) != project || !strings.Contains(w.Body.String(), "open that project") {
		t.Errorf("the reply is %q, and the project %q", w.Body, held)
	}
}

func TestEventsFollowBuildsAndLeaveNothingBehind(t *testing.T) {
	inFolder(t, "art/hero.png")
	s := showing(t, build.Settings{}, "art")
	server := httptest.NewServer(s)
	defer server.Close()
	goroutines := runtime.NumGoroutine()
	for i := range 20 {
		response, err := server.Client().Get(server.URL + s.Path() + "events")
		must(t, err)
		before := settled(s)
		paint(t, "art/hero.png", color.NRGBA{R: uint8(i), A: 255})
		ask(s, "POST /edit", strings.Replace(pivotEdit, "0.5", strconv.Itoa(i), 1))
		var now status
		for lines := bufio.NewScanner(response.Body); now.Revision == "" || now.Revision == before.Revision; {
			if !lines.Scan() {
				t.Fatal(lines.Err())
			}
			_ = json.Unmarshal([]byte(strings.TrimPrefix(lines.Text(), "data: ")), &now) // other lines are no JSON
		}
		_ = response.Body.Close()
	}
	if _, shown := s.current(); len(shown.pictures) != 1 {
		t.Errorf("%d pictures are held", len(shown.pictures))
	}
	for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > goroutines; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left of %d", runtime.NumGoroutine(), goroutines)
		}
	}
}
