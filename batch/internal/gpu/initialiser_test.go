package gpu

import (
	"reflect"
	"strings"
	"testing"
)

func TestInitialisersAreCutOutAndWorkedOut(t *testing.T) {
	rest, got, err := cutInitialisers(`uniform highp float a = -.5f, none, b = 0x10; // uniform float c = d; é
		uniform vec3 grey = vec3(0.25), mixed = vec3(vec2(1, 2),
			3);
		uniform mat2 view = mat2(2.0); uniform bool on = true;
		uniform vec2 list[2] = vec2[](vec2(1), vec2(2, 3));
		const float kept = 1.0;`)
	want := map[string][]float32{
		"a": {-0.5}, "b": {16}, "grey": {0.25, 0.25, 0.25}, "mixed": {1, 2, 3}, "view": {2, 0, 0, 2}, "on": {1}, "list": {1, 1, 2, 3},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	const declarations = "uniform highp float a , none, b ; uniform vec3 grey , mixed ; " +
		"uniform mat2 view ; uniform bool on ; uniform vec2 list[2] ; const float kept = 1.0;"
	if strings.Join(strings.Fields(rest), " ") != declarations || strings.Count(rest, "\n") != 5 {
		t.Errorf("what is left is\n%s", rest)
	}
	for _, hard := range []string{"1.0 / 3.0", "PI", "vec2(1) * vec2(2)", "vec3(1, 2)", "mat2(mat3(1))", ""} {
		if _, _, err := cutInitialisers("uniform vec2 v = " + hard + ";"); err == nil || !strings.Contains(err.Error(), `"v"`) {
			t.Errorf("%q gave %v", hard, err)
		}
	}
}
