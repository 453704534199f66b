// Package bundle decides which bundle each image goes in. It sees only names
// and sizes.
//
// A scene is a bundle that the user declared. An image goes in the one scene
// that lists it, or in a shared bundle for exactly the scenes that do.
package bundle

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/glob"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/suggest"
	"github.com/atlaspack/atlaspack/atlas/internal/union"
)

// A Scene is a declared bundle.
type Scene struct {
	Name string
	// Globs and Exclude are valid doublestar patterns.
	Globs, Exclude []string
	Depends        []string
}

// A Plan knows the scenes that use each image. Scenes and images are known by
// their positions in the lists given to [New].
type Plan struct {
	scenes []Scene
	// order has each scene after its dependencies.
	order []int
	// dependents has, for each scene, a bit for every scene that loads it, itself too.
	dependents []big.Int

	// listed is each image's audience by the globs alone, and placed what
	// KeepTogether made of that. They are nil for an image in no scene.
	listed, placed []*audience
	audiences      map[string]*audience
}

// An audience is a set of scenes. Equal sets are one audience.
type audience struct {
	// users is ascending, and leaves out a scene that depends on another in it.
	users []int
	// loaders has a bit for each user, and each scene that depends on one.
	loaders big.Int
}

// New matches the globs. Its error names every faulty scene and glob.
func New(scenes []Scene, images glob.Index) (*Plan, error) {
	if err := limit.CheckScenes(len(scenes)); err != nil {
		return nil, err
	}
	p := &Plan{scenes: scenes, listed: make([]*audience, len(images)), audiences: map[string]*audience{}}
	users, matchErr := match(scenes, images)
	if err := errors.Join(checkScenes(scenes), p.sort(), matchErr); err != nil {
		return nil, err
	}
	for i := range users {
		if len(users[i]) > 0 {
			p.listed[i] = p.audienceOf(users[i])
		}
	}
	p.placed = slices.Clone(p.listed)
	return p, nil
}

func checkScenes(scenes []Scene) error {
	var problems []error
	for _, s := range scenes {
		err := manifest.CheckName(s.Name)
		if strings.Contains(s.Name, joiner) {
			err = fmt.Errorf("%q is kept for the names of shared bundles; rename it", joiner)
		} else if len(s.Globs)+len(s.Depends) == 0 {
			err = errors.New(`it is empty; add a line such as sprites = ["ui/**"]`)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("bundle %q: %w", s.Name, err))
		}
	}
	return errors.Join(problems...)
}

// sort sets order and dependents.
func (p *Plan) sort() error {
	depends, err := p.resolveDepends()
	if err != nil {
		return err
	}
	var path []string
	onPath, done := make([]bool, len(p.scenes)), make([]bool, len(p.scenes))
	var visit func(s int) error
	visit = func(s int) error {
		if done[s] {
			return nil
		}
		path = append(path, p.scenes[s].Name)
		if onPath[s] {
			cycle := path[slices.Index(path, p.scenes[s].Name):]
			return fmt.Errorf("bundles depend on each other in a cycle: %s; remove one of those from its depends", strings.Join(cycle, " → "))
		}
		onPath[s] = true
		for _, next := range depends[s] {
			if err := visit(next); err != nil {
				return err
			}
		}
		path, done[s], p.order = path[:len(path)-1], true, append(p.order, s)
		return nil
	}
	for s := range p.scenes {
		if err := visit(s); err != nil {
			return err
		}
	}
	p.dependents = make([]big.Int, len(p.scenes))
	for _, s := range slices.Backward(p.order) {
		p.dependents[s].SetBit(&p.dependents[s], s, 1)
		for _, next := range depends[s] {
			p.dependents[next].Or(&p.dependents[next], &p.dependents[s])
		}
	}
	return nil
}

func (p *Plan) resolveDepends() ([][]int, error) {
	var names []string
	position := map[string]int{}
	for s, scene := range p.scenes {
		names, position[scene.Name] = append(names, scene.Name), s
	}
	depends := make([][]int, len(p.scenes))
	var problems []error
	for s, scene := range p.scenes {
		for _, name := range scene.Depends {
			next, ok := position[name]
			if !ok {
				problems = append(problems, fmt.Errorf("bundle %q depends on %q, and there is no such bundle%s",
					scene.Name, name, suggest.Hint(name, slices.Values(names))))
			}
			depends[s] = append(depends[s], next)
		}
	}
	return depends, errors.Join(problems...)
}

// audienceOf takes an ascending list of distinct scenes.
func (p *Plan) audienceOf(scenes []uint16) *audience {
	key := make([]byte, 0, 512)
	for _, s := range scenes {
		key = binary.LittleEndian.AppendUint16(key, s)
	}
	if a := p.audiences[string(key)]; a != nil {
		return a
	}
	// A scene needs no share in what it already loads through a dependency.
	var served, others big.Int
	for _, s := range scenes {
		served.Or(&served, others.SetBit(&p.dependents[s], int(s), 0))
	}
	users := slices.DeleteFunc(slices.Clone(scenes), func(s uint16) bool { return served.Bit(int(s)) == 1 })
	a := new(audience)
	if len(users) < len(scenes) {
		a = p.audienceOf(users)
	} else {
		for _, s := range users {
			a.users = append(a.users, int(s))
			a.loaders.Or(&a.loaders, &p.dependents[s])
		}
	}
	p.audiences[string(key)] = a
	return a
}

// combined returns the audience of all the users of several.
func (p *Plan) combined(audiences []*audience) *audience {
	var scenes []uint16
	seen := map[*audience]bool{}
	for _, a := range audiences {
		if !seen[a] {
			seen[a] = true
			for _, s := range a.users {
				scenes = append(scenes, uint16(s))
			}
		}
	}
	slices.Sort(scenes)
	return p.audienceOf(slices.Compact(scenes))
}

// Users returns the scenes whose own or shared bundle gets an image, which is
// none if no scene lists it. The caller must not change the list.
func (p *Plan) Users(image int) []int {
	if p.placed[image] == nil {
		return nil
	}
	return p.placed[image].users
}

// KeepTogether puts the images of an animation in one bundle, if some scene
// lists them all. It returns the positions of the animations that this changed.
// Every image must have users.
func (p *Plan) KeepTogether(animations [][]int) (joined []int) {
	together := union.New(len(p.listed))
	var common big.Int
	for n, images := range animations {
		first, split := p.listed[images[0]], false
		common.Set(&first.loaders)
		for _, i := range images {
			common.And(&common, &p.listed[i].loaders)
			split = split || p.listed[i] != first
		}
		if common.Sign() == 0 {
			continue
		}
		if split {
			joined = append(joined, n)
		}
		for _, i := range images {
			together.Join(i, images[0])
		}
	}
	groups := map[int][]*audience{}
	for i, a := range p.listed {
		if lead := together.Find(i); a != p.listed[lead] {
			groups[lead] = append(groups[lead], a)
		}
	}
	for lead, audiences := range groups {
		p.placed[lead] = p.combined(append(audiences, p.listed[lead]))
	}
	for i := range p.placed {
		p.placed[i] = p.placed[together.Find(i)]
	}
	return joined
}
