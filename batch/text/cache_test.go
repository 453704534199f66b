package text

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/atlaspack/atlaspack/batch/text/internal/layout"
)

func TestEndlessNewTextEvictsOnlyWhatIsUnused(t *testing.T) {
	face, err := font.ParseTTF(bytes.NewReader(goregular.TTF))
	if err != nil {
		t.Fatal(err)
	}
	c := layoutCache{engine: layout.New([]*font.Face{face}), byKey: map[cacheKey]*cacheEntry{}}
	title := c.get([]byte("title"), layout.Options{})
	for i := range cacheBudget / 10 {
		c.get(fmt.Append(nil, "score ", i), layout.Options{})
		if c.get([]byte("title"), layout.Options{}) != title {
			t.Fatalf("a text in use was laid out again after %d others", i)
		}
	}
	if len(c.byKey) != len(c.entries) || len(c.entries) > cacheBudget/16 {
		t.Errorf("%d keys and %d entries are kept", len(c.byKey), len(c.entries))
	}
}
