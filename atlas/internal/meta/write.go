package meta

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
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

// Set returns a meta file with one top-level key set to a string, number,
// boolean or list of them, or removed if value is nil. All else stays:
// comments, order, encoding and line ends. Data may be empty. It fails unless
// the result passes [Parse].
func Set(data []byte, key string, value any) ([]byte, error) {
	doc, err := decodeText(data)
	if err != nil {
		return nil, err
	}
	switch at, found := findKey(doc, key); {
	case value == nil || reflect.ValueOf(value).Kind() == reflect.Pointer && reflect.ValueOf(value).IsNil():
		if found {
			doc = removeKey(doc, at)
		}
	case found:
		doc = slices.Concat(doc[:at.value], []byte(Literal(value)), doc[at.end:])
	default:
		doc = insertLine(doc, at.start, key+" = "+Literal(value))
	}
	edited, err := encodingOf(data).NewEncoder().Bytes(doc)
	if err != nil {
		return nil, err
	}
	if _, err := Parse(edited); err != nil {
		return nil, err
	}
	return edited, nil
}

// A span holds the offsets of a key, of its value and of the value's end.
type span struct{ start, value, end int }

// findKey locates a top-level key. A missing one would start after the last
// there is or, if there is none, before the first table and the comments on it.
func findKey(doc []byte, key string) (at span, found bool) {
	at.start = len(doc)
	var parser unstable.Parser
	parser.Reset(doc)
	for first := true; parser.NextExpression(); first = false {
		line := parser.Expression()
		name := firstKey(line)
		if line.Kind != unstable.KeyValue {
			if first {
				at.start = blockStart(doc, int(name.Raw.Offset))
			}
			break
		}
		end := int(line.Raw.Offset + line.Raw.Length)
		if name.Next() == nil && strings.EqualFold(string(name.Data), key) {
			value := bytes.TrimLeft(doc[name.Raw.Offset+name.Raw.Length:end], " \t=")
			return span{int(name.Raw.Offset), end - len(value), end}, true
		}
		_, rest, _ := bytes.Cut(doc[end:], []byte("\n"))
		at.start = len(doc) - len(rest)
	}
	return at, false
}

// removeKey takes out the key's line, unless a comment shares it.
func removeKey(doc []byte, at span) []byte {
	before, after := doc[:at.start], bytes.TrimLeft(doc[at.end:], " \t")
	if !bytes.HasPrefix(after, []byte("#")) {
		before = bytes.TrimRight(before, " \t")
		_, after, _ = bytes.Cut(after, []byte("\n"))
	}
	return slices.Concat(before, after)
}

func insertLine(doc []byte, at int, line string) []byte {
	newline := "\n"
	if bytes.Contains(doc, []byte("\r\n")) {
		newline = "\r\n"
	}
	if at > 0 && doc[at-1] != '\n' {
		line = newline + line
	}
	return slices.Concat(doc[:at], []byte(line+newline), doc[at:])
}

// blockStart returns the offset after the last empty line before offset.
func blockStart(doc []byte, offset int) int {
	start, end := 0, 0
	for line := range bytes.Lines(doc[:offset]) {
		if end += len(line); len(bytes.TrimSpace(line)) == 0 {
			start = end
		}
	}
	return start
}

func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		return utf.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return utf.UTF16(utf.BigEndian, utf.UseBOM)
	}
	return encoding.Nop
}
