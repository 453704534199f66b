package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// A textureRace is one of our textures against what people do without it: pack
// PNG pages, and then run a tool on them.
type textureRace struct {
	texture, tool string
	// flags go to both builds, and peerFlags to the PNG build alone.
	flags, peerFlags string
	// encode makes the file OUT of the page PAGE, and decode is its reverse.
	encode, decode, ext string
}

// pngquant drops bled colour, so neither side has any. astcenc knows nothing of
// sprites, so its pages are aligned for it. No encoder of BC7 is in Debian.
var textureRaces = []textureRace{
	{"png8", "pngquant", "--bleed 0", "", "pngquant --nofs 256 -o OUT PAGE", "cp OUT PAGE", ".png"},
	{"webp-lossless", "cwebp", "", "", "cwebp -quiet -mt -lossless -exact PAGE -o OUT", "dwebp -quiet OUT -o PAGE", ".webp"},
	{"webp", "cwebp", "", "", "cwebp -quiet -mt -q 80 -exact PAGE -o OUT", "dwebp -quiet OUT -o PAGE", ".webp"},
	{"astc", "astcenc", "", "--align 4 --bleed 4", "astcenc -cl PAGE OUT 4x4 -fast -a 1 -silent", "astcenc -dl OUT PAGE -silent", ".astc"},
	{"astc6x6", "astcenc", "", "--align 6 --bleed 6", "astcenc -cl PAGE OUT 6x6 -fast -a 1 -silent", "astcenc -dl OUT PAGE -silent", ".astc"},
	{"bc7", "astcenc 4x4", "", "--align 4 --bleed 4", "astcenc -cl PAGE OUT 4x4 -fast -a 1 -silent", "astcenc -dl OUT PAGE -silent", ".astc"},
}

// A textureRun is what one side of a race took and made.
type textureRun struct {
	seconds  float64
	bytes    int64
	decibels float64
}

type textureResult struct {
	art, texture, tool string
	ours, peer         textureRun
}

func (b *bench) compareTextures(ctx context.Context, folders []string) (all []textureResult, err error) {
	program, err := b.build(ctx, "../atlaspack")
	if err != nil {
		return nil, err
	}
	art := filepath.Join(b.work, "input", "art")
	for _, folder := range folders {
		if _, err := copyPNGs(folder, art); err != nil {
			return nil, err
		}
		for _, race := range textureRaces {
			if b.textures != "" && !slices.Contains(strings.Split(b.textures, ","), race.texture) {
				continue
			}
			r := textureResult{art: filepath.Base(folder), texture: race.texture, tool: race.tool}
			log.Printf("writing %s as %s", r.art, r.texture)
			side := textureSide{b, program, art, filepath.Join(b.work, "output"), race}
			if r.ours, err = side.run(ctx, side.ours); err != nil {
				return nil, err
			}
			if r.peer, err = side.run(ctx, side.peer); err != nil {
				return nil, err
			}
			all = append(all, r)
		}
	}
	return all, nil
}

// A textureSide runs either side of a race on one set of art.
type textureSide struct {
	*bench
	program, art, output string
	race                 textureRace
}

// run times write, which returns the files that a game would ship, and then
// measures the loss of what it left.
func (s *textureSide) run(ctx context.Context, write func(context.Context) ([]string, error)) (textureRun, error) {
	const steadySeconds = 5
	var runs []textureRun
	for len(runs) == 0 || len(runs) < s.runs && runs[0].seconds < steadySeconds {
		if err := os.RemoveAll(s.output); err != nil {
			return textureRun{}, err
		}
		start := time.Now()
		files, err := write(ctx)
		if err != nil {
			return textureRun{}, err
		}
		run := textureRun{seconds: time.Since(start).Seconds()}
		for _, file := range files {
			info, err := os.Stat(file)
			if err != nil {
				return run, err
			}
			run.bytes += info.Size()
		}
		runs = append(runs, run)
	}
	run, sprites := median(runs, func(r textureRun) float64 { return r.seconds }), filepath.Join(s.output, "sprites")
	if err := s.onEach(ctx, s.race.decode, s.find("*.png"+s.race.ext)); err != nil {
		return run, err
	}
	_, err := s.measure(ctx, nil, s.program, "unpack", filepath.Join(s.output, "atlas.json"), "-o", sprites)
	if err == nil {
		run.decibels, err = decibels(s.art, sprites)
	}
	return run, err
}

// pack returns the pages.
func (s *textureSide) pack(ctx context.Context, flags string) ([]string, error) {
	command := []string{s.program, "pack", s.art, "-o", filepath.Join(s.output, "atlas"), "--format", "json-hash", "--no-cache"}
	_, err := s.measure(ctx, nil, append(command, strings.Fields(s.race.flags+" "+flags)...)...)
	return slices.Concat(s.find("*.png"), s.find("*.webp"), s.find("*.ktx"), s.find("*.dds")), err
}

func (s *textureSide) ours(ctx context.Context) ([]string, error) {
	return s.pack(ctx, "--texture "+s.race.texture)
}

func (s *textureSide) peer(ctx context.Context) ([]string, error) {
	files, err := s.pack(ctx, s.race.peerFlags)
	for i := range files {
		files[i] += s.race.ext
	}
	return files, errors.Join(err, s.onEach(ctx, s.race.encode, files))
}

func (s *textureSide) find(pattern string) []string {
	files, _ := filepath.Glob(filepath.Join(s.output, pattern)) // the pattern is good
	return files
}

// onEach runs the tool's command for all of its files at once.
func (s *textureSide) onEach(ctx context.Context, command string, files []string) error {
	var running sync.WaitGroup
	problems := make([]error, len(files))
	for i, file := range files {
		words, names := strings.Fields(command), strings.NewReplacer("OUT", file, "PAGE", strings.TrimSuffix(file, s.race.ext))
		for j := range words {
			words[j] = names.Replace(words[j])
		}
		running.Go(func() { _, problems[i] = s.measure(ctx, nil, words...) })
	}
	running.Wait()
	return errors.Join(problems...)
}

func writeTextures(w io.Writer, results []textureResult) {
	fmt.Fprintf(w, "\n### Textures (seconds / MB / decibels)\n\n")
	writeHeader(w, "Art", "Texture", "atlaspack", "Tool", "PNG pages and the tool", "Speed-up")
	for _, r := range results {
		fmt.Fprintf(w, "| %s | `%s` | %v | %s | %v | %s |\n", r.art, r.texture, r.ours, r.tool, r.peer, ratio(r.peer.seconds, r.ours.seconds))
	}
}

func (r textureRun) String() string {
	loss := strings.Replace(fmt.Sprintf("%.1f", r.decibels), "+Inf", "exact", 1)
	return fmt.Sprintf("%.2f / %.2f / %s", r.seconds, float64(r.bytes)/1e6, loss)
}
