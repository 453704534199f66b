package preview

import "github.com/atlaspack/atlaspack/atlas/build"

// A settingRequest is about the whole project, or about the named bundle.
type settingRequest struct {
	Bundle string `json:"bundle"`
	Key    string `json:"key"`
	// Values are written as a flag's are. With none the key is removed.
	Values []string `json:"values"`
}

// settingsDoc is the table of settings, which page/settings.js makes its form from.
type settingsDoc struct {
	File    string       `json:"file"`
	Exists  bool         `json:"exists"`
	Bundles []string     `json:"bundles"`
	Keys    []settingDoc `json:"keys"`
}

type settingDoc struct {
	Name     string   `json:"name"`
	Help     string   `json:"help"`
	Form     string   `json:"form"`
	Choices  []string `json:"choices,omitempty"`
	List     bool     `json:"list"`
	Common   bool     `json:"common"`
	PerAtlas bool     `json:"perAtlas"`
	Values   []string `json:"values"`
	Origin   string   `json:"origin"`
}

func (s *Server) projectEditor() (build.ProjectEditor, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.subject.editor(s.options)
}

func (s *Server) settings(r settingRequest) (settingsDoc, error) {
	project, err := s.projectEditor()
	if err != nil {
		return settingsDoc{}, err
	}
	all, bundles, err := project.Settings(r.Bundle)
	opened, _ := s.current()
	doc := settingsDoc{File: project.File, Exists: opened.hasProject(), Bundles: append([]string{}, bundles...)}
	for _, key := range all {
		doc.Keys = append(doc.Keys, settingDoc{
			Name: key.Name, Help: key.Help, Form: key.Form, Choices: key.Choices, Common: key.Common,
			List: key.List, PerAtlas: key.PerAtlas, Values: key.Values, Origin: string(key.Origin),
		})
	}
	return doc, err
}

func (s *Server) set(r settingRequest) (saved, error) {
	return s.changeProject(func(p build.ProjectEditor) (*build.Change, error) { return p.Set(r.Bundle, r.Key, r.Values) })
}

func (s *Server) changeProject(apply func(build.ProjectEditor) (*build.Change, error)) (saved, error) {
	project, err := s.projectEditor()
	if err != nil {
		return saved{}, err
	}
	return s.change(func() (*build.Change, error) { return apply(project) })
}
