package emit

import (
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Milliseconds keeps the fraction.
func Milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// Number returns v in decimal notation with no exponent, which every format reads.
func Number(v float64) string {
	if math.Abs(v) < 1<<30 && v == math.Trunc(v) {
		return strconv.Itoa(int(v)) // quicker, and never "-0"
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// Rounded is like [Number] for a computed value, whose last digits are noise.
func Rounded(v float64) string { return Number(math.Round(v*1e6) / 1e6) }

// CheckXML says why XML cannot hold a name.
func CheckXML(name string) error {
	illegal := func(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\r", r) || r == 0xFFFE || r == 0xFFFF }
	if strings.ContainsFunc(name, illegal) || !utf8.ValidString(name) {
		return errors.New("XML cannot contain its control characters")
	}
	return nil
}

var xmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&apos;",
	"\t", "&#9;", "\n", "&#10;", "\r", "&#13;")

// EscapeXML suits both attributes and content.
func EscapeXML(text string) string { return xmlEscaper.Replace(text) }

// QuoteJSON returns a string literal. It also escapes <, > and &, so that the result is safe inside HTML.
func QuoteJSON(text string) string {
	quoted, _ := json.Marshal(text) // any string can be marshalled
	return string(quoted)
}
