package parse

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"iter"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// An XML walks a document's elements in one pass. It fetches nothing, and
// expands no declared entity.
type XML struct {
	*Reader
	decoder *xml.Decoder
	// open holds the elements that have started and not ended.
	open []xml.StartElement
	// characters is the text since the last element started.
	characters []byte
}

// XMLImporter returns the importer of documents with the given root element.
// It calls read when that element has started. Each sprite has one of the
// spriteTags, by which too many are refused before any is read.
func XMLImporter(kind, root string, read func(*XML), spriteTags ...string) Importer {
	return Importer{
		Kind: kind,
		Recognizes: func(start []byte) bool {
			x := newXML(new(Reader), start)
			return start[0] == '<' && x.advance() && x.Element() == root
		},
		Read: func(r *Reader, data []byte) error {
			for _, tag := range spriteTags {
				if !r.CheckCount(len(r.Sprites) + bytes.Count(data, []byte(tag)) - 1) {
					return r.Err
				}
			}
			x := newXML(r, data)
			for range x.Children() {
				read(x)
			}
			if r.Err != nil {
				line, _ := x.decoder.InputPos()
				r.Err = fmt.Errorf("line %d: %w", line, r.Err)
			}
			return r.Err
		},
	}
}

func newXML(r *Reader, data []byte) *XML {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	// Engines take a bare "&", and the text is UTF-8 by now whatever it declares.
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	return &XML{Reader: r, decoder: decoder}
}

// Children yields the name of each element directly inside the one that has
// just started. What the caller does not read of a child is passed over.
func (x *XML) Children() iter.Seq[string] {
	return func(yield func(string) bool) {
		for depth := len(x.open); len(x.open) >= depth; {
			before := len(x.open)
			if !x.advance() || before == depth && len(x.open) > depth && !yield(x.Element()) {
				return
			}
		}
	}
}

// advance reads up to the next start or end of an element, if there is one.
func (x *XML) advance() bool {
	for x.Err == nil {
		token, err := x.decoder.RawToken()
		if err != nil {
			x.stop(err)
			return false
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(x.open) == limit.Nesting {
				x.Failf("its elements nest over %d deep", limit.Nesting)
			}
			if len(token.Attr) > limit.Nesting {
				x.Failf("an element has over %d attributes", limit.Nesting)
			}
			x.open, x.characters = append(x.open, token), x.characters[:0]
			return true
		case xml.EndElement:
			if len(x.open) > 0 && x.Element() == token.Name.Local {
				x.open = x.open[:len(x.open)-1]
				return true
			}
			x.Failf("it is not valid XML: %s ends no open element; export it again", Excerpt("</"+token.Name.Local+">"))
		case xml.CharData:
			x.characters = append(x.characters, token...)
		}
	}
	return false
}

func (x *XML) stop(err error) {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		x.Failf("it is not valid XML (%s); export or copy it again", syntax.Msg)
	} else if !errors.Is(err, io.EOF) {
		x.Failf("%w", err)
	} else if len(x.open) > 0 {
		x.Failf("the XML is cut short; export or copy it again")
	}
}

// Element returns the name of the innermost open element.
func (x *XML) Element() string { return x.open[len(x.open)-1].Name.Local }

// Text reads to the end of the element that has just started.
func (x *XML) Text() string {
	for range x.Children() {
		x.Failf("an element stands where text should")
	}
	return string(x.characters)
}

// Attribute returns an attribute of the innermost open element, or "".
func (x *XML) Attribute(name string) string {
	for _, a := range x.open[len(x.open)-1].Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// Numeric returns an attribute that is a number, or 0 if it is missing.
func (x *XML) Numeric(name string) float64 {
	if value := x.Attribute(name); value != "" {
		return x.Number(name, value)
	}
	return 0
}

// Flag reports whether an attribute says yes.
func (x *XML) Flag(name string) bool { return IsTrue(x.Attribute(name)) }

// Pair returns two numeric attributes as a point.
func (x *XML) Pair(first, second string) image.Point {
	return image.Pt(Whole(x.Numeric(first)), Whole(x.Numeric(second)))
}
