package bundle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/glob"
)

func imagesNamed(names string) (images []glob.Image) {
	for name := range strings.FieldsSeq(names) {
		images = append(images, glob.Image{Name: name, Path: name + ".png"})
	}
	return images
}

// scenesOf reads "name: glob !excluded >dependency; ...".
func scenesOf(text string) (scenes []Scene) {
	for line := range strings.SplitSeq(text, ";") {
		name, rest, _ := strings.Cut(line, ":")
		s := Scene{Name: strings.TrimSpace(name)}
		for word := range strings.FieldsSeq(rest) {
			switch word[0] {
			case '!':
				s.Exclude = append(s.Exclude, word[1:])
			case '>':
				s.Depends = append(s.Depends, word[1:])
			default:
				s.Globs = append(s.Globs, word)
			}
		}
		scenes = append(scenes, s)
	}
	return scenes
}

func TestPlans(t *testing.T) {
	images := imagesNamed("a b c d ui/x ui/y t[1]")
	for _, c := range []struct {
		scenes     string
		animations [][]int
		mergeBelow int64
		want       string
	}{
		{"m: ui/** a; f: ui/* b.png", nil, 0, "m+f=ui/x,ui/y m=a>m+f f=b>m+f"},
		{"m: a; f: a", nil, 0, "m+f=a m=>m+f f=>m+f"},
		{"f: a b >core; core: a", nil, 0, "core=a f=b>core"},
		{"f: a >mid; mid: >core; core: a; z: a", nil, 0, "core+z=a core=>core+z mid=>core f=>mid z=>core+z"},
		{"m: ** !ui/x !{a,b,c}; f: t[1]", nil, 0, "m+f=t[1] m=d,ui/y>m+f f=>m+f"},
		// One scene lists the whole animation, and then none does.
		{"m: a; f: a b", [][]int{{0, 1}}, 0, "m+f=a,b m=>m+f f=>m+f"},
		{"m: a; f: b", [][]int{{0, 1}}, 0, "m=a f=b"},
		{"m: a b; f: b c", [][]int{{0, 1}, {1, 2}}, 0, "m+f=a,b,c m=>m+f f=>m+f"},
		{"x: a b; y: a c; z: b c", nil, 1, "x+y=a x+z=b y+z=c x=>x+y,x+z y=>x+y,y+z z=>x+z,y+z"},
		{"x: a b; y: a c; z: b c", nil, 9, "x+y+z=a,b,c x=>x+y+z y=>x+y+z z=>x+y+z"},
		// Merging these would save no scene a bundle.
		{"w: a; x: a; y: b; z: b", nil, 9, "w+x=a y+z=b w=>w+x x=>w+x y=>y+z z=>y+z"},
	} {
		p, err := New(scenesOf(c.scenes), glob.NewIndex(images))
		if err != nil {
			t.Fatal(err)
		}
		p.KeepTogether(c.animations)
		var got []string
		for _, b := range p.Bundles(slices.Repeat([]Load{{Size: 1}}, len(images)), c.mergeBelow) {
			var names []string
			for _, i := range b.Images {
				names = append(names, images[i].Name)
			}
			got = append(got, strings.TrimSuffix(b.Name+"="+strings.Join(names, ",")+">"+strings.Join(b.Depends, ","), ">"))
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.scenes, got, c.want)
		}
	}
}

func TestFaultsAreShown(t *testing.T) {
	for scenes, want := range map[string]string{
		"a: >b; b: >c; c: >d; d: >b": "cycle: b → c → d → b;",
		"a: >a":                      "cycle: a → a;",
		"a: >corr; core: logo":       `"a" depends on "corr", and there is no such bundle; did you mean "core"?`,
		"a: logo lgo":                `bundle "a": "lgo" matches no image; did you mean "logo"?`,
		"a: ui":                      `mean "ui/**"`,
		"a: UI/**":                   `did you mean "ui"?`,
		"a: art/pictures/**":         "inside the source folder",
		"a: logo !nothing":           `"nothing" matches no image`,
		"a:":                         "it is empty",
		"a+b: logo":                  "shared bundles",
		": logo":                     "text on one line",
	} {
		if _, err := New(scenesOf(scenes), glob.NewIndex(imagesNamed("logo ui/x"))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", scenes, err, want)
		}
	}
}

