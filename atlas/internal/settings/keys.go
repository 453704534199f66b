package settings

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// A Key is one setting: a flag of "atlaspack pack", and a key of a project file.
type Key struct {
	Name string
	// Short is the flag's single letter, if it has one.
	Short string
	// Form shows how the flag's value is written. A switch has none.
	Form string
	// Default is written as a flag's value is. "" leaves the key unset.
	Default string
	// Help is a phrase for a list of flags or keys.
	Help string
	// Choices are the words that a user can choose from.
	Choices []string
	Scope   Scope
	// Common keys are shown in a new project file.
	Common bool
	// NoFlag marks a key that another's flag stands in for.
	NoFlag bool

	// cuts says that the key bears on what importing an image gives, so that a
	// new value cannot use what the cache holds for the old.
	cuts bool
	// parse reads a flag's value where the field's type alone does not say how.
	parse func(text string) (any, error)
	// example completes "... is not" for a value that cannot be read.
	example string
}

// Scope is how widely one value of a key must hold.
type Scope int

// The scopes.
const (
	// PerAtlas keys may differ from bundle to bundle.
	PerAtlas Scope = iota
	// PerSprite keys may also be set by a rule or a meta file.
	PerSprite
	// PerBuild keys are for the top of a project alone.
	PerBuild
)

var packDefaults = pack.DefaultOptions()

