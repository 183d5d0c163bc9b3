package plugin

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

func hasDot(written string) bool { return written == "." || strings.HasPrefix(written, "./") }

func isURL(written string) bool {
	return strings.Contains(written, "://") || strings.HasPrefix(written, "git@")
}

// climbs reports whether a path has .. in it, and leaves whether it ends outside the folder that it starts from.
func climbs(written string) bool { return slices.Contains(strings.Split(written, "/"), "..") }

func leaves(written string) bool { return path.IsAbs(written) || climbs(path.Clean(written)) }

// folderAt returns the folder that a path leads to within this one, or "".
func (f *Folder) folderAt(written string) string {
	if target := f.resolve(written); target.Exists() && target.Kind == tree.Dir && tree.Within(f.Dir, target.Path) {
		return target.Path
	}
	return ""
}

// exists reports whether a path is there, even behind a link that leaves the project.
func (f *Folder) exists(written string) bool { return f.FS.Resolve(f.Dir, written).Exists() }

var rootVariable = search.Pattern(`^\$\{?\w*(?:PLUGIN_ROOT|extensionPath)\}?`)

// meantPath returns the plain path from the folder that a miswritten one most likely stands for, or "" if nothing is there.
func (c *checker) meantPath(written string) string {
	written = rootVariable().ReplaceAllString(strings.ReplaceAll(written, `\`, "/"), ".")
	readings := []string{path.Clean(strings.TrimLeft(written, "/"))}
	if leaves(written) {
		// It may start from the manifest's own folder.
		readings = append(readings, path.Join(path.Dir(tree.Relative(c.Dir, c.doc.Path)), written))
	}
	for _, reading := range readings {
		if !leaves(reading) && c.resolve(reading).Exists() {
			return "./" + strings.TrimSuffix(strings.TrimPrefix(reading+"/", "./"), "/")
		}
	}
	return ""
}

// reportForm reports a path that does not start with ./ or that climbs, and returns the path that was meant, or "".
func (c *checker) reportForm(v *value) (problem *Problem, meant string) {
	if meant = c.meantPath(v.Text); climbs(v.Text) {
		problem = c.report(BadPath, v.Span, "the path %s has `..` in it; paths start from %s, and stay in it",
			phrase.Quote(v.Text), c.pathsStartFrom())
	} else {
		problem = c.report(BadPath, v.Span, "the path %s has to start with `./`%s", phrase.Quote(v.Text), c.stillMissing(v.Text, meant))
	}
	switch {
	case meant == "":
	case path.Clean(meant) == path.Clean(v.Text) && !climbs(v.Text):
		problem.withFix("put ./ in front", true, source.Insert(v.Span.Start+1, "./"))
	default:
		problem.rewrite(v, jsonfile.Encode(meant), false)
	}
	return problem, meant
}

// stillMissing is a clause for a plain path that ./ alone would not mend.
func (c *checker) stillMissing(written, meant string) string {
	if meant != "" || !filepath.IsLocal(written) || strings.ContainsAny(written, "$:~") {
		return ""
	}
	if inSkills := path.Join(defaultFolder, written); c.resolve(inSkills).Exists() {
		return " and lead from the plugin's folder; did you mean " + phrase.Quote("./"+inSkills) + "?"
	}
	return ", and " + phrase.Quote("./"+written) + " does not exist"
}

func (c *checker) pathsStartFrom() string {
	if home := path.Dir(tree.Relative(c.Dir, c.doc.Path)); home != "." {
		return "the folder that holds " + home
	}
	return "this file's folder"
}

// reportMissing reports a path that leads nowhere. full is the path with any prefix that the installer gives it.
func (c *checker) reportMissing(v *value, what, full string) *Problem {
	problem := c.report(MissingPath, v.Span, "the %s path %s does not exist", what, phrase.Quote(v.Text))
	respelled := c.resolve(full).Respelled
	switch {
	case respelled != "" && full == v.Text:
		problem.rewrite(v, jsonfile.Encode(respelled), true).Message += "; on disk it is " + phrase.Quote(respelled)
	case full != v.Text:
		problem.Message += "; with `pluginRoot` before it, it is " + phrase.Quote(full)
	}
	return problem
}
