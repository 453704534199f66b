// Command inchromium runs a WebAssembly program, or a JavaScript module, in
// headless Chromium as if it were a process: with arguments, environment, output
// and exit status. It is how tests reach WebGL 2.
//
//	go build -o /tmp/inchromium github.com/atlaspack/atlaspack/batch/gltest/inchromium
//	GOOS=js GOARCH=wasm go test -exec /tmp/inchromium ./...
//
// The program can read files, but what it writes never reaches the disk, and a
// relative URL names a file in the working folder. A module's default export is
// called with the arguments, and what it returns is printed.
//
// CHROMIUM names the browser, if it is not "chromium", and CHROMIUM_FLAGS
// replaces the flags that make it draw in software. It runs without its
// sandbox, which containers do not allow, so give it only programs that you trust.
package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

const softwareFlags = "--use-angle=swiftshader --enable-unsafe-swiftshader"

// quietFlags keep the browser to the page: no window, no traffic of its own, no throttling.
const quietFlags = "--headless --no-sandbox --no-first-run --disable-dev-shm-usage --disable-extensions --disable-sync " +
	"--disable-background-networking --disable-component-update --no-proxy-server --disable-gpu-watchdog " +
	"--disable-background-timer-throttling --disable-renderer-backgrounding --window-size=1400,1000"

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: inchromium PROGRAM [ARGUMENT...]")
		os.Exit(2)
	}
	status, err := run(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "inchromium:", err)
		status = 1
	}
	os.Exit(status)
}

func run(args []string) (status int, err error) {
	s, err := newSite(args)
	if err != nil {
		return 0, err
	}
	server := httptest.NewServer(s.handler())
	defer server.Close()
	profile, err := os.MkdirTemp("", "inchromium-")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(profile) }() // the browser's helpers may still be writing there

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	defer stop()
	flags := strings.Fields(quietFlags + " " + cmp.Or(os.Getenv("CHROMIUM_FLAGS"), softwareFlags))
	flags = append(flags, "--user-data-dir="+profile, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", server.URL+s.pagePath())
	browser := exec.CommandContext(ctx, cmp.Or(os.Getenv("CHROMIUM"), "chromium"), flags...)
	var log bytes.Buffer
	browser.Stderr, browser.WaitDelay = &log, 5*time.Second
	browser.Cancel = func() error { return browser.Process.Signal(os.Interrupt) }
	if err := browser.Start(); err != nil {
		return 0, fmt.Errorf("%w; install Chromium, or name it in CHROMIUM", err)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = browser.Wait() // its log says more
	}()
	select {
	case status = <-s.exit:
		stop()
		<-ended
		return status, nil
	case <-ended:
		return 0, fmt.Errorf("the browser ended before the program did (%v)\n%s", browser.ProcessState, &log)
	}
}
