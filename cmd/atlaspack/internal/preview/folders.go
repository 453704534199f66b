package preview

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// A browser will not tell a page the path of a folder that its user picks, so
// the server lists folders for the page's own chooser.

type pathRequest struct {
	Path string `json:"path"`
}

type folderDoc struct {
	Path   string `json:"path"`
	Parent string `json:"parent"`
	// Images and TPSFiles count those directly in it.
	Images   int        `json:"images"`
	TPSFiles int        `json:"tpsFiles"`
	Project  bool       `json:"project"`
	Folders  []placeDoc `json:"folders"`
	// Places are the usual ones to start from.
	Places []placeDoc `json:"places"`
}

type placeDoc struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// listFolder starts from what is open, or else from the user's home.
func (s *Server) listFolder(r pathRequest) (folderDoc, error) {
	home, _ := os.UserHomeDir() // without one, the working folder serves
	start := home
	if opened, _ := s.current(); opened != nil {
		start = opened.dir
	}
	dir, _ := filepath.Abs(cmp.Or(typedPath(r.Path), start))
	entries, err := os.ReadDir(dir)
	if err != nil {
		return folderDoc{}, fmt.Errorf("%s: %w", dir, errors.Unwrap(err))
	}
	doc := folderDoc{Path: dir, Parent: filepath.Dir(dir), Folders: []placeDoc{}, Places: places(home)}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		switch {
		case isHidden(name):
		case entry.IsDir() || !entry.Type().IsRegular() && isFolder(path):
			doc.Folders = append(doc.Folders, placeDoc{name, path})
		case build.IsArt(name):
			doc.Images++
		case isTPS(name):
			doc.TPSFiles++
		case strings.EqualFold(name, build.ProjectFile):
			doc.Project = true
		}
	}
	slices.SortFunc(doc.Folders, func(a, b placeDoc) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return doc, nil
}

// typedPath drops the quotes that Windows' "Copy as path" adds.
func typedPath(text string) string { return strings.Trim(text, `"`) }

func places(home string) []placeDoc {
	working, _ := os.Getwd()
	all := []placeDoc{{"Home", home}}
	for _, name := range []string{"Desktop", "Documents", "Pictures"} {
		all = append(all, placeDoc{name, filepath.Join(home, name)})
	}
	if !slices.ContainsFunc(all, func(p placeDoc) bool { return p.Path == working }) {
		all = append(all, placeDoc{filepath.Base(working), working})
	}
	if runtime.GOOS == "windows" {
		for drive := 'C'; drive <= 'Z'; drive++ {
			all = append(all, placeDoc{string(drive) + ":", string(drive) + `:\`})
		}
	}
	return slices.DeleteFunc(all, func(p placeDoc) bool { return !isFolder(p.Path) })
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (s *Server) openFolder(r pathRequest) (struct{}, error) {
	return struct{}{}, s.Open([]string{typedPath(r.Path)})
}
