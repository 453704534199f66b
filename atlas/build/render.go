package build

import (
	"context"
	"os"
	"path/filepath"

	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// render makes the files of each variant of an atlas, in memory.
func (b *builder) render(ctx context.Context, set *spriteSet, r *recipe, name string) ([]Output, error) {
	var outputs []Output
	for v, options := range r.variants {
		naming := pack.Naming{Name: name, Variant: r.variant(v), Embed: r.embed}
		var err error
		if r.keepLayout {
			if options.KeepLayout, err = b.earlierLayout(r, name+naming.Variant); err != nil {
				return nil, err
			}
		}
		b.beginStage("Arranging")
		followRenames(options.KeepLayout, set.pieces[v])
		layout, err := pack.Arrange(ctx, set.pieces[v], set.animations, options, b.memory.work)
		if err != nil {
			return nil, err
		}
		if b.bundled {
			layout.DropUnusedCompanions(set.pieces[v])
		}
		files, err := b.encode(ctx, layout, r, naming)
		if err != nil {
			return nil, err
		}
		out := b.describe(name+naming.Variant, &Detail{layout.Atlas, files, set.sources})
		if layout.FreshSaving > 0 {
			b.notef("a fresh pack of %s would take %.0f%% less area; run once without keep-layout", out.Name, 100*layout.FreshSaving)
		}
		b.result.Notes = append(b.result.Notes, interop.Warnings(r.formats, layout.Atlas)...)
		outputs = append(outputs, out)
	}
	return outputs, nil
}

func (b *builder) encode(ctx context.Context, layout *pack.Layout, r *recipe, naming pack.Naming) ([]File, error) {
	pngs, err := layout.Encode(ctx, naming, b.progress("Packing"))
	if err != nil {
		return nil, err
	}
	var files []File
	for _, png := range pngs {
		files = append(files, File{png.Name, png.Parts})
	}
	metadata, err := interop.Export(r.exported(), layout.Atlas, naming.Name+naming.Variant, os.DirFS(b.dir))
	for _, f := range metadata {
		files = append(files, File{f.Name, [][]byte{f.Data}})
	}
	return files, err
}

func (b *builder) describe(name string, detail *Detail) Output {
	a := detail.Atlas
	usage, _ := a.Usage()
	out := Output{
		Name: name, Scale: a.Scale, Sprites: len(a.Sprites), Duplicates: usage.Duplicates, Animations: len(a.Animations),
		Used: usage.Share(), VideoMemory: usage.VideoMemory, Detail: detail,
	}
	for _, page := range a.Pages {
		out.Pages = append(out.Pages, [2]int{page.Size.X, page.Size.Y})
	}
	for _, f := range detail.Files {
		out.Files, out.Bytes = append(out.Files, b.outputPath(f.Name)), out.Bytes+f.Size()
	}
	return out
}

func (b *builder) outputPath(name string) string {
	return filepath.Join(b.dir, filepath.FromSlash(name))
}
