// Package text reads text files as editors save them.
package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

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
	err = json.Unmarshal(data, into)
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		return fmt.Errorf("line %d: %w", lineAt(data, syntax.Offset), err)
	}
	if wrong := new(json.UnmarshalTypeError); errors.As(err, &wrong) {
		return fmt.Errorf("line %d: %q cannot be a JSON %s", lineAt(data, wrong.Offset), wrong.Field, wrong.Value)
	}
	return err
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n"))
}
