package blend

import "testing"

func TestPhotoshopsOwnModes(t *testing.T) {
	below, above := RGBA(100, 100, 200, 255), RGBA(30, 200, 150, 255)
	for mode, want := range map[Mode]Color{
		LinearBurn:   RGBA(0, 45, 95, 255),
		VividLight:   RGBA(0, 232, 243, 255),
		LinearLight:  RGBA(0, 245, 245, 255),
		PinLight:     RGBA(60, 145, 200, 255),
		HardMix:      RGBA(0, 255, 255, 255),
		DarkerColor:  below,
		LighterColor: above,
	} {
		if got := mode.Mixer().Over(below, above); got != want {
			t.Errorf("mode %d gave %08x, want %08x", mode, got, want)
		}
	}
}

// A quarter of the pixel has each colour alone, a quarter has both, and a quarter neither.
func TestAModeAppliesOnlyWhereBothShow(t *testing.T) {
	if got, want := Multiply.Mixer().Over(RGBA(255, 0, 0, 128), RGBA(0, 0, 255, 128)), RGBA(85, 0, 85, 192); got != want {
		t.Errorf("got %08x, want %08x", got, want)
	}
}
