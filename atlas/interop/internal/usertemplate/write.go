// Package usertemplate writes a format of the user's own, from a text/template.
package usertemplate

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"text/template"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// Parse returns the writer that runs a template.
func Parse(fileName string, source []byte) (emit.Writer, error) {
	source, err := text.Decode(source)
	if err := cmp.Or(err, limit.CheckContent(source)); err != nil {
		return emit.Writer{}, fmt.Errorf("%s: %w", fileName, err)
	}
	if len(source) > limit.SettingsBytes {
		return emit.Writer{}, fmt.Errorf("%s: %w", fileName, limit.TooLarge(int64(len(source)), limit.SettingsBytes))
	}
	parsed, err := template.New(fileName).Funcs(funcs).Parse(strings.ReplaceAll(string(source), "\r\n", "\n"))
	if err != nil {
		return emit.Writer{}, err
	}
	return emit.Writer{Write: func(j *emit.Job) error {
		if err := parsed.Execute(j, dataOf(j)); err != nil {
			return err
		}
		j.Finish(j.MainFile())
		return nil
	}}, nil
}

// Suffix returns the extension of what a template writes: ".lua" for "sprites.lua.tmpl".
func Suffix(fileName string) string {
	base := path.Base(strings.ReplaceAll(fileName, `\`, "/"))
	switch ext := path.Ext(base); strings.ToLower(ext) {
	case ".tmpl", ".tpl", ".gotmpl", ".template":
		base = strings.TrimSuffix(base, ext)
	}
	return cmp.Or(path.Ext(base), ".txt")
}
