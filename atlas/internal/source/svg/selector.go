package svg

import (
	"slices"
	"strings"
)

// A selector is tests in the order that CSS writes them.
type selector []test

// A test is one simple selector, or a step from an element to one around it.
type test struct {
	// kind is the character that starts it, or 0 for an element's name.
	kind        byte
	name, value string
}

// The tests that lead outward.
const (
	inParent   = '>'
	inAncestor = ' '
)

// parseSelector reports false for a selector that it does not know.
func parseSelector(written string) (s selector, ok bool) {
	const starts, spaces, longest = ".#:[*>+~\\| \t\r\n", " \t\r\n", 64
	for written != "" && len(s) < longest {
		t, rest := test{kind: written[0]}, written[1:]
		switch t.kind {
		case '*':
		case '>', ' ', '\t', '\r', '\n':
			t.kind, rest = inAncestor, strings.TrimLeft(written, spaces)
			if after, isChild := strings.CutPrefix(rest, ">"); isChild {
				t.kind, rest = inParent, strings.TrimLeft(after, spaces)
			}
		case '[':
			t.name, rest, _ = strings.Cut(rest, "]")
			t.name, t.value, _ = strings.Cut(t.name, "=")
			t.name, t.value = strings.TrimSpace(t.name), strings.Trim(t.value, "\"' ")
		default:
			if t.kind != '.' && t.kind != '#' && t.kind != ':' {
				t.kind, rest = 0, written
			}
			end := strings.IndexAny(rest, starts)
			if end < 0 {
				end = len(rest)
			}
			t.name, rest = rest[:end], rest[end:]
		}
		if !t.known() {
			return nil, false
		}
		s, written = append(s, t), rest
	}
	return s, written == ""
}

func (t test) known() bool {
	switch t.kind {
	case '*', inParent, inAncestor:
		return true
	case ':':
		return slices.Contains([]string{"root", "first-child", "last-child", "hover", "focus", "active", "target"}, t.name)
	}
	return t.name != "" && !strings.ContainsAny(t.name, "~|^$*")
}

// key returns one of the [element.selectorKeys] that every match has.
func (s selector) key() string {
	switch last := s[len(s)-1]; last.kind {
	case '.', '#':
		return string(last.kind) + last.name
	case 0:
		return last.name
	}
	return "*"
}

func (e *element) selectorKeys() []string {
	keys := []string{"*", e.name, "#" + e.attr("id")}
	for class := range strings.FieldsSeq(e.attr("class")) {
		keys = append(keys, "."+class)
	}
	return keys
}

func (s selector) specificity() (sum int) {
	for _, t := range s {
		switch t.kind {
		case '#':
			sum += 1 << 16
		case '.', '[', ':':
			sum += 1 << 8
		case 0:
			sum++
		}
	}
	return sum
}

// matches takes its steps from budget, and gives up when that is spent.
func (s selector) matches(e *element, budget *int) bool {
	for i, t := range slices.Backward(s) {
		if e == nil || *budget < 0 {
			return false
		}
		*budget -= 1 + len(e.attrs)/8 + len(e.attr("class"))/8
		switch t.kind {
		case inParent:
			e = e.parent
		case inAncestor:
			for outer := e.parent; outer != nil; outer = outer.parent {
				if s[:i].matches(outer, budget) {
					return true
				}
			}
			return false
		default:
			if !t.passes(e) {
				return false
			}
		}
	}
	return true
}

func (t test) passes(e *element) bool {
	switch t.kind {
	case 0:
		return e.name == t.name
	case '#':
		return e.attr("id") == t.name
	case '.':
		return slices.Contains(strings.Fields(e.attr("class")), t.name)
	case '[':
		return e.attr(t.name) != "" && (t.value == "" || e.attr(t.name) == t.value)
	case ':':
		if e.parent == nil {
			return t.name == "root"
		}
		siblings := e.parent.children
		return t.name == "first-child" && siblings[0] == e || t.name == "last-child" && siblings[len(siblings)-1] == e
	}
	return true
}
