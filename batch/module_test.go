//go:build linux && !gles

package batch_test

import (
	"bytes"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/batch/gltest"
)

const module = "github.com/atlaspack/atlaspack"

// command returns what a program prints.
func command(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	var messages bytes.Buffer
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), &messages
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, &messages)
	}
	return strings.TrimSpace(string(out))
}

// publish commits this checkout to a repository of its own as v0.0.1. It
// returns the environment in which the go command fetches the module from there.
func publish(t *testing.T) []string {
	repository := t.TempDir()
	git := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file"}
	command(t, repository, git, "git", "init", "--quiet", "--bare")
	for _, step := range []string{"add --all", "-c user.name=test -c user.email= commit --quiet --message=release", "tag v0.0.1"} {
		command(t, "..", git, append([]string{"git", "--git-dir", repository, "--work-tree", "."}, strings.Fields(step)...)...)
	}
	downloads := "file://" + command(t, ".", nil, "go", "env", "GOMODCACHE") + "/cache/download"
	return append(git,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module,
		"GOPROXY="+downloads+","+command(t, ".", nil, "go", "env", "GOPROXY"), "GONOPROXY="+module, "GOSUMDB=off",
		"GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw -mod=mod -trimpath", "GOWORK=off")
}

func TestAnotherModuleFetchesThisOneAndDrawsOnEachAPI(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds three programs")
	}
	for _, program := range []string{"git", "chromium"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
			t.Skip(err)
		}
	}
	gltest.Context(t, 1, 1)
	env, game, art := publish(t), t.TempDir(), t.TempDir()
	check(os.CopyFS(game, os.DirFS("testdata/game")))
	check(os.WriteFile(filepath.Join(game, "go.mod"), []byte("module example.com/game\ngo 1.26.0\nrequire "+module+" v0.0.1\n"), 0o600))
	var hero bytes.Buffer
	check(png.Encode(&hero, solid(4, 4, red)))
	check(os.WriteFile(filepath.Join(art, "hero.png"), hero.Bytes(), 0o600))
	job := build.Job{Inputs: []string{art}, Output: filepath.Join(game, "out", "game")}
	job.NoCache = new(true)
	must(build.Run(t.Context(), job))

	command(t, game, env, "go", "build", module+"/batch/gltest/inchromium")
	for api, line := range map[string]string{
		"OpenGL": "go run .", "OpenGL ES": "go run -tags gles .", "WebGL": "env GOOS=js GOARCH=wasm go run -exec ./inchromium .",
	} {
		if got := command(t, game, env, strings.Fields(line)...); got != "{0 0 255 255} {255 0 0 255} 1" {
			t.Errorf("on %s, it printed %q", api, got)
		}
	}
}
