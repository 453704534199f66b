package meta

import "testing"

func TestTablesAreEditedInPlace(t *testing.T) {
	menu, second := Table{Path: []string{"bundle", "main menu"}}, Table{Path: []string{"box"}, Index: 1}
	set := func(table Table, key string, value any) func([]byte) ([]byte, error) {
		return func(data []byte) ([]byte, error) { return table.Set(data, key, value) }
	}
	add := func(data []byte) ([]byte, error) { return second.Add(data, Box{Name: "b", Frame: new(0)}) }
	for _, c := range []struct {
		before, after string
		edit          func([]byte) ([]byte, error)
	}{
		{"pot = 1\n[Bundle.'main menu'] # ours\n\n# next\n[bundle.b]\npot = 2\n", "pot = 1\n[Bundle.'main menu'] # ours\npot = true\n\n# next\n[bundle.b]\npot = 2\n", set(menu, "pot", true)},
		{"[bundle.a]\npot = 1\n[bundle.\"main menu\"]\nPOT = 2 # why", "[bundle.a]\npot = 1\n[bundle.\"main menu\"]\nPOT = true # why", set(menu, "pot", true)},
		{"a = 1\r\nb = 2", "a = 1\r\nb = 2\r\n\r\n[bundle.\"main menu\"]\r\npot = true\r\n", set(menu, "pot", true)},
		{"pot = 1\n", "pot = 1\n", set(menu, "pot", nil)},
		{"[[box]]\nx = 1\n[[box]]\nx = [\n 2,\n]\n", "[[box]]\nx = 1\n[[box]]\nx = 0x3\n", set(second, "x", Spelled("0x3"))},
		{"", "[[box]]\nname = \"b\"\nframe = 0\n", add},
		{"\ufeffid = 'a'\r\n", "\ufeffid = 'a'\r\n\r\n[[box]]\r\nname = \"b\"\r\nframe = 0\r\n", add},
		{"[[box]]\nx = 1\n\n[[box]]\nx = 2\n\n# last\n[[box]]\n", "[[box]]\nx = 1\n\n# last\n[[box]]\n", second.Remove},
		{"[[box]]\nx = 1\n\n[[box]]\nx = 2\n", "[[box]]\nx = 2\n", Table{Path: second.Path}.Remove},
	} {
		if got, err := c.edit([]byte(c.before)); string(got) != c.after || err != nil {
			t.Errorf("%q became %q, %v; want %q", c.before, got, err, c.after)
		}
	}
}
