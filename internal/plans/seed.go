package plans

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check runs a property from a fixed seed, so that every run tries the same
// cases. The flag -rapid.seed chooses others.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "20261225"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
