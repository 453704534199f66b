// Package codec is the seam between a layout and the encoders of its pages.
// An [Encoder] is given a [Page], which knows where each sprite lies, and
// returns its bytes. Each encoder is a package below this one, and a row in
// package pack's table of textures.
package codec

import "context"

// An Encoder makes one picture: a page, or one of its companion maps. It
// should use every core, and give the same bytes on any number of them.
// Several pictures may be encoded at once.
type Encoder func(ctx context.Context, page *Page, o *Options) (Encoded, error)

// Encoded is a picture in some texture. It has either Parts or Levels.
type Encoded struct {
	// Parts, joined, are a whole image file. The caller adds the stamp.
	Parts [][]byte
	// Levels are the blocks of each mip level, the largest first, in rows
	// from the top. The caller puts them in a container.
	Levels [][]byte
	// Sum identifies the content. An encoder that leaves it 0 has its bytes
	// hashed by the caller.
	Sum uint64
	// Losses has an entry for each of [Page.Cells], or is nil if nothing was lost.
	Losses []Loss
}

// Options are the settings of an encoding. The zero value is usable.
type Options struct {
	Effort Effort
	// Quality is from 0 to 100, on libwebp's scale.
	Quality int
	// Dither trades bands in gradients for a fine pattern.
	Dither bool
	// MipLevels is how many halvings a texture of blocks stores after the
	// full size. Cells start and end on whole blocks at each of them.
	MipLevels int
	// Cache and Progress may be nil. Use them through the methods below.
	Cache    Cache
	Progress func(pixels int)
}

// Effort is how hard to work for a small or faithful file.
type Effort int

// The efforts.
const (
	Fast Effort = iota
	Good
	Best
)

// Advance reports that the work for so many more of the page's pixels is done.
// It may be called concurrently, and the calls need not add up to the page.
func (o *Options) Advance(pixels int) {
	if o.Progress != nil {
		o.Progress(pixels)
	}
}
