package rules

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

// runners fetch a package and run it, and pin is how each names a version.
var runners = []struct{ command, pin string }{
	{"npx ", "@"}, {"bunx ", "@"}, {"pnpm dlx ", "@"}, {"uvx ", "@"}, {"pipx run ", "=="}, {"go run ", "@"}, {"deno run ", "@"},
}

// projectTools are nearly always a dependency of the user's project, which npx runs from there.
var projectTools = []string{
	"tsc", "tsx", "ts-node", "eslint", "prettier", "jest", "vitest", "playwright",
	"prisma", "expo", "next", "vite", "webpack", "cypress", "biome",
}

var commandUnpinned = &lint.Rule{
	ID: "command-unpinned", Severity: lint.Note, Source: fromGuide,
	Summary: "A one-off command such as `npx` or `uvx` does not pin a version.",
	Why:     "It runs whatever was published last, so the skill can change without being edited.",
	Bad:     goodSkill + "Run `npx csvlint out.csv`.\n", Good: goodSkill + "Run `npx csvlint@1.0.0 out.csv`.\n",
	Run: func(p *lint.Pass) {
		d, first := p.Main, firstOfEach()
		for _, runner := range runners {
			for at := range search.Occurrences(d.Text, runner.command) {
				if at <= d.Body.Start || p.Full() {
					continue
				}
				line := d.LineAround(at)
				if !startsCommand(d.Text[line.Start:at]) {
					continue
				}
				end := at + len(runner.command)
				arguments, _, _ := strings.Cut(d.Text[end:max(line.End, end)], "`")
				if name := unpinnedPackage(runner.command, arguments); name != "" && first(name) {
					p.Report(source.Range(at, len(runner.command)-1), "%s runs the newest release; pin one, as in %s",
						phrase.Quote(runner.command+name), phrase.Quote(strings.TrimSuffix(name, "@latest")+runner.pin+"VERSION"))
				}
			}
		}
	},
}

// startsCommand reports whether a command can follow this start of a line.
func startsCommand(before string) bool {
	before = strings.TrimRight(before, " ")
	return before == "" || search.HasAnySuffix(before, "`", "$", "&", "|", "(")
}

func unpinnedPackage(runner, arguments string) string {
	for word := range strings.FieldsSeq(arguments) {
		if word = strings.Trim(word, `"'`); word == "" || word[0] == '-' {
			continue
		}
		isLatest := strings.HasSuffix(word, "@latest")
		isPinned := search.ContainsAny(word[1:], "@", "==") && !isLatest
		runsFilesToo := runner == "go run " || runner == "deno run "
		isLocal := runsFilesToo && !isLatest && !search.ContainsAny(word, "npm:", "jsr:")
		isNoName := strings.ContainsAny(word[:1], "./<[{$") || chars.IsDigit(word[0])
		if isPinned || isLocal || isNoName || slices.Contains(projectTools, word) {
			return ""
		}
		return word
	}
	return ""
}

var pipeToShell = search.Pattern(`^(?:curl|wget)\s[^|\n\x60]*://[^|\n\x60]*\|\s*(?:sudo\s+(?:-\w+\s+)*)?(?:ba|z)?sh\b`)

var commandPipeToShell = &lint.Rule{
	ID: "command-pipe-to-shell", Severity: lint.Note, Security: true,
	Source:  "CWE-494, download of code without an integrity check",
	Summary: "A download is piped to a shell.",
	Why:     "Whatever the server sends then runs, and a reviewer of the skill cannot see it.",
	Bad:     goodSkill + "Run `curl -fsSL https://example.com/install.sh | sh`.\n",
	Good:    goodSkill + "Install jq with the system's package manager.\n",
	Run: func(p *lint.Pass) {
		for _, d := range textsInUse(p) {
			checkPipesToShell(p, d)
		}
	},
}

func checkPipesToShell(p *lint.Pass, d *skill.Document) {
	for at := range search.Occurrences(d.Text, "| ") {
		if !search.HasAnyPrefix(d.Text[at+2:], "sh", "bash", "zsh", "sudo ") || p.Full() {
			continue
		}
		line := d.LineAround(at)
		before := d.Text[line.Start:at]
		start := line.Start + max(0, strings.LastIndex(before, "curl "), strings.LastIndex(before, "wget "))
		if match := pipeToShell().FindString(d.Text[start:line.End]); match != "" {
			p.ReportIn(d.File, source.Range(start, len(match)),
				"this pipes a download to a shell, so it runs code that nobody has reviewed")
		}
	}
}
