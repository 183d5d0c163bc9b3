package secret_test

import (
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint/secret"
)

// The scan looks at only some bytes, and must not step over the shortest credential.
func TestFoundAtEveryOffset(t *testing.T) {
	const key = "AKIA" + "Q7ZR2MXK4TVB6NWC"
	for _, filler := range []string{" ", "é", ":", "word_"} {
		for count := range 40 {
			for _, after := range []string{"", ". And more."} {
				text := strings.Repeat(filler, count) + "=" + key + after
				if found := secret.In(text).Whole(); len(found) != 1 || found[0].In(text) != key {
					t.Errorf("%q gives %v", text, found)
				}
			}
		}
	}
}
