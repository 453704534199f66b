package update_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/testbundles"
	"github.com/atlaspack/atlaspack/atlas/store/update"
)

var must = testbundles.Must

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == ".atlaspack" || name == ".atlaspack-sync.json" {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

// releases builds the game, and then again with two bundles repainted.
func releases(t *testing.T) (old, fresh string) {
	old, fresh = t.TempDir(), t.TempDir()
	art := testbundles.GameArt()
	testbundles.Build(t, old, testbundles.Game, art)
	art["tree"], art["rock"] = 1, 2
	testbundles.Build(t, fresh, testbundles.Game, art)
	return old, fresh
}

func copyOf(t *testing.T, dir string) string {
	to := filepath.Join(t.TempDir(), "assets")
	must(t, os.CopyFS(to, os.DirFS(dir)))
	return to
}

// serve returns the address of a folder on loopback. If intercept returns true it has answered.
func serve(t *testing.T, dir string, intercept func(http.ResponseWriter, *http.Request) bool) string {
	files := http.StripPrefix("/my game", http.FileServer(http.Dir(dir)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if intercept == nil || !intercept(w, r) {
			files.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL + "/my%20game"
}

func TestSyncDownloadsOnlyWhatIsMissing(t *testing.T) {
	old, fresh := releases(t)
	dir := filepath.Join(t.TempDir(), "new", "assets")
	var requests atomic.Int64
	url := serve(t, fresh, func(_ http.ResponseWriter, r *http.Request) bool {
		if requests.Add(1); r.URL.RawQuery != "token=1" {
			t.Errorf("%s lacks the token", r.URL)
		}
		return false
	})
	expect := func(url string, want update.Result) (bytes int64) {
		t.Helper()
		var done, total int64
		got, err := update.Sync(t.Context(), url, dir, &update.Options{Progress: func(d, t int64) { done, total = d, t }})
		must(t, err)
		if want.Bytes = total; got != want || done != total {
			t.Errorf("got %+v after %d of %d bytes, want %+v", got, done, total, want)
		}
		return got.Bytes
	}
	expect(serve(t, old, nil), update.Result{Switched: true, Downloaded: 12})
	must(t, os.WriteFile(filepath.Join(dir, "save.dat"), []byte("mine"), 0o666))
	foreseen, err := update.Diff(t.Context(), dir, url+"?token=1", nil)
	must(t, err)
	size := expect(url+"/?token=1", update.Result{Switched: true, Downloaded: 4, Kept: 8, Removed: 4})
	want := contents(t, fresh)
	if got := size + int64(len(want[manifest.Name])); foreseen.Download != (update.Amount{Files: 5, Bytes: got}) || requests.Load() != 6 {
		t.Errorf("%d requests fetched %d bytes, and Diff said %+v", requests.Load(), got, foreseen.Download)
	}
	expect(url+"/manifest.json?token=1", update.Result{Kept: 12})

	name := slices.Sorted(maps.Keys(want))[0]
	must(t, os.WriteFile(filepath.Join(dir, name), make([]byte, len(want[name])), 0o666))
	expect(url+"?token=1", update.Result{Downloaded: 1, Kept: 11})
	if want["save.dat"] = "mine"; !maps.Equal(contents(t, dir), want) {
		t.Error("the folder is not the server's and the player's own file")
	}
}

// A fault answers for a file whose right content is data.
type fault func(w http.ResponseWriter, r *http.Request, data []byte, cancel func())

func sendHalf(w http.ResponseWriter, data []byte) {
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	_, _ = w.Write(data[:len(data)/2])
	w.(http.Flusher).Flush()
}

var faults = []struct {
	message string
	answer  fault
}{
	{"404 Not Found", func(w http.ResponseWriter, r *http.Request, _ []byte, _ func()) { http.NotFound(w, r) }},
	{"503 Service", func(w http.ResponseWriter, _ *http.Request, _ []byte, _ func()) {
		w.WriteHeader(http.StatusServiceUnavailable)
	}},
	{"SHA-256", func(w http.ResponseWriter, _ *http.Request, data []byte, _ func()) {
		_, _ = w.Write(make([]byte, len(data)))
	}},
	{"it has 2 bytes", func(w http.ResponseWriter, _ *http.Request, _ []byte, _ func()) { fmt.Fprint(w, "hi") }},
	{"it ends after", func(w http.ResponseWriter, _ *http.Request, data []byte, _ func()) { sendHalf(w, data) }},
	{"longer than", func(w http.ResponseWriter, _ *http.Request, data []byte, _ func()) {
		for err := error(nil); err == nil; {
			_, err = w.Write(data)
		}
	}},
	{"longer than", func(w http.ResponseWriter, _ *http.Request, data []byte, _ func()) {
		w.Header().Set("Content-Encoding", "gzip")
		zipped := gzip.NewWriter(w)
		_, _ = zipped.Write(bytes.Repeat(data, 100))
		_ = zipped.Close()
	}},
	{"sent nothing for", func(_ http.ResponseWriter, r *http.Request, _ []byte, _ func()) { <-r.Context().Done() }},
	{"sent nothing for", func(w http.ResponseWriter, r *http.Request, data []byte, _ func()) {
		sendHalf(w, data)
		<-r.Context().Done()
	}},
	{"canceled", func(w http.ResponseWriter, r *http.Request, data []byte, cancel func()) {
		sendHalf(w, data)
		cancel()
		<-r.Context().Done()
	}},
}

func TestAFailedSyncLeavesTheInstalledVersionWhole(t *testing.T) {
	old, fresh := releases(t)
	installed, offered := contents(t, old), contents(t, fresh)
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(offered)), func(name string) bool { return installed[name] != "" })
	for i, f := range faults {
		t.Run(f.message, func(t *testing.T) {
			t.Parallel()
			dir, spoiled := copyOf(t, old), missing[i%len(missing)]
			want := maps.Clone(installed)
			for _, name := range missing {
				want[name] = offered[name]
			}
			delete(want, spoiled)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			url := serve(t, fresh, func(w http.ResponseWriter, r *http.Request) bool {
				if path.Base(r.URL.Path) != spoiled {
					return false
				}
				for name := range want { // the other files arrive first
					for _, err := os.Stat(filepath.Join(dir, name)); err != nil && r.Context().Err() == nil; {
						time.Sleep(time.Millisecond)
						_, err = os.Stat(filepath.Join(dir, name))
					}
				}
				f.answer(w, r, []byte(offered[spoiled]), cancel)
				return true
			})
			var options update.Options
			if strings.HasPrefix(f.message, "sent nothing") {
				options.Timeout = 2 * time.Second
			}
			_, err := update.Sync(ctx, url, dir, &options)
			if err == nil || !strings.Contains(err.Error(), f.message) || !strings.Contains(err.Error(), spoiled) {
				t.Errorf("got %v", err)
			}
			if errors.Is(err, update.ErrStalled) != (options.Timeout > 0) || errors.Is(err, context.Canceled) != (ctx.Err() != nil) {
				t.Errorf("%v is of the wrong kind", err)
			}
			if !maps.Equal(contents(t, dir), want) {
				t.Error("the folder is not the old version and the files that were verified")
			}
			result, err := update.Sync(t.Context(), serve(t, fresh, nil), dir, nil)
			if err != nil || result.Downloaded != 1 || !maps.Equal(contents(t, dir), offered) {
				t.Errorf("the next try gave %+v, %v", result, err)
			}
		})
	}
}

func TestNoManifestWritesOutsideItsFolder(t *testing.T) {
	old, fresh := releases(t)
	dir := copyOf(t, old)
	before := contents(t, filepath.Dir(dir))
	m, err := manifest.Read(os.DirFS(fresh))
	must(t, err)
	name, good := m.Files()[0].Name, contents(t, fresh)[manifest.Name]
	url := serve(t, fresh, func(_ http.ResponseWriter, r *http.Request) bool {
		if path.Base(r.URL.Path) != manifest.Name {
			t.Errorf("%s was asked for", r.URL)
		}
		return false
	})
	for _, bad := range []string{
		"../" + name, `..\` + name, filepath.Join(filepath.Dir(dir), name), "C:" + name, "sub/" + name, name + "/..",
		strings.ToUpper(name), name + "\n", name + ":stream", "", ".", "NUL", "con.png", manifest.Name, `"<b>.png`,
	} {
		must(t, os.WriteFile(filepath.Join(fresh, manifest.Name), []byte(strings.Replace(good, strconv.Quote(name), strconv.Quote(bad), 1)), 0o666))
		if _, err := update.Sync(t.Context(), url, dir, nil); err == nil || !strings.Contains(err.Error(), "not named after its SHA-256") {
			t.Errorf("%q: got %v", bad, err)
		}
	}
	if !maps.Equal(contents(t, filepath.Dir(dir)), before) {
		t.Error("something was written")
	}
}

func TestSyncRefusesWhatIsNotBundles(t *testing.T) {
	_, fresh := releases(t)
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, manifest.Name), []byte(`{"name":"a web app"}`), 0o666))
	answering := func(answer func(http.ResponseWriter)) string {
		return serve(t, fresh, func(w http.ResponseWriter, _ *http.Request) bool { answer(w); return true })
	}
	for url, want := range map[string]string{
		serve(t, fresh, nil): "would be overwritten",
		strings.Replace(serve(t, fresh, nil), "//", "//me:secret@", 1) + "/wrong?token=secret": "/wrong/manifest.json: the server answers 404",
		answering(func(w http.ResponseWriter) { fmt.Fprint(w, "<html>Log in") }):               "not a manifest of bundles",
		answering(func(w http.ResponseWriter) {
			w.Header().Set("Content-Length", strconv.Itoa(limit.ManifestBytes+1))
		}): "over the limit",
		fresh: "not an address",
	} {
		_, err := update.Sync(t.Context(), url, dir, nil)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if len(contents(t, dir)) != 1 {
		t.Error("something was written")
	}
}

