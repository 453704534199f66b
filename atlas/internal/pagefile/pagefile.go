// Package pagefile reads a page's file in any texture and container, telling
// them apart by content. It is for tools: a game links only what it asks for.
package pagefile

import "github.com/atlaspack/atlaspack/atlas/internal/stamp"

// FindStamp returns the stamp of a page that atlaspack wrote. It needs only the
// first [stamp.HeadBytes] of the file.
func FindStamp(head []byte) (stamp.Stamp, bool) {
	if stamp.IsWebP(head) {
		return stamp.InWebP(head)
	}
	return stamp.InPNG(head)
}
