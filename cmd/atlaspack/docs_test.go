package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func readDoc(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(repository, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// codeBlocks returns the fenced blocks of one language.
func codeBlocks(doc, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllStringSubmatch(doc, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func allDocs(t *testing.T) map[string]string {
	docs := map[string]string{"README.md": readDoc(t, "README.md")}
	pages, _ := filepath.Glob(filepath.Join(repository, "docs/*.md"))
	for _, page := range pages {
		name := "docs/" + filepath.Base(page)
		docs[name] = readDoc(t, name)
	}
	return docs
}

// Commands that wait for a user or a server are only checked for their flags.
var waits = regexp.MustCompile(`^preview|--watch|https://`)

func TestCommandsInTheDocsRun(t *testing.T) {
	for name, doc := range allDocs(t) {
		t.Run(name, func(t *testing.T) {
			inSampleFolder(t)
			expect(t, 0, "art -o old/sheet --format json-hash")
			for _, project := range codeBlocks(doc, "toml") {
				if strings.Contains(project, "source =") {
					if err := os.WriteFile("atlaspack.toml", []byte(project), 0o666); err != nil {
						t.Fatal(err)
					}
					expect(t, 0, "build")
				}
			}
			for line := range strings.Lines(strings.Join(codeBlocks(doc, "sh"), "")) {
				line, _, _ = strings.Cut(strings.ReplaceAll(line, "'", ""), "#")
				if line, ok := strings.CutPrefix(line, "atlaspack "); ok && waits.MatchString(line) {
					expect(t, 0, line+" --help")
				} else if ok {
					expect(t, 0, line)
				}
			}
		})
	}
}

func TestDocsNameEveryCommandAndFlag(t *testing.T) {
	var all strings.Builder
	for _, doc := range allDocs(t) {
		all.WriteString(doc)
	}
	for _, cmd := range newRootCommand().Commands() {
		if !strings.Contains(all.String(), "atlaspack "+cmd.Name()) {
			t.Errorf("no doc has the command %s", cmd.Name())
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if !strings.Contains(all.String(), "--"+flag.Name) {
				t.Errorf("no doc has %s --%s", cmd.Name(), flag.Name)
			}
		})
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	for name, doc := range allDocs(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[)#]`).FindAllStringSubmatch(doc, -1) {
			if _, err := os.Stat(filepath.Join(repository, filepath.Dir(name), link[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestTestsThatTheDocsNameExist(t *testing.T) {
	var source strings.Builder
	err := filepath.WalkDir(repository, func(path string, entry os.DirEntry, err error) error {
		if entry != nil && entry.Name() == "node_modules" {
			return filepath.SkipDir
		}
		if strings.HasSuffix(path, "_test.go") {
			source.WriteString(readDoc(t, strings.TrimPrefix(path, repository)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, doc := range allDocs(t) {
		for _, test := range regexp.MustCompile(`\b(Test|Benchmark)[A-Z]\w+`).FindAllString(doc, -1) {
			if !strings.Contains(source.String(), "func "+test+"(") {
				t.Errorf("%s names %s, which does not exist", name, test)
			}
		}
	}
}
