package rules

import (
	"errors"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var fileName = &lint.Rule{
	ID: "file-name", Severity: lint.Error, Spec: true, Fixable: true, Needs: lint.NeedsNothing, Source: fromSpec,
	Summary: "The file is not named exactly SKILL.md.",
	Why:     "Clients look for that one spelling, and say nothing when it is absent.",
	Bad:     "-- skills/invoices/skill.md --\n" + goodSkill, Good: inSkill,
	Run: func(p *lint.Pass) {
		if p.Name != discover.FileName {
			p.Report(source.Span{}, "the file is named %s; rename it to SKILL.md", p.Name).
				Explains(client.CauseFileName).
				WithFix(lint.Fix{Title: "rename it to SKILL.md", Changes: lint.Rename(p.Path(), discover.FileName)})
		}
	},
}

var fileUnreadable = &lint.Rule{
	ID: "file-unreadable", Severity: lint.Error, Spec: true, Needs: lint.NeedsNothing, Source: fromSpec,
	Summary: "SKILL.md cannot be read as text, or another file or a folder cannot be read at all.",
	Why: "It may be binary data, a pipe, a link that leads nowhere, or closed to this user. " +
		"A link that leaves the repository is never read, and is a warning.",
	Bad: "-- skills/invoices/SKILL.md -> ../../gone.md --\n", Good: inSkill,
	Run: func(p *lint.Pass) {
		switch {
		case p.IsText() && p.IsLeftOut():
		case p.IsText():
			checkBundleIsReadable(p)
		case errors.Is(p.Err, tree.ErrTooLarge):
		case errors.Is(p.Err, tree.ErrOutside):
			p.Report(source.Span{}, "%s is not checked: %v", p.Name, p.Err).AsAdvice().At(lint.Warning)
		case p.Err != nil:
			p.Report(source.Span{}, "%s cannot be read: %v", p.Name, p.Err)
		case strings.HasPrefix(strings.TrimPrefix(p.Raw, "\x00"), "-\x00-\x00-"):
			p.Report(source.Span{}, "the file looks like UTF-16 without a byte order mark; save it as UTF-8")
		default:
			p.Report(source.Span{}, "the file is binary data, not text")
		}
	},
	RunAll: func(s *lint.Survey) {
		for _, folder := range s.Unreadable {
			reportUnlisted(s.ReportIn, folder.Project, folder.Path())
		}
	},
}

// reporter is the ReportIn of a pass or of a survey.
type reporter func(file *source.File, span source.Span, format string, args ...any) *lint.Finding

func reportUnlisted(report reporter, project *discover.Project, dir string) {
	_, err := project.FS.List(dir)
	report(&source.File{Path: dir}, source.Span{}, "this folder cannot be read (%v), so nothing in it is checked",
		err).AsAdvice().At(lint.Error)
}

func checkBundleIsReadable(p *lint.Pass) {
	for _, name := range p.Bundle().Unlisted {
		reportUnlisted(p.ReportIn, p.Project, filepath.Join(p.Dir, name))
	}
	p.AllTexts()
	for _, file := range p.Unread() {
		isPastLimit := errors.Is(file.Err, tree.ErrTooLarge) || errors.Is(file.Err, skill.ErrBundleTooLarge)
		if !isPastLimit && !p.Project.Ignores(file.Path, false) {
			p.ReportIn(&source.File{Path: file.Path}, source.Span{}, "this file cannot be read (%v), so it is not checked",
				file.Err).
				AsAdvice().At(lint.Error)
		}
	}
}

var fileEncoding = &lint.Rule{
	ID: "file-encoding", Severity: lint.Warning, Spec: true, Fixable: true, Source: fromClients,
	Summary: "The file starts with a byte order mark, or is UTF-16.",
	Why:     "Codex refuses a byte order mark, and only Gemini CLI reads UTF-16. Windows editors and PowerShell write both.",
	Bad:     "«U+FEFF»" + goodSkill, Good: goodSkill,
	Run: func(p *lint.Pass) {
		marks := source.Span{End: len(p.File.Text) - len(strings.TrimLeft(p.File.Text, source.BOM))}
		if marks.End == 0 {
			return
		}
		message, title := "the file starts with a byte order mark (BOM)", "remove the byte order mark"
		if p.File.IsUTF16() {
			message, title = "the file is UTF-16, not UTF-8", "save it as UTF-8"
		}
		p.Report(source.Span{}, "%s", message).Explains(client.CauseEncoding).
			WithFix(lint.Fix{Title: title, Safe: true, Changes: lint.Edit(p.File, source.Delete(marks))})
	},
}

var fileInvalidUTF8 = &lint.Rule{
	ID: "file-invalid-utf8", Severity: lint.Error, Spec: true, Source: fromClients,
	Summary: "The file has bytes that are not UTF-8.",
	Why: "Codex skips the skill, and other clients replace the bytes. " +
		"Only the author knows which encoding was meant, so there is no fix.",
	Bad: goodSkill + "Caf«0xE9» bills too.\n", Good: goodSkill + "Café bills too.\n",
	Run: func(p *lint.Pass) {
		text := p.File.Text
		if utf8.ValidString(text) {
			return
		}
		for at, r := range text {
			if r == utf8.RuneError && !strings.HasPrefix(text[at:], "\uFFFD") {
				p.Report(source.Range(at, 1), "byte 0x%02X is not UTF-8; save the file as UTF-8",
					text[at]).Explains(client.CauseEncoding)
				return
			}
		}
	},
}

var fileLineEndings = &lint.Rule{
	ID: "file-line-endings", Severity: lint.Warning, Spec: true, Fixable: true, Source: fromClients,
	Summary: "Lines end in a lone carriage return.",
	Why:     "Clients accept LF and CRLF. With a lone CR most do not find the frontmatter.",
	Bad:     "---«U+000D»name: invoices«U+000D»" + described + closing, Good: goodSkill,
	Run: func(p *lint.Pass) {
		text := p.File.Text
		for first := range source.LoneCRs(text) {
			if first >= p.Main.Body.Start && strings.Contains(text, "\n") {
				return // in the body alone it does no harm
			}
			// One edit for the rest of the file costs far less than one for each line. CR CR LF is CRLF that was converted twice.
			rest, eol := source.Span{Start: first, End: strings.LastIndexByte(text, '\r') + 1}, source.LineEnd(text)
			if strings.HasPrefix(text[rest.End:], "\n") {
				rest.End++
			}
			repaired := strings.NewReplacer("\r\r\n", "\r\n", "\r\n", "\r\n", "\r", eol).Replace(rest.In(text))
			p.Report(source.At(first),
				"this line ends in a lone carriage return (CR), not LF or CRLF").Explains(client.CauseEncoding).
				WithFix(lint.Fix{Title: "use ordinary line ends", Safe: true, Changes: lint.Edit(p.File, source.Replace(rest, repaired))})
			return
		}
	},
}
