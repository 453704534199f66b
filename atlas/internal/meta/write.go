package meta

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode"
)

// Marshal returns the file's text, without the keys that are not set.
func (f File) Marshal() []byte {
	boxes, animations := f.Boxes, f.Animations
	f.Boxes, f.Animations = nil, nil
	return appendTables(appendTables(appendKeys(nil, f), "box", boxes), "animation", animations)
}

func appendTables[T any](out []byte, name string, tables []T) []byte {
	for _, table := range tables {
		if len(out) > 0 {
			out = append(out, '\n')
		}
		out = appendKeys(fmt.Appendf(out, "[[%s]]\n", name), table)
	}
	return out
}

func appendKeys(out []byte, table any) []byte {
	v := reflect.ValueOf(table)
	for key, index := range keysOf(v.Type()) {
		if value := v.FieldByIndex(index); !value.IsZero() {
			out = fmt.Appendf(out, "%s = %s\n", key, Literal(value.Interface()))
		}
	}
	return out
}

// Literal spells a string, number or boolean, a list of them or a pointer to
// one in TOML. It leaves no escape that [Unmarshal] takes for a Windows path.
func Literal(value any) string {
	if spelled, ok := value.(Spelled); ok {
		return string(spelled)
	}
	if named, ok := value.(fmt.Stringer); ok {
		return quote(named.String())
	}
	switch v := reflect.Indirect(reflect.ValueOf(value)); v.Kind() {
	case reflect.String:
		return quote(v.String())
	case reflect.Float32, reflect.Float64:
		s := strings.ToLower(strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits()))
		if !strings.ContainsAny(s, ".n") {
			s += ".0"
		}
		return s
	case reflect.Array, reflect.Slice:
		items := make([]string, v.Len())
		for i := range items {
			items[i] = Literal(v.Index(i).Interface())
		}
		return "[" + strings.Join(items, ", ") + "]"
	default:
		return fmt.Sprint(v)
	}
}

func quote(s string) string {
	out := []byte{'"'}
	for _, r := range s {
		switch {
		case r == '"', r == '\\':
			out = append(out, '\\', byte(r))
		case unicode.IsControl(r):
			out = fmt.Appendf(out, `\u%04X`, r)
		default:
			out = append(out, string(r)...)
		}
	}
	return string(append(out, '"'))
}
