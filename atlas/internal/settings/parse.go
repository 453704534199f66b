package settings

import (
	"cmp"
	"encoding"
	"encoding/csv"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Set reads text as the value of the key's flag, into s. A list grows by it,
// so that its flag may be repeated.
func (k Key) Set(s *Settings, text string) error {
	field := s.field(k.Name)
	held := field.Type()
	if held.Kind() == reflect.Pointer {
		held = held.Elem()
	}
	value := reflect.New(held)
	if k.parse != nil {
		parsed, err := k.parse(text)
		if err != nil {
			return err
		}
		value.Elem().Set(reflect.ValueOf(parsed))
	} else if own, ok := value.Interface().(encoding.TextUnmarshaler); ok {
		if err := own.UnmarshalText([]byte(text)); err != nil {
			return err
		}
	} else if !parseInto(value.Elem(), text) {
		return fmt.Errorf("%q is not %s", text, cmp.Or(k.example, kindNames[held.Kind()]))
	}
	if field.Kind() == reflect.Slice {
		value = reflect.AppendSlice(field, value.Elem())
	}
	field.Set(value)
	return nil
}

var kindNames = map[reflect.Kind]string{
	reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Float64: "a number such as 0.5",
	reflect.Slice: "a list with commas between its items",
}

// parseInto reports whether text is a value of the type of to. Lists have
// commas, and an item that holds one is in quotes.
func parseInto(to reflect.Value, text string) bool {
	var parsed any
	var err error
	switch to.Kind() {
	case reflect.Array, reflect.Slice:
		return parseList(to, text)
	case reflect.Bool:
		parsed, err = strconv.ParseBool(strings.TrimSpace(text))
	case reflect.Int:
		parsed, err = strconv.Atoi(strings.TrimSpace(text))
	case reflect.Float64:
		parsed, err = strconv.ParseFloat(strings.TrimSpace(text), 64)
	default:
		parsed = text
	}
	to.Set(reflect.ValueOf(parsed))
	return err == nil
}

func parseList(to reflect.Value, text string) bool {
	items, err := csv.NewReader(strings.NewReader(text)).Read()
	if to.Kind() == reflect.Slice {
		to.Set(reflect.MakeSlice(to.Type(), len(items), len(items)))
	}
	if err != nil && text != "" || len(items) != to.Len() {
		return false
	}
	for i, item := range items {
		if !parseInto(to.Index(i), item) {
			return false
		}
	}
	return true
}

// parseWhole is for a list whose items may hold commas, as globs do.
func parseWhole(text string) (any, error) { return []string{text}, nil }

func parseGrid(text string) (any, error) {
	var size Size
	err := size.UnmarshalText([]byte(text))
	return [2]int{size.X, size.Y}, err
}
