package meta

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
)

const backslashHint = `a backslash inside "double quotes" starts an escape; write paths with / or in 'single quotes'`

// Unmarshal reads TOML into a pointer to a struct with lower-case toml tags.
// Keys match in any letter case, and a slice takes a single value as a list of
// one. An unknown key or a value of the wrong kind is an error that gives its line.
func Unmarshal(data []byte, into any) error {
	doc, err := decodeText(data)
	if err != nil {
		return err
	}
	return bind(doc, reflect.ValueOf(into))
}

// CheckVersion refuses a file whose top-level "version" is above newest. Call
// it before [Unmarshal], which would stop at a newer version's unknown keys.
func CheckVersion(data []byte, newest int) error {
	doc, err := decodeText(data)
	if err != nil {
		return err
	}
	var parser unstable.Parser
	parser.Reset(doc)
	for parser.NextExpression() && parser.Expression().Kind == unstable.KeyValue {
		line := parser.Expression()
		if !strings.EqualFold(string(firstKey(line).Data), "version") || line.Value().Kind != unstable.Integer {
			continue
		}
		// A number out of range parses as the nearest one in range.
		switch version, _ := strconv.ParseInt(string(line.Value().Data), 0, 64); {
		case version > int64(newest):
			return fmt.Errorf("it is of version %d, and this atlaspack reads up to version %d; update atlaspack", version, newest)
		case version < 1:
			return fmt.Errorf("there is no version %d; write version = %d, or leave it out", version, newest)
		}
	}
	return nil
}

func decodeText(data []byte) ([]byte, error) {
	if len(data) > limit.SettingsBytes {
		return nil, limit.TooLarge(int64(len(data)), limit.SettingsBytes)
	}
	if len(data) == 0 {
		return nil, nil
	}
	if err := limit.CheckContent(data); err != nil {
		return nil, err
	}
	return text.Decode(data)
}

func firstKey(n *unstable.Node) *unstable.Node {
	key := n.Key()
	key.Next()
	return key.Node()
}

func errorAt(doc []byte, at unstable.Range, format string, args ...any) error {
	return &diag.Diagnostic{Line: lineAt(doc, int(at.Offset)), Text: fmt.Errorf(format, args...).Error()}
}

func lineAt(doc []byte, offset int) int { return 1 + bytes.Count(doc[:offset], []byte("\n")) }

// AtItsKey gives each fault in err that is about a top-level key of the file,
// and names no other file, that key's line.
func AtItsKey(err error, data []byte) error {
	return diag.Edit(err, func(d *diag.Diagnostic) {
		doc, _ := decodeText(data)
		top, _ := Table{}.find(doc)
		if at, found := top.keys[d.Key]; found && d.File == "" {
			d.Line = lineAt(doc, at.start)
		}
	})
}

// syntaxError words the parser's error, naming the slips that people make most.
func syntaxError(parser *unstable.Parser) error {
	syntax := new(unstable.ParserError)
	if !errors.As(parser.Error(), &syntax) {
		return parser.Error()
	}
	doc, at := parser.Data(), parser.Range(syntax.Highlight)
	line, _, _ := bytes.Cut(doc[bytes.LastIndexByte(doc[:at.Offset], '\n')+1:], []byte("\n"))
	line = bytes.TrimSpace(line)
	code, _, _ := bytes.Cut(line, []byte("#"))
	switch {
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		return errorAt(doc, at, "the text is not UTF-8; save the file as UTF-8")
	case bytes.ContainsRune(line, '\r'):
		return errorAt(doc, at, "lines end in CR alone; save the file with LF or CRLF line ends")
	case bytes.ContainsRune(code, '\\') && bytes.ContainsRune(code, '"'):
		return errorAt(doc, at, backslashHint)
	case bytes.ContainsAny(code, "“”‘’„"):
		return errorAt(doc, at, `curly quotes do not enclose text; type straight ones (")`)
	case bytes.ContainsRune(code, '\u00a0'):
		return errorAt(doc, at, "the line holds a no-break space; type an ordinary one")
	}
	return errorAt(doc, at, `cannot read %#.60q (%s); write key = value, with text in "quotes", lists in [brackets] and true or false in lower case`,
		line, syntax.Message)
}
