// Package store loads and unloads the bundles that "atlaspack build" writes,
// by reference count and without stalling the game.
//
// Files are read and decoded in the background. Textures are made and freed
// only in [Store.Update], which the game calls once a frame on its GL thread,
// as it must [Store.Finish], [Store.Close] and the functions that return
// handles. All else is safe on any goroutine. With only one thread, as in a
// browser, decoding too is kept within Update's budget.
//
// The package knows nothing of OpenGL. With package batch, a store is
//
//	st, err := store.Open(assets, b.Stage)
package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"sync"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
)

var (
	// ErrReleased is wrapped by the error for a hold that was already released.
	ErrReleased = errors.New("released")
	// ErrNotLoaded is wrapped by the error for a lookup in a bundle that is not resident.
	ErrNotLoaded = errors.New("not loaded")
	// ErrClosed is returned by a store after [Store.Close].
	ErrClosed = errors.New("the store is closed")
)

// A Sheet is a bundle's atlas in a renderer, as *batch.Sheet is. S is the type itself.
type Sheet[S any] interface {
	// Step uploads a little more, and returns the share done: 1 when ready.
	Step() (progress float64, err error)
	// Release frees the sheet, ready or not.
	Release()
	// Replace takes the art of fresh, and releases fresh.
	Replace(fresh S) error
	// Adopt takes over the handles of from whose sprites this sheet has.
	Adopt(from S)
}

// A Store holds the loaded bundles of one folder.
type Store[S Sheet[S]] struct {
	ledger
	stage func(name string, a *atlas.Atlas) (S, error)
}

// A ledger is who holds what. It makes no call to the renderer.
type ledger struct {
	fsys fs.FS
	gpu  []atlas.Texture
	// life ends with the store, and background waits for its goroutines.
	life       context.Context
	end        context.CancelFunc
	background sync.WaitGroup
	cores      cores
	// turns is nil unless there is only one thread.
	turns *turns
	// wake tells Finish that there is something to do.
	wake chan struct{}
	// reading is held from reading the manifest until acting on it.
	reading sync.Mutex

	mu sync.Mutex
	// next is the manifest that a reload is preparing, or nil.
	current, next *edition
	// entries are keyed by atlas file, which editions with the same art share.
	entries map[string]*entry
	// queue has the entries that are on their way, dependencies first, and idle
	// those whose count has fallen to zero since the last Update.
	queue, idle []*entry
	holds       map[*Hold]struct{}
	loading     []*Hold
	scenes
	// problem is for the next Update to return.
	problem error
}

// Open reads manifest.json at the top of fsys; see [fs.Sub] for a subfolder.
// The store calls stage to start the upload of each bundle that it has decoded.
//
// A bundle that is stored in several textures is loaded in one, as
// [atlas.Loader] chooses it; gpu lists the blocks that the renderer takes as they are.
func Open[S Sheet[S]](fsys fs.FS, stage func(name string, a *atlas.Atlas) (S, error), gpu ...atlas.Texture) (*Store[S], error) {
	data, err := readManifest(fsys)
	if err != nil {
		return nil, err
	}
	first, err := newEdition(data)
	if err != nil {
		return nil, err
	}
	st := &Store[S]{stage: stage}
	st.fsys, st.gpu, st.current = fsys, gpu, first
	st.life, st.end = context.WithCancel(context.Background())
	st.cores = newCores(runtime.GOMAXPROCS(0))
	if runtime.GOMAXPROCS(0) == 1 {
		st.turns = new(turns)
	}
	st.wake = make(chan struct{}, 1)
	st.entries, st.holds, st.pins = map[string]*entry{}, map[*Hold]struct{}{}, map[string]bool{}
	return st, nil
}

// Acquire starts to load the named bundle and those that it depends on. Until
// the hold is done, cancelling ctx abandons it.
func (st *Store[S]) Acquire(ctx context.Context, bundle string) (*Hold, error) {
	return st.acquire(ctx, manifest.Key{Kind: manifest.ByName, Text: bundle}, nil)
}

// AcquireSprite is [Store.Acquire] for the bundle that has the named sprite.
func (st *Store[S]) AcquireSprite(ctx context.Context, name string) (*Hold, error) {
	return st.acquire(ctx, manifest.Key{Kind: manifest.BySprite, Text: name}, nil)
}

// AcquireID is [Store.Acquire] for the bundle that has the sprite with this stable ID.
func (st *Store[S]) AcquireID(ctx context.Context, id string) (*Hold, error) {
	return st.acquire(ctx, manifest.Key{Kind: manifest.ByID, Text: id}, nil)
}

// Close abandons all loads and frees every bundle, held or not.
func (st *Store[S]) Close() {
	st.mu.Lock()
	st.end()
	st.abandonReload()
	for h := range st.holds {
		st.drop(h, ErrClosed)
	}
	st.mu.Unlock()
	st.background.Wait()
	st.free()
}

// Sprite returns the renderer's handle for the named sprite, from whichever
// loaded bundle has it.
func Sprite[H any, S interface {
	Sheet[S]
	Sprite(name string) (H, error)
}](st *Store[S], name string) (H, error) {
	return lookUp(st, manifest.Key{Kind: manifest.BySprite, Text: name}, S.Sprite)
}

// SpriteByID is [Sprite] for a stable ID.
func SpriteByID[H any, S interface {
	Sheet[S]
	SpriteByID(id string) (H, error)
}](st *Store[S], id string) (H, error) {
	return lookUp(st, manifest.Key{Kind: manifest.ByID, Text: id}, S.SpriteByID)
}

// Animation is [Sprite] for an animation.
func Animation[H any, S interface {
	Sheet[S]
	Animation(name string) (H, error)
}](st *Store[S], name string) (H, error) {
	return lookUp(st, manifest.Key{Kind: manifest.ByAnimation, Text: name}, S.Animation)
}

func lookUp[H any, S Sheet[S]](st *Store[S], key manifest.Key, find func(S, string) (H, error)) (none H, err error) {
	st.mu.Lock()
	sheet, err := st.sheetOf(key)
	st.mu.Unlock()
	if err != nil {
		return none, err
	}
	return find(sheet.(S), key.Text)
}

func (l *ledger) sheetOf(key manifest.Key) (any, error) {
	b, err := l.current.Find(key)
	if err != nil {
		return nil, err
	}
	e := l.entries[b.Atlas()]
	if e == nil || !e.ready || e.count == 0 {
		return nil, fmt.Errorf("%v is in bundle %q, which is %w; acquire it, and wait until the hold is done", key, b.Name, ErrNotLoaded)
	}
	return e.sheet, nil
}
