package interop

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
)

const (
	unitySuffix = ".meta"
	unityMark   = "  userData: " + generator
)

// unityDefaults are the import settings of a new page. Those of an existing
// one are the user's, and stay.
const unityDefaults = `fileFormatVersion: 2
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
    filterMode: 1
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

// A unityMeta is the .meta file of a page, cut up as far as repacking changes it.
type unityMeta struct{ root, importer, sheet yamlBlocks }

func writeUnity(j *job) error {
	for i, page := range j.Pages {
		file := page.File + unitySuffix
		meta, err := j.readUnityMeta(file, page.File)
		if err != nil {
			return fmt.Errorf("%s: %w; restore it, or remove it and lose the references to its sprites", file, err)
		}
		meta.setSprites(j.onPage[i], page.Size.Y)
		meta.importer.set("textureType", "  textureType: 8\n")
		meta.importer.set("spriteMode", "  spriteMode: 2\n")
		meta.importer.set("nPOTScale", "  nPOTScale: 0\n")
		if j.Premultiplied {
			meta.importer.set("alphaIsTransparency", "  alphaIsTransparency: 0\n")
		}
		if meta.importer.scalar("userData") == "" {
			meta.importer.set("userData", unityMark+"\n")
		}
		meta.fit(max(page.Size.X, page.Size.Y))
		meta.importer.set("spriteSheet", meta.sheet.under("  spriteSheet:\n"))
		meta.root.set("TextureImporter", meta.importer.under("TextureImporter:\n"))
		for _, block := range meta.root {
			j.print(block)
		}
		j.finish(file)
	}
	return nil
}

var unityGUID = regexp.MustCompile(`^[0-9a-fA-F]{32}$`)

// readUnityMeta fails rather than replace a GUID that it could not read.
func (j *job) readUnityMeta(file, page string) (*unityMeta, error) {
	guid := sha256.Sum256([]byte(generator + " page " + page))
	data := fmt.Appendf(nil, unityDefaults, hex.EncodeToString(guid[:16]), min(j.MipLevels, 1), rounded(100*j.Scale))
	defaults := splitYAML(string(data))
	if j.existing != nil {
		old, err := limit.ReadFile(j.existing, file, limit.MetadataBytes)
		if err == nil {
			data, err = text.Decode(old)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	source := strings.TrimRight(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n") + "\n"
	m := &unityMeta{root: splitYAML(source)}
	if strings.Contains(source, "\n<<<<<<< ") {
		return nil, errors.New("it has a merge conflict")
	}
	if !unityGUID.MatchString(m.root.scalar("guid")) {
		return nil, errors.New("it has no guid")
	}
	// Unity starts a new asset's file with the GUID alone.
	if m.importer = m.root.children("TextureImporter"); len(m.importer) == 0 {
		m.importer = defaults.children("TextureImporter")
	}
	m.sheet = m.importer.children("spriteSheet")
	return m, nil
}

var maxTextureSize = regexp.MustCompile(`maxTextureSize: (\d+)`)

// fit raises the default size limit, past which Unity would shrink the page.
// A platform's own limit is the user's choice.
func (m *unityMeta) fit(side int) {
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

// A unitySprite is a sprite with the identifiers that scenes know it by.
type unitySprite struct {
	*atlas.Sprite
	spriteID   string
	internalID int64
	// earlier is the sprite's entry in the existing file, if it has one.
	earlier yamlBlocks
}

// identify derives each sprite's identifiers from its stable ID or else its
// name. An internalID that the existing file has for it comes first, so
// references also survive gaining an ID, or a move from another tool.
func identify(sprites []*atlas.Sprite, entries yamlBlocks) []unitySprite {
	bySpriteID, byName := map[string]yamlBlocks{}, map[string]yamlBlocks{}
	for _, entry := range entries {
		fields := splitYAML(strings.Replace(entry, "- ", "  ", 1))
		bySpriteID[fields.scalar("spriteID")], byName[fields.scalar("name")] = fields, fields
	}
	out := make([]unitySprite, len(sprites))
	taken := make(map[int64]bool, len(sprites))
	claim := func(u *unitySprite, earlier yamlBlocks) {
		id, _ := strconv.ParseInt(earlier.scalar("internalID"), 10, 64)
		if u.earlier == nil && id != 0 && !taken[id] {
			u.earlier, u.internalID, taken[id] = earlier, id, true
		}
	}
	for i, s := range sprites {
		key := "name " + s.Name
		if s.ID != "" {
			key = "id " + s.ID
		}
		sum := sha256.Sum256([]byte(key))
		out[i] = unitySprite{s, hex.EncodeToString(sum[:16]), int64(binary.BigEndian.Uint64(sum[16:]) | 1), nil}
		claim(&out[i], bySpriteID[out[i].spriteID])
	}
	for i := range out {
		claim(&out[i], byName[out[i].Name])
	}
	for i := range out {
		for u := &out[i]; u.earlier == nil; u.internalID += 2 {
			if !taken[u.internalID] {
				taken[u.internalID] = true
				break
			}
		}
	}
	return out
}

func (m *unityMeta) setSprites(sprites []*atlas.Sprite, pageHeight int) {
	if len(sprites) == 0 {
		m.importer.set("internalIDToNameTable", "  internalIDToNameTable: []\n")
		m.sheet.set("sprites", "    sprites: []\n")
		m.sheet.set("nameFileIdTable", "    nameFileIdTable: {}\n")
		return
	}
	var entries, byID, byName strings.Builder
	entries.Grow(400 * len(sprites))
	entries.WriteString("    sprites:\n")
	byID.WriteString("  internalIDToNameTable:\n")
	byName.WriteString("    nameFileIdTable:\n")
	for _, u := range identify(sprites, m.sheet.children("sprites")) {
		name := quoteYAML(u.Name)
		u.write(&entries, name, pageHeight)
		fmt.Fprintf(&byID, "  - first:\n      213: %d\n    second: %s\n", u.internalID, name)
		fmt.Fprintf(&byName, "      %s: %d\n", name, u.internalID)
	}
	m.importer.set("internalIDToNameTable", byID.String())
	m.sheet.set("sprites", entries.String())
	m.sheet.set("nameFileIdTable", byName.String())
}

// write stands in for trimming, which Unity lacks, by moving the pivot.
func (u *unitySprite) write(out *strings.Builder, name string, pageHeight int) {
	pivot, borders := atlas.Pivot{X: 0.5, Y: 0.5}, atlas.Borders{}
	if u.Pivot != nil {
		pivot = *u.Pivot
	}
	if u.Borders != nil {
		borders = *u.Borders
	}
	// The conversions keep a processor from fusing two steps into one.
	x := (float64(pivot.X*float64(u.Size.X)) - float64(u.Offset.X)) / float64(u.Rect.Dx())
	y := 1 - (float64(pivot.Y*float64(u.Size.Y))-float64(u.Offset.Y))/float64(u.Rect.Dy())
	fmt.Fprintf(out, `    - serializedVersion: 2
      name: %s
      rect:
        serializedVersion: 2
        x: %d
        y: %d
        width: %d
        height: %d
      alignment: 9
      pivot: {x: %s, y: %s}
      border: {x: %d, y: %d, z: %d, w: %d}
      spriteID: %s
      internalID: %d
`, name, u.Rect.Min.X, pageHeight-u.Rect.Max.Y, u.Rect.Dx(), u.Rect.Dy(), rounded(x), rounded(y),
		borders.Left, borders.Bottom, borders.Right, borders.Top, u.spriteID, u.internalID)
	for _, field := range u.earlier {
		switch yamlKey(field) {
		case "serializedVersion", "name", "rect", "alignment", "pivot", "border", "spriteID", "internalID":
		default: // outlines, physics shapes and bones, drawn in Unity's editor
			out.WriteString(field)
		}
	}
}