func TestTwoSyncsAtOnceLeaveOneVersion(t *testing.T) {
	old, fresh := releases(t)
	urls, dir := []string{serve(t, old, nil), serve(t, fresh, nil)}, t.TempDir()
	for range 5 {
		var both sync.WaitGroup
		for _, url := range urls {
			both.Go(func() {
				if _, err := update.Sync(t.Context(), url, dir, nil); err != nil {
					t.Error(err)
				}
			})
		}
		both.Wait()
		if got := contents(t, dir); !maps.Equal(got, contents(t, old)) && !maps.Equal(got, contents(t, fresh)) {
			t.Fatal("the folder is a mixture")
		}
	}
}

func TestDiffNamesWhatChanged(t *testing.T) {
	old, fresh := t.TempDir(), t.TempDir()
	testbundles.Build(t, old, "[bundle.a]\nsprites=['x','y']\n[bundle.b]\nsprites=['z']\n[bundle.same]\nsprites=['s','t']",
		testbundles.Art{"x": 1, "y": 2, "z": 3, "s": 4, "t": 5})
	testbundles.Build(t, fresh, "[bundle.a]\nsprites=['x','n']\n[bundle.c]\nsprites=['y']\n[bundle.same]\nsprites=['s','t']",
		testbundles.Art{"x": 1, "y": 2, "n": 6, "s": 4, "t": 5})
	renamed := filepath.Join(old, "manifest-1.0.json")
	must(t, os.WriteFile(renamed, []byte(strings.Replace(contents(t, old)[manifest.Name], `"name":"t"`, `"name":"u"`, 1)), 0o666))
	c, err := update.Diff(t.Context(), renamed, fresh, nil)
	must(t, err)
	got := fmt.Sprint(c.Sprites, c.Unchanged)
	for _, b := range c.Bundles {
		got += fmt.Sprint(" ", b.Name, ":", b.Change, ":", b.Download.Files)
	}
	if want := "[{n added a } {y moved c a} {t renamed same u} {z removed b }] 1 a:changed:2 c:added:2 b:removed:0"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if c, err := update.Diff(t.Context(), fresh, fresh, nil); err != nil || c.Download.Files != 0 || c.Total.Files != 7 {
		t.Errorf("a build against itself gave %+v, %v", c, err)
	}
}
