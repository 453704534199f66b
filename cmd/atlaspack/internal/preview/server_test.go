package preview

import (
	"bufio"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
)

// oneSprite returns a build whose only sprite fills a 4×4 page.
func oneSprite(source string, c color.NRGBA) *Build {
	page := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	page.SetNRGBA(0, 0, c)
	a := &atlas.Atlas{
		Scale:   1,
		Pages:   []atlas.Page{{Size: page.Rect.Max, Picture: atlas.Picture{Image: page}}},
		Sprites: []atlas.Sprite{{Name: "hero", Rect: page.Rect, Size: page.Rect.Max}},
	}
	return &Build{Atlases: []Atlas{{Name: "game", Atlas: a, Sources: map[string]string{"hero": source}, FileSizes: []int64{70}}}}
}

func showing(b *Build) *Server {
	s := NewServer()
	s.Show(b)
	return s
}

// ask sends a request, as the page would, straight to the handler. Each header is "Name: value".
func ask(s *Server, line, body string, headers ...string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(line, " ")
	r := httptest.NewRequest(method, "http://127.0.0.1:7420"+path, strings.NewReader(body))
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

const pivotEdit = `{"atlas": "game", "sprite": "hero", "key": "pivot", "value": [0.5, 1]}`

func TestOtherHostsAndOriginsAreRefused(t *testing.T) {
	source := filepath.Join(t.TempDir(), "hero.png")
	s := showing(oneSprite(source, color.NRGBA{}))
	for _, header := range []string{
		"Host: other.example:7420", "Host: localhost.other.example", "Host: 127.0.0.1.other.example", "Host: 192.0.2.1:7420", "Host: ",
		"Origin: http://other.example", "Origin: http://127.0.0.1:7421", "Origin: https://127.0.0.1:7420", "Origin: null",
		"Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site",
	} {
		for _, line := range []string{"GET /", "GET /main.js", "GET /build.json", "GET /events", "OPTIONS /edits", "POST /edits"} {
			if got := ask(s, line, pivotEdit, header).Code; got != http.StatusForbidden {
				t.Errorf("%s with %s: status %d", line, header, got)
			}
		}
	}
	if got := ask(s, "POST /edits", pivotEdit, "Content-Type: text/plain").Code; got != http.StatusUnsupportedMediaType {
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
	t.Chdir(t.TempDir())
	if err := os.WriteFile("hero.png", []byte("private"), 0o666); err != nil {
		t.Fatal(err)
	}
	s := showing(oneSprite("hero.png", color.NRGBA{}))
	for _, path := range []string{"/hero.png", "/pictures/hero.png", "/pictures/..%2fhero.png", "/../hero.png", "/%2e%2e/server.go", "/pictures/", "/package.json"} {
		if w := ask(s, "GET "+path, ""); w.Code == http.StatusOK || strings.Contains(w.Body.String(), "private") {
			t.Errorf("%s: status %d, %q", path, w.Code, w.Body)
		}
	}
}

func TestThePageNamesNothingOutside(t *testing.T) {
	if policy := ask(NewServer(), "GET /", "").Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'self';") {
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

func TestEditsAreCheckedAndSaved(t *testing.T) {
	source := filepath.Join(t.TempDir(), "hero.png")
	s := showing(oneSprite(source, color.NRGBA{}))
	for body, want := range map[string]string{
		strings.Replace(pivotEdit, "hero", "../hero", 1):                               "not found",
		strings.Replace(pivotEdit, "game", "other", 1):                                 "no atlas",
		strings.Replace(pivotEdit, "pivot", "id", 1):                                   "a pivot of two",
		strings.Replace(pivotEdit, "0.5, ", "", 1):                                     "a pivot of two",
		strings.Replace(pivotEdit, "hero", strings.Repeat("a", mostEditBytes), 1):      "too large",
		`{"atlas": "game", "sprite": "hero", "key": "borders", "value": [3, 0, 2, 0]}`: "do not fit",
		`{"atlas": `: "EOF",
	} {
		if w := ask(s, "POST /edits", body); w.Code < 400 || !strings.Contains(w.Body.String(), want) {
			t.Errorf("%.80s: status %d, %q", body, w.Code, w.Body)
		}
	}
	if w := ask(showing(oneSprite("", color.NRGBA{})), "POST /edits", pivotEdit); !strings.Contains(w.Body.String(), "no source file") {
		t.Errorf("an edit of an imported atlas: %q", w.Body)
	}
	ask(s, "POST /edits", pivotEdit)
	if saved, _ := os.ReadFile(source + ".toml"); string(saved) != "pivot = [0.5, 1.0]\n" {
		t.Errorf("saved %q", saved)
	}
}

func TestPremultipliedPagesAreShownStraight(t *testing.T) {
	for _, encoded := range []bool{false, true} {
		b := oneSprite("", color.NRGBA{51, 0, 17, 51})
		a := &b.Atlases[0]
		if a.Premultiplied = true; encoded {
			file, _ := encodePNG(a.Pages[0].Image, false)
			a.Files, a.Pages[0].Image = [][]byte{file}, nil
		}
		s := showing(b)
		var doc buildDoc
		if err := json.Unmarshal(ask(s, "GET /build.json", "").Body.Bytes(), &doc); err != nil {
			t.Fatal(err)
		}
		page, err := png.Decode(ask(s, "GET /pictures/"+doc.Atlases[0].Pages[0].Pictures[0], "").Body)
		if err != nil || page.At(0, 0) != (color.NRGBA{255, 0, 85, 51}) {
			t.Fatalf("encoded %v: %v, %v", encoded, page, err)
		}
	}
}

func TestEventsFollowBuildsAndLeaveNothingBehind(t *testing.T) {
	s := NewServer()
	server := httptest.NewServer(s)
	defer server.Close()
	goroutines := runtime.NumGoroutine()
	for i := range 50 {
		response, err := server.Client().Get(server.URL + "/events")
		if err != nil {
			t.Fatal(err)
		}
		lines := bufio.NewScanner(response.Body)
		next := func() (now status) {
			for lines.Scan() && json.Unmarshal([]byte(strings.TrimPrefix(lines.Text(), "data: ")), &now) != nil {
				continue
			}
			return now
		}
		before := next()
		s.Show(oneSprite("", color.NRGBA{R: uint8(i)}))
		built := next()
		s.Fail(errors.New("two\n\ndata: lines"))
		failed := next()
		if built.Revision == before.Revision || built.Errors != nil || failed.Revision != built.Revision || failed.Errors[0].Text != "two\n\ndata: lines" {
			t.Fatalf("got %+v, then %+v, then %+v", before, built, failed)
		}
		_ = response.Body.Close()
	}
	if shown, _, _ := s.current(); len(shown.pictures) != 1 {
		t.Errorf("%d pictures are held", len(shown.pictures))
	}
	for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > goroutines; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left of %d", runtime.NumGoroutine(), goroutines)
		}
	}
}
