package rules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/prose"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

var pathHome = &lint.Rule{
	ID: "path-home", Severity: lint.Warning, Source: fromGuide,
	Summary: "A path is in one person's home folder, or on their own disk.",
	Why: "It exists on no other machine. Stand-ins such as `/home/user` are passed over. It is a note in an example, a " +
		"comment, sample data or another document than SKILL.md, and for a folder in /home that shows no sign of being a " +
		"person's.",
	Bad: goodSkill + "Read /Users/mkhan/rates/tax.csv first.\n", Good: goodSkill + "Read ~/rates/tax.csv first.\n",
	Run: func(p *lint.Pass) {
		for _, d := range textsInUse(p) {
			checkHomePaths(p, d)
		}
	},
}

// maxHomesWeighed bounds the search for one that is more than a note.
const maxHomesWeighed = 20

// checkHomePaths reports the first path in a file that is meant to be used, or else the first of all as a note.
func checkHomePaths(p *lint.Pass, d *skill.Document) {
	homes := findHomes(d.Text)
	if len(homes) == 0 {
		return
	}
	level, chosen := lint.Note, homes[0]
	// A script with several people's folders has them as data.
	isData := !skill.IsMarkdown(d.Name) && slices.ContainsFunc(homes, func(h home) bool { return h.owner != chosen.owner })
	// Other documents often only record where something once was.
	isRecord := skill.IsMarkdown(d.Name) && d != p.Main
	isInUse := func(h home) bool { return h.isPersons && !isData && !isRecord && !isIllustration(d, h.Span) }
	if i := slices.IndexFunc(homes, isInUse); i >= 0 {
		level, chosen = lint.Warning, homes[i]
	}
	shown := phrase.Quote(strings.ReplaceAll(chosen.In(d.Text), `\\`, `\`))
	if chosen.isDisk {
		p.ReportIn(d.File, chosen.Span, "%s is one person's disk; take the folder as an argument, or from the environment",
			shown).At(level)
		return
	}
	p.ReportIn(d.File, chosen.Span, "%s is one person's home folder; %s", shown, homeAdvice(d, chosen.Span)).At(level)
}

// home is the start of a path, up to the name of its owner.
type home struct {
	source.Span
	owner             string
	isDisk, isPersons bool
}

var homeFolder = search.Pattern(`^(?:/Users/|/home/|\\Users\\+|/Volumes/)(\pL[\pL\pN._-]+)[/\\]`)

func findHomes(text string) (homes []home) {
	for _, needle := range []string{"Users", "home/", "Volumes/"} {
		for at := range search.Occurrences(text, needle) {
			if len(homes) == maxHomesWeighed {
				break
			}
			if h, ok := homeAt(text, at-1); ok {
				homes = append(homes, h)
			}
		}
	}
	return homes
}

// homeAt reads a path whose last leading separator is at start.
func homeAt(text string, start int) (home, bool) {
	if start < 0 || !startsPath(text, start) {
		return home{}, false
	}
	match := homeFolder().FindStringSubmatch(text[start:min(len(text), start+80)])
	if match == nil || isStandInUser(match[1]) {
		return home{}, false
	}
	h := home{Span: source.Range(start, len(match[0])), owner: match[1], isPersons: true}
	switch rest := strings.ToLower(text[h.End:min(len(text), h.End+20)]); {
	case strings.HasPrefix(match[0], "/Volumes/"):
		h.isDisk = true
		return h, isNamedDisk(h.owner)
	case strings.HasPrefix(match[0], "/home/"):
		// Servers and devices keep accounts, data and tools there too.
		h.isPersons = search.HasAnyPrefix(rest, personalFolders...)
	}
	return h, true
}

// startsPath is false within a URL or a longer path, though not after a Windows drive under WSL.
func startsPath(text string, separator int) bool {
	if text[separator] != '/' && text[separator] != '\\' {
		return false
	}
	before := strings.TrimRight(text[max(0, separator-20):separator], `/\`)
	if before == "" || strings.HasSuffix(before[:len(before)-1], "/mnt/") {
		return true
	}
	last := before[len(before)-1]
	return !chars.IsWordByte(last) && strings.IndexByte(".})]*", last) < 0
}

// isPersonal reports whether a path is one that path-home warns of.
func isPersonal(written string) bool {
	h, ok := homeAt(written, 0)
	return ok && h.isPersons
}

var (
	// personalFolders are what people keep in their home.
	personalFolders = []string{
		".agents/", ".claude/", ".codex/", "code/", "desktop/", "dev/", "documents/", "downloads/", "git", "notes/",
		"project", "repos/", "src/", "work",
	}
	// standInUsers are the names of nobody, and accounts that are the same on every machine of a kind.
	standInUsers = []string{
		"admin", "agent", "airflow", "alice", "app", "bar", "bob", "circleci", "claude", "coder", "dashboard", "debian",
		"default", "demo", "deploy", "dev", "developer", "example", "foo", "git", "index", "jdoe", "jenkins", "jovyan",
		"linuxbrew", "me", "node", "nonroot", "oai", "pi", "profile", "project", "public", "runner", "sandbox", "settings",
		"shared", "site", "someone", "ubuntu", "vagrant", "vscode", "www",
	}
	standInStarts = []string{"jane", "john", "my", "test", "you"}
	standInParts  = []string{"name", "user", "ユーザ", "用户", "사용자"}
	diskWords     = []string{"disk", "drive", "hdd", "ssd"}
)

func isStandInUser(name string) bool {
	name = strings.ToLower(name)
	return slices.Contains(standInUsers, name) || strings.Trim(name, "x") == "" ||
		search.HasAnyPrefix(name, standInStarts...) || search.ContainsAny(name, standInParts...)
}

// isNamedDisk tells a disk that someone has named from a device, a disk image or a data catalog, which mount there too.
func isNamedDisk(name string) bool {
	name = strings.ToLower(name)
	isAnyDisk := slices.Contains(diskWords, name) || search.HasAnyPrefix(name, "backup", "external", "usb")
	return search.HasAnySuffix(name, diskWords...) && !isAnyDisk
}

var warningWords = []string{"# bad", "absolute", "avoid", "don't", "hard-cod", "hardcod", "never", "❌"}

// isIllustration reports whether text is a comment, sample output, data or an example, rather than something to do.
func isIllustration(d *skill.Document, span source.Span) bool {
	line := d.LineAround(span.Start)
	before := d.Text[line.Start:span.Start]
	if !skill.IsMarkdown(d.Name) {
		inDocstring := strings.Count(d.Text[:span.Start], `"""`)%2 == 1
		return inDocstring || isComment(before) || search.ContainsAny(d.Name, "sample", "test")
	}
	if span.Start < d.Body.Start {
		return false
	}
	c := prose.Around(d, span)
	if c.Block != nil && (!prose.IsShellLanguage(c.Block.Language) || isComment(before)) {
		return true
	}
	near := strings.ToLower(d.Text[max(d.Body.Start, line.Start-60):line.End])
	return c.IsExample() || c.IsAmongExamples() || c.IsInExampleSection() || search.ContainsAny(near, warningWords...)
}

// isComment reports whether the start of a line of code leaves the rest in a comment.
func isComment(before string) bool {
	return search.HasAnyPrefix(strings.TrimSpace(before), "# ", "//", "* ", "/*") || search.ContainsAny(before, " # ", " // ")
}

// homeCalls is how each kind of script finds the home folder. A tilde expands only in a shell, and there only outside quotes.
var homeCalls = map[string]string{
	".py": "Path.home()", ".js": "os.homedir()", ".mjs": "os.homedir()", ".cjs": "os.homedir()", ".ts": "os.homedir()",
	".rb": "Dir.home", ".pl": "$ENV{HOME}",
}

func homeAdvice(d *skill.Document, span source.Span) string {
	start := "$HOME"
	switch before := d.Text[:span.Start]; {
	case !skill.IsMarkdown(d.Name):
		start = cmp.Or(homeCalls[path.Ext(d.Name)], start)
	case search.HasAnySuffix(before, "](", "file://"):
		return "put the file in the skill, and link to it there"
	case d.Outline().BlockAt(span.Start) == nil && !search.HasAnySuffix(before, `"`, "'"):
		start = "~"
	}
	if start == "$HOME" && strings.HasSuffix(d.Text[:span.Start], "'") {
		return "start from `$HOME` in double quotes, or use a path in the skill"
	}
	return "start from `" + start + "`, or use a path in the skill"
}
