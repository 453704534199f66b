package meta

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A scalar is a kind of single value, in users' words.
type scalar struct {
	one, many string
	kinds     []unstable.Kind
}

func (s scalar) accepts(kind unstable.Kind) bool { return slices.Contains(s.kinds, kind) }

// scalarOf returns a scalar that accepts nothing for a table or a list.
func scalarOf(t reflect.Type) scalar {
	switch zero := reflect.Zero(t); {
	case isText(t):
		return scalar{one: "a single value", many: "values"}
	case zero.CanInt(), zero.CanUint():
		return scalar{"a whole number, without quotes", "whole numbers", []unstable.Kind{unstable.Integer}}
	case zero.CanFloat():
		return scalar{"a number, without quotes", "numbers", []unstable.Kind{unstable.Integer, unstable.Float}}
	case t.Kind() == reflect.Bool:
		return scalar{"true or false, without quotes", "true or false values", []unstable.Kind{unstable.Bool}}
	case t.Kind() == reflect.String:
		return scalar{`text in "quotes"`, `"quoted" texts`, []unstable.Kind{unstable.String}}
	}
	return scalar{many: "lists"}
}

// describe says what belongs in a slot.
func describe(to slot) string {
	header := strings.ReplaceAll(strings.TrimPrefix(to.path, "\x00"), "\x00", ".")
	switch {
	case isTable(to.Type) && to.Kind() == reflect.Map:
		return fmt.Sprintf("named tables, each headed [%s.NAME]", header)
	case isTable(to.Type):
		return fmt.Sprintf("a table, headed [%s]", header)
	case isTableList(to.Type):
		return fmt.Sprintf("a list of tables, each headed [[%s]]", header)
	case isList(to.Type) && to.Kind() == reflect.Array:
		return fmt.Sprintf("a list of %d %s in [brackets]", to.Len(), scalarOf(pointee(to.Elem())).many)
	case isList(to.Type):
		return fmt.Sprintf("a list of %s in [brackets]", scalarOf(pointee(to.Elem())).many)
	}
	return scalarOf(to.Type).one
}

func pointee(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

func isText(t reflect.Type) bool { return reflect.PointerTo(t).Implements(textUnmarshaler) }

func isTable(t reflect.Type) bool {
	return (t.Kind() == reflect.Struct || t.Kind() == reflect.Map) && !isText(t)
}

func isList(t reflect.Type) bool {
	return (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && !isText(t)
}

func isTableList(t reflect.Type) bool { return isList(t) && isTable(pointee(t.Elem())) }
