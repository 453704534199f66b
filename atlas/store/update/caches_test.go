package update_test

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"net/http"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/store/update"
)

func wantInstalled(t *testing.T, dir, release string) {
	t.Helper()
	if !maps.Equal(contents(t, dir), contents(t, release)) {
		t.Error("the folder holds another version")
	}
}

func TestAStaleManifestRollsNothingBack(t *testing.T) {
	old, fresh := releases(t)
	for _, dated := range []bool{false, true} {
		var origin, cached string
		day := map[string]int{old: 1, fresh: 2}
		url := serve(t, "", func(w http.ResponseWriter, r *http.Request) bool {
			from := origin
			if r.URL.RawQuery == "" {
				from = cmp.Or(cached, origin)
			}
			if dated {
				w.Header().Set("Last-Modified", time.Date(2026, 1, day[from], 0, 0, 0, 0, time.UTC).Format(http.TimeFormat))
			}
			_, _ = io.WriteString(w, contents(t, from)[path.Base(r.URL.Path)])
			return true
		})
		dir := t.TempDir()
		sync := func(options update.Options) error {
			_, err := update.Sync(t.Context(), url, dir, &options)
			return err
		}
		for _, origin = range []string{old, fresh} {
			must(t, sync(update.Options{}))
		}
		cached = old
		must(t, sync(update.Options{}))
		wantInstalled(t, dir, fresh)

		origin = old // as behind a cache that ignores the query
		if err := sync(update.Options{}); !errors.Is(err, update.ErrStale) {
			t.Errorf("got %v", err)
		}
		wantInstalled(t, dir, fresh)

		day[old] = 3 // it is uploaded again
		must(t, sync(update.Options{AllowOlder: !dated}))
		wantInstalled(t, dir, old)
	}
}

func TestFilesAreFetchedBesideARedirectedManifest(t *testing.T) {
	_, fresh := releases(t)
	moved := serve(t, fresh, func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.RawQuery != "" {
			t.Errorf("another server was sent %s", r.URL)
		}
		return false
	})
	url := serve(t, t.TempDir(), func(w http.ResponseWriter, r *http.Request) bool {
		if path.Base(r.URL.Path) != manifest.Name {
			return false
		}
		http.Redirect(w, r, moved+"/"+manifest.Name, http.StatusFound)
		return true
	})
	dir := t.TempDir()
	_, err := update.Sync(t.Context(), url+"?token=1", dir, nil)
	must(t, err)
	wantInstalled(t, dir, fresh)
}

func TestABusyServerWithCRLFFilesIsSynced(t *testing.T) {
	_, fresh := releases(t)
	var asked sync.Map
	url := serve(t, fresh, func(w http.ResponseWriter, r *http.Request) bool {
		name := path.Base(r.URL.Path)
		if _, again := asked.LoadOrStore(name, true); !again {
			w.WriteHeader(http.StatusServiceUnavailable)
			return true
		}
		if !strings.HasSuffix(name, ".atlas.json") {
			return false
		}
		_, _ = io.WriteString(w, strings.ReplaceAll(contents(t, fresh)[name], "\n", "\r\n"))
		return true
	})
	dir := t.TempDir()
	_, err := update.Sync(t.Context(), url, dir, nil)
	must(t, err)
	wantInstalled(t, dir, fresh)
}
