package source

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkCommand times atlaspack on each kind of input: one file, the usual
// number, ten times as many, and one file with 10 and 100 times the content,
// or as much as the limits allow. It needs GNU time, and is meant for -benchtime 1x.
func BenchmarkCommand(b *testing.B) {
	program := filepath.Join(b.TempDir(), "atlaspack")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", program, "../../../cmd/atlaspack").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	for _, in := range inputs {
		for _, job := range [][2]int{{1, 1}, {in.usual, 1}, {10 * in.usual, 1}, {1, 10}, {1, 100}} {
			files, size := job[0], min(job[1], in.largest)
			b.Run(fmt.Sprintf("%s/files=%d/size=%d", in.name, files, size), func(b *testing.B) {
				p := newProject(b, program)
				for i := range files {
					p.write(fmt.Sprintf("art/%d%s", i, in.file), in.write(i, size))
				}
				p.timeBuilds("art -o out/a --max-size 8192 "+in.flags, func(pass int) { p.write("art/0"+in.file, in.write(files+pass, size)) })
			})
		}
	}
	for _, kind := range []string{"meta", "rules", "tps"} {
		for _, files := range []int{1, 5000, 50_000} {
			b.Run(fmt.Sprintf("%s/files=%d", kind, files), func(b *testing.B) { timeSettings(newProject(b, program), kind, files) })
		}
	}
}

// timeSettings gives each of many small images a pivot of its own, by meta
// files, by rules, or in a TexturePacker project that it imports.
func timeSettings(p project, kind string, files int) {
	var rules, theirs bytes.Buffer
	name := func(i int) string { return fmt.Sprintf("set%d/sprite-%da.png", i/100, i) }
	for i := range files {
		p.write("art/"+name(i), writePNG(sketch(blob(i, 16))))
		pivot := fmt.Sprintf("0.5,%g", float64(i)/float64(files))
		fmt.Fprintf(&rules, "[[rule]]\nmatch = %q\npivot = [%s]\n", name(i), pivot)
		fmt.Fprintf(&theirs, `<key type="filename">art/%s</key><struct type="IndividualSpriteSettings"><key>pivotPoint</key><point_f>%s</point_f>`+
			`<key>scale9Enabled</key><false/><key>scale9Borders</key><rect>4,4,8,8</rect><key>scale9Paddings</key><rect>4,4,8,8</rect></struct>`, name(i), pivot)
		if kind == "meta" {
			p.write("art/"+name(i)+".toml", fmt.Appendf(nil, "id = \"%032x\"\npivot = [%s]\n\n[[box]]\nname = \"hit\"\nrect = [2, 2, 12, 12]\n", i, pivot))
		}
	}
	switch kind {
	case "meta":
		p.write("atlaspack.toml", []byte("source = 'art'\noutput = 'out/a'\n"))
	case "rules":
		p.write("atlaspack.toml", []byte("source = 'art'\noutput = 'out/a'\n"+rules.String()))
	case "tps":
		p.write("game.tps", []byte(`<data><struct><key>dataFormat</key><string>json</string>`+
			`<key>dataFileName</key><filename>out/a.json</filename><key>fileList</key><array><filename>art</filename></array>`+
			`<key>maxTextureSize</key><size>8192,8192</size><key>globalSpriteSettings</key><struct><key>writePivotPoints</key><true/></struct>`+
			`<key>individualSpriteSettings</key><map>`+theirs.String()+`</map></struct></data>`))
		defer p.run("init", "init --from game.tps")()
	}
	p.timeBuilds("build", func(pass int) { p.write("art/"+name(0), writePNG(sketch(blob(files+pass, 16)))) })
}

// A project is a folder in which a benchmark runs the program.
type project struct {
	*testing.B
	dir, program string
}

func newProject(b *testing.B, program string) project { return project{b, b.TempDir(), program} }

func (p project) write(name string, data []byte) {
	file := filepath.Join(p.dir, name)
	must(0, os.MkdirAll(filepath.Dir(file), 0o777))
	must(0, os.WriteFile(file, data, 0o666))
}

// timeBuilds times a build with no cache, and one after a file has changed.
func (p project) timeBuilds(arguments string, change func(pass int)) {
	for pass := 0; p.Loop(); pass++ {
		must(0, os.RemoveAll(filepath.Join(p.dir, "cache")))
		must(0, os.RemoveAll(filepath.Join(p.dir, "out")))
		p.run("cold", arguments)()
		change(pass)
		p.run("changed", arguments)()
	}
	p.ReportMetric(0, "ns/op")
}

// run runs the program, and returns what reports its CPU seconds and peak memory.
func (p project) run(label, arguments string) (report func()) {
	// A child's peak memory would start at this process's own, so time stands between them.
	command := exec.CommandContext(p.Context(), "time", append([]string{"-o", "used", "-f", "%U %S %M", p.program}, strings.Fields(arguments)...)...)
	command.Dir, command.Env = p.dir, append(os.Environ(), "XDG_CACHE_HOME="+filepath.Join(p.dir, "cache"))
	if out, err := command.CombinedOutput(); err != nil {
		p.Fatalf("%v: %s", err, out)
	}
	var user, system, kibibytes float64
	must(fmt.Sscan(string(must(os.ReadFile(filepath.Join(p.dir, "used")))), &user, &system, &kibibytes))
	return func() {
		p.ReportMetric(user+system, label+"-cpu-s")
		p.ReportMetric(kibibytes/1024, label+"-MiB")
	}
}
