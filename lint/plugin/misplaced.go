package plugin

import (
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// misplaced reports each manifest that its client never finds, unless the client has another here.
func (f *Folder) misplaced() (problems []*Problem) {
	for _, in := range installers {
		for _, name := range f.Manifests {
			wanted := f.rightPlace(in, name)
			if wanted == "" {
				continue
			}
			c := f.checker(in, f.read(name).Document, RefusesPlugin, &problems)
			problem := c.report(Misplaced, source.Span{},
				"no client looks for a manifest at %s; move it to %s", phrase.Quote(name), wanted)
			if f.isMeantFor(in) {
				problem.Doubt = MaybeMeant // the folder still installs as one plugin
			}
			if path.Dir(wanted) == path.Dir(name) {
				problem.Fix = &Fix{Title: "rename it to " + path.Base(wanted), Rename: path.Base(wanted)}
			}
		}
	}
	return problems
}

// rightPlace returns where an installer would read a file that it does not read now, or "" if it is not meant to.
func (f *Folder) rightPlace(in *Installer, name string) string {
	if search.ContainsAny(strings.ToLower(name), "example", "sample", "template", "tmpl", "schema", ".bak") {
		return ""
	}
	isInHome := func(own string) bool { return path.Dir(own) != "." && path.Dir(own) == path.Dir(name) }
	isStray := slices.ContainsFunc(in.own, isInHome) && !slices.Contains(in.own, name)
	if !isStray && !slices.Contains(in.misplaced, name) {
		return ""
	}
	candidates := in.marketplaces
	if !f.looksLikeMarketplace(name) {
		root := f.read(name).Root
		describesPlugin := isString(root.Get("name")) && root.Get("plugins") == nil
		isNamedAsOne := search.ContainsAny(strings.ToLower(path.Base(name)), "plugin", "manifest", "extension")
		if !describesPlugin || !isNamedAsOne {
			return ""
		}
		candidates = in.manifests
	}
	if f.first(candidates) != "" {
		return ""
	}
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(file string) bool { return !slices.Contains(in.own, file) })
	if len(candidates) == 0 {
		return ""
	}
	return candidates[max(0, slices.IndexFunc(candidates, isInHome))]
}
