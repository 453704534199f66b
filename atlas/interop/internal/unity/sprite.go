package unity

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// A sprite has the identifiers that scenes know it by.
type sprite struct {
	*atlas.Sprite
	spriteID   string
	internalID int64
	// earlier is the sprite's entry in the existing file, if it has one.
	earlier yamlBlocks
}

// derivedIDs returns a sprite's identifiers, which come from its stable ID or else its name.
func derivedIDs(s *atlas.Sprite) (spriteID string, internalID int64) {
	key := "name " + s.Name
	if s.ID != "" {
		key = "id " + s.ID
	}
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:16]), int64(binary.BigEndian.Uint64(sum[16:]) | 1)
}

// identify gives each sprite its identifiers. An internalID that the page's
// file has for it comes first, so references also survive gaining an ID, or a
// move from another tool.
func identify(sprites []*atlas.Sprite, here entryIndex) []sprite {
	out := make([]sprite, len(sprites))
	taken := make(map[int64]bool, len(sprites))
	claim := func(u *sprite, earlier yamlBlocks) {
		id, _ := strconv.ParseInt(earlier.scalar("internalID"), 10, 64)
		if u.earlier == nil && id != 0 && !taken[id] {
			u.earlier, u.internalID, taken[id] = earlier, id, true
		}
	}
	for i, s := range sprites {
		out[i].Sprite = s
		out[i].spriteID, out[i].internalID = derivedIDs(s)
		claim(&out[i], here.bySpriteID[out[i].spriteID].fields)
	}
	for i := range out {
		claim(&out[i], here.byName[out[i].Name].fields)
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

func (m *metaFile) setSprites(sprites []*atlas.Sprite, pageHeight int, elsewhere entryIndex) {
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
	here := indexEntries([]*metaFile{m})
	for _, u := range identify(sprites, here) {
		if moved, ok := elsewhere.find(u.Sprite); ok && u.earlier == nil && here.byName[u.Name].fields == nil {
			u.earlier = moved.fields
		}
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
func (u *sprite) write(out *strings.Builder, name string, pageHeight int) {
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
`, name, u.Rect.Min.X, pageHeight-u.Rect.Max.Y, u.Rect.Dx(), u.Rect.Dy(), emit.Rounded(x), emit.Rounded(y),
		borders.Left, borders.Bottom, borders.Right, borders.Top, u.spriteID, u.internalID)
	for _, field := range u.earlier {
		switch yamlKey(field) {
		case "serializedVersion", "name", "rect", "alignment", "pivot", "border", "spriteID", "internalID":
		default: // outlines, physics shapes and bones, drawn in Unity's editor
			out.WriteString(field)
		}
	}
}
