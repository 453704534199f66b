package manifest

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// Installed returns the manifest in dir that is about to be replaced, or nil if
// there is none or it is damaged. It refuses a newer one, and another
// program's file of that name.
func Installed(dir string) (*Manifest, error) {
	path := filepath.Join(dir, Name)
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil, nil
	}
	data, err := limit.ReadFile(os.DirFS(dir), Name, limit.ManifestBytes)
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", dir, err)
	}
	m, err := Parse(path, data)
	switch {
	case errors.Is(err, ErrNewer):
		return nil, err
	case err != nil && !IsOurs(data):
		return nil, fmt.Errorf("%s is not a manifest of bundles, and would be overwritten; move it, or choose another folder", path)
	}
	return m, nil
}

// In reports whether dir holds the file, intact.
func (f File) In(dir string) bool {
	file, err := os.Open(filepath.Join(dir, f.Name))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	return f.Copy(io.Discard, file) == nil
}

// Unneeded returns the bundles' files in dir that are not wanted, and that no
// copy of a manifest there, such as manifest-1.0.json, lists. A file is a
// bundle's only if it is named after its own content, or is known to have been.
func Unneeded(dir string, wanted, known func(name string) bool) []string {
	needed := map[string]bool{}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if name == Name || entry.IsDir() || !strings.Contains(name, "manifest") {
			continue
		}
		// Searching the text also serves copies in a newer version.
		data, _ := limit.ReadFile(os.DirFS(dir), entry.Name(), limit.ManifestBytes)
		for _, name := range anyName.FindAll(data, -1) {
			needed[string(name)] = true
		}
	}
	var unneeded []string
	for _, entry := range entries {
		name := entry.Name()
		if entry.Type().IsRegular() && IsFileName(name) && !needed[name] && !wanted(name) && (known(name) || namedByContent(dir, name)) {
			unneeded = append(unneeded, name)
		}
	}
	return unneeded
}

func namedByContent(dir, name string) bool {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, asWritten(name, file))
	return err == nil && strings.HasPrefix(hex.EncodeToString(hash.Sum(nil)), digitsOf(name))
}
