package update

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
)

// ErrStalled is wrapped by the error for a server that went silent.
var ErrStalled = errors.New("the server sent nothing")

// A server is a manifest's address. Its files lie beside it, and are asked for
// with the same query, which may hold a token.
type server struct {
	Options
	manifestURL *url.URL
}

func isURL(address string) bool {
	scheme, _, _ := strings.Cut(strings.ToLower(address), "://")
	return len(scheme) < len(address) && (scheme == "http" || scheme == "https")
}

func newServer(address string, options *Options) (*server, error) {
	u, err := url.Parse(address)
	if err != nil || !isURL(address) || u.Host == "" {
		return nil, fmt.Errorf("%q is not an address such as https://example.com/bundles", address)
	}
	if !strings.EqualFold(path.Ext(u.Path), ".json") {
		u = u.JoinPath("/", manifest.Name)
	}
	s := &server{*cmp.Or(options, new(Options)), u}
	s.Client, s.Timeout = cmp.Or(s.Client, http.DefaultClient), cmp.Or(s.Timeout, DefaultTimeout)
	return s, nil
}

// shown returns an address without its secrets.
func shown(u *url.URL) string {
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}

// A release is a manifest as a server gave it.
type release struct {
	*manifest.Manifest
	data []byte
	// modified is zero if the server gave no time.
	modified time.Time
	// address is where it really was, after any redirects.
	address *url.URL
}

func (r *release) fileURL(name string) *url.URL { return r.address.JoinPath("..", name) }

// release fetches the manifest. If uncached is set, it asks under an address
// that no cache has seen.
func (s *server) release(ctx context.Context, uncached bool) (*release, error) {
	asked, r, once := *s.manifestURL, new(release), "fresh="+rand.Text()
	if uncached {
		asked.RawQuery = strings.TrimPrefix(asked.RawQuery+"&"+once, "&")
	}
	// The manifest is the one file whose name outlives its content.
	err := s.get(ctx, &asked, http.Header{"Cache-Control": {"no-cache"}}, func(body io.Reader, response *http.Response) (err error) {
		if response.ContentLength > limit.ManifestBytes {
			return limit.TooLarge(response.ContentLength, limit.ManifestBytes)
		}
		r.modified, _ = http.ParseTime(response.Header.Get("Last-Modified"))
		r.address = new(*cmp.Or(response.Request, &http.Request{URL: &asked}).URL)
		r.data, err = io.ReadAll(io.LimitReader(body, limit.ManifestBytes+1))
		return err
	})
	if err != nil {
		return nil, err
	}
	// The secrets in an address go only to the server that they were given for.
	r.address.RawQuery = strings.TrimSuffix(strings.TrimSuffix(r.address.RawQuery, once), "&")
	if r.address.Scheme == asked.Scheme && r.address.Host == asked.Host {
		r.address.RawQuery, r.address.User = cmp.Or(r.address.RawQuery, s.manifestURL.RawQuery), cmp.Or(r.address.User, asked.User)
	}
	r.Manifest, err = manifest.Parse(shown(s.manifestURL), r.data)
	return r, err
}

// A busyError is an answer that a later try may not get.
type busyError struct {
	error
	// wait is how long the server asked for, or 0.
	wait time.Duration
}

const retries = 4

// firstPause doubles with each retry. Tests shorten it.
var firstPause = 250 * time.Millisecond

// get passes read the body at u, trying again while the server is busy. Errors start with u.
func (s *server) get(ctx context.Context, u *url.URL, header http.Header, read func(io.Reader, *http.Response) error) error {
	for try := 0; ; try++ {
		err := s.request(ctx, u, header, read)
		var busy busyError
		if err == nil {
			return nil
		} else if !errors.As(err, &busy) || try == retries || busy.wait > s.Timeout {
			return fmt.Errorf("%s: %w", shown(u), err)
		}
		select {
		case <-time.After(max(busy.wait, firstPause<<try)):
		case <-ctx.Done():
			return fmt.Errorf("%s: %w", shown(u), context.Cause(ctx))
		}
	}
}

func (s *server) request(ctx context.Context, u *url.URL, header http.Header, read func(io.Reader, *http.Response) error) (err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return err
	}
	maps.Copy(request.Header, header)
	silence := time.AfterFunc(s.Timeout, func() { cancel(fmt.Errorf("%w for %v", ErrStalled, s.Timeout)) })
	response, err := s.Client.Do(request)
	silence.Stop()
	if failed := new(url.Error); errors.As(err, &failed) { // it would repeat the address, with its secrets
		if errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) {
			return busyError{error: failed.Err}
		}
		return cmp.Or(context.Cause(ctx), failed.Err)
	}
	defer func() { _ = response.Body.Close() }()
	if err := checkStatus(response); err != nil {
		return err
	}
	if err := read(&watchdog{response.Body, silence, s.Timeout}, response); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return nil
}

func checkStatus(response *http.Response) error {
	err := fmt.Errorf("the server answers %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	switch response.StatusCode {
	case http.StatusOK:
		return nil
	case http.StatusRequestTimeout, http.StatusTooManyRequests, http.StatusInternalServerError,
		http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16)
		return busyError{err, time.Duration(seconds) * time.Second}
	}
	return err
}

// A watchdog runs its timer only while waiting for the server, so that a slow
// disk or callback is not taken for a stall.
type watchdog struct {
	body    io.Reader
	timer   *time.Timer
	timeout time.Duration
}

func (w *watchdog) Read(p []byte) (int, error) {
	w.timer.Reset(w.timeout)
	defer w.timer.Stop()
	return w.body.Read(p)
}
