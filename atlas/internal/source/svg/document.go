package svg

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/charmap"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
)

const svgNamespace = "http://www.w3.org/2000/svg"

// A document is a file's elements, with their styles applied.
type document struct {
	root *element
	all  []*element
	byID map[string]*element
}

// An element is one of SVG's own. Those that editors add are left out.
type element struct {
	name     string
	line     int
	attrs    []pair
	parent   *element
	children []*element
	// text is kept for style sheets. HasText counts that of the elements inside too.
	text    []byte
	hasText bool
	// declared has the properties that the element sets, the weakest first.
	declared []declaration

	// weight is how many more elements its attributes cost as much to read as.
	weight int

	// These are worked out once, since an element may be drawn many times.
	style    *style
	path     vector.Path
	resource any
	// open is set while the element is being built.
	open bool
}

// bytesPerElement is the length of attributes that counts as one more element.
const bytesPerElement = 1024

type pair struct{ name, value string }

func (e *element) attr(name string) string {
	for _, attr := range slices.Backward(e.attrs) {
		if attr.name == name {
			return attr.value
		}
	}
	return ""
}

func readDocument(data []byte) (*document, error) {
	data, err := unpack(data)
	if err != nil {
		return nil, err
	}
	doc := &document{byID: map[string]*element{}}
	if err := doc.readElements(data); err != nil {
		if syntax := new(xml.SyntaxError); errors.As(err, &syntax) {
			return nil, badfile.Damaged("line %d: %.80s", syntax.Line, syntax.Msg)
		}
		return nil, err
	}
	if doc.root == nil || doc.root.name != "svg" {
		return nil, errors.New("its content is not SVG, nor any other format that atlaspack reads; export it again")
	}
	return doc, doc.applyStyles()
}

// unpack returns the text of an .svg or .svgz file.
func unpack(data []byte) ([]byte, error) {
	if r, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		if data, err = io.ReadAll(io.LimitReader(r, limit.DrawingBytes+1)); err != nil {
			return nil, badfile.Damaged("%v", err)
		}
	}
	if len(data) > limit.DrawingBytes {
		return nil, fmt.Errorf("its text is over the limit of %d MiB; simplify it", limit.DrawingBytes>>20)
	}
	return text.Decode(data)
}

func (doc *document) readElements(data []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	// Outside ASCII, letters matter only as parts of names, which this keeps distinct.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return charmap.ISO8859_1.NewDecoder().Reader(r), nil }
	references := bytes.Count(data, []byte("&"))
	var open *element
	for depth := 0; open != nil || doc.root == nil; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		switch token := token.(type) {
		case xml.StartElement:
			switch {
			case token.Name.Space != svgNamespace && token.Name.Space != "", token.Name.Local == "metadata":
				err = decoder.Skip()
			case strings.HasPrefix(token.Name.Local, "animate"), token.Name.Local == "set":
				err = undrawn(line, "animation by <"+token.Name.Local+">")
			case depth == limit.Nesting:
				err = errTooDeep
			case len(doc.all) == limit.Elements:
				err = errTooMany
			default:
				open, depth = doc.add(token, open, line), depth+1
			}
		case xml.EndElement:
			if open.parent != nil && open.hasText {
				open.parent.hasText = open.parent.hasText || open.name != "title" && open.name != "desc"
			}
			open, depth = open.parent, depth-1
		case xml.CharData:
			open.addText(token)
		case xml.Directive:
			decoder.Entity, err = readEntities(string(token), references, line)
		case xml.ProcInst:
			if token.Target == "xml-stylesheet" {
				err = outside(line, "a style sheet")
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var (
	errTooDeep = fmt.Errorf("its elements and references nest deeper than the limit of %d; ungroup some", limit.Nesting)
	errTooMany = fmt.Errorf("with their repeats, its elements are over the limit of %d; simplify it", limit.Elements)
)

// outside returns the error for a reference to another file or an address.
func outside(line int, what string) error {
	return fmt.Errorf("line %d: it refers to %.80s outside the file, and atlaspack reads no other; embed it", line, what)
}

func (doc *document) add(start xml.StartElement, parent *element, line int) *element {
	e := &element{name: start.Name.Local, line: line, parent: parent, attrs: make([]pair, 0, len(start.Attr))}
	for _, attr := range start.Attr {
		switch {
		case attr.Name.Space == "":
			e.attrs = append(e.attrs, pair{attr.Name.Local, strings.TrimSpace(attr.Value)})
		case attr.Name.Local == "href" && strings.HasSuffix(attr.Name.Space, "xlink"):
			e.attrs = slices.Insert(e.attrs, 0, pair{"href", strings.TrimSpace(attr.Value)}) // a plain href wins
		}
	}
	if id := e.attr("id"); id != "" && doc.byID[id] == nil {
		doc.byID[id] = e
	}
	if parent == nil {
		doc.root = e
	} else {
		parent.children = append(parent.children, e)
	}
	doc.all = append(doc.all, e)
	return e
}

func (e *element) addText(data []byte) {
	switch {
	case e == nil:
	case e.name == "style":
		e.text = append(e.text, data...)
	case len(bytes.TrimSpace(data)) > 0:
		e.hasText = true
	}
}

// readEntities returns the abbreviations that a DOCTYPE defines, as Illustrator's
// do. The file may use them so many times.
func readEntities(doctype string, uses, line int) (map[string]string, error) {
	entities := map[string]string{}
	for _, definition := range strings.Split(doctype, "<!ENTITY")[1:] {
		quote := strings.IndexAny(definition, "\"'")
		words := strings.Fields(definition[:max(quote, 0)])
		if len(words) != 1 {
			return nil, outside(line, "an XML entity")
		}
		value, _, _ := strings.Cut(definition[quote+1:], definition[quote:quote+1])
		switch {
		case strings.ContainsAny(value, "<&"):
			return nil, undrawn(line, "markup in the XML entity "+words[0])
		case len(value)*uses > limit.DrawingBytes:
			return nil, fmt.Errorf("its XML entities may expand past the limit of %d MiB; save it without them", limit.DrawingBytes>>20)
		}
		entities[words[0]] = value
	}
	return entities, nil
}