func TestEachImageIsStoredOnceAndScenesLoadWhatTheyList(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for round := range 500 {
		images := imagesNamed("a b c d e f g h i j k l")
		scenes, lists := randomScenes(r, images)
		p, err := New(scenes, glob.NewIndex(images))
		if err != nil {
			t.Fatal(err)
		}
		mergeBelow := int64(round%2) * r.Int64N(8)
		loaded, stored, listed := map[string]uint{}, uint(0), uint(0)
		for _, b := range p.Bundles(slices.Repeat([]Load{{Size: 1}}, len(images)), mergeBelow) {
			if _, twice := loaded[b.Name]; twice {
				t.Fatalf("two bundles are named %s", b.Name)
			}
			var has uint
			for _, i := range b.Images {
				if stored&(1<<i) != 0 {
					t.Fatalf("%v: image %d is stored twice", scenes, i)
				}
				stored, has = stored|1<<i, has|1<<i
			}
			for _, name := range b.Depends {
				has |= loaded[name]
			}
			if loaded[b.Name] = has; b.Scene < 0 {
				continue
			}
			want := lists[b.Scene]
			if listed |= want; has&want != want || mergeBelow == 0 && has != want || (b.Unlisted > 0) != (has != want) {
				t.Fatalf("%v, merging below %d: %s loads %b (%v unlisted) and lists %b", scenes, mergeBelow, b.Name, has, b.Unlisted, want)
			}
		}
		if stored != listed {
			t.Fatalf("%v: stored %b of %b", scenes, stored, listed)
		}
	}
}

// randomScenes also returns a bit for each image that a scene or its dependencies list.
func randomScenes(r *rand.Rand, images []glob.Image) (scenes []Scene, lists []uint) {
	for s := range 1 + r.IntN(8) {
		scene, list := Scene{Name: fmt.Sprint("s", s)}, uint(0)
		for range 1 + r.IntN(8) {
			i := r.IntN(len(images))
			scene.Globs, list = append(scene.Globs, images[i].Name), list|1<<i
		}
		if s > 0 && r.IntN(3) == 0 {
			on := r.IntN(s)
			scene.Depends, list = []string{scenes[on].Name}, list|lists[on]
		}
		scenes, lists = append(scenes, scene), append(lists, list)
	}
	return scenes, lists
}

// BenchmarkPlan plans 200 scenes over 50,000 images in 500 folders, with each way of listing them.
func BenchmarkPlan(b *testing.B) {
	r := rand.New(rand.NewPCG(3, 3))
	images := make([]glob.Image, 50_000)
	var animations [][]int
	for i := range images {
		name := fmt.Sprintf("world%d/set%d/thing%d_%d", i/5000, i/100, i/10, i%10)
		images[i] = glob.Image{Name: name, Path: name + ".png"}
	}
	for _, c := range []struct {
		name  string
		globs int
		glob  func() string
	}{
		{"folders", 20, func() string { n := r.IntN(500); return fmt.Sprintf("world%d/set%d/**", n/50, n) }},
		{"suffixes", 5, func() string { return fmt.Sprintf("**/thing%d_*", r.IntN(5000)) }},
		{"names", 1000, func() string { return images[r.IntN(len(images))].Name }},
		{"everything", 1, func() string { return "**" }},
	} {
		scenes := make([]Scene, 200)
		for s := range scenes {
			scenes[s] = Scene{Name: fmt.Sprint("scene", s), Globs: []string{"world0/set0/**"}}
			for range c.globs {
				scenes[s].Globs = append(scenes[s].Globs, c.glob())
			}
		}
		loads := slices.Repeat([]Load{{Size: 1024}}, len(images))
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				p, err := New(scenes, glob.NewIndex(images))
				if err != nil {
					b.Fatal(err)
				}
				animations = animations[:0]
				for i := 0; i < len(images); i += 10 {
					if p.Users(i) != nil && p.Users(i+1) != nil {
						animations = append(animations, []int{i, i + 1})
					}
				}
				p.KeepTogether(animations)
				b.ReportMetric(float64(len(p.Bundles(loads, 256*256))), "bundles")
			}
		})
	}
}
