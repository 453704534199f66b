package meta

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
)

// A Table is a part of a TOML file. Its zero value is the top level. Its
// methods keep all that they are not asked to change: comments, order,
// encoding and line ends. They take any TOML file, and data may be empty.
type Table struct {
	// Path is the parts of its header: "bundle" and "menu" for [bundle.menu].
	Path []string
	// Index picks one of several [[tables]] that have that header.
	Index int
}

// Spelled is a value as a file spells it.
type Spelled string

// Set is [Table.Set] for the top level of a meta file. It fails unless the
// result passes [Parse].
func Set(data []byte, key string, value any) ([]byte, error) {
	edited, err := Table{}.Set(data, key, value)
	if err != nil {
		return nil, err
	}
	if _, err := Parse(edited); err != nil {
		return nil, err
	}
	return edited, nil
}

// Set returns the file with a key set to what [Literal] spells, or removed if
// value is nil. A table that the file lacks is added as a [table].
func (t Table) Set(data []byte, key string, value any) ([]byte, error) {
	v := reflect.ValueOf(value)
	remove := value == nil || value == Spelled("") || v.Kind() == reflect.Pointer && v.IsNil()
	return rewrite(data, func(doc []byte) []byte {
		table, hasTable := t.find(doc)
		at, hasKey := table.keys[key]
		switch {
		case remove && hasKey:
			return removeKey(doc, at)
		case remove:
			return doc
		case hasKey:
			return slices.Concat(doc[:at.value], []byte(Literal(value)), doc[at.end:])
		case hasTable:
			return insertLine(doc, table.end, key+" = "+Literal(value))
		}
		return appendBlock(doc, fmt.Sprintf("[%s]\n%s = %s", t.header(), key, Literal(value)))
	})
}

// Get returns a key's value, or "" if the file lacks it.
func (t Table) Get(data []byte, key string) Spelled {
	doc, _ := decodeText(data)
	table, _ := t.find(doc)
	at := table.keys[key]
	return Spelled(doc[at.value:at.end])
}

// Add returns the file with one more [[table]], which holds a struct's fields.
func (t Table) Add(data []byte, fields any) ([]byte, error) {
	return rewrite(data, func(doc []byte) []byte {
		return appendBlock(doc, string(appendKeys(fmt.Appendf(nil, "[[%s]]\n", t.header()), fields)))
	})
}

// Remove returns the file without the table, and the empty line that set it apart.
func (t Table) Remove(data []byte) ([]byte, error) {
	return rewrite(data, func(doc []byte) []byte {
		table, found := t.find(doc)
		if !found {
			return doc
		}
		before, after := doc[:table.start], doc[table.end:]
		if len(before) == 0 {
			return bytes.TrimLeft(after, "\r\n")
		}
		return slices.Concat(lastEmptyLine.ReplaceAll(before, []byte("\n")), after)
	})
}

var (
	lastEmptyLine = regexp.MustCompile(`\n\r?\n$`)
	bareKey       = regexp.MustCompile(`^[\w-]+$`)
)

func (t Table) header() string {
	parts := slices.Clone(t.Path)
	for i, part := range parts {
		if !bareKey.MatchString(part) {
			parts[i] = quote(part)
		}
	}
	return strings.Join(parts, ".")
}

// rewrite changes a file as UTF-8, and returns it in its own encoding.
func rewrite(data []byte, change func(doc []byte) []byte) ([]byte, error) {
	doc, err := decodeText(data)
	if err != nil {
		return nil, err
	}
	return encodingOf(data).NewEncoder().Bytes(change(doc))
}

// A span holds the offsets of a key, of its value and of the value's end.
type span struct{ start, value, end int }

// A section is the lines of a table, from its header to its last key.
type section struct {
	start, end int
	// keys are in lower case.
	keys map[string]span
}

// find locates the table. A top level with no keys ends before the first
// table and the comments on it.
func (t Table) find(doc []byte) (s section, found bool) {
	s, found = section{end: len(doc), keys: map[string]span{}}, t.Path == nil
	var parser unstable.Parser
	parser.Reset(doc)
	for earlier := 0; parser.NextExpression(); {
		line := parser.Expression()
		name := firstKey(line)
		start := int(name.Raw.Offset)
		switch {
		case line.Kind == unstable.KeyValue && found:
			end := int(line.Raw.Offset + line.Raw.Length)
			if name.Next() == nil {
				value := bytes.TrimLeft(doc[start+int(name.Raw.Length):end], " \t=")
				s.keys[strings.ToLower(string(name.Data))] = span{start, end - len(value), end}
			}
			s.end = lineEnd(doc, end)
		case found:
			if t.Path == nil && s.end > start {
				s.end = blockStart(doc, start)
			}
			return s, true
		case line.Kind != unstable.KeyValue && t.isHeadedBy(line):
			found = earlier == t.Index
			s.start, s.end = bytes.LastIndexByte(doc[:start], '\n')+1, lineEnd(doc, start)
			earlier++
		}
	}
	return s, found
}

// isHeadedBy takes the first part in any letter case. The rest are users' names.
func (t Table) isHeadedBy(header *unstable.Node) bool {
	var path []string
	for parts := header.Key(); parts.Next(); {
		path = append(path, string(parts.Node().Data))
	}
	return strings.EqualFold(path[0], t.Path[0]) && slices.Equal(path[1:], t.Path[1:])
}

// lineEnd returns where the line after the one at offset starts.
func lineEnd(doc []byte, offset int) int {
	_, rest, _ := bytes.Cut(doc[offset:], []byte("\n"))
	return len(doc) - len(rest)
}

// appendBlock adds lines at the end, after an empty one.
func appendBlock(doc []byte, lines string) []byte {
	if len(doc) > 0 && !lastEmptyLine.Match(doc) {
		doc = insertLine(doc, len(doc), "")
	}
	for line := range strings.Lines(lines) {
		doc = insertLine(doc, len(doc), strings.TrimSuffix(line, "\n"))
	}
	return doc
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
		end += len(line)
		if len(bytes.TrimSpace(line)) == 0 {
			start = end
		}
	}
	return start
}

// encodingOf returns what writes a file back with the byte order mark that it had.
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
