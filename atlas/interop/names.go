package interop

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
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

const longestFileName = 255

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// checkPath returns why a slash-separated name, with ext added, is not a file
// inside a folder on every common system.
func checkPath(name, ext string) error {
	if strings.HasPrefix(name, "/") {
		return errors.New("it is an absolute path")
	}
	for part := range strings.SplitSeq(name+ext, "/") {
		switch {
		case part == "..":
			return errors.New(`it leaves the folder through ".."`)
		case part == "" || part == ext:
			return errors.New("part of its path is empty")
		case len(part) > longestFileName:
			return fmt.Errorf("part of its path is over %d bytes long", longestFileName)
		case strings.ContainsAny(part, `<>:"\|?*`) || strings.ContainsFunc(part, unicode.IsControl):
			return errors.New(`a file's name cannot contain < > : " \ | ? * or control characters`)
		case strings.HasSuffix(part, ".") || strings.HasSuffix(part, " "):
			return errors.New("a folder's name cannot end in a dot or a space")
		case windowsDevice.MatchString(part):
			return fmt.Errorf("%q is a device on Windows", part)
		}
	}
	return nil
}

// foldName returns the same text for names that are one file on Windows or macOS.
func foldName(name string) string { return strings.ToLower(norm.NFC.String(name)) }
