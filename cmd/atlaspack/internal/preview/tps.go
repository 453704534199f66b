package preview

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// A tpsFile is a TexturePacker project that the page offers to import.
type tpsFile struct {
	Name string `json:"name"`
	// Imported says that dir, where our project for it goes, has one already.
	Imported bool `json:"imported"`
	dir      string
}

func isTPS(name string) bool { return endsIn(name, ".tps") }

// tpsFiles returns those in the subject's folder, unless it has a project of ours.
// A folder holds one project, so each of several gets a subfolder of its name.
func (s *subject) tpsFiles() (files []tpsFile) {
	if s == nil || holdsProject(s.dir) {
		return nil
	}
	entries, _ := os.ReadDir(s.dir) // a folder that cannot be read is the build's to report
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return !isTPS(e.Name()) || isHidden(e.Name()) })
	for _, entry := range entries {
		name, dir := entry.Name(), s.dir
		if len(entries) > 1 {
			dir = filepath.Join(dir, strings.TrimSuffix(name, filepath.Ext(name)))
		}
		files = append(files, tpsFile{name, holdsProject(dir), dir})
	}
	return files
}

// importTPS makes a project from the named file, if it has none yet, and opens it.
func (s *Server) importTPS(r struct{ Name string }) (struct{}, error) {
	opened, _ := s.current()
	files := opened.tpsFiles()
	i := slices.IndexFunc(files, func(f tpsFile) bool { return f.Name == r.Name })
	if i < 0 {
		return struct{}{}, fmt.Errorf("there is no TexturePacker project %q to import", r.Name)
	}
	if files[i].Imported {
		return struct{}{}, s.Open([]string{files[i].dir})
	}
	converted, err := build.ConvertProject(filepath.Join(opened.dir, r.Name), files[i].dir)
	if err != nil {
		return struct{}{}, err
	}
	imported, err := subjectOf([]string{converted.Project})
	if err != nil {
		return struct{}{}, err
	}
	for _, lost := range converted.Lost {
		lost.Text = "not carried over: " + lost.Text
		imported.notes = append(imported.notes, lost)
	}
	s.show(imported)
	return struct{}{}, nil
}
