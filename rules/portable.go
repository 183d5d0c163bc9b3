package rules

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var (
	homeFolder = search.Pattern(`^(?:/Users/|/home/|\\Users\\+)([\pL][\pL\pN._-]+)[/\\]`)
	// Stand-ins, and accounts that are the same on every machine of a kind.
	genericUser = search.Pattern(`(?i)user|name|ユーザ|用户|사용자|^(?:your?.*|my.*|me|x+|foo|bar|dev|developer|admin|test.*|demo|example|someone|alice|bob|jane.*|john.*|jdoe|` +
		`shared|public|default|runner|node|ubuntu|debian|vscode|app|claude|agent|sandbox|linuxbrew|jovyan|vagrant|pi|git|jenkins|circleci|deploy|site|project|www|oai|coder|nonroot|airflow|settings|dashboard|profile|index)$`)
)

var pathHome = &lint.Rule{
	ID: "path-home", Severity: lint.Warning, Source: fromGuide,
	Summary: "A path is in one person's home folder.",
	Why:     "It exists on no other machine. Stand-ins such as `/home/user` are passed over, and in an example it is a note.",
	Bad:     goodSkill + "Read /Users/mkhan/rates/tax.csv first.\n", Good: goodSkill + "Read ~/rates/tax.csv first.\n",
	Run: func(p *lint.Pass) {
		for _, d := range p.Texts() {
			if d != p.Main && d.From == nil && !skill.IsScript(d.Name) {
				continue
			}
			if span, ok := findHomeFolder(d.Text); ok {
				f := p.ReportIn(d.File, span, "%s is one person's home folder; use `~` or a path in the skill", phrase.Quote(span.In(d.Text)))
				if skill.IsMarkdown(d.Name) && span.Start >= d.Body.Start && isIllustration(d, span) {
					f.At(lint.Note)
				}
			}
		}
	},
}

