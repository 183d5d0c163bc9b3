package split

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// link is a destination that is no URL. Paths that are not links start from the skill's folder in any of its files, and stay as they are.
type link struct {
	source.Span
	// path and fragment are decoded.
	path, fragment string
	target         tree.Target
	isRelative     bool
}

var htmlDestination = search.Pattern(`(?i)\s(?:href|src|poster)\s*=\s*["']([^"':\s]+)["']`)

// linksIn returns a document's links in file order.
func linksIn(d *skill.Document) (links []link) {
	outline := d.Outline()
	for _, ref := range d.References() {
		definition, found := source.LastAt(outline.Definitions, ref.Start-1, labelStart)
		isDefined := found && definition.Contains(ref.Start)
		if isLink := isDefined || outline.IsDestination(ref.Start); isLink && ref.LooksLikeLink {
			links = append(links, link{ref.Span, ref.Path, ref.Fragment, ref.Target, ref.Anchor == skill.Relative})
		}
	}
	for _, html := range outline.HTML {
		for _, match := range htmlDestination().FindAllStringSubmatchIndex(html.In(d.Text), -1) {
			span := source.Span{Start: html.Start + match[2], End: html.Start + match[3]}
			to, err := url.Parse(span.In(d.Text))
			switch {
			case err != nil || to.Host != "" || path.IsAbs(to.Path):
			case to.Path == "":
				links = append(links, link{span, "", to.Fragment, tree.Target{Path: d.Path, Kind: tree.File}, true})
			default:
				links = append(links, link{span, to.Path, to.Fragment, d.Resolve(to.Path), true})
			}
		}
	}
	slices.SortFunc(links, func(a, b link) int { return a.Start - b.Start })
	return links
}

func (b *Body) linksWithin(span source.Span) []link {
	return source.StartingIn(b.links, span, func(l link) int { return l.Start })
}

// startsFromFile reports whether a link has to change as its text moves. One that leads nowhere
// is a placeholder or a mistake, unless it is to a skill that gets installed beside this one.
func (k link) startsFromFile() bool {
	isMeant := k.target.Kind != tree.Missing || strings.HasPrefix(k.path, "../")
	return k.isRelative && k.path != "" && isMeant
}

func (l *layout) isToMain(k link) bool {
	return k.target.Path == l.realPath
}

// redirectWithin returns the edits for the links in a span of the old SKILL.md that ends up in a file.
func (l *layout) redirectWithin(span source.Span, from *file) (edits []source.Edit) {
	dir := "."
	if from != l.main {
		dir = l.folder
	}
	for _, k := range l.linksWithin(span) {
		written := k.In(l.text)
		var to *file
		var fragment string
		if k.path == "" || l.isToMain(k) {
			to, fragment = l.follow(k.fragment, from)
		}
		switch {
		case to == from && k.path == "":
			written = withFragment("", written, fragment)
		case to != nil:
			written = withFragment(pathFrom(dir, l.pathOf(to)), written, fragment)
		case from != l.main && k.startsFromFile():
			written = pathFrom(dir, strings.TrimPrefix(written, "./"))
		}
		edits = l.rewrite(edits, k.Span, k.In(l.text), written)
	}
	return edits
}

// linksToMain returns another document's links to SKILL.md.
func (l *layout) linksToMain(d *skill.Document) []link {
	isOutside := !tree.Within(l.skill.Dir, d.Path)
	return slices.DeleteFunc(linksIn(d), func(k link) bool {
		if k.path == "" || !l.isToMain(k) {
			return true
		}
		// Outside the skill, a path does not start from its folder.
		return isOutside && k.isRelative && !l.skill.Project.FS.Resolve(d.Dir(), k.path).Exists()
	})
}

// redirectFrom returns the edits for another document's links to the headings of SKILL.md.
func (l *layout) redirectFrom(d *skill.Document) (edits []source.Edit) {
	for _, k := range l.linksToMain(d) {
		written := k.In(d.Text)
		switch to, fragment := l.follow(k.fragment, l.main); to {
		case nil:
		case l.main:
			old, _, _ := strings.Cut(written, "#")
			edits = l.rewrite(edits, k.Span, written, withFragment(old, written, fragment))
		default:
			steps := strings.Split(tree.Relative(d.Dir(), l.skill.Resolve(l.folder).Path+"/"+to.name), "/")
			for i, step := range steps[:len(steps)-1] {
				steps[i] = url.PathEscape(step)
			}
			edits = l.rewrite(edits, k.Span, written, withFragment(strings.Join(steps, "/"), written, fragment))
		}
	}
	return edits
}

func (l *layout) rewrite(edits []source.Edit, span source.Span, old, written string) []source.Edit {
	if written == old {
		return edits
	}
	l.replaced = append(l.replaced, old)
	return append(edits, source.Replace(span, written))
}

// pathOf returns a file's path from the skill's folder.
func (l *layout) pathOf(f *file) string {
	if f == l.main {
		return f.name
	}
	return l.folder + "/" + f.name
}

// pathFrom turns a path from the skill's folder into one from dir, which is that or a folder in it.
func pathFrom(dir, written string) string {
	if dir == "." {
		return written
	}
	if rest, isInside := strings.CutPrefix(written, dir+"/"); isInside && rest != "" && rest[0] != '#' {
		return rest
	}
	return "../" + written
}

// withFragment returns a path with a new fragment, or with "" that of the old destination.
func withFragment(path, old, fragment string) string {
	if fragment == "" {
		_, fragment, _ = strings.Cut(old, "#")
	}
	return path + "#" + fragment
}
