package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"log"
	"os"
	"path/filepath"
)

// A run that takes longer than this is steady enough not to be repeated.
const longRunSeconds = 20

// A packer packs with trimming, merged duplicates where it can, 2 pixels
// between sprites, no rotation, and pages of any size up to 4096.
type packer struct {
	entrant
	command func(art, output string) []string
}

type packResult struct {
	entrant
	outcome
	sprites, pages int
	area, pngBytes int64
	failure        string // in place of the figures
}

type artResults struct {
	name    string
	files   int
	results []packResult
}

func (b *bench) packers(ctx context.Context) ([]packer, error) {
	log.Println("building the packers")
	program, err := b.build(ctx, "../atlaspack")
	if err != nil {
		return nil, err
	}
	node, err := b.installNodePeers(ctx)
	if err != nil {
		return nil, err
	}
	var manifest struct{ Dependencies map[string]string }
	if err := readJSON(filepath.Join(node, "package.json"), &manifest); err != nil {
		return nil, err
	}
	ours := func(name string, flags ...string) packer {
		return packer{entrant{name, true}, func(art, output string) []string {
			return append([]string{program, "pack", art, "-o", filepath.Join(output, "atlas")}, flags...)
		}}
	}
	peer := func(name, script string) packer {
		return packer{entrant{name + " " + manifest.Dependencies[name], false}, func(art, output string) []string {
			return []string{"node", filepath.Join(node, script), art, output}
		}}
	}
	// The peers do not bleed, so their bytes compare with --bleed 0.
	return []packer{
		ours("atlaspack"),
		ours("atlaspack --bleed 0", "--bleed", "0"),
		ours("atlaspack --bleed 0 --effort best", "--bleed", "0", "--effort", "best"),
		peer("free-tex-packer-core", "free-tex-packer.js"),
		peer("@assetpack/core", "assetpack.js"),
	}, nil
}

func (b *bench) comparePacking(ctx context.Context, folders []string) (all []artResults, err error) {
	packers, err := b.packers(ctx)
	if err != nil {
		return nil, err
	}
	art := filepath.Join(b.work, "input", "art")
	for _, folder := range folders {
		set := artResults{name: filepath.Base(folder)}
		if set.files, err = copyPNGs(folder, art); err != nil {
			return nil, err
		}
		for _, p := range packers {
			log.Printf("packing %s with %s", set.name, p.name)
			result, err := b.packRepeatedly(ctx, p, art, set.files)
			switch {
			case err == nil:
			case errors.Is(err, context.DeadlineExceeded):
				result.failure = fmt.Sprintf("over %g s", b.timeout.Seconds())
			case p.ours || ctx.Err() != nil:
				return nil, err
			default:
				log.Println(err)
				result.failure = "failed"
			}
			result.entrant = p.entrant
			set.results = append(set.results, result)
		}
		all = append(all, set)
	}
	return all, nil
}

func (b *bench) packRepeatedly(ctx context.Context, p packer, art string, files int) (packResult, error) {
	var runs []packResult
	for len(runs) == 0 || len(runs) < b.runs && runs[0].seconds < longRunSeconds {
		result, err := b.packOnce(ctx, p, art)
		if err == nil && result.sprites < files {
			err = fmt.Errorf("%s packed only %d of %d files", p.name, result.sprites, files)
		}
		if err != nil {
			return packResult{}, err
		}
		runs = append(runs, result)
	}
	return median(runs, func(r packResult) float64 { return r.seconds }), nil
}

// packOnce starts from an empty cache and an empty output folder.
func (b *bench) packOnce(ctx context.Context, p packer, art string) (r packResult, err error) {
	output, cache := filepath.Join(b.work, "output"), filepath.Join(b.work, "cache")
	if err := errors.Join(os.RemoveAll(output), os.RemoveAll(cache), os.Mkdir(output, 0o777)); err != nil {
		return r, err
	}
	if r.outcome, err = b.measure(ctx, []string{"XDG_CACHE_HOME=" + cache}, p.command(art, output)...); err != nil {
		return r, err
	}
	entries, err := os.ReadDir(output)
	for _, entry := range entries {
		switch file := filepath.Join(output, entry.Name()); filepath.Ext(file) {
		case ".png":
			err = errors.Join(err, r.addPage(file))
		case ".json":
			var metadata struct {
				Sprites []struct{}
				Frames  map[string]struct{}
			}
			err = errors.Join(err, readJSON(file, &metadata))
			r.sprites += len(metadata.Sprites) + len(metadata.Frames)
		}
	}
	return r, err
}

// addPage reads only the header: a child's peak memory starts from this
// process's own, which so has to stay small.
func (r *packResult) addPage(name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	header, decodeErr := png.DecodeConfig(file)
	info, statErr := file.Stat()
	if err := errors.Join(decodeErr, statErr, file.Close()); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	r.pages++
	r.area += int64(header.Width) * int64(header.Height)
	r.pngBytes += info.Size()
	return nil
}

func readJSON(file string, into any) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
