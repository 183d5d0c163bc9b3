package rules

import (
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// namesFile tells a path from a word that only stands in for a URL, and from a page of a site.
func namesFile(ref skill.Reference) bool {
	first, _, _ := strings.Cut(ref.Path, "/")
	isHost := strings.HasPrefix(first, "www.") || strings.HasSuffix(first, ".com") || strings.HasSuffix(first, ".org") || strings.HasSuffix(first, ".io")
	return !isHost && (hasExtension(ref.Path) || strings.HasSuffix(ref.Path, "/") || strings.HasPrefix(ref.Path, "./") ||
		strings.HasPrefix(ref.Path, "../") && !search.ContainsAny(ref.Path, "/issues", "/pull", "/releases", "/wiki", "/discussions"))
}

var linkMissing = &lint.Rule{
	ID: "link-missing", Severity: lint.Error, Source: fromSpec,
	Summary: "A link or image points at a file that does not exist.",
	Why:     "The agent follows it and finds nothing. In the documents that SKILL.md leads to it is a warning. Code, placeholders, examples and templates are passed over.",
	Bad:     goodSkill + "Follow the [column order](references/columns.md).\n",
	Good:    inSkill + "Follow the [column order](references/columns.md).\n" + withColumns,
	Run: func(p *lint.Pass) {
		eachReference(p, func(ref skill.Reference) {
			if !ref.LooksLikeLink || ref.Target.Kind != tree.Missing || ref.Anchor == skill.SiteRoot || !namesFile(ref) || isPlaceholder(ref) ||
				!ref.IsLink() || existsFromRoot(p, ref) {
				return
			}
			near := suggestion(p, ref)
			if near == "" && (isExample(ref) || isLinkToWrite(ref)) {
				return
			}
			if f := reportReference(p, ref, "the link to %s leads nowhere%s", quotePath(ref), near); ref.Document != p.Main {
				f.At(lint.Warning)
			}
		})
	},
}

// quotePath is phrase.Quote that keeps the end of a long path, where the file's name is.
func quotePath(ref skill.Reference) string {
	written, _, _ := strings.Cut(ref.Written(), "#")
	if at := strings.LastIndexByte(strings.TrimSuffix(written, "/"), '/'); len(written) > 78 && at > 0 {
		written = "…" + written[at:]
	}
	return phrase.Quote(written)
}

var linkSiteRoot = &lint.Rule{
	ID: "link-site-root", Severity: lint.Warning, Source: fromSpec,
	Summary: "A link starts with `/`, so it has no site or folder to start from.",
	Why:     "Such links come with text copied from a website. In a document that SKILL.md leads to, this is one note.",
	Bad:     goodSkill + "See the [tax guide](/docs/tax).\n", Good: goodSkill + "See the [tax guide](https://example.com/docs/tax).\n",
	Run: func(p *lint.Pass) {
		first := firstOfEach()
		eachReference(p, func(ref skill.Reference) {
			if ref.Anchor != skill.SiteRoot || ref.Target.Kind != tree.Missing || isPlaceholder(ref) || ref.Document != p.Main && !first(ref.Document.Name) ||
				!ref.IsLink() || isExample(ref) {
				return
			}
			if f := reportReference(p, ref, "the link to %s has no site to start from; give the whole URL, or a path in the skill", quotePath(ref)); ref.Document != p.Main {
				f.At(lint.Note)
			}
		})
	},
}

// anchorKey keeps only letters and digits, since every site makes anchors from headings in its own way.
func anchorKey(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

var htmlTag = search.Pattern(`<[^>]*>`)

var headingMarkup = search.Pattern(`\]\([^)]*\)|</?[a-z]+\b[^>]*>|\{#[^}]*\}|&\w+;`)

// anchors holds the headings of one file.
type anchors struct {
	document *skill.Document
	keys     map[string]bool
	// outlined is set once keys has the headings that only the outline finds.
	outlined bool
}

func newAnchors(d *skill.Document) *anchors {
	a := &anchors{document: d, keys: map[string]bool{"": true, "top": true}}
	for line := range strings.Lines(d.Body.In(d.Text)) {
		if line[0] == '#' {
			a.keys[anchorKey(line)] = true
		} else if strings.HasPrefix(line, "<h") {
			a.keys[anchorKey(htmlTag().ReplaceAllString(line, ""))] = true
		}
	}
	return a
}

func (a *anchors) has(fragment string) bool {
	key := anchorKey(fragment)
	// A repeated heading gets -1, -2 and so on, and L10 is a line.
	base := anchorKey(strings.TrimRight(fragment, "0123456789"))
	if a.keys[key] || a.keys[base] && strings.HasSuffix(strings.TrimRight(fragment, "0123456789"), "-") || strings.Trim(fragment, "L-0123456789") == "" {
		return true
	}
	if !a.outlined {
		a.outlined = true
		for _, heading := range a.document.Outline().Headings {
			a.keys[anchorKey(heading.Title)], a.keys[anchorKey(headingMarkup().ReplaceAllString(heading.Title, ""))] = true, true
		}
		return a.has(fragment)
	}
	return a.document.OutlineErr != nil || search.ContainsAny(a.document.Text, `="`+fragment+`"`, `='`+fragment+`'`, "="+fragment+">", "{#"+fragment+"}")
}

var linkAnchor = &lint.Rule{
	ID: "link-anchor", Severity: lint.Warning, Source: "CommonMark, and GitHub's heading anchors",
	Summary: "A link points at a heading that does not exist.",
	Why:     "The agent looks for a section that was renamed or removed. Case and punctuation are not compared.",
	Bad:     goodSkill + "\nSee [rounding](#rounding).\n", Good: goodSkill + "\nSee [rounding](#rounding).\n\n## Rounding\n\nRound half up.\n",
	Run: func(p *lint.Pass) {
		known := map[string]*anchors{}
		eachReference(p, func(ref skill.Reference) {
			if ref.Fragment == "" || !ref.Target.Exists() || !skill.IsMarkdown(ref.Target.Path) || strings.ContainsAny(ref.Fragment, "<>{}$:=") {
				return
			}
			name := tree.Relative(p.Dir, ref.Target.Path)
			if known[name] == nil {
				target := p.Open(name)
				if target == nil {
					return
				}
				known[name] = newAnchors(target)
			}
			if known[name].has(ref.Fragment) || !ref.IsLink() || isExample(ref) {
				return
			}
			where := "this file"
			if ref.Path != "" {
				where = quotePath(ref)
			}
			span := source.Span{Start: ref.Start + strings.IndexByte(ref.Written(), '#'), End: ref.End}
			p.ReportIn(ref.Document.File, span, "%s has no heading for %s", where, phrase.Quote("#"+ref.Fragment))
		})
	},
}
