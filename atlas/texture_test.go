package atlas_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
)

func TestAMissingDecoderIsNamed(t *testing.T) {
	_, err := atlas.Load(os.DirFS("testdata/v2/textures"), "blocks.atlas.json")
	if !errors.Is(err, atlas.ErrNoDecoder) || !strings.Contains(err.Error(), `import _ "github.com/atlaspack/atlaspack/atlas/texture/astc"`) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyAnAtlasWithNoPNGRaisesTheVersion(t *testing.T) {
	for _, c := range []struct {
		textures []atlas.Texture
		version  int
	}{{nil, 1}, {[]atlas.Texture{atlas.PNG8}, 1}, {[]atlas.Texture{atlas.BC7, atlas.PNG}, 1}, {[]atlas.Texture{atlas.WebPLossless}, 2}} {
		a, _ := atlas.LoadMetadata(frozen, sidecar)
		a.Textures = c.textures
		for _, texture := range a.StoredTextures() {
			a.SetFile(&a.Pages[0].Picture, texture, "new"+texture.Ext(), "")
		}
		data, err := a.Sidecar()
		if err != nil || !bytes.Contains(data, fmt.Appendf(nil, `"version":%d,`, c.version)) || c.version == 1 && !bytes.Contains(data, []byte("\n{\"file\":\"new.png\"")) {
			t.Errorf("%v: got %s, %v", c.textures, data, err)
		}
	}
}

func TestInKeepsEveryFieldAndLeavesTheAtlasAlone(t *testing.T) {
	a, err := atlas.LoadMetadata(os.DirFS("testdata/v2/textures"), "blocks.atlas.json")
	if err != nil {
		t.Fatal(err)
	}
	a.Premultiplied, a.Mesh, a.Embedded, a.Animations = true, true, true, make([]atlas.Animation, 1)
	a.Grid = &atlas.Grid{}
	in := a.In(atlas.BC7)
	for field, value := range reflect.ValueOf(in).Elem().Fields() {
		if field.IsExported() && value.IsZero() {
			t.Errorf("%s is lost", field.Name)
		}
	}
	if got := in.Pages[0].Companions[0].File + " " + a.Pages[0].Companions[0].File; got != "blocks_n.bc7.ktx2 blocks_n.astc.ktx2" {
		t.Errorf("the companions are %s", got)
	}
}
