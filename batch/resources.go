package batch

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/batch/internal/gpu"
)

// A resource is anything that has to be released.
type resource interface{ Release() }

type resources struct {
	// labels has a kind and name for each live resource; "" if it is the batch's own.
	labels   map[resource]string
	textures []*texture // by id; 0 is none
	freeIDs  []int32
	changed  []*Dynamic // since the last flush
}

func (r *resources) init() {
	r.labels, r.textures = map[resource]string{}, make([]*texture, 1)
}

func (r *resources) add(it resource, kind, name string) {
	r.labels[it] = fmt.Sprintf("%s %q", kind, name)
}

// remove reports whether it was live.
func (r *resources) remove(it resource) bool {
	_, live := r.labels[it]
	delete(r.labels, it)
	return live
}

// A texture is what takes a slot in a draw call. It keeps its id when its
// storage is replaced.
type texture struct {
	usedBy     *Batch // batch, while the queue may need the texture; else nil
	batch      *Batch
	id         int32
	storage    gpu.Texture
	more       []gpu.Texture // further arrays of a sheet whose pages are uneven
	fades      bool          // a trimmed sprite on it lacks a gutter
	parted     bool          // a sprite on it has been stored in parts
	scattered  bool          // one of those has had parts in several arrays
	filter     Filter
	scale      float64 // of its atlas
	companions []string
}

// maxArrays is the most arrays that one texture has.
const maxArrays = 4

func (t *texture) arrays() int { return 1 + len(t.more) }

func (t *texture) array(i int) *gpu.Texture {
	if i == 0 {
		return &t.storage
	}
	return &t.more[i-1]
}

// arrayID returns the number by which the shader knows one of the arrays.
func (t *texture) arrayID(i int) int32 { return maxArrays*t.id + int32(i) }

func (t *texture) image(array int) gpu.Image {
	return gpu.Image{Texture: t.array(array), Nearest: t.filter == Nearest}
}

func (b *Batch) newTexture() *texture {
	r := &b.resources
	t := &texture{batch: b, id: int32(len(r.textures)), filter: b.filter, scale: 1}
	if last := len(r.freeIDs) - 1; last >= 0 {
		t.id, r.freeIDs = r.freeIDs[last], r.freeIDs[:last]
		r.textures[t.id] = t
	} else {
		r.textures = append(r.textures, t)
	}
	return t
}

func (b *Batch) deleteTexture(t *texture) {
	b.afterFlush(func() {
		for i := range t.arrays() {
			b.device.DeleteTexture(t.array(i))
		}
		b.resources.textures[t.id] = nil
		b.resources.freeIDs = append(b.resources.freeIDs, t.id)
	})
}

// Live counts what has been made and not yet released.
type Live struct {
	// Textures counts sheets, textures, targets and dynamic atlases, and the
	// one atlas that all fonts share.
	Textures  int
	Materials int
	Fonts     int
	Retained  int
	// TextureBytes is the video memory of the textures.
	TextureBytes int64
}

// Live returns the batch's live resources.
func (b *Batch) Live() (live Live) {
	for it := range b.resources.labels {
		switch it.(type) {
		case *Material:
			live.Materials++
		case *GlyphSet:
			live.Fonts++
		case *Retained:
			live.Retained++
		default:
			live.Textures++
		}
	}
	for _, t := range b.resources.textures {
		for i := 0; t != nil && i < t.arrays(); i++ {
			live.TextureBytes += t.array(i).Bytes()
		}
	}
	return live
}

// Close frees the batch and all that was made from it. Its error names what
// the caller never released.
func (b *Batch) Close() error {
	if b.device == nil {
		return nil
	}
	b.StopProfile()
	b.discard()
	b.drawing, b.target, b.material = false, nil, nil
	leaks := map[string]int{}
	for it, label := range maps.Clone(b.resources.labels) {
		if label != "" {
			leaks[label]++
		}
		it.Release()
	}
	b.device.DeleteShader(b.plain)
	b.device.Close()
	b.device = nil
	if len(leaks) == 0 {
		return nil
	}
	names := slices.Sorted(maps.Keys(leaks))
	for i, name := range names {
		if leaks[name] > 1 {
			names[i] = fmt.Sprintf("%s (%d of them)", name, leaks[name])
		}
	}
	return fmt.Errorf("never released: %s", strings.Join(names, ", "))
}
