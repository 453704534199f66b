package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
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
	host, port, _ := net.SplitHostPort(strings.Split(url, "/")[2])
	response, err := http.Get(url)
	if err != nil || response.StatusCode != http.StatusOK || host != "127.0.0.1" {
		t.Fatalf("%s: %v, %v", url, response, err)
	}
	_ = response.Body.Close()
	if _, message := expect(t, 1, "preview art --no-open --port "+port); !strings.Contains(message, "choose another --port") {
		t.Errorf("a taken port gave %q", message)
	}
}

func TestADropOpensThePreview(t *testing.T) {
	art := filepath.Join(t.TempDir(), "art")
	for _, c := range []struct{ given, want []string }{
		{nil, []string{"preview", "--choose"}},
		{[]string{art, art}, []string{"preview", "--choose", art, art}},
		{[]string{"build", art}, []string{"build", art}},
	} {
		if got := dropped(c.given); !slices.Equal(got, c.want) {
			t.Errorf("%q became %q", c.given, got)
		}
	}
}