func findHomeFolder(text string) (source.Span, bool) {
	for _, needle := range []string{"Users", "/home/"} {
		for at := range search.Occurrences(text, needle) {
			start := len(strings.TrimRight(text[:at], `/\`))
			mounted := start >= len("/mnt/c") && strings.HasPrefix(text[start-len("/mnt/c"):], "/mnt/") // a Windows drive under WSL
			if start > 0 && !mounted && (chars.IsWordByte(text[start-1]) || strings.IndexByte(".})]*", text[start-1]) >= 0) || at == start && needle[0] != '/' {
				continue // part of a URL or a longer path
			}
			start = max(start, at-1) // one separator, of those in file:/// or an escaped path
			if needle[0] == '/' {
				start = at
			}
			if match := homeFolder().FindStringSubmatch(text[start:min(len(text), at+80)]); match != nil && !genericUser().MatchString(match[1]) {
				return source.Range(start, len(match[0])), true
			}
		}
	}
	return source.Span{}, false
}

// isIllustration reports whether text is sample output, data or an example, rather than something to do.
func isIllustration(d *skill.Document, span source.Span) bool {
	block := d.Outline().BlockAt(span.Start)
	around := strings.ToLower(d.Text[max(d.Body.Start, d.LineAround(span.Start).Start-60):d.LineAround(span.Start).End])
	return block != nil && !isShellLanguage(block.Language) || isExample(skill.Reference{Span: span, Document: d}) ||
		exampleTitle().MatchString(d.Outline().HeadingAbove(span.Start)) || search.ContainsAny(around, "hardcod", "hard-cod", "never", "don't", "avoid", "absolute", "# bad", "❌")
}

var pathInstall = &lint.Rule{
	ID: "path-install", Severity: lint.Warning, Source: fromSpec,
	Summary: "The skill reaches its own file through a place where it might be installed.",
	Why:     "Each client, scope and plugin installs it somewhere else. A path from the skill's folder works everywhere. It is a note if the skill is in that place now, or the text offers several.",
	Bad:     inSkill + "Read `~/.claude/skills/invoices/references/columns.md`.\n" + withColumns, Good: inSkill + "Read `references/columns.md`.\n" + withColumns,
	Run: func(p *lint.Pass) {
		var refs []skill.Reference
		places := map[string]bool{}
		eachReference(p, func(ref skill.Reference) {
			if ref.Anchor == skill.InstallPath && ref.Target.Kind == tree.File && ref.Target.Path != p.Path() && (ref.Document == p.Main || !isForPeople(ref.Document.Name)) {
				refs, places[installFolder(ref)] = append(refs, ref), true
			}
		})
		if refs == nil {
			return
		}
		folder := installFolder(refs[0])
		f := reportReference(p, refs[0], "%s assumes where the skill is installed%s; write %s", quotePath(refs[0]), phrase.AndMore(len(refs)-1, "like it"), phrase.Quote(refs[0].Path))
		here := strings.HasSuffix(filepath.ToSlash(filepath.Dir(p.Dir)), "/"+path.Base(folder)+"/skills")
		// A settings file has no way to start from the skill's folder.
		block := refs[0].Document.Outline().BlockAt(refs[0].Start)
		if here || block != nil && block.Language == "json" || len(places) > 1 || !strings.HasPrefix(path.Base(folder), ".") || len(path.Base(folder)) < 3 || refs[0].Document != p.Main {
			f.At(lint.Note)
		}
	},
}

// installFolder returns what comes before skills/NAME in an install path, such as ~/.claude.
func installFolder(ref skill.Reference) string {
	before, _, _ := strings.Cut(strings.ReplaceAll(ref.Written(), `\`, "/"), "skills/")
	return before
}

var fileIgnored = &lint.Rule{
	ID: "file-ignored", Severity: lint.Warning, Source: "gitignore, https://git-scm.com/docs/gitignore",
	Summary: "The skill needs a file that git ignores.",
	Why:     "It works on the author's machine, and is missing from every clone.",
	Bad:     inSkill + "Read references/columns.md.\n" + withColumns + "-- .gitignore --\nreferences/\n", Good: inSkill + "Read references/columns.md.\n" + withColumns,
	Run: func(p *lint.Pass) {
		if !p.Project.IsRepository {
			return
		}
		first := firstOfEach()
		eachReference(p, func(ref skill.Reference) {
			name, inside := ref.InSkill()
			needed := ref.LooksLikeLink || skill.IsScript(name) || conventionalFolder(ref) != ""
			if inside && needed && ref.Target.Kind == tree.File && !search.ContainsAny(name, ".env", "local") && first(name) &&
				p.Project.Ignores(ref.Target.Path, false) && !p.Project.Ignores(p.Path(), false) {
				reportReference(p, ref, "git ignores %s, so it is missing from every clone; change .gitignore, or add it with `git add -f`", phrase.Quote(name))
			}
		})
	},
}

func windowsProblem(name string) string {
	for part := range strings.SplitSeq(name, "/") {
		stem, _, _ := strings.Cut(part, ".")
		if at := strings.IndexAny(part, `<>:"|?*\`); at >= 0 {
			return "has " + phrase.Quote(part[at:at+1])
		} else if strings.TrimRight(part, ". ") != part {
			return "has a name that ends in a dot or a space"
		} else if len(stem) > 4 {
			continue
		}
		stem = strings.ToUpper(stem)
		if slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, stem) || len(stem) == 4 && (stem[:3] == "COM" || stem[:3] == "LPT") && stem[3] > '0' && stem[3] <= '9' {
			return "uses the device name " + stem
		}
	}
	return ""
}

var fileNameWindows = &lint.Rule{
	ID: "file-name-windows", Severity: lint.Warning, Source: "Windows file naming rules, https://learn.microsoft.com/windows/win32/fileio/naming-a-file",
	Summary: "A file has a name that Windows cannot check out.",
	Why:     "One such name makes the whole clone fail there. Two names that differ only in letter case overwrite each other, on macOS too.",
	Bad:     inSkill + "-- skills/invoices/assets/aux.csv --\n", Good: inSkill + "-- skills/invoices/assets/auxiliary.csv --\n",
	Run: func(p *lint.Pass) {
		if problem := windowsProblem(p.Folder()); problem != "" {
			p.Report(source.Span{}, "Windows cannot check out the folder %s, which %s", phrase.Quote(p.Folder()), problem)
		}
		names := p.Bundle().Names
		seen := map[string]string{strings.ToLower(p.Name): p.Name}
		for _, name := range names {
			if problem := windowsProblem(name); problem != "" {
				p.Report(source.Span{}, "Windows cannot check out %s, which %s", phrase.Quote(name), problem)
			} else if other, clash := seen[strings.ToLower(name)]; clash {
				p.Report(source.Span{}, "%s and %s are one file on Windows and macOS", phrase.Quote(other), phrase.Quote(name))
			}
			seen[strings.ToLower(name)] = name
		}
	},
}

var fileLink = &lint.Rule{
	ID: "file-link", Severity: lint.Warning, Source: fromClients,
	Summary: "A bundled file is a link that leads nowhere, or out of the repository.",
	Why:     "It is missing on other machines. skilllint never reads through such a link. A link to elsewhere in the repository is a note.",
	Bad:     inSkill + "-- skills/invoices/assets/rates.csv -> ../../gone.csv --\n", Good: inSkill + "-- skills/invoices/assets/rates.csv --\n",
	Run: func(p *lint.Pass) {
		for _, name := range p.Bundle().Links {
			switch target, err := p.Project.Follow(filepath.Join(p.Dir, name)); {
			case errors.Is(err, tree.ErrOutside) && !p.Project.IsRepository, err == nil && !tree.Within(p.Dir, target.Path):
				p.Report(spanOf(p.File, name), "%s is a link out of the skill's folder, which breaks when the skill is installed alone", phrase.Quote(name)).At(lint.Note)
			case err != nil:
				p.Report(spanOf(p.File, name), "%s is missing on other machines: %v", phrase.Quote(name), err)
			}
		}
	},
}
