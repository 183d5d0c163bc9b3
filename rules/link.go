package rules

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/nearmiss"
	"github.com/skilllint/skilllint/lint/prose"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

var linkMissing = &lint.Rule{
	ID: "link-missing", Severity: lint.Error, Fixable: true, Source: fromSpec,
	Summary: "A link or image points at a file that does not exist.",
	Why: "The agent follows it and finds nothing. In the documents that SKILL.md leads to it is a warning. " +
		"Code, placeholders, examples and templates are passed over. " +
		"A link with no near miss that seems to have come with a web page, a file of examples or a quotation is a note. " +
		"The fix is made when the evidence leaves one file that was meant, and is unsafe if that was picked by likeness.",
	Bad:  inSkill + "Follow the [column order](columns.md).\n" + withColumns,
	Good: inSkill + "Follow the [column order](references/columns.md).\n" + withColumns,
	Run: func(p *lint.Pass) {
		reader, finder := prose.NewReader(p.Skill), nearmiss.NewFinder(p.Skill)
		eachReference(p, func(ref skill.Reference) {
			if ref.Anchor == skill.SiteRoot || !namesFile(ref) || !isDeadLink(ref) || fromRoot(p, ref).Exists() {
				return
			}
			guess := finder.Path(ref)
			// What reads as an example is a real link if its file is to be found.
			if isFound := len(guess.Targets) > 0 && !guess.Misspelled; !isFound && !reader.Meaning(ref).MayBeOwn() {
				return
			}
			if worksOnceInstalled(p, ref, guess) {
				guess.Certain = false
				reportReference(p, ref,
					"the link to %s leads nowhere here, and works only where both skills are installed side by side%s",
					quotePath(ref), didYouMean(p, ref, guess)).At(lint.Note).WithFix(repoint(p, ref, guess))
				return
			}
			reportReference(p, ref, "the link to %s leads nowhere%s", quotePath(ref), didYouMean(p, ref, guess)).
				At(deadLinkLevel(p, ref, guess)).WithFix(repoint(p, ref, guess))
		})
	},
}

func deadLinkLevel(p *lint.Pass, ref skill.Reference, guess nearmiss.Guess) lint.Severity {
	mayBeOwn := len(guess.Targets) > 0 || ref.ConventionalFolder() != "" || ref.Anchor != skill.Relative
	if !mayBeOwn && isCopiedLink(p, ref) {
		return lint.Note
	}
	// A skill that was packed alone has lost its neighbours, which is no fault in it.
	isToNeighbour := p.Project.IsArchive && !tree.Within(p.Dir, ref.Target.Path)
	if isToNeighbour || ref.Document != p.Main {
		return lint.Warning
	}
	return lint.Error
}

// isCopiedLink reports whether a link seems to have come with a page of a site, a sample or a quotation.
func isCopiedLink(p *lint.Pass, ref skill.Reference) bool {
	d := ref.Document
	if d != p.Main && (path.Ext(ref.Path) == ".html" || search.ContainsFold(d.Name, "example")) {
		return true
	}
	if strings.HasPrefix(ref.Path, "../") {
		return false // it is meant for something beside the skill
	}
	isRoute := !ref.HasExtension() && !strings.HasSuffix(ref.Path, "/")
	isQuoted := strings.HasPrefix(d.LineAround(ref.Start).In(d.Text), ">")
	isInOtherTree := !d.Resolve(path.Dir(ref.Path)).Exists()
	if isQuoted {
		return isInOtherTree
	}
	return isRoute
}

