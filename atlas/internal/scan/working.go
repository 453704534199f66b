package scan

import (
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/filename"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

// passOverExported drops each working file whose sprites an export of the same name gives.
func (r *Result) passOverExported(general settings.SpriteSettings, rules []settings.Rule) {
	if !slices.ContainsFunc(r.Assets, func(a *Asset) bool { return source.IsWorkingFile(a.Rel) }) {
		return
	}
	namesakes := map[string][]*Asset{}
	for _, a := range r.Assets {
		name := filename.Fold(source.Stem(a.Rel))
		namesakes[name] = append(namesakes[name], a)
	}
	// A rule may split a working file. Its faults and notes come when the rules are applied to what remains.
	_ = (&Result{Assets: r.Assets}).applyRules(rules)
	var passed []string
	r.Assets = slices.DeleteFunc(r.Assets, func(a *Asset) bool {
		all := namesakes[filename.Fold(source.Stem(a.Rel))]
		exported := len(all) > 1 && source.IsWorkingFile(a.Rel) && slices.ContainsFunc(all, func(export *Asset) bool {
			return export != a && source.IsExport(export.candidate(general), a.candidate(general))
		})
		if exported {
			passed = append(passed, a.Image.Path)
		}
		return exported
	})
	switch len(passed) {
	case 0:
	case 1:
		r.notef("", "passed over 1 working file (%s), since its export lies beside it", passed[0])
	default:
		r.notef("", "passed over %d working files (%s and %d more), since their exports lie beside them", len(passed), passed[0], len(passed)-1)
	}
}

// candidate describes an asset to [source.IsExport]. A faulty meta file is reported if the asset is imported.
func (a *Asset) candidate(general settings.SpriteSettings) source.Candidate {
	var own meta.File
	if a.Meta != nil {
		data, _ := disk.Read(a.Meta.Path, limit.SettingsBytes)
		own, _ = meta.Parse(data)
	}
	s := own.Over(a.Rules.Over(general))
	isOn := func(setting *bool) bool { return setting != nil && *setting }
	return source.Candidate{
		Name: a.Rel, Head: func() []byte { return disk.Head(a.Image.Path) },
		Split: source.Split{Layers: isOn(s.Layers), Slices: isOn(s.Slices)}, HasGrid: s.Grid != nil,
	}
}
