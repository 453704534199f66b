package manifest

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// A File is a page, a sidecar or a single file.
type File struct {
	// Name comes from the checksum alone, so no manifest can name a path, a
	// device or a file of the user's.
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

const (
	namePrefix  = "bundle-"
	nameDigits  = 32
	namePattern = namePrefix + `([0-9a-f]{32})\.(?:atlas\.json|atlas\.png|png|webp|ktx2|ktx|dds)`
)

var (
	anyName   = regexp.MustCompile(namePattern)
	wholeName = regexp.MustCompile("^" + namePattern + "$")
	wholeSum  = regexp.MustCompile("^[0-9a-f]{64}$")
)

// NewFile describes the parts, joined. ext is ".atlas.json", ".atlas.png", or
// the last extension of a page, such as ".png" or ".ktx2".
func NewFile(ext string, parts ...[]byte) File {
	hash, size := sha256.New(), 0
	for _, part := range parts {
		hash.Write(part)
		size += len(part)
	}
	sum := hex.EncodeToString(hash.Sum(nil))
	return File{namePrefix + sum[:nameDigits] + ext, int64(size), sum}
}

// IsFileName reports whether name has the form of a bundle's file.
func IsFileName(name string) bool { return wholeName.MatchString(name) }

func digitsOf(name string) string { return name[len(namePrefix):][:nameDigits] }

// MostBytes returns the size that the file can have on a server or a disk.
func (f File) MostBytes() int64 {
	if isText(f.Name) {
		return 2 * f.Size
	}
	return f.Size
}

func isText(name string) bool { return strings.HasSuffix(name, ".json") }

// asWritten takes out of a sidecar the CR that git on Windows puts before each
// LF. It is written with none.
func asWritten(name string, content io.Reader) io.Reader {
	if !isText(name) {
		return content
	}
	return transform.NewReader(content, runes.Remove(runes.Predicate(func(c rune) bool { return c == '\r' })))
}

// Copy copies the file's content from r to w, and fails unless it has the
// stated size and checksum. It writes no more than that size.
func (f File) Copy(w io.Writer, r io.Reader) error {
	hash, r := sha256.New(), asWritten(f.Name, io.LimitReader(r, f.MostBytes()+1))
	n, err := io.CopyN(io.MultiWriter(w, hash), r, f.Size)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("it ends after %d of its %d bytes", n, f.Size)
	} else if err != nil {
		return err
	}
	if more, _ := io.ReadFull(r, make([]byte, 1)); more > 0 {
		return fmt.Errorf("it is longer than the %d bytes that the manifest states", f.Size)
	}
	if hex.EncodeToString(hash.Sum(nil)) != f.SHA256 {
		return errors.New("its SHA-256 is not the one that the manifest states")
	}
	return nil
}

// checkFiles adds the bundle's files to those seen so far.
func (b *Bundle) checkFiles(seen map[string]File) error {
	switch {
	case (len(b.Files) == 0) != (len(b.Sprites)+len(b.Animations) == 0):
		return errors.New("it must have both files and sprites, or neither")
	case b.VideoMemory < 0 || b.VideoMemory > 1<<46:
		return fmt.Errorf("it cannot take %d bytes of video memory", b.VideoMemory)
	}
	for _, f := range b.Files {
		switch other, twice := seen[f.Name]; {
		case !wholeSum.MatchString(f.SHA256):
			return fmt.Errorf("file %q has no SHA-256 of 64 hex digits", f.Name)
		case !IsFileName(f.Name) || digitsOf(f.Name) != f.SHA256[:nameDigits]:
			return fmt.Errorf("file %q is not named after its SHA-256", f.Name)
		case f.Size < 1 || f.Size > limit.FileBytes:
			return fmt.Errorf("file %q has %d bytes, outside the limit of 1 to %d", f.Name, f.Size, limit.FileBytes)
		case twice && other != f:
			return fmt.Errorf("file %q is listed with two contents", f.Name)
		}
		seen[f.Name] = f
	}
	return nil
}
