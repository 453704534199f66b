package interop

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// An xmlReader walks a document's elements in one pass. It is built on a
// lexer because encoding/xml takes longer to read a large atlas than it takes
// to pack one. It fetches nothing, and expands no declared entity.
type xmlReader struct {
	*reader
	lexer *xml.Lexer
	// open holds the names of the elements that have started and not ended.
	open [][]byte
	// attributes are those of the last element to start, and empty says that
	// it ended in the same tag.
	attributes []xmlAttribute
	empty      bool
	// characters is the text since the last element started.
	characters []byte
}

type xmlAttribute struct{ name, value []byte }

func (r *reader) parseXML(data []byte) error {
	// A count that is cheap and never too high for a real file.
	expected := bytes.Count(data, []byte("<SubTexture")) + bytes.Count(data, []byte("<key>textureRect<")) + bytes.Count(data, []byte("<key>frame<"))
	if !r.checkCount(len(r.Sprites) + expected - 1) {
		return r.err
	}
	r.Sprites = slices.Grow(r.Sprites, expected)
	input := parse.NewInputBytes(data)
	x := &xmlReader{reader: r, lexer: xml.NewLexer(input)}
	known := false
	for root := range x.children() {
		switch string(root) {
		case "TextureAtlas":
			x.textureAtlas()
		case "plist":
			x.plist()
		default:
			return errUnknown
		}
		known = true
	}
	if r.err != nil {
		r.err = fmt.Errorf("line %d: %w", 1+bytes.Count(data[:min(input.Offset(), len(data))], []byte("\n")), r.err)
	} else if !known {
		return errUnknown
	}
	return r.err
}

// children yields the name of each element directly inside the one that has
// just started. What the caller does not read of a child is passed over.
func (x *xmlReader) children() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for depth := len(x.open); len(x.open) >= depth; {
			started, more := x.advance()
			if !more || started && len(x.open) == depth+1 && !yield(x.open[depth]) {
				return
			}
		}
	}
}

// text reads to the end of the element that has just started.
func (x *xmlReader) text() string {
	for range x.children() {
		x.failf("an element stands where text should")
	}
	return string(x.characters)
}

// advance reads up to the next start or end of an element.
func (x *xmlReader) advance() (started, more bool) {
	if x.empty {
		x.empty, x.open = false, x.open[:len(x.open)-1]
		return false, true
	}
	for x.err == nil {
		switch token, data := x.lexer.Next(); token {
		case xml.StartTagToken:
			if len(x.open) == limit.Nesting {
				x.failf("its elements nest over %d deep", limit.Nesting)
			}
			x.open, x.attributes, x.characters = append(x.open, x.lexer.Text()), x.attributes[:0], x.characters[:0]
		case xml.AttributeToken:
			if x.attributes = append(x.attributes, xmlAttribute{x.lexer.Text(), x.lexer.AttrVal()}); len(x.attributes) > limit.Nesting {
				x.failf("an element has over %d attributes", limit.Nesting)
			}
		case xml.StartTagCloseToken, xml.StartTagCloseVoidToken:
			if len(x.open) > 0 {
				x.empty = token == xml.StartTagCloseVoidToken
				return true, true
			}
		case xml.EndTagToken:
			if len(x.open) > 0 && bytes.Equal(x.open[len(x.open)-1], x.lexer.Text()) && bytes.HasSuffix(data, []byte(">")) {
				x.open = x.open[:len(x.open)-1]
				return false, true
			}
			x.failf("it is not valid XML: %s ends no open element; export it again", excerpt(string(data)))
		case xml.TextToken:
			if bytes.IndexByte(data, '&') >= 0 {
				data = []byte(html.UnescapeString(string(data)))
			}
			x.characters = append(x.characters, data...)
		case xml.CDATAToken:
			x.characters = append(x.characters, x.lexer.Text()...)
		case xml.ErrorToken:
			if len(x.open) > 0 || !errors.Is(x.lexer.Err(), io.EOF) {
				x.failf("the XML is cut short; export or copy it again")
			}
			return false, false
		default: // comments, the declaration and the document type
		}
	}
	return false, false
}

// attribute returns an attribute of the element that has just started, or "".
func (x *xmlReader) attribute(name string) string {
	for _, a := range x.attributes {
		if string(a.name) == name {
			value := string(a.value)
			if len(value) > 1 && strings.ContainsRune(`"'`, rune(value[0])) {
				value = value[1 : len(value)-1]
			}
			return html.UnescapeString(value)
		}
	}
	return ""
}

func (x *xmlReader) numeric(name string) float64 {
	if value := x.attribute(name); value != "" {
		return x.number(name, value)
	}
	return 0
}
