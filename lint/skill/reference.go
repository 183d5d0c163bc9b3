package skill

import (
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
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
	if d.Outline().IsDestination(r.Start) {
		return true
	}
	return inHTML && isAttribute(d.Text[:r.Start]) && showsOrLinks(d.Text[tag.Start:r.Start])
}

// IsFalseLink reports whether it only looks like a link's destination, as one in code does.
func (r Reference) IsFalseLink() bool { return r.LooksLikeLink && !r.IsLink() }

// showsOrLinks reports whether HTML that is not a comment ends within an img or a tag.
func showsOrLinks(html string) bool {
	tag := html[max(0, strings.LastIndexByte(html, '<')):]
	return !strings.HasPrefix(html, "<!--") && (strings.HasPrefix(tag, "<img ") || strings.HasPrefix(tag, "<a "))
}

// ConventionalFolder returns scripts, references or assets if a relative path starts with it.
func (r Reference) ConventionalFolder() string {
	first, _, nested := strings.Cut(strings.TrimPrefix(r.Path, "./"), "/")
	if !nested || r.Anchor != Relative || !slices.Contains(ConventionalFolders, first) {
		return ""
	}
	return first
}

// HasExtension reports whether the path ends as the name of a file does, and not as a version or a sentence.
func (r Reference) HasExtension() bool {
	extension := strings.TrimPrefix(path.Ext(r.Path), ".")
	return extension != "" && len(extension) <= 10 && !chars.IsDigit(extension[0])
}

// Label returns the text of the link that the reference is the destination of, or "".
func (r Reference) Label() string {
	d := r.Document
	before := strings.TrimRight(d.Text[d.LineAround(r.Start).Start:r.Start], "< ")
	if !r.LooksLikeLink || !search.HasAnySuffix(before, "](", "]:") {
		return ""
	}
	return before[strings.LastIndexByte(before, '[')+1 : len(before)-len("](")]
}

// IsLabel reports whether the path is in the text of a link, which is judged by its destination.
func (r Reference) IsLabel() bool {
	d := r.Document
	after := d.Text[r.End:max(r.End, d.LineAround(r.Start).End)]
	bracket := strings.IndexAny(after, "[]")
	return !r.LooksLikeLink && bracket >= 0 && search.HasAnyPrefix(after[bracket:], "](", "][")
}

// InSkill returns the target's path from the skill's folder, if it is there.
func (r Reference) InSkill() (string, bool) {
	if dir := r.Document.skill.Dir; r.Target.Kind != tree.Missing && tree.Within(dir, r.Target.Path) {
		return tree.Relative(dir, r.Target.Path), true
	}
	return "", false
}

func (d *Document) addLink(span source.Span) {
	written := span.In(d.Text)
	scheme, _, hasColon := strings.Cut(written, ":")
	isURL := hasColon && !strings.ContainsAny(scheme, "/#")
	if written == "" || isURL || strings.HasPrefix(written, "//") {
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
	isURL := strings.HasSuffix(d.Text[:span.Start], ":") && strings.HasPrefix(ref.Path, "/")
	if len(ref.Path) < len("a.md") || isURL {
		return
	}
	d.anchor(&ref)
	first, _, nested := strings.Cut(strings.TrimPrefix(ref.Path, "./"), "/")
	switch {
	case ref.Anchor != Relative, first != "" && IsMarkdown(ref.Path), nested && first == "..", nested && d.skill.mayHaveFolder(first):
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
	case ref.Anchor != Relative:
		ref.Target = s.Resolve(ref.Path)
	default:
		ref.Target = d.Resolve(ref.Path)
	}
	d.references = append(d.references, ref)
}

// Dir is the folder that the document is really in, and so was written for.
func (d *Document) Dir() string {
	if d == d.skill.Main {
		return filepath.Dir(d.skill.realPath)
	}
	return filepath.Dir(d.Path)
}

// Resolve follows a relative path that is written in the document.
// Markdown goes by the document's folder and the specification by the skill's; either will do.
func (d *Document) Resolve(relative string) tree.Target {
	s := d.skill
	first, second := d.Dir(), s.Dir
	if d == s.Main {
		first, second = second, first
	}
	target := s.Project.FS.Resolve(first, relative)
	if target.Exists() || first == second {
		return target
	}
	other := s.Project.FS.Resolve(second, relative)
	isCloser := target.Kind == tree.Missing && other.Kind != tree.Missing
	if other.Exists() || isCloser {
		return other
	}
	return target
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
