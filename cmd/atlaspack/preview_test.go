package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/cmd/atlaspack/internal/preview"
)

// A running is a command that prints a line of JSON now and then until it is stopped.
type running struct {
	t     *testing.T
	lines *bufio.Scanner
	// stop interrupts the command and returns its exit code.
	stop func() int
}

func start(t *testing.T, line string) running {
	ctx, cancel := context.WithCancel(t.Context())
	out, in := io.Pipe()
	code := make(chan int, 1)
	go func() {
		code <- run(ctx, strings.Fields(line+" --json"), in, io.Discard)
		_ = in.Close()
	}()
	return running{t, bufio.NewScanner(out), func() int {
		cancel()
		_ = out.Close()
		return <-code
	}}
}

type printed struct {
	URL, Error string
	Written    []string
}

func (r running) next() (p printed) {
	r.t.Helper()
	if !r.lines.Scan() || json.Unmarshal(r.lines.Bytes(), &p) != nil {
		r.t.Fatalf("the command printed %q", r.lines.Text())
	}
	return p
}

func TestWatchReportsEachBuildAndGoesOn(t *testing.T) {
	for _, line := range []string{"art -o out/game --watch", "build -w"} {
		inSampleFolder(t)
		save := func(name, content string) {
			if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		save("atlaspack.toml", "source = 'art'\noutput = 'out/game'")
		watch := start(t, line)
		first := watch.next()
		save("art/hero/run_1.png.toml", "pivot = [")
		failed := watch.next()
		save("art/hero/run_1.png.toml", "pivot = [0.1, 0.2]")
		mended := watch.next()
		for len(mended.Written) == 0 && mended.Error == "" {
			mended = watch.next() // the file was caught empty
		}
		if len(first.Written) != 2 || !strings.Contains(failed.Error, "run_1.png.toml") || len(mended.Written) != 1 {
			t.Errorf("%s printed %+v, %+v, %+v", line, first, failed, mended)
		}
		if code := watch.stop(); code != 0 {
			t.Errorf("%s exited %d when interrupted", line, code)
		}
	}
}

func TestWatchAndPreviewStopAtAMistakenCommand(t *testing.T) {
	inSampleFolder(t)
	for line, code := range map[string]int{
		"art --watch --effort most": 2, "art --watch --check": 2,
		"preview --no-open art --padding -1": 2, "preview --no-open art --port 70000": 2,
		"preview --no-open nowhere": 1, "preview --no-open art nowhere": 1,
	} {
		expect(t, code, line)
	}
}

func TestPreviewServesOnLoopbackAndNamesATakenPort(t *testing.T) {
	inSampleFolder(t)
	served := start(t, "preview art --no-open --port 0")
	defer served.stop()
	url := served.next().URL
	host, port, _ := net.SplitHostPort(strings.Trim(strings.TrimPrefix(url, "http:"), "/"))
	response, err := http.Get(url)
	if err != nil || response.StatusCode != http.StatusOK || host != "127.0.0.1" {
		t.Fatalf("%s: %v, %v", url, response, err)
	}
	_ = response.Body.Close()
	if _, message := expect(t, 1, "preview art --no-open --port "+port); !strings.Contains(message, "choose another --port") {
		t.Errorf("a taken port gave %q", message)
	}
}

func TestPreviewTellsItsInputsApart(t *testing.T) {
	inSampleFolder(t)
	expect(t, 0, "art/ui -o out/ui --format native,pixi --scale 1,0.5 --debug-image")
	expect(t, 0, "art/ui -o one/ui --embed --max-size 70")
	expect(t, 0, "art/ui -o art/sky/ui")
	if err := os.WriteFile("atlaspack.toml", []byte("source = 'art/ui'\noutput = 'one/ui'\nembed = true\nmax-size = 70"), 0o666); err != nil {
		t.Fatal(err)
	}
	single, _ := os.Stat("one/ui.atlas.png")
	for args, want := range map[string]string{
		"": "ui", "atlaspack.toml": "ui", "art/ui": "ui", "art/ui art/hero": "atlas", "art/sky/moon.png": "atlas", "art/sky": "sky",
		"out": "ui.atlas.json ui@0.5x.atlas.json", "out/ui.json": "ui.json", "one": "ui.atlas.png",
	} {
		var flags previewFlags
		cmd := newPreviewCommand()
		cmd.SetContext(t.Context())
		source, err := flags.sourceOf(cmd, strings.Fields(args))
		if err != nil {
			t.Fatal(err)
		}
		b := firstBuild(t, source)
		var names []string
		for _, a := range b.Atlases {
			names = append(names, a.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("preview %s shows %q, want %q", args, got, want)
		}
		if _, err := b.Atlases[0].Sprite("ui"); err == nil {
			t.Errorf("preview %s takes a page for a sprite", args)
		}
		var size int64
		for _, n := range b.Atlases[0].FileSizes {
			size += n
		}
		// The rest of a single file is its metadata, and the chunks around its pictures.
		sidecar, _ := b.Atlases[0].Sidecar()
		const chunkBytes = 12
		if (args == "" || args == "one") && size+int64(len(sidecar)+chunkBytes*len(b.Atlases[0].Pages)) != single.Size() {
			t.Errorf("preview %s: the pages of a file of %d bytes take %d", args, single.Size(), size)
		}
	}
}

func firstBuild(t *testing.T, source previewSource) (first *preview.Build) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := build.Watch(ctx, source, func(b *preview.Build, err error) {
		if first = b; err != nil {
			t.Fatal(err)
		}
		cancel()
	})
	if err != nil {
		t.Fatal(err)
	}
	return first
}

func TestAnOutputFolderOfManyFormatsIsOneAtlas(t *testing.T) {
	inSampleFolder(t)
	expect(t, 0, "art/ui -o out/game --format native,pixi,css,go,godot,unity --debug-image")
	if got := atlasFiles("out"); len(got) != 1 {
		t.Errorf("got %q", got)
	}
}
