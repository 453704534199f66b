package update

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
)

// ErrStale is wrapped by the error for a manifest that is older than the
// installed one, as a cache between the game and the server may give.
var ErrStale = errors.New("it is older than the installed version")

const (
	historyFile = ".atlaspack-sync.json"
	// mostEarlier bounds the versions that are remembered.
	mostEarlier = 64
)

// A history is what a folder remembers of the manifests that it has had. They
// carry no version number, since the same art must give the same bytes.
type history struct {
	// Address is where they came from, without any secrets.
	Address string `json:"address"`
	// Installed is the checksum of the last, and Modified the server's time for it.
	Installed string    `json:"installed"`
	Modified  time.Time `json:"modified,omitzero"`
	Earlier   []string  `json:"earlier,omitempty"`
}

func checksum(manifest []byte) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(bytes.ReplaceAll(manifest, []byte("\r"), nil)))
}

// readHistory starts afresh if the installed manifest is not the one that the
// last sync from this address left.
func readHistory(dir, address string, installed []byte) history {
	var h history
	data, _ := limit.ReadFile(os.DirFS(dir), historyFile, limit.SettingsBytes)
	if json.Unmarshal(data, &h) != nil || h.Address != address || h.Installed != checksum(installed) {
		return history{Address: address, Installed: checksum(installed)}
	}
	return h
}

// isStale goes by the server's times where they differ, so that an old version
// can be published again. Otherwise any version that was replaced is stale.
func (h *history) isStale(r *release) bool {
	sum := checksum(r.data)
	switch {
	case sum == h.Installed:
		return false
	case h.Modified.IsZero(), r.modified.IsZero(), r.modified.Equal(h.Modified):
		return slices.Contains(h.Earlier, sum)
	}
	return r.modified.Before(h.Modified)
}

// save records that a release is installed.
func (h *history) save(dir string, r *release) error {
	sum := checksum(r.data)
	if sum == h.Installed && !r.modified.After(h.Modified) {
		return nil
	}
	if sum != h.Installed {
		h.Earlier = append(h.Earlier[max(len(h.Earlier)-mostEarlier+1, 0):], h.Installed)
	}
	h.Installed, h.Modified = sum, r.modified
	data, err := json.Marshal(h)
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(dir, historyFile), data)
}