// worksOnceInstalled reports whether a link takes a skill in another group of the same collection for its sibling.
// Installers drop the groups, so repointing it would break it for their users.
func worksOnceInstalled(p *lint.Pass, ref skill.Reference, guess nearmiss.Guess) bool {
	if len(guess.Targets) != 1 || guess.Misspelled || ref.Anchor != skill.Relative || p.Place.Root != "" {
		return false
	}
	fromGroup := tree.Relative(filepath.Dir(p.Dir), filepath.Join(ref.Document.Dir(), ref.Path))
	sibling, _, _ := strings.Cut(fromGroup, "/")
	group, isSamePath := strings.CutSuffix(guess.Targets[0], filepath.FromSlash("/"+fromGroup))
	if !isSamePath || sibling == ".." || filepath.Dir(group) != filepath.Dir(filepath.Dir(p.Dir)) {
		return false
	}
	return tree.Within(p.Place.Scope, group) && p.Project.FS.Peek(tree.Join(group, sibling), discover.FileName) != tree.Missing
}

func isDeadLink(ref skill.Reference) bool {
	return ref.LooksLikeLink && ref.Target.Kind == tree.Missing && !prose.IsPlaceholder(ref) && ref.IsLink()
}

// forgePages are what a link that climbs out of a repository leads to on GitHub.
var forgePages = []string{"/discussions", "/issues", "/pull", "/releases", "/wiki"}

// namesFile tells a path from a word that only stands in for a URL, and from a page of a site.
func namesFile(ref skill.Reference) bool {
	first, _, _ := strings.Cut(ref.Path, "/")
	switch {
	case strings.HasPrefix(first, "www."), search.HasAnySuffix(first, ".com", ".io", ".org"):
		return false
	case ref.HasExtension(), strings.HasSuffix(ref.Path, "/"), first == ".":
		return true
	}
	return first == ".." && !search.ContainsAny(ref.Path, forgePages...)
}

var linkSiteRoot = &lint.Rule{
	ID: "link-site-root", Severity: lint.Warning, Fixable: true, Source: fromSpec,
	Summary: "A link starts with `/`, so it has no site or folder to start from.",
	Why:     "Such links come with text copied from a website. In a document that SKILL.md leads to, this is one note.",
	Bad:     inSkill + "See the [columns](/references/columns.md).\n" + withColumns,
	Good:    inSkill + "See the [columns](references/columns.md).\n" + withColumns,
	Run: func(p *lint.Pass) {
		finder, first := nearmiss.NewFinder(p.Skill), firstOfEach()
		eachReference(p, func(ref skill.Reference) {
			if ref.Anchor != skill.SiteRoot || ref.Target.Kind != tree.Missing {
				return
			}
			isOnlyNote := ref.Document != p.Main && len(finder.Path(ref).Targets) == 0
			if isOnlyNote && !p.KeepsNotes() {
				return
			}
			if !isDeadLink(ref) || around(ref).IsExample() || isPersonal(ref.Path) {
				return
			}
			if strings.HasPrefix(ref.Path, uploadedSkills) {
				reportReference(p, ref, "the link to %s works only in claude.ai, which keeps its skills there",
					quotePath(ref)).At(lint.Note)
				return
			}
			if guess := finder.Path(ref); len(guess.Targets) > 0 && !guess.Misspelled && ref.HasExtension() {
				reportReference(p, ref, "the link to %s starts at the top of the disk%s",
					quotePath(ref), didYouMean(p, ref, guess)).
					WithFix(repoint(p, ref, guess))
				return
			}
			if ref.Document == p.Main {
				reportReference(p, ref, "the link to %s %s", quotePath(ref), siteRootAdvice(ref))
			} else if first(ref.Document.Name) {
				reportReference(p, ref, "the link to %s %s", quotePath(ref), siteRootAdvice(ref)).At(lint.Note)
			}
		})
	},
}

const uploadedSkills = "/mnt/skills/"

func siteRootAdvice(ref skill.Reference) string {
	if search.HasAnyPrefix(ref.Path, "/Users/", "/Volumes/", "/home/", "/mnt/", "/opt/", "/root/", "/tmp/") {
		return "leads to a file on one machine; put the file in the skill, and link to it there"
	}
	return "has no site to start from; give the whole URL, or a path in the skill"
}
