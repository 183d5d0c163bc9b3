package source

import (
	"regexp"
	"sync"
)

// LazyPattern keeps start-up free of patterns that a run may never need.
func LazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
