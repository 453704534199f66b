package store_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/store"
	"github.com/atlaspack/atlaspack/batch"
)

// A game on package batch. It needs an OpenGL context.
func Example_batch() {
	b, _ := batch.New(nil)
	st, _ := store.Open(os.DirFS("build"), b.Stage)
	defer st.Close()
	st.Watch(200 * time.Millisecond) // hot reload

	load, _ := st.Switch(context.Background(), "forest", nil)
	for done := false; !done; done, _ = load.Done() {
		_ = st.Update(2 * time.Millisecond) // in every frame of the game
		b.Begin(batch.Screen(1280, 720))
		b.DrawRect(batch.R(0, 700, 1280*float32(load.Progress()), 20), batch.White)
		_ = b.End()
	}
	hero, _ := store.Sprite(st, "hero/idle")
	b.Begin(batch.Screen(1280, 720))
	b.Draw(hero, batch.At(320, 240))
	_ = b.End()
}

// inMemory is the least that a renderer can be.
type inMemory struct{ *atlas.Atlas }

func (*inMemory) Step() (float64, error)          { return 1, nil }
func (*inMemory) Release()                        {}
func (m *inMemory) Replace(fresh *inMemory) error { *m = *fresh; return nil }
func (*inMemory) Adopt(*inMemory)                 {}

func Example() {
	st, err := store.Open(os.DirFS("testdata/v1"), func(_ string, a *atlas.Atlas) (*inMemory, error) { return &inMemory{a}, nil })
	if err != nil {
		log.Fatal(err)
	}
	defer st.Close()

	report := &store.SwitchOptions{AfterUnload: func(bundles []string) { fmt.Println("freed", bundles) }}
	for _, scene := range []string{"menu", "forest", "cave"} {
		load, err := st.Switch(context.Background(), scene, report)
		if err == nil {
			err = st.Finish(load)
		}
		if err != nil {
			log.Print(err) // the old scene is still there
		}
	}
	for _, r := range st.Resident() {
		fmt.Println(r.Name, len(r.Holders))
	}
	rock, _ := store.Sprite(st, "rock")
	fmt.Println(rock.Size)
	// Output:
	// freed []
	// freed [menu]
	// freed [forest+menu forest]
	// cave+forest 1
	// cave 1
	// font 1
	// (8,8)
}
