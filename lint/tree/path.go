package tree

import (
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Join is filepath.Join for a clean folder and one name, which needs no cleaning.
func Join(dir, name string) string {
	if os.IsPathSeparator(dir[len(dir)-1]) {
		return dir + name
	}
	return dir + string(filepath.Separator) + name
}

// Within reports whether the clean absolute path is root or lies below it.
func Within(root, path string) bool {
	rest, ok := strings.CutPrefix(path, root)
	return ok && root != "" && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(root[len(root)-1]))
}

// Relative returns path as seen from base, with forward slashes.
func Relative(base, path string) string {
	if len(path) > len(base) && Within(base, path) {
		return strings.TrimPrefix(filepath.ToSlash(path[len(base):]), "/")
	}
	if relative, err := filepath.Rel(base, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Upward yields dir and each folder above it, ending after stop or at the top of the file system.
func Upward(dir, stop string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != stop && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
}
