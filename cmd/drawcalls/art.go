package main

import "github.com/atlaspack/atlaspack/atlas"

func (o *options) loadArt() (*atlas.Atlas, error) {
	switch {
	case o.scene.ownsArt:
		return nil, nil
	case o.atlas == "":
		return o.scene.art()
	}
	return usersAtlas(o.atlas)
}

func allSamples() (*atlas.Atlas, error) { return sampleAtlas("all") }

func sampleFigures() (*atlas.Atlas, error) { return sampleAtlas("figures") }

// sampleAtlas loads one of samples.Folders.
func sampleAtlas(name string) (*atlas.Atlas, error) {
	files, err := sampleFolder(name)
	if err != nil {
		return nil, err
	}
	return atlas.Load(files, "samples.atlas.json")
}
