package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
)

// This file is the patterns that name sprites and files.

var placeholder = regexp.MustCompile(`\{[^{}]*\}`)

// checkPattern reports a placeholder that is not among the known ones.
func checkPattern(key, pattern string, known ...string) error {
	for _, found := range placeholder.FindAllString(pattern, -1) {
		if !slices.Contains(known, found) {
			return diag.ForKey(key, fmt.Errorf("%s has %s; its placeholders are %s", key, found, strings.Join(known, ", ")))
		}
	}
	return nil
}

// A NamePattern makes a sprite's name of its image's path.
type NamePattern string

const plainNames NamePattern = "{path}"

func (p NamePattern) check() error {
	if !strings.Contains(string(p), "{path}") && !strings.Contains(string(p), "{file}") {
		return diag.ForKey("name", fmt.Errorf("name is %q; it needs {path} or {file}, as in {path}.{ext}", p))
	}
	return checkPattern("name", string(p), "{path}", "{file}", "{ext}", "{input}")
}

// Expand returns an image's name in two parts. The stem ends where the path
// does, so that a frame's number follows it and animations are named after it.
// The path and the extension have no dot between them, and input may be "".
func (p NamePattern) Expand(imagePath, ext, input string) (stem, tail string) {
	if p == plainNames || p == "" {
		return imagePath, ""
	}
	end := max(strings.LastIndex(string(p), "{path}"), strings.LastIndex(string(p), "{file}")) + len("{path}")
	// What is missing takes its separator with it.
	pairs := []string{"{path}", imagePath, "{file}", path.Base(imagePath)}
	if ext == "" {
		pairs = append(pairs, ".{ext}", "")
	}
	if input == "" {
		pairs = append(pairs, "{input}/", "")
	}
	fill := strings.NewReplacer(append(pairs, "{ext}", ext, "{input}", input)...)
	return fill.Replace(string(p[:end])), fill.Replace(string(p[end:]))
}

// FileNames are the names of one variant's files.
type FileNames struct {
	// Folder holds them, within the output folder. It is "" for most atlases.
	Folder string
	// Name is the atlas's name with its variant, and no page.
	Name string
	// Page and Data give the name of a page's picture and of its metadata,
	// without an extension. Each is nil if its key is not set.
	Page, Data func(page int) string
	// DataExt takes the place of the format's own extension, unless it is "".
	DataExt string
}

// pageNumber matches a page's number with what sets it off.
var pageNumber = regexp.MustCompile(`[-_.]?\{n1?\}`)

// FileNames returns the names of variant v of the named atlas.
func (r *Recipe) FileNames(name string, v int) FileNames {
	fill := strings.NewReplacer("{name}", name, "{v}", r.Variant(v)).Replace
	names := FileNames{Name: name + r.Variant(v)}
	if r.PageName != nil {
		names.Page = numbered(fill(*r.PageName))
	}
	if r.DataName != nil {
		pattern := *r.DataName
		if ext := path.Ext(pattern); isExtension.MatchString(ext) {
			pattern, names.DataExt = strings.TrimSuffix(pattern, ext), ext
		}
		folder, file := path.Split(fill(pattern))
		names.Folder, names.Data = strings.Trim(folder, "/"), numbered(file)
		names.Name = cmp.Or(pageNumber.ReplaceAllString(file, ""), names.Name)
		if names.Page == nil {
			names.Page = names.Data
		}
	}
	return names
}

var isExtension = regexp.MustCompile(`^\.[a-zA-Z]+$`)

// numbered fills in a page's number. With no place for one, pages after the first end in it.
func numbered(pattern string) func(page int) string {
	return func(page int) string {
		if page > 0 && !pageNumber.MatchString(pattern) {
			return pattern + "-" + strconv.Itoa(page)
		}
		return strings.NewReplacer("{n}", strconv.Itoa(page), "{n1}", strconv.Itoa(page+1)).Replace(pattern)
	}
}

// HasFileNames reports whether any key changes the names of files.
func (r *Recipe) HasFileNames() bool {
	return r.PageName != nil || r.DataName != nil || len(r.VariantNames) > 0
}

// checkFileNames reports names that would leave the output folder, or that two variants would share.
func (r *Recipe) checkFileNames() error {
	if n := len(r.VariantNames); n > 0 && (n != len(r.Scale) || n != len(r.Variants)) {
		return diag.ForKey("variant-names", fmt.Errorf("variant-names has %d names; give one for each scale, and each scale once", n))
	}
	if !r.HasFileNames() {
		return nil
	}
	if *r.Embed && (r.PageName != nil || r.DataName != nil) {
		return diag.ForKey("embed", errors.New("a single file has no pages or metadata to name; leave out page-name and data-name"))
	}
	for _, key := range []string{"page-name", "data-name"} {
		if pattern := r.field(key); !pattern.IsNil() {
			if err := checkPattern(key, pattern.Elem().String(), "{name}", "{v}", "{n}", "{n1}"); err != nil {
				return err
			}
		}
	}
	if ext := r.FileNames("", 0).DataExt; ext != "" && len(r.Formats) > 1 {
		return diag.ForKey("data-name", fmt.Errorf("data-name ends in %s, which only one format can have; leave that out", ext))
	}
	taken := map[string]bool{}
	for v := range r.Variants {
		names := r.FileNames("NAME", v)
		for role, of := range []func(int) string{names.Page, names.Data} {
			file := names.Name
			if of != nil {
				file = of(0)
			}
			whole := strings.TrimPrefix(names.Folder+"/"+file, "/")
			if !fs.ValidPath(whole) || strings.ContainsAny(file, `/\`) || strings.ContainsAny(names.Folder, `\:{`) {
				return fmt.Errorf("%q is no name for a file in the output folder; only data-name may start with a folder, which ends in / and does not lead up", whole)
			}
			key := fmt.Sprint(role, strings.ToLower(whole))
			if taken[key] {
				return fmt.Errorf("two scales would both write %s; put {v} in page-name and data-name, and give each variant its own name", whole)
			}
			taken[key] = true
		}
	}
	return nil
}
