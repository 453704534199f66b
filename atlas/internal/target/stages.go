package target

import (
	"context"
	"fmt"
	"path"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/debugimage"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/output"
	"github.com/atlaspack/atlaspack/atlas/internal/pagefile"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// Arrange places the sprites. With keep-layout, and for Unity, it reads the
// earlier layout from the output.
func (t *Target) Arrange(ctx context.Context, out *output.Folder, work *cache.File) (err error) {
	options := t.options
	if *t.recipe.KeepLayout {
		if options.KeepLayout, err = t.earlierLayout(out); err != nil {
			return err
		}
		followRenames(options.KeepLayout, t.pieces)
	}
	options.KeepPages = t.pagesToKeep(out)
	if t.Layout, err = pack.Arrange(ctx, t.pieces, t.animations, options, work); err != nil {
		return err
	}
	if t.listed != nil {
		t.Layout.DropUnusedCompanions(t.pieces)
	}
	if saving := t.Layout.FreshSaving; saving > 0 {
		text := fmt.Sprintf("a fresh pack of %s would take %.0f%% less area; run once without keep-layout", t.Name, 100*saving)
		t.Notes = append(t.Notes, diag.Diagnostic{Key: "keep-layout", Text: text})
	}
	return nil
}

// Encode makes the files of the pages, or the single file. It calls progress,
// concurrently, as each of total steps ends.
func (t *Target) Encode(ctx context.Context, progress func(total int)) error {
	files, err := t.Layout.Encode(ctx, t.naming.Naming, progress)
	if err != nil {
		return err
	}
	a := t.Layout.Atlas
	pictures := map[[2]int]*atlas.Picture{}
	for _, picture := range a.Pictures() {
		pictures[[2]int{picture.Page, picture.Layer}] = picture.Picture
	}
	for _, file := range files {
		name := t.add(file)
		if name != file.Name && file.Role == artifact.Picture {
			picture := pictures[[2]int{file.Page, file.Layer}]
			mark, _ := pagefile.FindStamp(file.Head(stamp.HeadBytes))
			a.SetFile(picture, file.Texture, name, mark.Sum)
		}
	}
	return t.weighTextures(ctx)
}

// Outline makes the debug images, if the settings ask for them.
func (t *Target) Outline(ctx context.Context, out *output.Folder) error {
	if !*t.recipe.DebugImage {
		return nil
	}
	pictures, err := PictureFiles(t.Layout.Atlas, t.Files)
	if err != nil {
		return err
	}
	images, err := debugimage.All(ctx, t.Layout.Atlas, pictures, out.Name, t.naming.debugVariant)
	t.Files = append(t.Files, images...)
	return err
}

// add names a file as the target's are named, and adds it. It returns the name
// by which the target's other files know it.
func (t *Target) add(file artifact.Artifact) string {
	name := file.Name
	if t.naming.byContent {
		ext := map[artifact.Role]string{
			artifact.Picture: path.Ext(file.Name), artifact.SingleFile: singleFileExt, artifact.Metadata: sidecarExt,
		}[file.Role]
		listed := manifest.NewFile(ext, file.Parts...)
		name, t.listed.Files = listed.Name, append(t.listed.Files, listed)
	}
	file.Name = path.Join(t.naming.folder, name)
	t.Files = append(t.Files, file)
	return name
}

const sidecarExt, singleFileExt = ".atlas.json", ".atlas.png"
