package meta

import (
	"encoding"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/suggest"
)

// A binder fills a Go value from go-toml's syntax tree. That library's own
// binding speaks of Go types, pads short arrays and is quadratic in tables.
// No document that binds nests deeper than the Go type.
type binder struct {
	doc     []byte
	root    reflect.Type
	defined map[string]bool
	// A map's entries cannot be filled in place, so they wait here by ID.
	entries map[string]reflect.Value
	commits []func()
}

// A slot is the place that a key leads to.
type slot struct {
	reflect.Value
	key  string // the last part
	path string // every part, each after a dot
	id   string // like path, but different for every place
	at   unstable.Range
}

// pathEscape finds the escapes that a Windows path makes by accident.
var pathEscape = regexp.MustCompile(`^"(?:[^\\]|\\[\\"uU])*\\[btnfrex]`)

func bind(doc []byte, into reflect.Value) error {
	b := binder{doc: doc, defined: map[string]bool{}, entries: map[string]reflect.Value{}}
	root := slot{Value: allocate(into)}
	b.root = root.Type()
	var parser unstable.Parser
	parser.Reset(doc)
	for table := root; parser.NextExpression(); {
		var err error
		if line := parser.Expression(); line.Kind == unstable.KeyValue {
			err = b.keyValue(table, line)
		} else {
			table, err = b.header(root, line)
		}
		if err != nil {
			return err
		}
	}
	for _, commit := range slices.Backward(b.commits) {
		commit()
	}
	return syntaxError(&parser)
}

// header returns the table that a [header] or [[header]] opens.
func (b *binder) header(root slot, line *unstable.Node) (slot, error) {
	to, err := b.follow(root, line)
	switch {
	case err != nil:
		return slot{}, err
	case isTable(to.Type()) && line.Kind == unstable.Table:
		return to, b.define(to)
	case isTableList(to.Type()) && line.Kind == unstable.ArrayTable:
		return to.grow(), nil
	}
	return slot{}, b.mismatch(to)
}

func (b *binder) keyValue(table slot, line *unstable.Node) error {
	to, err := b.follow(table, line)
	if err == nil {
		err = b.define(to)
	}
	if err != nil {
		return err
	}
	v := line.Value()
	if to.Kind() == reflect.Slice && isList(to.Type()) && v.Kind != unstable.Array && v.Kind != unstable.InlineTable {
		to.SetZero()
		return b.value(to, to.grow(), v)
	}
	return b.value(to, to, v)
}

func (b *binder) define(to slot) error {
	if b.defined[to.id] {
		return errorAt(b.doc, to.at, "%q is set twice; remove one", to.key)
	}
	b.defined[to.id] = true
	return nil
}

// follow resolves a dotted key, starting in the given table.
func (b *binder) follow(to slot, line *unstable.Node) (slot, error) {
	for parts := line.Key(); parts.Next(); {
		if line.Kind != unstable.KeyValue && isTableList(to.Type()) && to.Len() > 0 {
			to = to.item(to.Len() - 1)
		}
		if !isTable(to.Type()) {
			return slot{}, b.mismatch(to)
		}
		table, written := to.Value, string(parts.Node().Data)
		to.key, to.at = written, parts.Node().Raw
		if table.Kind() == reflect.Struct {
			to.key = strings.ToLower(written)
		}
		to.path, to.id = to.path+"."+to.key, to.id+strconv.Quote(to.key)
		if table.Kind() == reflect.Map {
			to.Value = b.entry(table, to)
			continue
		}
		known := knownKeys(table.Type())
		if known[to.key] == nil {
			return slot{}, errorAt(b.doc, to.at, "unknown key %.60q%s", written, b.keyHint(written, known))
		}
		to.Value = allocate(table.FieldByIndex(known[to.key]))
	}
	return to, nil
}

func (b *binder) entry(table reflect.Value, to slot) reflect.Value {
	if table.IsNil() {
		table.Set(reflect.MakeMap(table.Type()))
	}
	if !b.entries[to.id].IsValid() {
		m, key, entry := reflect.ValueOf(table.Interface()), reflect.ValueOf(to.key), reflect.New(table.Type().Elem()).Elem()
		b.entries[to.id] = entry
		b.commits = append(b.commits, func() { m.SetMapIndex(key, entry) })
	}
	return allocate(b.entries[to.id])
}

// value stores v in a slot: that of the key, or an item in it.
func (b *binder) value(key, to slot, v *unstable.Node) error {
	switch t, raw := to.Type(), b.doc[v.Raw.Offset:][:v.Raw.Length]; {
	case v.Kind == unstable.String && slices.Contains(raw, '\\') && pathEscape.Match(raw):
		return errorAt(b.doc, v.Raw, "%q: %s", key.key, backslashHint)
	case isTable(t) && v.Kind == unstable.InlineTable:
		for pairs := v.Children(); pairs.Next(); {
			if err := b.keyValue(to, pairs.Node()); err != nil {
				return err
			}
		}
	case isList(t) && v.Kind == unstable.Array:
		return b.list(key, to, v)
	case !slices.Contains(scalarOf(t).kinds, v.Kind):
		return b.mismatch(key)
	case isText(t):
		if err := to.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText(v.Data); err != nil {
			return errorAt(b.doc, v.Raw, "%q: %w", key.key, err)
		}
	case !setScalar(to.Value, v):
		return errorAt(b.doc, v.Raw, "%q cannot be %.30s", key.key, v.Data)
	}
	return nil
}

func (b *binder) list(key, to slot, v *unstable.Node) error {
	n := 0
	for items := v.Children(); items.Next(); {
		n++
	}
	if to.Kind() == reflect.Slice {
		to.Set(reflect.MakeSlice(to.Type(), n, n))
	}
	if n != to.Len() {
		return b.mismatch(key)
	}
	for i, items := 0, v.Children(); items.Next(); i++ {
		if err := b.value(key, to.item(i), items.Node()); err != nil {
			return err
		}
	}
	return nil
}

func (b *binder) mismatch(to slot) error {
	return diag.ForKey(to.key, errorAt(b.doc, to.at, "%q must be %s", to.key, describe(to.Type(), to.path[1:])))
}

func (b *binder) keyHint(key string, known map[string][]int) string {
	if plain, negated := strings.CutPrefix(strings.ToLower(key), "no-"); negated && known[plain] != nil {
		return "; here it is written " + plain + " = false"
	}
	if knownKeys(b.root)[strings.ToLower(key)] != nil {
		return "; it cannot be set in this table, only above the first one"
	}
	if hint := suggest.Hint(key, maps.Keys(known)); hint != "" {
		return hint
	}
	return "; the keys here are " + strings.Join(slices.Sorted(maps.Keys(known)), ", ")
}

func (s slot) item(i int) slot {
	s.Value, s.id = allocate(s.Index(i)), s.id+strconv.Itoa(i)+","
	return s
}

// grow adds an item to a slice, and returns it.
func (s slot) grow() slot {
	s.Set(reflect.Append(s.Value, reflect.Zero(s.Type().Elem())))
	return s.item(s.Len() - 1)
}
