package preview

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"io/fs"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"
)

// admit refuses what another web site could make a browser send. The port is
// not checked, so that the preview works through an SSH tunnel.
func admit(r *http.Request) error {
	// A site that points its own name at 127.0.0.1 still sends that name.
	host := (&url.URL{Host: r.Host}).Hostname()
	if address, _ := netip.ParseAddr(host); !address.IsLoopback() && !strings.EqualFold(host, "localhost") {
		return errors.New("the preview answers only at 127.0.0.1 or localhost")
	}
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	// A link to the page is harmless: the site that holds it learns nothing more.
	link := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	if origin != "" && origin != "http://"+r.Host || (site == "cross-site" || site == "same-site") && !link {
		return errors.New("the preview answers only its own page")
	}
	return nil
}

func newSecret() string { return strings.ToLower(rand.Text()) }

// knowsSecret reports whether the request's path starts with the secret.
func knowsSecret(r *http.Request, secret string) bool {
	given, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

// protect keeps the page from loading anything foreign, from being framed or
// read by other sites, and from turning a string into markup.
func protect(h http.Header) {
	h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; "+
		"frame-ancestors 'none'; require-trusted-types-for 'script'")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
}

// Windows' registry often calls scripts text/plain, which browsers will not
// run, so the system's table of types is no use.
var contentTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

func pageFiles(page fs.FS) http.Handler {
	files := http.FileServerFS(page)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if kind, ok := contentTypes[path.Ext(r.URL.Path)]; ok {
			w.Header().Set("Content-Type", kind)
		}
		files.ServeHTTP(w, r)
	})
}
