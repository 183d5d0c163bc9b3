package skill

import (
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// Anchor is what a written path starts from.
type Anchor uint8

// The anchors.
const (
	// Relative is the document's folder or the skill's.
	Relative Anchor = iota
	// SkillVariable is a client's variable for the skill's folder.
	SkillVariable
	// PluginVariable is a client's variable for the root of the plugin.
	PluginVariable
	// InstallPath is a place where this very skill gets installed, such as ~/.claude/skills/NAME.
	InstallPath
	// SiteRoot is a leading slash, in a link.
	SiteRoot
)

// Reference is text that may point at a file. Finding these is a quick scan;
// whether one is really a link, or sits in an example, is for the outline to say.
type Reference struct {
	source.Span
	Document *Document
	// LooksLikeLink is set when it stands where a link's destination would.
	LooksLikeLink bool
	Anchor        Anchor
	// Path is decoded, with forward slashes and without its anchor. It is "" for a bare #fragment.
	Path, Fragment string
	Target         tree.Target
}

// Written is the reference as it stands in the text.
func (r Reference) Written() string { return r.In(r.Document.Text) }

// IsLink reports whether Markdown, or HTML in it, makes it the destination of a link or image.
func (r Reference) IsLink() bool {
	if !r.LooksLikeLink {
		return false
	}
	d := r.Document
	tag, inHTML := markdown.Find(d.Outline().HTML, r.Start)
	return d.Outline().IsDestination(r.Start) || inHTML && isAttribute(d.Text[:r.Start]) && showsOrLinks(d.Text[tag.Start:r.Start])
}

// showsOrLinks reports whether HTML that is not a comment ends within an img or a tag.
func showsOrLinks(html string) bool {
	tag := html[max(0, strings.LastIndexByte(html, '<')):]
	return !strings.HasPrefix(html, "<!--") && (strings.HasPrefix(tag, "<img ") || strings.HasPrefix(tag, "<a "))
}

// InSkill returns the target's path from the skill's folder, if it is there.
func (r Reference) InSkill() (string, bool) {
	if dir := r.Document.skill.Dir; r.Target.Kind != tree.Missing && tree.Within(dir, r.Target.Path) {
		return tree.Relative(dir, r.Target.Path), true
	}
	return "", false
}

// maxReferences bounds the work on one document.
const maxReferences = 10000

// References returns the document's link destinations and the paths in it that may be the skill's own.
func (d *Document) References() []Reference {
	if d.scanned {
		return d.references
	}
	d.scanned = true
	text, floor := d.Text, d.Body.Start
	for i := floor; i < len(text)-1 && len(d.references) < maxReferences; i++ {
		if !startsScan[text[i]] {
			continue
		}
		var span source.Span
		switch c := text[i]; {
		case c == ']' && (text[i+1] == '(' || text[i+1] == ':'):
			if span = destinationAt(text, i+2); text[i+1] == ':' && !d.startsDefinition(i) {
				continue
			}
			d.addLink(span)
		case c == '/' || c == '\\' || c == '.' && strings.HasPrefix(text[i+1:], "md"):
			if span = pathAround(text, floor, i); isAttribute(text[:span.Start]) && strings.Contains(d.LineAround(i).In(text), ">") {
				span.End += max(0, strings.IndexByte(text[span.End:min(len(text), span.End+maxPath)], text[span.Start-1]))
				d.addLink(span)
			} else {
				d.addPath(span)
			}
		default:
			continue
		}
		floor = max(span.End, i+1)
		i = floor - 1
	}
	return d.references
}

// isAttribute reports whether text ends where an HTML link or image gives its destination.
func isAttribute(text string) bool {
	return strings.HasSuffix(text, `"`) && (strings.HasSuffix(text, ` src="`) || strings.HasSuffix(text, ` href="`))
}

var startsScan = [256]bool{']': true, '/': true, '\\': true, '.': true}

func (d *Document) startsDefinition(bracket int) bool {
	return strings.HasPrefix(strings.TrimLeft(d.Text[d.LineAround(bracket).Start:bracket], " >"), "[")
}

// maxPath is longer than any real path, and bounds the scan for the end of one.
const maxPath = 1000

func destinationAt(text string, start int) source.Span {
	limit := min(len(text), start+maxPath)
	start = limit - len(strings.TrimLeft(text[start:limit], " \t"))
	if strings.HasPrefix(text[start:limit], "<") {
		return source.Range(start+1, max(0, strings.IndexAny(text[start+1:limit], ">\n")))
	}
	end, depth := start, 0
	for ; end < limit && text[end] > ' ' && (text[end] != ')' || depth > 0); end++ {
		switch text[end] {
		case '(':
			depth++
		case ')':
			depth--
		case '\\':
			if end+1 < limit && text[end+1] > ' ' {
				end++
			}
		}
	}
	return source.Span{Start: start, End: end}
}

var inPath = func() (table [256]bool) {
	for _, c := range []byte(`abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./\~${}@%+`) {
		table[c] = true
	}
	return table
}()

// pathAround widens an offset to the path it is in. Chinese and Japanese put no spaces around
// a path, so other scripts count only after a slash and up to the file's extension.
func pathAround(text string, floor, at int) source.Span {
	start, end := at, at
	for start > floor && inPath[text[start-1]] {
		start--
	}
	// A variable may have a colon in it: $env:HOME, or ${ROOT:-default}.
	if start > floor && text[start-1] == ':' && text[start] != '/' {
		before := text[max(floor, start-40):start]
		if name := strings.TrimRight(before, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_:env{"); strings.HasSuffix(name, "$") {
			start -= len(before) - len(name) + 1
		}
	}
	for end < len(text) && end-at < maxPath {
		if inPath[text[end]] {
			end++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[end:])
		if r < utf8.RuneSelf || !unicode.IsLetter(r) || path.Ext(text[start:end]) != "" {
			break
		}
		end += size
	}
	for end > start && (text[end-1] == '.' || text[end-1] == '\\') {
		end--
	}
	return source.Span{Start: start, End: end}
}

func (d *Document) addLink(span source.Span) {
	written := span.In(d.Text)
	scheme, _, hasColon := strings.Cut(written, ":")
	if written == "" || strings.HasPrefix(written, "//") || hasColon && !strings.ContainsAny(scheme, "/#") {
		return
	}
	ref := Reference{Span: span, Document: d, LooksLikeLink: true}
	ref.Path, ref.Fragment, _ = strings.Cut(written, "#")
	ref.Path, _, _ = strings.Cut(ref.Path, "?")
	if strings.Contains(ref.Path, `\`) {
		ref.Path = strings.NewReplacer(`\_`, "_", `\(`, "(", `\)`, ")", `\`, "/").Replace(ref.Path)
	}
	for _, part := range []*string{&ref.Path, &ref.Fragment} {
		if decoded, err := url.PathUnescape(*part); err == nil {
			*part = decoded
		}
	}
	if d.anchor(&ref); ref.Anchor == Relative && strings.HasPrefix(ref.Path, "/") {
		ref.Anchor = SiteRoot
	}
	d.resolve(ref)
}

func (d *Document) addPath(span source.Span) {
	ref := Reference{Span: span, Document: d, Path: strings.TrimPrefix(strings.ReplaceAll(span.In(d.Text), `\`, "/"), "@")}
	if written := span.In(d.Text); strings.Contains(written, "/") && strings.Contains(written, `\_`) {
		ref.Path = strings.ReplaceAll(written, `\_`, "_") // Markdown's escape, and no separator
	}
	if len(ref.Path) < 4 || span.Start > 0 && d.Text[span.Start-1] == ':' && ref.Path[0] == '/' {
		return // a URL
	}
	d.anchor(&ref)
	first, _, nested := strings.Cut(strings.TrimPrefix(ref.Path, "./"), "/")
	if ref.Anchor != Relative || first != "" && IsMarkdown(ref.Path) || nested && (first == ".." || d.skill.mayHaveFolder(first)) {
		d.resolve(ref)
	}
}

func (s *Skill) mayHaveFolder(name string) bool {
	entries, _ := s.Project.FS.List(s.Dir)
	return slices.Contains(ConventionalFolders, name) ||
		slices.ContainsFunc(entries, func(e tree.Entry) bool { return e.Kind != tree.File && strings.EqualFold(e.Name, name) })
}

// anchor moves a leading variable or install location from the reference's path to its anchor.
func (d *Document) anchor(ref *Reference) {
	first, rest, _ := strings.Cut(ref.Path, "/")
	for _, variable := range client.Variables() {
		if first == variable.Written && variable.Folder != client.OtherFolder {
			ref.Anchor, ref.Path = variableAnchors[variable.Folder], rest
			return
		}
	}
	if rest, ok := d.skill.cutInstallPath(ref.Path); ok {
		ref.Anchor, ref.Path = InstallPath, rest
	}
}

var variableAnchors = map[client.Folder]Anchor{client.SkillFolder: SkillVariable, client.PluginFolder: PluginVariable}

// cutInstallPath returns what follows skills/NAME/ in a path, if NAME is this skill's folder.
func (s *Skill) cutInstallPath(written string) (rest string, ok bool) {
	before, after, found := strings.Cut(written, "skills/")
	isWholeName := before == "" || strings.HasSuffix(before, "/")
	if !found || !isWholeName || strings.HasPrefix(before, "..") || strings.ContainsAny(before, "<>") {
		return "", false
	}
	name, rest, nested := strings.Cut(after, "/")
	return rest, nested && name == s.Folder()
}

func (d *Document) resolve(ref Reference) {
	s := d.skill
	switch {
	case ref.Anchor == Relative && ref.Path == "":
		ref.Target = tree.Target{Path: d.Path, Kind: tree.File}
	case ref.Anchor == PluginVariable:
		ref.Target = s.Project.FS.Resolve(s.PluginRoot(), ref.Path)
	case ref.Anchor == SiteRoot:
		ref.Target = s.Project.FS.Resolve(s.Project.Root, ref.Path)
	case ref.Anchor != Relative || d == s.Main && s.Kind != tree.Link:
		ref.Target = s.Resolve(ref.Path)
	case d == s.Main:
		// A linked file was written for the folder that it is really in.
		if ref.Target = s.Resolve(ref.Path); ref.Target.Kind == tree.Missing {
			ref.Target = s.Project.FS.Resolve(filepath.Dir(tree.Follow(d.Path).Path), ref.Path)
		}
	default:
		// Markdown goes by the document's folder and the specification by the skill's; either will do.
		if ref.Target = s.Project.FS.Resolve(filepath.Dir(d.Path), ref.Path); !ref.Target.Exists() {
			if other := s.Resolve(ref.Path); other.Exists() || ref.Target.Kind == tree.Missing && other.Kind != tree.Missing {
				ref.Target = other
			}
		}
	}
	d.references = append(d.references, ref)
}

// PluginRoot is the folder that a plugin's variable would stand for: the nearest with a manifest,
// or else the one that holds the skills folder.
func (s *Skill) PluginRoot() string {
	for dir := range tree.Upward(s.Dir, s.Project.Root) {
		if s.Project.HasManifest(dir) {
			return dir
		}
		if filepath.Base(dir) == "skills" {
			return filepath.Dir(dir)
		}
	}
	return filepath.Dir(filepath.Dir(s.Dir))
}
