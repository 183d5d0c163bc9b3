package git

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Settings are those of git's that change how it sees the files.
type Settings struct {
	// ExcludesFile is the user's own file of ignore patterns. It need not exist.
	ExcludesFile string
	IgnoresCase  bool
	// IgnoresModes is set when the executable bit on disk means nothing to git, as on Windows.
	IgnoresModes bool
	// LinksAsText is set when a symbolic link is checked out as a file that holds its path.
	LinksAsText bool
	// NormalizesLineEnds is set when CRLF becomes LF as text is committed.
	NormalizesLineEnds bool
}

// Settings returns the repository's settings, with the user's and the system's below them.
func (r *Repository) Settings() Settings { return r.settings() }

func (r *Repository) readSettings() Settings {
	home, _ := os.UserHomeDir()
	settings := Settings{
		ExcludesFile: filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", "ignore"),
		IgnoresModes: runtime.GOOS == "windows",
	}
	out, _ := r.run("config", "-z", "--get-regexp", `^core\.(excludesfile|ignorecase|filemode|symlinks|autocrlf)$`)
	for _, record := range records(out) {
		key, value, hasValue := strings.Cut(record, "\n")
		on := !hasValue || !slices.Contains([]string{"", "false", "no", "off", "0"}, strings.ToLower(value))
		switch key {
		case "core.excludesfile":
			settings.ExcludesFile = r.absolute(value)
			if rest, inHome := strings.CutPrefix(value, "~/"); inHome {
				settings.ExcludesFile = filepath.Join(home, rest)
			}
		case "core.ignorecase":
			settings.IgnoresCase = on
		case "core.filemode":
			settings.IgnoresModes = !on
		case "core.symlinks":
			settings.LinksAsText = !on
		case "core.autocrlf":
			settings.NormalizesLineEnds = on
		}
	}
	return settings
}

// absolute reads a path that git has printed.
func (r *Repository) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(r.root, path)
}

// ExcludeFile returns the path of info/exclude, which for a worktree or a submodule is not below its root.
func (r *Repository) ExcludeFile() string {
	out, err := r.run("rev-parse", "--git-path", "info/exclude")
	if err != nil {
		return ""
	}
	return r.absolute(strings.TrimSpace(out))
}
