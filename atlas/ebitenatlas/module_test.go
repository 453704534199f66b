package ebitenatlas_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/testbundles"
)

const module = "github.com/atlaspack/atlaspack"

// publish returns a folder that serves this checkout's atlas packages as a module proxy would.
func publish(t *testing.T) string {
	repository := os.DirFS("../..")
	var archive bytes.Buffer
	files := zip.NewWriter(&archive)
	testbundles.Must(t, fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && (entry.Name() == "testdata" || name != "." && !strings.HasPrefix(name, "atlas")):
			return fs.SkipDir
		case entry.Type().IsRegular():
			_, err = must(files.Create(module + "@v0.1.0/" + name)).Write(must(fs.ReadFile(repository, name)))
		}
		return err
	}))
	testbundles.Must(t, files.Close())
	proxy := t.TempDir()
	versions := filepath.Join(proxy, module, "@v")
	testbundles.Must(t, os.MkdirAll(versions, 0o777))
	for name, content := range map[string][]byte{
		"list": []byte("v0.1.0\n"), "v0.1.0.info": []byte(`{"Version":"v0.1.0"}`),
		"v0.1.0.mod": must(fs.ReadFile(repository, "go.mod")), "v0.1.0.zip": archive.Bytes(),
	} {
		testbundles.Must(t, os.WriteFile(filepath.Join(versions, name), content, 0o666))
	}
	return proxy
}

// Ebitengine is in our go.mod, and the go command fetches only the modules whose packages are imported.
func TestOnlyThoseWhoImportThisPackageDownloadEbitengine(t *testing.T) {
	if testing.Short() {
		t.Skip("this spends its time in the go command")
	}
	downloaded := strings.TrimSpace(string(must(exec.CommandContext(t.Context(), "go", "env", "GOMODCACHE").Output())))
	game, cache := t.TempDir(), t.TempDir()
	proxies := "file://" + publish(t) + ",file://" + path.Join(downloaded, "cache/download")
	run := func(args ...string) {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = game
		cmd.Env = append(os.Environ(), "GOPROXY="+proxies, "GOMODCACHE="+cache, "GOSUMDB=off", "GOFLAGS=-modcacherw -mod=mod", "GOWORK=off", "GOPRIVATE=", "GONOPROXY=")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, out)
		}
	}
	testbundles.Must(t, os.WriteFile(filepath.Join(game, "go.mod"), []byte("module game\ngo 1.26.0\nrequire "+module+" v0.1.0\n"), 0o666))
	for _, imported := range []string{"atlas/store", "atlas/ebitenatlas"} {
		source := "package main\nimport _ \"" + module + "/" + imported + "\"\nfunc main() {}\n"
		testbundles.Must(t, os.WriteFile(filepath.Join(game, "main.go"), []byte(source), 0o666))
		run("list", "-deps", ".")
		archives := must(filepath.Glob(filepath.Join(cache, "cache/download/github.com/hajimehoshi/ebiten/v2/@v/*.zip")))
		if (len(archives) > 0) != (imported == "atlas/ebitenatlas") {
			t.Errorf("importing %s downloaded %q", imported, archives)
		}
	}
}
