package interop

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/filename"
)

// Export returns the metadata files of a in each format, under names relative
// to the output folder. It needs the pages' file names but not their pixels.
//
// The name is the atlas's base name, such as "game" or "game@0.5x". The
// output folder is existing, which may be nil: Unity's identifiers and
// settings, and the name of a Go package, are taken over from there.
//
// An atlas that breaks the formats' [Needs], or a name that one of them cannot
// hold, is refused with the reason.
func Export(formats []Format, a *atlas.Atlas, name string, existing fs.FS) ([]atlas.File, error) {
	shared, err := share(formats)
	if err != nil {
		return nil, err
	}
	if err := a.Validate(); err != nil {
		return nil, err
	}
	for _, f := range formats {
		if err := f.check(a); err != nil {
			return nil, err
		}
	}
	j := emit.NewJob(a, name, existing)
	for _, f := range shared {
		j.Suffix = f.Suffix
		if err := f.writer.Write(j); err != nil {
			return nil, fmt.Errorf("format %s: %w", f.Name, err)
		}
	}
	return j.Files, checkDistinct(a, j.Files)
}

// Warnings returns a line for each thing in a that the formats hold, but that
// their engines would not use as one might expect.
func Warnings(formats []Format, a *atlas.Atlas) []string {
	var lines []string
	for _, f := range formats {
		if f.writer.Warn != nil && len(a.Animations) > 0 {
			lines = append(lines, f.writer.Warn(emit.NewJob(a, "", nil))...)
		}
	}
	return lines
}

// check reports what f cannot hold of a, with every sprite at fault.
func (f Format) check(a *atlas.Atlas) error {
	if a.Premultiplied && !f.Premultiplied {
		return errPremultiplied(f)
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
	if s.Borders != nil && f.needsWholeNineSlices() && (s.Trimmed() || s.Rotation != atlas.Upright) {
		return fmt.Errorf("it is a nine-slice, and trimmed or rotated; pack the atlas for %s", f.Name)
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
