// Package filename decides which sprite names can be paths inside a folder, and
// which names are one file on some system.
package filename

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Longest is the most bytes in one part of a path.
const Longest = 255

const windowsForbids = `<>:"\|?*`

var windowsDevices = strings.Fields(`con prn aux nul conin$ conout$
	com0 com1 com2 com3 com4 com5 com6 com7 com8 com9 com¹ com² com³
	lpt0 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9 lpt¹ lpt² lpt³`)

func isDevice(part string) bool {
	stem, _, _ := strings.Cut(part, ".")
	return slices.Contains(windowsDevices, strings.ToLower(strings.TrimRight(stem, " ")))
}

// Check returns why a slash-separated name, with ext added, is not a file
// inside a folder on every common system.
func Check(name, ext string) error {
	if strings.HasPrefix(name, "/") {
		return errors.New("it is an absolute path")
	}
	for part := range strings.SplitSeq(name+ext, "/") {
		switch {
		case part == "..":
			return errors.New(`it leaves the folder through ".."`)
		case part == "" || part == ext:
			return errors.New("part of its path is empty")
		case len(part) > Longest:
			return fmt.Errorf("part of its path is over %d bytes long", Longest)
		case strings.ContainsAny(part, windowsForbids) || strings.ContainsFunc(part, unicode.IsControl):
			return errors.New(`a file's name cannot contain < > : " \ | ? * or control characters`)
		case strings.HasSuffix(part, ".") || strings.HasSuffix(part, " "):
			return errors.New("a folder's name cannot end in a dot or a space")
		case isDevice(part):
			return fmt.Errorf("%q is a device on Windows", part)
		}
	}
	return nil
}

// Safe returns the nearest name that stays inside a folder, is not hidden, and
// leaves spare bytes for an extension. What only Windows forbids is kept
// unless windows is set.
func Safe(name string, spare int, windows bool) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		part = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) || r == '\\' || windows && strings.ContainsRune(windowsForbids, r) {
				return '_'
			}
			return r
		}, part)
		if part == "" || part[0] == '.' || windows && isDevice(part) {
			part = "_" + part
		}
		part = strings.ToValidUTF8(part[:min(len(part), Longest-spare)], "")
		if windows && i < len(parts)-1 && strings.TrimRight(part, ". ") != part {
			part += "_"
		}
		parts[i] = part
	}
	return strings.Join(parts, "/")
}

// Fold returns the same text for names that are one file on Windows or macOS.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
