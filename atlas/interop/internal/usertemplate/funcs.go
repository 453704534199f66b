package usertemplate

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"text/template"

	"github.com/atlaspack/atlaspack/atlas/interop/internal/css"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

var funcs = template.FuncMap{
	"json": func(value any) (string, error) {
		data, err := json.Marshal(value)
		return string(data), err
	},
	"xml":   func(name string) (string, error) { return emit.EscapeXML(name), emit.CheckXML(name) },
	"css":   css.Escape,
	"csv":   func(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` },
	"c":     quoteWithCodes(`\%03o`),
	"lua":   quoteWithCodes(`\%03d`),
	"upper": strings.ToUpper,
	"lower": strings.ToLower,
	"add":   arithmetic(func(x, y float64) float64 { return x + y }),
	"sub":   arithmetic(func(x, y float64) float64 { return x - y }),
	"mul":   arithmetic(func(x, y float64) float64 { return x * y }),
	"div":   arithmetic(func(x, y float64) float64 { return x / y }),
}

// quoteWithCodes returns a function that writes a string literal, with each
// awkward byte as a number. "?" is one, since it can start a trigraph in C.
func quoteWithCodes(verb string) func(string) string {
	return func(name string) string {
		out := []byte{'"'}
		for _, b := range []byte(name) {
			if b < ' ' || b == '"' || b == '\\' || b == '?' || b == 0x7F {
				out = fmt.Appendf(out, verb, b)
			} else {
				out = append(out, b)
			}
		}
		return string(out) + `"`
	}
}

// A decimal prints without an exponent.
type decimal float64

func (d decimal) String() string { return emit.Number(float64(d)) }

func arithmetic(operation func(x, y float64) float64) func(x, y reflect.Value) (decimal, error) {
	float := reflect.TypeFor[float64]()
	return func(x, y reflect.Value) (decimal, error) {
		if !x.IsValid() || !y.IsValid() || !x.CanConvert(float) || !y.CanConvert(float) {
			return 0, errors.New("it takes two numbers")
		}
		return decimal(operation(x.Convert(float).Float(), y.Convert(float).Float())), nil
	}
}
