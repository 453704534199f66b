package gpu

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// GLSL ES has no initialisers for uniforms. So that one material serves every
// API, they are cut out of its source and worked out here.

var (
	uniformDeclaration = regexp.MustCompile(`\buniform\b[^;{]*;`)
	initialised        = regexp.MustCompile(`(\w+)\s*(?:\[[^\]]*\]\s*)?(=)`)
	constructor        = regexp.MustCompile(`(?s)^(float|int|bool|i?vec|mat)([234]?)\s*(\[[^\]]*\])?\s*\((.*)\)$`)
	notLineEnd         = regexp.MustCompile(`[^\n]`)
)

// blank keeps the length and the lines of text, which errors count.
func blank(text string) string {
	return notLineEnd.ReplaceAllStringFunc(text, func(c string) string { return strings.Repeat(" ", len(c)) })
}

// cutInitialisers returns source without them, and the numbers of each by its uniform's name.
func cutInitialisers(source string) (rest string, values map[string][]float32, err error) {
	rest, values = comment.ReplaceAllStringFunc(source, blank), map[string][]float32{}
	for _, span := range uniformDeclaration.FindAllStringIndex(rest, -1) {
		at := span[0]
		for _, declarator := range splitList(rest[span[0] : span[1]-1]) {
			if match := initialised.FindStringSubmatchIndex(declarator); match != nil {
				name, initialiser := declarator[match[2]:match[3]], declarator[match[4]:]
				if values[name] = evaluate(initialiser[1:]); values[name] == nil {
					return "", nil, fmt.Errorf("on OpenGL ES and WebGL, the initialiser of uniform %q may hold only numbers and "+
						"constructors, such as vec2(1, 0.5); write it so, or give the value with Set", name)
				}
				rest = rest[:at+match[4]] + blank(initialiser) + rest[at+len(declarator):]
			}
			at += len(declarator) + len(",")
		}
	}
	return rest, values, nil
}

// splitList splits at the commas that are outside parentheses.
func splitList(list string) (items []string) {
	start, depth := 0, 0
	for i, c := range list {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			items, start = append(items, list[start:i]), i+1
		}
	}
	return append(items, list[start:])
}

// evaluate returns the numbers of a literal or a constructor, and nil for anything else.
func evaluate(expression string) (values []float32) {
	expression = strings.TrimSpace(expression)
	match := constructor.FindStringSubmatch(expression)
	if match == nil {
		return literal(expression)
	}
	kind, isArray := match[1], match[3] != ""
	for _, argument := range splitList(match[4]) {
		numbers := evaluate(argument)
		if numbers == nil || kind == "mat" && !isArray && strings.Contains(argument, "mat") {
			return nil
		}
		values = append(values, numbers...)
	}
	side, _ := strconv.Atoi(match[2]) // 0 for a scalar
	size := max(side, 1)
	if kind == "mat" {
		size *= side
	}
	switch {
	case isArray:
		return values
	case len(values) == 1 && kind == "mat":
		diagonal := make([]float32, size)
		for i := range side {
			diagonal[i*side+i] = values[0]
		}
		return diagonal
	case len(values) == 1:
		return slices.Repeat(values, size)
	case len(values) < size:
		return nil
	}
	return values[:size]
}

func literal(text string) []float32 {
	if text == "true" || text == "false" {
		return []float32{number(text == "true")}
	}
	if whole, err := strconv.ParseInt(text, 0, 32); err == nil {
		return []float32{float32(whole)}
	}
	if value, err := strconv.ParseFloat(strings.TrimRight(text, "fF"), 32); err == nil {
		return []float32{float32(value)}
	}
	return nil
}
