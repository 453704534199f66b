// Command bench compares atlaspack with its peers, side by side in one run. It
// prints Markdown tables, and can draw them as a chart.
//
//	go run -C cmd/bench . [flags] [FOLDER...]
//
// It packs the PNGs of each folder, or else four sets of game art that it
// fetches from Debian's packages. Everything that it measures is a process,
// built from this checkout or from the peers folder.
//
// It runs on Linux. Packing needs Node.js 20 and npm; textures need
// pngquant, cwebp, dwebp and astcenc; drawing needs a C compiler, Mesa, the
// headers of SDL2, GL and X11, and a display or Xvfb; the
// browser needs Chromium and npm.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A bench is the settings and the scratch folder of one run.
type bench struct {
	only, chart, textures string
	runs, sprites, frames int
	timeout               time.Duration

	module, work string
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.only, "only", "", "measure just `packing`, textures, drawing or browser")
	flag.StringVar(&b.textures, "textures", "", "measure just this comma-separated `list` of textures")
	flag.StringVar(&b.chart, "chart", "", "write a chart to this SVG `file`")
	flag.IntVar(&b.runs, "runs", 3, "runs of each program, of which the median counts")
	flag.IntVar(&b.sprites, "sprites", 100_000, "sprites in a frame; a tenth as many are rasterised")
	flag.IntVar(&b.frames, "frames", 200, "frames in a run")
	flag.DurationVar(&b.timeout, "timeout", 90*time.Second, "when to give up on a run")
	flag.Parse()
	if min(b.runs, b.sprites, b.frames) < 1 || b.timeout <= 0 || !slices.Contains([]string{"", "packing", "textures", "drawing", "browser"}, b.only) {
		flag.Usage()
		os.Exit(2)
	}
	if err := b.run(flag.Args()); err != nil {
		log.Fatal("bench: ", err)
	}
}

func (b *bench) run(folders []string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if b.module, err = os.Getwd(); err != nil {
		return err
	}
	if _, err := os.Stat("peers"); err != nil {
		return errors.New("run it in its own folder: go run -C cmd/bench")
	}
	if b.work, err = os.MkdirTemp("", "atlaspack-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.work)) }()

	r := report{machine: describeMachine()}
	// Drawing is quick, so a missing library shows before the long wait.
	if b.measures("drawing") {
		if r.drawing, err = b.compareDrawing(ctx); err != nil {
			return err
		}
	}
	if b.measures("browser") {
		trial, err := b.compareInBrowser(ctx)
		if err != nil {
			return err
		}
		r.drawing = append(r.drawing, trial)
	}
	if len(folders) == 0 && (b.measures("packing") || b.measures("textures")) {
		if folders, err = b.fetchArt(ctx); err != nil {
			return err
		}
	}
	if b.measures("packing") {
		if r.packing, err = b.comparePacking(ctx, folders); err != nil {
			return err
		}
	}
	// These come last, as they raise this process's memory, from which a child's peak starts.
	if b.measures("textures") {
		if r.textures, err = b.compareTextures(ctx, folders); err != nil {
			return err
		}
	}
	r.writeMarkdown(os.Stdout)
	if b.chart == "" {
		return nil
	}
	return os.WriteFile(b.chart, r.svg(), 0o666)
}

func (b *bench) measures(part string) bool { return b.only == "" || b.only == part }

// build compiles a command of the checkout, given its folder, and returns the program.
func (b *bench) build(ctx context.Context, folder string) (string, error) {
	folder = filepath.Join(b.module, folder)
	program := filepath.Join(b.work, filepath.Base(folder))
	_, err := execute(ctx, folder, nil, "go", "build", "-o", program, ".")
	return program, err
}

// installNodePeers returns their folder.
func (b *bench) installNodePeers(ctx context.Context) (string, error) {
	folder := filepath.Join(b.module, "peers/node")
	_, err := execute(ctx, folder, nil, "npm", "install", "--no-save", "--no-audit", "--no-fund")
	return folder, err
}

func describeMachine() string {
	cpu := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo") // the name is only a courtesy
	for line := range strings.Lines(string(info)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			cpu = strings.TrimSpace(value)
		}
	}
	return fmt.Sprintf("%s, %d cores, %s", cpu, runtime.NumCPU(), runtime.Version())
}