// keys is the table, in the order that help and the docs show it.
var keys = []Key{
	{Name: "format", Short: "f", Form: "LIST", Default: "native", Choices: formatNames(), Scope: PerBuild, Common: true,
		Help: `engine formats to write, or a template's path; "atlaspack formats" lists them`},
	{Name: "embed", Common: true,
		Help: "write one file, NAME.atlas.png, that holds the metadata and every page"},
	{Name: "exclude", Form: "GLOB", Common: true, parse: parseWhole,
		Help: "pass over the files and folders that match; may be repeated, and adds to a project's"},

	{Name: "name", Form: "PATTERN", Default: string(plainNames), Scope: PerBuild, Common: true,
		Help: "how to name sprites, of {path}, {file}, {ext} and {input}, the input folder's name"},
	{Name: "data-name", Form: "PATTERN", Scope: PerBuild,
		Help: "how to name metadata files, of {name}, the variant {v}, and the page {n} from 0 or {n1} from 1"},
	{Name: "page-name", Form: "PATTERN", Scope: PerBuild,
		Help: "how to name pages, if not as data-name does"},
	{Name: "variant-names", Form: "LIST", Scope: PerBuild,
		Help: "a {v} for each scale, in place of @0.5x and the like"},

	{Name: "max-size", Form: "SIZE", Default: Size(packDefaults.MaxSize).String(), Common: true, cuts: true,
		Help: "the largest page after scaling, such as 2048 or 1024x512"},
	{Name: "padding", Form: "N", Default: strconv.Itoa(packDefaults.Padding), Common: true, cuts: true,
		Help: "pixels between sprites; under 2 there is no gutter, so draw with a nearest filter"},
	{Name: "bleed", Form: "N", Default: strconv.Itoa(packDefaults.Bleed), cuts: true,
		Help: "pixels that colour spreads under the clear ones beside art"},
	{Name: "rotate", Common: true, cuts: true,
		Help: "let sprites turn, where the formats allow it; it seldom gains much"},
	{Name: "no-trim",
		Help: "keep clear margins"},
	{Name: "no-dedupe",
		Help: "store equal sprites separately"},
	{Name: "mesh", Common: true, cuts: true,
		Help: "cut sprites into parts, to store and draw only what shows, and what repeats only once"},
	{Name: "columns", Form: "N", Default: "0",
		Help: "lay untrimmed sprites in equal cells, in order and so many to a row; 0 packs them"},
	{Name: "pot", Common: true, cuts: true,
		Help: "make each side of a page a power of two"},
	{Name: "square", cuts: true,
		Help: "make pages square"},
	{Name: "effort", Form: "LEVEL", Default: efforts[packDefaults.Effort], Choices: efforts, Common: true,
		Help: "how hard to search for small pages and files: fast, good or best"},
	{Name: "keep-layout", Common: true,
		Help: "leave sprites where the existing output has them"},

	{Name: "texture", Form: "LIST", Default: string(atlas.PNG), Choices: textureNames(), Common: true, cuts: true,
		Help: "how to store pages: " + strings.Join(textureNames(), ", ") + "; a list writes each"},
	{Name: "quality", Form: "N", Default: strconv.Itoa(packDefaults.Quality),
		Help: "of the texture webp, from 0 to 100"},
	{Name: "dither",
		Help: "hide the bands that the texture png8 leaves in gradients"},

	{Name: "scale", Form: "LIST", Default: "1", Common: true, cuts: true, example: "a list of factors such as 1,0.5",
		Help: "factors to resize by; with several, each but 1 adds @0.5x or the like to the name"},
	{Name: "resample", Form: "METHOD", Default: "smooth", Choices: []string{"smooth", "nearest"}, Common: true, cuts: true,
		Help: "smooth, or nearest for pixel art: how to resize, and which filter engines are told to draw with"},
	{Name: "mip-levels", Form: "N", Default: "0", Common: true, cuts: true,
		Help: "halvings of a page that must show no halo or neighbour"},
	{Name: "align", Form: "N", Default: strconv.Itoa(packDefaults.Align), cuts: true,
		Help: "keep each sprite, with its gutter, to whole blocks of N pixels"},
	{Name: "premultiply", cuts: true,
		Help: "multiply colour by alpha, and record it"},
	{Name: "companion", Form: "LIST", Scope: PerBuild, Common: true, cuts: true,
		Help: "suffixes of maps for parallel pages; _n takes hero_n.png"},

	{Name: "pivot", Form: "X,Y", Scope: PerSprite, example: "two fractions such as 0.5,1",
		Help: "each sprite's pivot, in fractions of its size"},
	{Name: "borders", Form: "L,T,R,B", Scope: PerSprite, example: "four widths such as 8,4,8,4",
		Help: "make each sprite a nine-slice, with borders this many pixels wide"},
	{Name: "content-padding", Form: "L,T,R,B", Scope: PerSprite, example: "four widths such as 8,4,8,4",
		Help: "pixels between a nine-slice's edges and what it holds"},
	{Name: "grid", Form: "SIZE", Scope: PerSprite, parse: parseGrid,
		Help: "cut each image into cells of this size, such as 16x16"},
	{Name: "grid-margin", Form: "N", Default: "0", Scope: PerSprite,
		Help: "pixels around the cells of a grid"},
	{Name: "grid-spacing", Form: "N", Default: "0", Scope: PerSprite,
		Help: "pixels between the cells of a grid"},
	{Name: "fps", Form: "N", Default: "10", Scope: PerSprite,
		Help: "the frame rate of animations that have no timing of their own"},
	{Name: "repeat", Form: "N", Default: "0", Scope: PerSprite,
		Help: "how often animations play; 0 is for ever"},
	{Name: "direction", Form: "WAY", Default: "forward", Choices: []string{"forward", "reverse", "pingpong", "pingpong_reverse"}, Scope: PerSprite,
		Help: "how animations play: forward, reverse, pingpong or pingpong_reverse"},
	{Name: "animate", Default: "true", Scope: PerSprite, NoFlag: true,
		Help: "make animations of numbered files and of files with several frames"},
	{Name: "no-animations",
		Help: "make no animations but those that meta files ask for"},
	// Bundles may differ in trim, since it changes no sprite's picture.
	{Name: "trim", Default: "true", NoFlag: true, cuts: true,
		Help: "leave clear margins off the page"},
	{Name: "trim-threshold", Form: "N", Default: "0", Scope: PerSprite,
		Help: "the highest alpha that trimming counts as clear"},
	{Name: "keep-color", Scope: PerSprite,
		Help: "keep the colour under clear pixels, for data textures"},
	{Name: "layers", Scope: PerSprite,
		Help: "make a sprite of each visible top-level layer or group of a PSD or Aseprite file"},
	{Name: "slices", Scope: PerSprite,
		Help: "make a sprite of each Aseprite slice"},

	{Name: "bundle-folders", Form: "GLOB", Scope: PerBuild, parse: parseWhole,
		Help: "make a bundle of each folder that matches, such as * or levels/*; may be repeated"},
	{Name: "hash-names", Scope: PerBuild,
		Help: "put a hash of the content in the names of bundles' files for an engine"},

	{Name: "debug-image", Scope: PerBuild,
		Help: "also write each page with its sprites outlined, as NAME.debug.png"},
	{Name: "no-cache", Scope: PerBuild,
		Help: "neither read nor write the cache"},
}

// efforts names each [pack.Effort].
var efforts = []string{pack.Fast: "fast", pack.Good: "good", pack.Best: "best"}

// Keys returns the table of settings.
func Keys() []Key { return slices.Clone(keys) }

func formatNames() (names []string) {
	for _, format := range interop.Formats() {
		names = append(names, format.Name)
	}
	return names
}

func textureNames() (names []string) {
	for _, texture := range atlas.Textures() {
		names = append(names, string(texture))
	}
	return names
}

// IsSwitch reports whether the key is on or off.
func (k Key) IsSwitch() bool { return k.Form == "" }

// IsList reports whether the key takes any number of values.
func (k Key) IsList() bool { return new(Settings).field(k.Name).Kind() == reflect.Slice }

// Value returns what s holds for the key, or nil.
func (k Key) Value(s *Settings) any {
	field := s.field(k.Name)
	if field.IsNil() {
		return nil
	}
	return reflect.Indirect(field).Interface()
}

// Same reports whether a and b hold the same for the key.
func (k Key) Same(a, b *Settings) bool { return reflect.DeepEqual(k.Value(a), k.Value(b)) }

// Copy gives one set of settings the key's value in another.
func (k Key) Copy(to, from *Settings) { to.field(k.Name).Set(from.field(k.Name)) }
