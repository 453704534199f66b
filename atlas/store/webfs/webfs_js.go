package webfs

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"syscall/js"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/browser"
)

// New returns the files below a URL, which may be relative to the page. Its
// query is sent with every request. Folders cannot be listed.
//
// Opening a file waits for the browser, so it must not be done inside a
// callback from JavaScript; see [js.FuncOf].
func New(url string) fs.FS { return folder(url) }

type folder string

func (f folder) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	url, err := f.urlOf(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	// A bundle's file is named by its content. Any other may have changed, so the server is asked.
	cache := "no-cache"
	if strings.HasPrefix(path.Base(name), "bundle-") {
		cache = "default"
	}
	body, err := fetch(url, cache)
	if err != nil {
		// The query is left out, as it may hold a token.
		return nil, &fs.PathError{Op: "fetch", Path: url.Get("origin").String() + url.Get("pathname").String(), Err: err}
	}
	return &file{browser.NewReader(body), info{path.Base(name), int64(body.Get("byteLength").Int())}}, nil
}

func (f folder) urlOf(name string) (js.Value, error) {
	global := js.Global()
	page := global.Get("location").Get("href")
	if document := global.Get("document"); document.Truthy() {
		page = document.Get("baseURI")
	}
	base := string(f)
	if base == "" {
		base = "." // an empty URL would be the page itself
	}
	if !global.Get("URL").Call("canParse", base, page).Bool() {
		return js.Value{}, fmt.Errorf("%q is not a URL", base)
	}
	url := global.Get("URL").New(base, page)
	full := strings.TrimSuffix(url.Get("pathname").String(), "/")
	for part := range strings.SplitSeq(name, "/") {
		full += "/" + global.Call("encodeURIComponent", part).String()
	}
	url.Set("pathname", full)
	return url, nil
}

// fetch returns the ArrayBuffer of a file.
func fetch(url js.Value, cache string) (js.Value, error) {
	response, err := browser.Await(js.Global().Call("fetch", url, map[string]any{"cache": cache}))
	if err != nil {
		return js.Value{}, fmt.Errorf("%w; the network may be down, or another origin may not allow this one (CORS)", err)
	}
	const notFound, gone = 404, 410
	switch status := response.Get("status").Int(); {
	case status == notFound || status == gone:
		return js.Value{}, fs.ErrNotExist
	case !response.Get("ok").Bool():
		return js.Value{}, fmt.Errorf("the server answered with status %d", status)
	case strings.HasPrefix(response.Get("headers").Call("get", "Content-Type").String(), "text/html") &&
		!strings.HasSuffix(url.Get("pathname").String(), ".html"):
		// The server of a single-page app answers so for any file that it lacks.
		return js.Value{}, fmt.Errorf("%w: the server sent a web page in its place", fs.ErrNotExist)
	}
	return browser.Await(response.Call("arrayBuffer"))
}

type file struct {
	*browser.Reader
	info info
}

func (f *file) Stat() (fs.FileInfo, error) { return f.info, nil }
func (*file) Close() error                 { return nil }

type info struct {
	name string
	size int64
}

func (i info) Name() string     { return i.name }
func (i info) Size() int64      { return i.size }
func (info) Mode() fs.FileMode  { return 0o444 }
func (info) ModTime() time.Time { return time.Time{} }
func (info) IsDir() bool        { return false }
func (info) Sys() any           { return nil }
