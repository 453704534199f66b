package meta

import (
	"encoding"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A scalar is a kind of single value, in users' words.
type scalar struct {
	one, many string
	kinds     []unstable.Kind
}

var (
	textScalar    = scalar{"a single value", "values", []unstable.Kind{unstable.String, unstable.Integer, unstable.Float, unstable.Bool}}
	integerScalar = scalar{"a whole number, without quotes", "whole numbers", []unstable.Kind{unstable.Integer}}
	floatScalar   = scalar{"a number, without quotes", "numbers", []unstable.Kind{unstable.Integer, unstable.Float}}
	boolScalar    = scalar{"true or false, without quotes", "true or false values", []unstable.Kind{unstable.Bool}}
	stringScalar  = scalar{`text in "quotes"`, `"quoted" texts`, []unstable.Kind{unstable.String}}
)

// scalarOf returns a scalar of no kind for a table or a list.
func scalarOf(t reflect.Type) scalar {
	switch zero := reflect.Zero(t); {
	case isText(t):
		return textScalar
	case zero.CanInt(), zero.CanUint():
		return integerScalar
	case zero.CanFloat():
		return floatScalar
	case t.Kind() == reflect.Bool:
		return boolScalar
	case t.Kind() == reflect.String:
		return stringScalar
	}
	return scalar{many: "lists"}
}

// setScalar stores a value of the right kind, and reports whether it is in range.
func setScalar(to reflect.Value, v *unstable.Node) bool {
	text := string(v.Data)
	n, err := strconv.ParseInt(text, 0, 64)
	switch {
	case v.Kind == unstable.String:
		to.SetString(text)
	case v.Kind == unstable.Bool:
		to.SetBool(text == "true")
	case v.Kind == unstable.Float:
		f, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), to.Type().Bits())
		to.SetFloat(f)
		return err == nil
	case err != nil, to.CanInt() && to.OverflowInt(n), to.CanUint() && (n < 0 || to.OverflowUint(uint64(n))):
		return false
	default:
		to.Set(reflect.ValueOf(n).Convert(to.Type()))
	}
	return true
}

// describe says what belongs under a dotted key of the given type.
func describe(t reflect.Type, key string) string {
	switch {
	case isTable(t) && t.Kind() == reflect.Map:
		return fmt.Sprintf("named tables, each headed [%s.NAME]", key)
	case isTable(t):
		return fmt.Sprintf("a table, headed [%s]", key)
	case isTableList(t):
		return fmt.Sprintf("a list of tables, each headed [[%s]]", key)
	case isList(t) && t.Kind() == reflect.Array:
		return fmt.Sprintf("a list of %d %s in [brackets]", t.Len(), scalarOf(t.Elem()).many)
	case isList(t):
		return fmt.Sprintf("a list of %s in [brackets]", scalarOf(t.Elem()).many)
	}
	return scalarOf(t).one
}

// keysOf yields the key and index of each tagged field of a struct, those of
// embedded structs included.
func keysOf(table reflect.Type) iter.Seq2[string, []int] {
	return func(yield func(string, []int) bool) {
		for _, field := range reflect.VisibleFields(table) {
			key, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
			if key != "" && key != "-" && !yield(key, field.Index) {
				return
			}
		}
	}
}

// keysByTable saves listing a struct's keys for each file, which would cost more than reading it.
var keysByTable sync.Map

func knownKeys(table reflect.Type) map[string][]int {
	keys, ok := keysByTable.Load(table)
	if !ok {
		keys, _ = keysByTable.LoadOrStore(table, maps.Collect(keysOf(table)))
	}
	return keys.(map[string][]int)
}

// allocate follows pointers, giving a nil one something to point to.
func allocate(v reflect.Value) reflect.Value {
	for ; v.Kind() == reflect.Pointer; v = v.Elem() {
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
	}
	return v
}

func isText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func isTable(t reflect.Type) bool {
	return (t.Kind() == reflect.Struct || t.Kind() == reflect.Map) && !isText(t)
}

func isList(t reflect.Type) bool {
	return (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && !isText(t)
}

func isTableList(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && isList(t) && isTable(t.Elem())
}
