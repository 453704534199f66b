package emit

import (
	"slices"
	"testing"
)

func TestIdentifiersAreDistinctAndStable(t *testing.T) {
	got := Identifiers([]string{"Melee2/7", "Melee/27", "hero/idle_1"})
	if want := []string{"Melee2_7", "Melee27", "HeroIdle1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	two, three := Identifiers([]string{"a-b", "a_b"}), Identifiers([]string{"a b", "a-b", "a_b"})
	if !slices.Equal(three[1:], two) || two[0] == two[1] || slices.Contains(three, "AB") {
		t.Errorf("names that differ only in punctuation give %q and %q", two, three)
	}
}
