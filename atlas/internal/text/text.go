// Package text reads text files as editors save them.
package text

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns data as UTF-8, obeying and dropping a byte order mark.
func Decode(data []byte) ([]byte, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return decoded, err
}

// UnmarshalJSON is [json.Unmarshal] after [Decode], with the line in its errors.
func UnmarshalJSON(data []byte, into any) error {
	data, err := Decode(data)
	if err != nil {
		return err
	}
	err = json.Unmarshal(data, into, jsontext.AllowDuplicateNames(true))
	if syntax := new(jsontext.SyntacticError); errors.As(err, &syntax) {
		return fmt.Errorf("line %d: it is not valid JSON (%w)", lineAt(data, syntax.ByteOffset), syntax.Err)
	}
	if wrong := new(json.SemanticError); errors.As(err, &wrong) {
		cause := cmp.Or(wrong.Err, errors.New("it is the wrong kind of value"))
		return fmt.Errorf("line %d: %.60q: %w", lineAt(data, wrong.ByteOffset), wrong.JSONPointer.LastToken(), cause)
	}
	return err
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n"))
}
