package importer

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
)

// fill sets every exported field that can be stored, each to another value.
func fill(v reflect.Value, n *int) {
	*n++
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), n)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i), n)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			// Arrange says where a sprite lies.
			if field.IsExported() && !slices.Contains([]string{"Page", "Rotation", "Parts"}, field.Name) {
				fill(value, n)
			}
		}
	case reflect.String:
		v.SetString(fmt.Sprint(*n))
	case reflect.Func:
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(*n).Convert(v.Type()))
	}
}

func TestEntriesKeepEveryField(t *testing.T) {
	want := entry{content: [16]byte{1}, state: [16]byte{2}}
	fill(reflect.ValueOf(&want.imported).Elem(), new(0))
	if got := decodeEntry(want.encode()); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got.imported, want.imported)
	}
}
