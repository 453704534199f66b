package update

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"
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

func (s *server) fileURL(name string) *url.URL { return s.manifestURL.JoinPath("..", name) }

// shown returns an address without its secrets.
func shown(u *url.URL) string {
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}

func (s *server) manifest(ctx context.Context) (m *manifest.Manifest, data []byte, err error) {
	err = s.get(ctx, s.manifestURL, func(body io.Reader, length int64) (err error) {
		if length > limit.ManifestBytes {
			return limit.TooLarge(length, limit.ManifestBytes)
		}
		data, err = io.ReadAll(io.LimitReader(body, limit.ManifestBytes+1))
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	m, err = manifest.Parse(shown(s.manifestURL), data)
	return m, data, err
}

// get passes read the body at u, and its length or -1. Errors start with u.
func (s *server) get(ctx context.Context, u *url.URL, read func(body io.Reader, length int64) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(s.Timeout, func() { cancel(fmt.Errorf("%w for %v", ErrStalled, s.Timeout)) })
	silence.Stop()
	defer silence.Stop()
	watchdog := &watchdog{timer: silence, timeout: s.Timeout}

	err := s.request(ctx, u, watchdog, read)
	if err == nil {
		return nil
	}
	if failed := new(url.Error); errors.As(err, &failed) {
		err = failed.Err
	}
	return fmt.Errorf("%s: %w", shown(u), cmp.Or(context.Cause(ctx), err))
}

func (s *server) request(ctx context.Context, u *url.URL, w *watchdog, read func(io.Reader, int64) error) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return err
	}
	if u == s.manifestURL { // the one file whose name outlives its content
		request.Header.Set("Cache-Control", "no-cache")
	}
	w.timer.Reset(w.timeout)
	response, err := s.Client.Do(request)
	w.timer.Stop()
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answers %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	w.body = response.Body
	return read(w, response.ContentLength)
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
