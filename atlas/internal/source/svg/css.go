package svg

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// A rule sets properties on the elements that its selector matches.
type rule struct {
	selector selector
	order    int
	settings []setting
}

// A setting is a property and its value as CSS writes them.
type setting struct {
	pair
	important bool
}

// applyStyles gives each element what its attributes, the style sheets and its style attribute declare.
func (doc *document) applyStyles() error {
	rules, err := doc.readRules()
	if err != nil {
		return err
	}
	budget := limit.StyleSteps
	for _, e := range doc.all {
		for _, attr := range e.attrs {
			e.declare(attr)
		}
		var matched []*rule
		for _, key := range e.selectorKeys() {
			for _, r := range rules[key] {
				if budget < 0 {
					return fmt.Errorf("matching its style sheets takes over the limit of %d steps; simplify them", limit.StyleSteps)
				}
				if r.selector.matches(e, &budget) {
					matched, budget = append(matched, r), budget-16*len(r.settings)
				}
			}
		}
		slices.SortFunc(matched, func(a, b *rule) int {
			return cmp.Or(cmp.Compare(a.selector.specificity(), b.selector.specificity()), cmp.Compare(a.order, b.order))
		})
		matched = append(matched, &rule{settings: readSettings(e.attr("style"))})
		for _, important := range []bool{false, true} {
			for _, r := range matched {
				e.applyRule(r, important)
			}
		}
		e.weigh()
	}
	return nil
}

// weigh counts what is read again each time that the element is drawn.
func (e *element) weigh() {
	size := 0
	for _, attr := range e.attrs {
		size += 8
		if e.name != "image" || attr.name != "href" {
			size += len(attr.value)
		}
	}
	for _, d := range e.declared {
		size += len(d.value)
	}
	e.weight = size / bytesPerElement
}

func (e *element) applyRule(r *rule, important bool) {
	for _, s := range r.settings {
		if s.important != important {
			continue
		}
		switch s.name {
		case "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry":
			if slices.Contains([]string{"svg", "image", "rect", "circle", "ellipse"}, e.name) && isLength(s.value) && !strings.HasSuffix(s.value, "%") {
				e.attrs = append(e.attrs, s.pair)
			}
		case "marker":
			for _, p := range []property{markerStart, markerMid, markerEnd} {
				e.declared = append(e.declared, declaration{p, s.value})
			}
		case "d", "animation", "animation-name", "rotate", "scale", "translate", "offset-path", "mask-image":
			if s.value != "none" {
				e.declared = append(e.declared, declaration{undrawnProperty, s.name})
			}
		default:
			e.declare(s.pair)
		}
	}
}

// readRules returns the rules of every style sheet, by the keys of their selectors.
func (doc *document) readRules() (map[string][]*rule, error) {
	rules, order := map[string][]*rule{}, 0
	for _, e := range doc.all {
		if e.name != "style" {
			continue
		}
		for statement := range splitCSS(withoutComments(string(e.text)), ";}") {
			head, block, _ := strings.Cut(statement, "{")
			switch {
			case strings.HasPrefix(head, "@import"):
				return nil, outside(e.line, "a style sheet")
			case strings.HasPrefix(head, "@font-face"), strings.HasPrefix(head, "@charset"), strings.HasPrefix(head, "@") && strings.Contains(head, "keyframes"):
				continue // text and animation are refused where they are used
			case strings.HasPrefix(head, "@"), strings.Contains(block, "{"):
				return nil, undrawn(e.line, "the CSS rule "+head)
			}
			settings := readSettings(block)
			for written := range splitCSS(head, ",") {
				s, ok := parseSelector(written)
				if !ok {
					return nil, undrawn(e.line, "the CSS selector "+written)
				}
				rules[s.key()] = append(rules[s.key()], &rule{s, order, settings})
			}
			order++
		}
	}
	return rules, nil
}

func readSettings(block string) (settings []setting) {
	for written := range splitCSS(withoutComments(block), ";") {
		name, value, _ := strings.Cut(written, ":")
		value, _, important := strings.Cut(value, "!")
		settings = append(settings, setting{pair{strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)}, important})
	}
	return settings
}

func withoutComments(css string) string {
	if !strings.Contains(css, "/*") && !strings.Contains(css, "--") {
		return css
	}
	var out strings.Builder
	for more := true; more; {
		var before string
		before, css, more = strings.Cut(css, "/*")
		out.WriteString(before)
		_, css, _ = strings.Cut(css, "*/")
	}
	return strings.ReplaceAll(strings.ReplaceAll(out.String(), "<!--", ""), "-->", "")
}

// splitCSS yields the trimmed parts between separators that lie outside quotes
// and brackets. There may be one kind of separator, or two.
func splitCSS(css, separators string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, depth, quote := 0, 0, byte(0)
		for i := 0; i <= len(css); i++ {
			if i < len(css) {
				switch c := css[i]; {
				case c == quote:
					quote = 0
				case quote != 0:
				case c == '"', c == '\'':
					quote = c
				case c == '(', c == '[', c == '{':
					depth++
				case c == ')', c == ']', c == '}':
					depth--
				}
				if quote != 0 || depth > 0 || css[i] != separators[0] && css[i] != separators[len(separators)-1] {
					continue
				}
			}
			if part := strings.TrimSpace(css[start:i]); part != "" && !yield(part) {
				return
			}
			start = i + 1
		}
	}
}
