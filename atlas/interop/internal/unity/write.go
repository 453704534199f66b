// Package unity writes the .meta files that slice pages into Unity's sprites,
// keeping what Unity and its user have put in them.
package unity

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"math/bits"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

const (
	// Suffix is what a meta file adds to the name of its page.
	Suffix = ".meta"

	mark = "  userData: " + emit.Generator
)

// The values of filterMode.
const pointFilter, bilinearFilter = 0, 1

// defaultMeta has the import settings of a new page. Those of an existing
// one are the user's, and stay.
const defaultMeta = `fileFormatVersion: 2
guid: %s
TextureImporter:
  internalIDToNameTable: []
  externalObjects: {}
  serializedVersion: 12
  mipmaps:
    enableMipMap: %d
    sRGBTexture: 1
  maxTextureSize: 2048
  textureSettings:
    serializedVersion: 2
    filterMode: %d
    aniso: 1
    mipBias: 0
    wrapU: 1
    wrapV: 1
    wrapW: 1
  nPOTScale: 0
  spriteMode: 2
  spriteExtrude: 1
  spriteMeshType: 0
  spritePixelsToUnits: %s
  alphaUsage: 1
  alphaIsTransparency: 1
  textureType: 8
  textureShape: 1
  platformSettings:
  - serializedVersion: 3
    buildTarget: DefaultTexturePlatform
    maxTextureSize: 2048
    textureFormat: -1
    textureCompression: 0
    overridden: 0
  spriteSheet:
    serializedVersion: 2
    sprites: []
  userData:
`

// A metaFile is the .meta file of a page, cut up as far as repacking changes it.
type metaFile struct{ root, importer, sheet yamlBlocks }

// Writer writes a meta file for each page.
var Writer = emit.Writer{Write: write, Merges: Suffix, Layout: earlierLayout, CheckName: checkYAMLKey, Mark: regexp.MustCompile(`\n` + mark + `\n`)}

func write(j *emit.Job) error {
	elsewhere := indexEntries(earlierPages(j.Output))
	for i, page := range j.Pages {
		file := page.File + Suffix
		meta, err := readMeta(j, file, page.File)
		if err != nil {
			return fmt.Errorf("%s: %w; restore it, or remove it and lose the references to its sprites", file, err)
		}
		meta.setSprites(j.OnPage[i], page.Size.Y, elsewhere)
		meta.importer.set("textureType", "  textureType: 8\n")
		meta.importer.set("spriteMode", "  spriteMode: 2\n")
		meta.importer.set("nPOTScale", "  nPOTScale: 0\n")
		if j.Premultiplied {
			meta.importer.set("alphaIsTransparency", "  alphaIsTransparency: 0\n")
		}
		if meta.importer.scalar("userData") == "" {
			meta.importer.set("userData", mark+"\n")
		}
		meta.fit(max(page.Size.X, page.Size.Y))
		meta.importer.set("spriteSheet", meta.sheet.under("  spriteSheet:\n"))
		meta.root.set("TextureImporter", meta.importer.under("TextureImporter:\n"))
		for _, block := range meta.root {
			j.Print(block)
		}
		j.Finish(file)
	}
	return nil
}

var validGUID = regexp.MustCompile(`^[0-9a-fA-F]{32}$`)

// readMeta fails rather than replace a GUID that it could not read.
func readMeta(j *emit.Job, file, page string) (*metaFile, error) {
	guid := sha256.Sum256([]byte(emit.Generator + " page " + path.Join(j.Folder, page)))
	filter := bilinearFilter
	if j.PixelArt {
		filter = pointFilter
	}
	defaults := fmt.Appendf(nil, defaultMeta, hex.EncodeToString(guid[:16]), min(j.MipLevels, 1), filter, emit.Rounded(100*j.Scale))
	data := defaults
	if j.Existing != nil {
		old, err := limit.ReadFile(j.Existing, file, limit.MetadataBytes)
		if err == nil {
			data = old
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	m, err := parseMeta(data)
	// Unity starts a new asset's file with the GUID alone.
	if err == nil && len(m.importer) == 0 {
		m.setImporter(splitYAML(string(defaults)))
	}
	return m, err
}

func parseMeta(data []byte) (*metaFile, error) {
	data, err := text.Decode(data)
	if err != nil {
		return nil, err
	}
	source := strings.TrimRight(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n") + "\n"
	m := &metaFile{root: splitYAML(source)}
	if strings.Contains(source, "\n<<<<<<< ") {
		return nil, errors.New("it has a merge conflict")
	}
	if !validGUID.MatchString(m.root.scalar("guid")) {
		return nil, errors.New("it has no guid")
	}
	m.setImporter(m.root)
	return m, nil
}

func (m *metaFile) setImporter(root yamlBlocks) {
	m.importer = root.children("TextureImporter")
	m.sheet = m.importer.children("spriteSheet")
}

// entries returns the fields of each sprite.
func (m *metaFile) entries() (entries []yamlBlocks) {
	for _, entry := range m.sheet.children("sprites") {
		entries = append(entries, splitYAML(strings.Replace(entry, "- ", "  ", 1)))
	}
	return entries
}

var maxTextureSize = regexp.MustCompile(`maxTextureSize: (\d+)`)

// fit raises the default size limit, past which Unity would shrink the page.
// A platform's own limit is the user's choice.
func (m *metaFile) fit(side int) {
	raise := func(block string) string {
		return maxTextureSize.ReplaceAllStringFunc(block, func(line string) string {
			size, _ := strconv.Atoi(strings.TrimPrefix(line, "maxTextureSize: "))
			return "maxTextureSize: " + strconv.Itoa(max(size, 1<<bits.Len(uint(side-1))))
		})
	}
	m.importer.set("maxTextureSize", raise(m.importer.get("maxTextureSize")))
	if platforms := m.importer.children("platformSettings"); len(platforms) > 0 {
		for i, platform := range platforms {
			if !strings.Contains(platform, "overridden: 1") {
				platforms[i] = raise(platform)
			}
		}
		m.importer.set("platformSettings", platforms.under("  platformSettings:\n"))
	}
}
