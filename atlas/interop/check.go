package interop

import (
	"errors"
	"fmt"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/filename"
)

// check reports what f cannot hold of a, with every sprite at fault.
func (f Format) check(a *atlas.Atlas) error {
	if a.Premultiplied && !f.Premultiplied {
		return errPremultiplied(f)
	}
	if !f.pageless {
		if _, err := f.uses(a.StoredTextures()); err != nil {
			return err
		}
	}
	if f.Grid && a.Grid == nil {
		return fmt.Errorf("format %s needs the sprites in equal cells; pack them with --columns", f.Name)
	}
	if !f.Meshes && a.HasParts() {
		return errMeshes(f)
	}
	for _, page := range a.Pages {
		if page.File == "" && f.Name != native && !f.pageless {
			return errEmbedded(f)
		}
		if f.writer.CheckPage != nil {
			if err := f.writer.CheckPage(page.File); err != nil {
				return fmt.Errorf("format %s cannot refer to the page %q: %w; choose another output name", f.Name, page.File, err)
			}
		}
	}
	var problems []error
	for i := range a.Sprites {
		if err := f.checkSprite(&a.Sprites[i]); err != nil {
			problems = append(problems, fmt.Errorf("format %s cannot hold sprite %q: %w", f.Name, a.Sprites[i].Name, err))
		}
	}
	if problems != nil {
		return errors.Join(problems...)
	}
	for _, animation := range a.Animations {
		if f.Animations && f.writer.CheckName != nil {
			if err := f.writer.CheckName(animation.Name); err != nil {
				return fmt.Errorf("format %s cannot hold animation %q: %w; rename it", f.Name, animation.Name, err)
			}
		}
	}
	return nil
}

func (f Format) checkSprite(s *atlas.Sprite) error {
	if s.Rotation != atlas.Upright && !slices.Contains(f.Rotations, s.Rotation) {
		return fmt.Errorf("it is rotated %s; pack the atlas for this format", s.Rotation)
	}
	if f.Name != native && !f.pageless && slices.ContainsFunc(s.Parts, func(p atlas.Part) bool { return p.Page != s.Page }) {
		return errors.New("it is cut across pages, which only the native format holds; raise max-size, lower scale or split the image")
	}
	if s.Borders != nil && f.needsWholeNineSlices() && (s.Trimmed() || len(s.Parts) > 0 || s.Rotation != atlas.Upright) {
		return fmt.Errorf("it is a nine-slice, and trimmed or rotated or in parts; pack the atlas for %s", f.Name)
	}
	if f.writer.CheckName != nil {
		if err := f.writer.CheckName(s.Name); err != nil {
			return fmt.Errorf("%w; rename it", err)
		}
	}
	return nil
}

// checkDistinct refuses files that would replace each other or a page, on any
// file system.
func checkDistinct(a *atlas.Atlas, files []atlas.File) error {
	taken := make(map[string]string, len(files))
	for _, picture := range a.Pictures() {
		taken[filename.Fold(picture.File)] = picture.File
	}
	for _, file := range files {
		key := filename.Fold(file.Name)
		if other, clash := taken[key]; clash {
			return fmt.Errorf("%s and %s would be one file on Windows and macOS; rename one of them", other, file.Name)
		}
		taken[key] = file.Name
	}
	return nil
}
