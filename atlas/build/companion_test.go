package build

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestABundleHasOnlyTheCompanionsThatItUses(t *testing.T) {
	art := gameArt()
	art["art/tree_s.png"], art["art/ui/ok_n.png"] = art["art/spare.png"], tile(8, 40)
	workspace(t, art)
	for _, warm := range []string{"", "pot = true"} {
		mustRun(t, bundleJob(t, "companion = ['_n', '_s']"+twoScenes+warm+"\n[bundle.spare]\nsprites = ['spare']"))
		got := bundlesIn(t, "out")
		wantEqual(t, fmt.Sprint(got["forest"].Companions, got["forest+menu"].Companions, got["menu"].Companions), "[_s] [_n] []")
		tree, err := got["forest"].Sprite("tree")
		must(t, err)
		specular, err := got["forest"].ExtractCompanion(tree, 0)
		must(t, err)
		want, err := got["spare"].Extract(&got["spare"].Sprites[0])
		must(t, err)
		wantEqual(t, cmp.Diff(specular.Pix, want.Pix), "")
	}
}
