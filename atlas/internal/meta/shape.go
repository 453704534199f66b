package meta

import (
	"encoding"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/atlaspack/atlaspack/atlas/internal/suggest"
)

// A shape compares a document with the Go type that it is to fill, so that a
// mismatch is told in the document's terms. No document that passes nests
// deeper than the type.
type shape struct {
	doc  []byte
	keys map[reflect.Type]map[string]reflect.Type
}

// A slot is the place that a key leads to.
type slot struct {
	reflect.Type
	key  string // the last part, as written
	path string // every part, with struct keys in lower case
	at   unstable.Range
}

var (
	textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()
	// pathEscape finds the escapes that a Windows path makes by accident.
	pathEscape = regexp.MustCompile(`^"(?:[^\\]|\\[\\"uU])*\\[btnfrex]`)
)

func checkShape(doc []byte, root reflect.Type) error {
	s := shape{doc, map[reflect.Type]map[string]reflect.Type{}}
	table, seen := root, map[string]bool{}
	var parser unstable.Parser
	parser.Reset(doc)
	for parser.NextExpression() {
		var err error
		if line := parser.Expression(); line.Kind == unstable.KeyValue {
			err = s.keyValue(table, line, seen)
		} else {
			table, err = s.header(root, line)
			seen = map[string]bool{}
		}
		if err != nil {
			return err
		}
	}
	return syntaxError(&parser)
}

// header returns the type of the table that a [header] or [[header]] opens.
func (s shape) header(root reflect.Type, line *unstable.Node) (reflect.Type, error) {
	to, err := s.follow(root, line)
	switch {
	case err != nil:
		return nil, err
	case isTable(to.Type) && line.Kind == unstable.Table:
		return to.Type, nil
	case isTableList(to.Type) && line.Kind == unstable.ArrayTable:
		return to.Elem(), nil
	}
	return nil, s.mismatch(to)
}

func (s shape) keyValue(table reflect.Type, line *unstable.Node, seen map[string]bool) error {
	to, err := s.follow(table, line)
	if err != nil {
		return err
	}
	if seen[to.path] {
		return errorAt(s.doc, to.at, "%q is set twice; remove one", to.key)
	}
	seen[to.path] = true
	return s.value(to, to.Type, line.Value())
}

// follow resolves a dotted key, starting in the given table.
func (s shape) follow(table reflect.Type, line *unstable.Node) (slot, error) {
	to := slot{Type: pointee(table)}
	for parts := line.Key(); parts.Next(); {
		in, part := to.Type, parts.Node()
		if line.Kind != unstable.KeyValue && isTableList(in) {
			in = pointee(in.Elem())
		}
		if !isTable(in) {
			return slot{}, s.mismatch(to)
		}
		key := string(part.Data)
		if in.Kind() == reflect.Map {
			to = slot{pointee(in.Elem()), key, to.path + "\x00" + key, part.Raw}
			continue
		}
		known, lower := s.known(in), strings.ToLower(key)
		if known[lower] == nil {
			return slot{}, errorAt(s.doc, part.Raw, "unknown key %.60q%s", key, keyHint(key, known))
		}
		to = slot{known[lower], key, to.path + "\x00" + lower, part.Raw}
	}
	return to, nil
}

// value checks a value, or an item of a list, against the type t.
func (s shape) value(of slot, t reflect.Type, v *unstable.Node) error {
	t = pointee(t)
	if v.Kind == unstable.String && pathEscape.Match(s.doc[v.Raw.Offset:][:v.Raw.Length]) {
		return errorAt(s.doc, v.Raw, "%q: %s", of.key, backslashHint)
	}
	switch {
	case isText(t):
		return s.text(of, t, v)
	case isTable(t) && v.Kind == unstable.InlineTable:
		seen := map[string]bool{}
		for pairs := v.Children(); pairs.Next(); {
			if err := s.keyValue(t, pairs.Node(), seen); err != nil {
				return err
			}
		}
	case isList(t) && v.Kind == unstable.Array:
		n := 0
		for items := v.Children(); items.Next(); n++ {
			if err := s.value(of, t.Elem(), items.Node()); err != nil {
				return err
			}
		}
		if t.Kind() == reflect.Array && n != t.Len() {
			return s.mismatch(of)
		}
	case !scalarOf(t).accepts(v.Kind):
		return s.mismatch(of)
	}
	return nil
}

func (s shape) text(of slot, t reflect.Type, v *unstable.Node) error {
	if v.Kind == unstable.Array || v.Kind == unstable.InlineTable {
		return s.mismatch(of)
	}
	if err := reflect.New(t).Interface().(encoding.TextUnmarshaler).UnmarshalText(v.Data); err != nil {
		return errorAt(s.doc, of.at, "%q: %w", of.key, err)
	}
	return nil
}

func (s shape) mismatch(to slot) error {
	return errorAt(s.doc, to.at, "%q must be %s", to.key, describe(to))
}

func (s shape) known(table reflect.Type) map[string]reflect.Type {
	if s.keys[table] == nil {
		s.keys[table] = map[string]reflect.Type{}
		for key, field := range keysOf(table) {
			s.keys[table][strings.ToLower(key)] = pointee(field.Type)
		}
	}
	return s.keys[table]
}

// keysOf yields a struct's tagged fields, those of embedded structs included.
func keysOf(table reflect.Type) iter.Seq2[string, reflect.StructField] {
	return func(yield func(string, reflect.StructField) bool) {
		for _, field := range reflect.VisibleFields(table) {
			key, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
			if key != "" && key != "-" && !yield(key, field) {
				return
			}
		}
	}
}

func keyHint(key string, known map[string]reflect.Type) string {
	if hint := suggest.Hint(key, maps.Keys(known)); hint != "" {
		return hint
	}
	return fmt.Sprintf("; the keys here are %s", strings.Join(slices.Sorted(maps.Keys(known)), ", "))
}
