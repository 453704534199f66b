package editor

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/importer"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/target"
)

// MetaFiles are those of one build's sprites. No other file can be reached
// through them.
type MetaFiles struct {
	// assets and recipes are by the path of an image.
	assets  map[string]*scan.Asset
	recipes map[string]*settings.Recipe
	// sources has the image of each sprite, and firstFrames the first sprite of each animation.
	sources, firstFrames map[string]string
}

// NewMetaFiles returns those of the targets' sprites.
func NewMetaFiles(assets []*scan.Asset, targets []*target.Target) *MetaFiles {
	m := &MetaFiles{map[string]*scan.Asset{}, map[string]*settings.Recipe{}, map[string]string{}, map[string]string{}}
	for _, a := range assets {
		m.assets[a.Image.Path] = a
	}
	for _, t := range targets {
		for sprite, image := range t.Sources {
			m.sources[sprite], m.recipes[image] = image, t.Recipe()
		}
		for _, animation := range t.Layout.Atlas.Animations {
			m.firstFrames[animation.Name] = animation.Frames[0].Sprite
		}
	}
	return m
}

// A reading is the files that one request has opened.
type reading struct {
	*MetaFiles
	// folders has the meta file of each image in a folder.
	folders map[string]map[string]string
	byImage map[string]*metaFile
	opened  []*metaFile
}

func (m *MetaFiles) read() *reading {
	return &reading{MetaFiles: m, folders: map[string]map[string]string{}, byImage: map[string]*metaFile{}}
}

// A metaFile is an image's meta file, with the changes made to it so far.
type metaFile struct {
	fileChange
	// own is what it says after those.
	own    meta.File
	asset  *scan.Asset
	recipe *settings.Recipe
	// chosen are its image's sprites that the request names.
	chosen []string
	bare   map[string]bareSprite
}

// A bareSprite is at scale 1, and has only the marks that its image holds.
type bareSprite struct {
	atlas.Sprite
	frame int
}

// ofSprite opens a sprite's meta file.
func (r *reading) ofSprite(name string) (*metaFile, error) {
	image, known := r.sources[name]
	if !known {
		return nil, fmt.Errorf("there is no sprite %q", name)
	}
	return r.ofImage(image)
}

func (r *reading) ofImage(image string) (*metaFile, error) {
	if f := r.byImage[image]; f != nil {
		return f, nil
	}
	dir, name := filepath.Split(image)
	if r.folders[dir] == nil {
		r.folders[dir] = scan.MetaFilesIn(dir)
	}
	path, present := r.folders[dir][name]
	if !present {
		return nil, diag.Errorf(image, "it has gone; put it back, or choose it where it is now")
	}
	if !scan.IsMetaFile(filepath.Base(path)) {
		return nil, diag.Errorf(image, "only an image with a known extension can have a meta file; rename it")
	}
	held, err := read(path)
	if err != nil {
		return nil, err
	}
	f := &metaFile{fileChange: fileChange{path: path, before: held}, asset: r.assets[image], recipe: r.recipes[image]}
	if err := f.become(held.data, nil); err != nil {
		return nil, err
	}
	f.after = held
	r.byImage[image], r.opened = f, append(r.opened, f)
	return f, nil
}

// become takes the result of a change to the file's text, if that can be read.
func (f *metaFile) become(data []byte, err error) error {
	if err == nil {
		f.own, err = meta.Parse(data)
	}
	f.after = holding(f.path, data)
	return diag.In(f.path, err)
}

// set changes a top-level key, or removes it if value is nil.
func (f *metaFile) set(key string, value any) error {
	f.key = key
	return f.become(meta.Table{}.Set(f.after.data, key, value))
}

// sprite returns one of the image's, which it decodes the first time.
func (f *metaFile) sprite(name string) (bareSprite, error) {
	if f.bare == nil {
		pieces, err := importer.Bare(*f.asset, *f.recipe, f.own)
		if err != nil {
			return bareSprite{}, err
		}
		f.bare = map[string]bareSprite{}
		for i := range pieces {
			f.bare[pieces[i].Sprite.Name] = bareSprite{pieces[i].Sprite, pieces[i].SheetCell.Index}
		}
	}
	s, found := f.bare[name]
	if !found {
		return s, diag.In(f.asset.Image.Path, errors.New("its frames have changed; choose the sprite again"))
	}
	return s, nil
}

// commit writes the files that have changed.
func (r *reading) commit() (*Change, error) {
	var files []fileChange
	for _, f := range r.opened {
		files = append(files, f.fileChange)
	}
	return commit(files)
}
