package parse

import (
	"cmp"
	"image"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// Path returns the name in FS of a file beside the main one.
func (r *Reader) Path(file string) string { return path.Join(path.Dir(r.Name), file) }

// Stem returns a file's name without its folder and extension.
func Stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// find returns the file of the given name or, as on Windows and macOS, of that name in another letter case.
func (r *Reader) find(file string) string {
	if _, err := fs.Stat(r.FS, r.Path(file)); err == nil {
		return file
	}
	folder := path.Dir(file)
	if r.listings[folder] == nil {
		r.listings[folder] = map[string]string{}
		entries, _ := fs.ReadDir(r.FS, r.Path(folder))
		for _, entry := range entries {
			r.listings[folder][strings.ToLower(entry.Name())] = path.Join(folder, entry.Name())
		}
	}
	return r.listings[folder][strings.ToLower(path.Base(file))]
}

// locate returns a file that the current one names. Tools write Windows paths,
// absolute ones and web addresses, so what is not found as written is taken to
// lie beside the metadata.
func (r *Reader) locate(written string) (file string, found bool) {
	folder := path.Dir(r.File)
	written = strings.ReplaceAll(written, "\\", "/")
	address, _, _ := strings.Cut(written, "?")
	address, _ = url.PathUnescape(address)
	for _, name := range []string{written, path.Base(written), cmp.Or(address, written), path.Base(cmp.Or(address, written))} {
		if file := r.find(path.Join(folder, name)); file != "" {
			if file != path.Join(folder, name) {
				r.Notef("%s is named as %s, in another letter case", file, Excerpt(written))
			}
			return file, true
		}
	}
	return path.Join(folder, path.Base(written)), false
}

// Locate returns a file that the current one names, which may not exist.
func (r *Reader) Locate(written string) string {
	file, _ := r.locate(written)
	return file
}

// Link queues another file of the same atlas, unless its name is empty.
func (r *Reader) Link(written string) {
	if len(r.Links) > limit.Sprites {
		r.Failf("it has over %d links", limit.Sprites)
	} else if written != "" {
		r.Links = append(r.Links, r.Locate(written))
	}
}

// pictureNamed returns the picture beside the current file that has the name
// of another file, less one extension or two, or "".
func (r *Reader) pictureNamed(like string) string {
	for _, stem := range []string{Stem(like), Stem(Stem(like))} {
		for _, ext := range []string{".png", ".webp", ".jpg"} {
			if file := r.find(path.Join(path.Dir(r.File), stem+ext)); file != "" && file != r.File {
				return file
			}
		}
	}
	return ""
}

// AddPage adds a page. One that is not named, or not there, may be named like its metadata.
func (r *Reader) AddPage(written string, size image.Point) {
	if len(r.Pages) >= limit.Pages {
		r.Failf("it has over %d pages; split the atlas", limit.Pages)
		return
	}
	file, found := r.locate(cmp.Or(written, Stem(r.File)+".png"))
	var namesake string
	if r.pagesFrom != r.File {
		namesake, r.pagesFrom = r.pictureNamed(r.File), r.File
	} else {
		delete(r.Namesakes, len(r.Pages)-1) // one name cannot stand for several pages
	}
	switch {
	case r.Generated:
	case !found:
		if other := cmp.Or(r.pictureNamed(file), namesake); other != "" {
			r.Notef("its page %s is not there, so %s is read", Excerpt(file), other)
			file = other
		}
	case namesake != "" && !strings.EqualFold(Stem(namesake), Stem(file)):
		r.Namesakes[len(r.Pages)] = namesake
	}
	r.Pages = append(r.Pages, atlas.Page{Size: size, Picture: atlas.Picture{File: file}})
}
