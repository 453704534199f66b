// Package update brings a folder of bundles up to date from any static HTTP
// server, and tells what an update would change. It is apart from package
// store so that a game which only loads does not link net/http.
package update

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
)

// DefaultTimeout is [Options.Timeout] when that is zero.
const DefaultTimeout = 30 * time.Second

const downloadsAtOnce = 4

// Options change how files are fetched.
type Options struct {
	// Client is [http.DefaultClient] if nil.
	Client *http.Client
	// Timeout is how long a server may send nothing. A slow one has no limit
	// but that of the context.
	Timeout time.Duration
	// AllowOlder installs a manifest that is older than the installed one, where
	// that is otherwise [ErrStale].
	AllowOlder bool
	// Progress, if set, is called as bytes arrive, one call at a time.
	Progress func(done, total int64)
}

// A Result is what [Sync] did.
type Result struct {
	// Switched says that another manifest is now installed.
	Switched bool `json:"switched"`
	// Downloaded, Kept and Removed count files, and Bytes is the size of the first.
	Downloaded int   `json:"downloaded"`
	Bytes      int64 `json:"bytes"`
	Kept       int   `json:"kept"`
	Removed    int   `json:"removed"`
}

// Sync makes dir hold the bundles at an address, which names their folder or their
// manifest. It downloads the files that are missing or damaged, checks each
// one's size and checksum, and only then replaces the manifest. Whatever goes
// wrong, the installed version stays whole, and the files checked so far are
// kept for the next try. Options may be nil.
func Sync(ctx context.Context, address, dir string, options *Options) (Result, error) {
	from, err := newServer(address, options)
	if err != nil {
		return Result{}, err
	}
	m, err := from.release(ctx, false)
	if err != nil {
		return Result{}, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Result{}, err
	}
	defer safefile.Lock(ctx, dir)()
	if _, err := manifest.Installed(dir); err != nil {
		return Result{}, err
	}
	path := filepath.Join(dir, manifest.Name)
	installed, _ := os.ReadFile(path)
	past := readHistory(dir, shown(from.manifestURL), installed)
	if past.isStale(m) {
		if again, err := from.release(ctx, true); err == nil {
			m = again
		}
		if past.isStale(m) && !from.AllowOlder {
			return Result{}, fmt.Errorf("%s: %w, which stays; if a cache holds it, try later, and to go back to it, upload it again or allow older versions",
				past.Address, ErrStale)
		}
	}
	files := m.Files()
	missing, err := missingFrom(ctx, dir, files)
	if err != nil {
		return Result{}, err
	}
	if err := from.downloadAll(ctx, m, dir, missing); err != nil {
		return Result{}, fmt.Errorf("%w; what was installed is unchanged, and the next try keeps the files that arrived", err)
	}
	result := Result{Downloaded: len(missing), Bytes: totalSize(missing), Kept: len(files) - len(missing)}
	if checksum(installed) != checksum(m.data) {
		if err := safefile.Write(path, m.data); err != nil {
			return Result{}, err
		}
		result.Switched = true
	}
	// The update is complete, so what cannot be saved or removed is left for the next.
	_ = past.save(dir, m)
	listed := map[string]bool{}
	for _, f := range files {
		listed[f.Name] = true
	}
	for _, name := range manifest.Unneeded(dir, func(name string) bool { return listed[name] }, func(string) bool { return false }) {
		if os.Remove(filepath.Join(dir, name)) == nil {
			result.Removed++
		}
	}
	return result, nil
}

func missingFrom(ctx context.Context, dir string, files []manifest.File) (missing []manifest.File, err error) {
	present := make([]bool, len(files))
	err = parallel.For(ctx, len(files), func(_ *struct{}, i int) error {
		present[i] = files[i].In(dir)
		return nil
	})
	for i, f := range files {
		if !present[i] {
			missing = append(missing, f)
		}
	}
	return missing, err
}

func totalSize(files []manifest.File) (size int64) {
	for _, f := range files {
		size += f.Size
	}
	return size
}

func (s *server) downloadAll(ctx context.Context, r *release, dir string, files []manifest.File) error {
	count := &counter{total: totalSize(files), report: s.Progress}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(downloadsAtOnce)
	for _, f := range files {
		group.Go(func() error { return s.download(groupCtx, r.fileURL(f.Name), dir, f, count) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

func (s *server) download(ctx context.Context, from *url.URL, dir string, f manifest.File, count *counter) error {
	return s.get(ctx, from, nil, func(body io.Reader, response *http.Response) error {
		if length := response.ContentLength; length >= 0 && (length < f.Size || length > f.MostBytes()) {
			return fmt.Errorf("it has %d bytes, and the manifest states %d", length, f.Size)
		}
		var copyErr error
		err := safefile.Stream(filepath.Join(dir, f.Name), func(w io.Writer) error {
			copyErr = f.Copy(io.MultiWriter(w, count), body)
			return copyErr
		})
		if _, ofDisk := copyErr.(*os.PathError); copyErr != nil && !ofDisk { //nolint:errorlint // a file's own error is never wrapped
			return copyErr
		}
		return err
	})
}

// A counter reports the bytes written to it.
type counter struct {
	mu          sync.Mutex
	done, total int64
	report      func(done, total int64)
}

func (c *counter) Write(p []byte) (int, error) {
	if c.report != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.done += int64(len(p))
		c.report(c.done, c.total)
	}
	return len(p), nil
}
