package plugin

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/tree"
)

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

// locateBelowRoot is locate for an installer that puts `pluginRoot` before every source.
func (e *Entry) locateBelowRoot(c *checker, written *value) {
	if root := e.pluginRoot(); path.Clean(root) != "." {
		e.locate(c, written, path.Join(root, written.Text))
	} else {
		e.locate(c, written, written.Text)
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
