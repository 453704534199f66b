package settings

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
)

// projectFrame has verbs for the source, and for the lines of the common keys.
//
//go:embed newproject.toml
var projectFrame string

// InitProject writes a commented project file in dir, and returns its path.
// It does not replace one.
func InitProject(dir string) (string, error) {
	source := "."
	for _, likely := range []string{"art", "sprites", "images", "assets"} {
		if info, err := os.Stat(filepath.Join(dir, likely)); err == nil && info.IsDir() {
			source = likely
			break
		}
	}
	return CreateProject(dir, newProject(source))
}

// CreateProject is [InitProject] for the given content.
func CreateProject(dir string, content []byte) (string, error) {
	if path, err := FindProject(dir); err == nil {
		return "", diag.Errorf(path, "it already exists; edit it, remove it to start again, or name another folder")
	}
	path := filepath.Join(dir, ProjectFile)
	return path, safefile.Write(path, content)
}

// AppendKeys adds a line to a project file for each key that s sets.
func AppendKeys(out []byte, s *Settings) []byte {
	for _, key := range keys {
		if value := key.Value(s); value != nil {
			out = fmt.Appendf(out, "%s = %s\n", key.Name, meta.Literal(value))
		}
	}
	return out
}

func newProject(source string) []byte {
	var lines strings.Builder
	for _, key := range keys {
		if key.Common {
			fmt.Fprintf(&lines, "# %-21s # %s\n", key.Name+" = "+key.defaultLiteral(), key.Help)
		}
	}
	return fmt.Appendf(nil, projectFrame, source, &lines)
}

// defaultLiteral returns the key's default as a project file has it.
func (k Key) defaultLiteral() string {
	switch value := k.Value(new(defaults())).(type) {
	case nil:
		return "[]"
	case Size:
		return value.String()
	default:
		return meta.Literal(value)
	}
}
