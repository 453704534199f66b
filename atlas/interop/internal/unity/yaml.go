package unity

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// quoteYAML relies on YAML having all of Go's escapes.
func quoteYAML(text string) string { return strconv.Quote(text) }

func checkYAMLKey(name string) error {
	if len(quoteYAML(name)) > 1024 {
		return errors.New("a YAML key has at most 1024 characters")
	}
	return nil
}

// yamlBlocks are the entries of a mapping or list in the block style that
// Unity writes, each as its whole lines. Editing a file this way leaves every
// byte that is not ours as it was, which a YAML library would not.
type yamlBlocks []string

// splitYAML cuts lines at each that is indented no further than the first.
// Unity indents a list no further than its key.
func splitYAML(lines string) yamlBlocks {
	var blocks yamlBlocks
	depth, isList := -1, false
	start, at := 0, 0
	for line := range strings.Lines(lines) {
		content := strings.TrimLeft(line, " ")
		indent, isItem := len(line)-len(content), strings.HasPrefix(content, "- ")
		switch {
		case strings.TrimSpace(content) == "" || content[0] == '#':
		case depth < 0:
			depth, isList = indent, isItem
		case indent <= depth && isItem == isList:
			blocks, start = append(blocks, lines[start:at]), at
		}
		at += len(line)
	}
	if depth < 0 {
		return nil
	}
	return append(blocks, lines[start:])
}

// cutYAML returns a block's key and what follows it.
func cutYAML(block string) (key, rest string) {
	for block = strings.TrimSpace(block); strings.HasPrefix(block, "#"); block = strings.TrimSpace(block) {
		_, block, _ = strings.Cut(block, "\n")
	}
	key, rest, _ = strings.Cut(block, ":")
	return key, rest
}

func yamlKey(block string) string {
	key, _ := cutYAML(block)
	return key
}

// under returns the blocks after a heading.
func (b yamlBlocks) under(heading string) string {
	return strings.Join(append([]string{heading}, b...), "")
}

func (b yamlBlocks) index(key string) int {
	return slices.IndexFunc(b, func(block string) bool { return yamlKey(block) == key })
}

func (b yamlBlocks) get(key string) string {
	if i := b.index(key); i >= 0 {
		return b[i]
	}
	return ""
}

func (b *yamlBlocks) set(key, block string) {
	if i := b.index(key); i >= 0 {
		(*b)[i] = block
	} else {
		*b = append(*b, block)
	}
}

func (b yamlBlocks) children(key string) yamlBlocks {
	_, rest := cutYAML(b.get(key))
	_, lines, _ := strings.Cut(rest, "\n")
	return splitYAML(lines + "\n")
}

// scalar returns a key's value without its quotes. Unity folds long ones.
func (b yamlBlocks) scalar(key string) string {
	_, value := cutYAML(b.get(key))
	if strings.Contains(value, "\n") {
		value = strings.Join(strings.Fields(value), " ")
	}
	value = strings.TrimSpace(value)
	if len(value) > 1 && value[0] == '\'' {
		return strings.ReplaceAll(value[1:len(value)-1], "''", "'")
	}
	if strings.HasPrefix(value, `"`) {
		value, _ = strconv.Unquote(value)
	}
	return value
}
