package preview

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// tps returns the first TexturePacker project in the subject's folder, or "" if
// there is none or the folder has a project of ours.
func (s *subject) tps() string {
	if _, err := build.FindProject(s.dir); err == nil {
		return ""
	}
	entries, _ := os.ReadDir(s.dir) // a folder that cannot be read is the build's to report
	for _, entry := range entries {
		if endsIn(entry.Name(), ".tps") && !isHidden(entry.Name()) {
			return entry.Name()
		}
	}
	return ""
}

// importTPS makes a project from that one, and opens it.
func (s *Server) importTPS(struct{}) (struct{}, error) {
	opened, _ := s.current()
	if opened == nil || opened.tps() == "" {
		return struct{}{}, errors.New("there is no TexturePacker project to import")
	}
	converted, err := build.ConvertProject(filepath.Join(opened.dir, opened.tps()), opened.dir)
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
