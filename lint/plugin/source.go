package plugin

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/frontmatter"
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
		problem = c.report(BadPath, v.Span, "the path %s has to start with `./`", phrase.Quote(v.Text))
	}
	switch {
	case meant == "":
	case path.Clean(meant) == path.Clean(v.Text) && !climbs(v.Text):
		problem.withFix("put ./ in front", true, source.Insert(v.Span.Start+1, "./"))
	default:
		problem.rewrite(v, jsonfile.Quote(meant), false)
	}
	return problem, meant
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
		problem.rewrite(v, jsonfile.Quote(respelled), true).Message += "; on disk it is " + phrase.Quote(respelled)
	case full != v.Text:
		problem.Message += "; with `pluginRoot` before it, it is " + phrase.Quote(full)
	}
	return problem
}

// locate sets the folder of an entry whose path is in a form that the installer takes.
func (e *Entry) locate(c *checker, v *value, full string) {
	if leaves(full) {
		_, meant := c.reportForm(v)
		e.locateMeant(c, meant)
		return
	}
	switch target := c.resolve(full); {
	case !target.Exists() && !c.exists(full):
		c.reportMissing(v, "plugin", full)
		e.locateMeant(c, cmp.Or(target.Respelled, v.Text))
	case target.Kind == tree.File:
		c.report(BadPath, v.Span, "the source %s is a file, and has to be the plugin's folder", phrase.Quote(v.Text))
	case c.isEmpty(target.Path): // a submodule that is not checked out
	default:
		e.Dir = c.folderAt(full)
	}
}

func (f *Folder) isEmpty(dir string) bool {
	entries, _ := f.FS.List(dir)
	return len(entries) == 0
}

// exists reports whether a path is there, even behind a link that leaves the project.
func (f *Folder) exists(written string) bool { return f.FS.Resolve(f.Dir, written).Exists() }

func (e *Entry) locateMeant(c *checker, meant string) {
	if meant != "" {
		e.Dir = c.folderAt(meant)
	}
}

// locateDotted is locate for an installer that wants ./ in front, and no .. anywhere.
func (e *Entry) locateDotted(c *checker, v *value) {
	switch {
	case isURL(v.Text):
		wanted := `{"source": "url", "url": ` + v.Span.In(c.doc.Text) + "}"
		c.report(BadPath, v.Span, `a URL as a source has to be written as {"source": "url", "url": …}`).rewrite(v, wanted, false)
	case !hasDot(v.Text) || climbs(v.Text):
		_, meant := c.reportForm(v)
		e.locateMeant(c, meant)
	default:
		e.locate(c, v, v.Text)
	}
}

// pluginRoot returns the folder that a marketplace puts before its sources, or "".
func (e *Entry) pluginRoot() string {
	return e.Marketplace.Root.Get("metadata").Get("pluginRoot").Scalar()
}

// remotes holds each type of source that an installer fetches, with the keys that it needs.
type remotes map[string][]string

// check judges a source that is not a path.
func (r remotes) check(c *checker, e *Entry) {
	f := e.fields.Field("source")
	if !f.Value.Is(frontmatter.Map) {
		c.mistyped(f, "a path or an object")
		return
	}
	kind, local := f.Value.Get("source"), f.Value.Get("path")
	needs, isKnown := r[kind.Scalar()]
	isLocal := isString(local) && f.Value.Get("url") == nil && f.Value.Get("repo") == nil
	if isLocal {
		e.Dir = c.folderAt(local.Text)
	}
	switch {
	case isLocal && !isKnown:
		c.report(BadPath, f.Value.Span, "a plugin in the repository needs its path as the `source`, and not this object").
			rewrite(f.Value, local.Span.In(c.doc.Text), false)
	case kind == nil:
		c.reportAbsent(f.Value, "the source", "source")
	case !isKnown:
		c.report(BadField, kind.Span, "%s is no type of source for %s, which has %s",
			phrase.Quote(kind.Scalar()), c.installer.Name, phrase.List(slices.Sorted(maps.Keys(r)), "and"))
	default:
		shapes := map[string]shape{"repo": text, "url": text, "package": text, "path": text}
		schema{required: needs, shapes: shapes}.check(c, f.Value, "a source of the type `"+kind.Text+"`")
	}
}
