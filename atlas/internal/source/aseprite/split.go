package aseprite

// LayerNames returns those of the visible layers and groups that lie in no group, from the bottom.
func (f *File) LayerNames() []string {
	names := make([]string, len(f.tops))
	for i, l := range f.tops {
		names[i] = l.name
	}
	return names
}

// Layers returns, for each of [File.LayerNames], the file with only that layer or group.
func (f *File) Layers() []*File {
	files, byTop := make([]*File, len(f.tops)), map[*layer]*File{}
	for i, top := range f.tops {
		alone := *f
		alone.Frames = make([]Frame, len(f.Frames))
		for k, frame := range f.Frames {
			alone.Frames[k] = Frame{Duration: frame.Duration, palette: frame.palette}
		}
		files[i], byTop[top] = &alone, &alone
	}
	for k, frame := range f.Frames {
		for _, c := range frame.cels {
			own := &byTop[c.layer.top].Frames[k]
			own.cels = append(own.cels, c)
		}
	}
	return files
}
