package interop

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

// refuse returns a check against the names that an engine keeps for itself.
func refuse(reserved ...string) func(string) error {
	return func(name string) error {
		if slices.Contains(reserved, name) {
			return errors.New("the engine uses that name itself")
		}
		return nil
	}
}

func checkURL(file string) error {
	if strings.ContainsAny(file, `#?%\`) {
		return errors.New(`the engine puts it into a URL as it is, so it cannot contain #, ?, % or \`)
	}
	return nil
}

func checkXML(name string) error {
	illegal := func(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\r", r) || r == 0xFFFE || r == 0xFFFF }
	if strings.ContainsFunc(name, illegal) || !utf8.ValidString(name) {
		return errors.New("XML cannot contain its control characters")
	}
	return nil
}

var xmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&apos;",
	"\t", "&#9;", "\n", "&#10;", "\r", "&#13;")

// escapeXML suits both attributes and content.
func escapeXML(text string) string { return xmlEscaper.Replace(text) }

// quoteJSON also escapes <, > and &, so that the result is safe inside HTML.
func quoteJSON(text string) string {
	quoted, _ := json.Marshal(text) // any string can be marshalled
	return string(quoted)
}
