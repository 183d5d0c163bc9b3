package rules

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/archive"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var claudeUpload = &lint.Rule{
	ID: "claude-upload", Severity: lint.Error, Needs: lint.NeedsFields,
	Source:  "Anthropic's quick_validate.py and skills guide, and users' reports; the service itself was not tested",
	Summary: "claude.ai or the Claude API would refuse the skill. Reported with `--client claude-upload`.",
	Why: "Uploads allow only the specification's fields, no angle brackets, no reserved word in the name, one SKILL.md, 200 " +
		"files and 30 MB. The files that count are those that `skilllint pack` takes. " +
		"Users report that a zip inside a skill or a plugin is refused too, which is a warning.",
	Bad: opening + "description: Converts PDF -> CSV. Use when an invoice is shared.\n" + closing, Good: goodSkill,
	Run: func(p *lint.Pass) {
		for _, c := range p.Targets.Where(takesUploads) {
			checkUploadFields(p, c)
			shipment := p.Shipment()
			checkUploadSize(p, c, shipment)
			checkUploadFiles(p, c, shipment)
		}
	},
	RunAll: func(s *lint.Survey) {
		first := firstOfEach()
		for _, install := range s.Installs() {
			for _, p := range install.Plugins {
				at := s.Finder.At(tree.Join(p.Dir, "plugin.json"))
				if takers := s.NamedClients(at.Path()).Where(takesUploads); len(takers) > 0 && first(at.Dir) {
					checkZipsInPlugin(s, takers[0], at.Project, at.Dir)
				}
			}
		}
	},
}

func takesUploads(c *client.Client) bool { return c.Upload != nil }

func checkUploadFields(p *lint.Pass, c *client.Client) {
	for _, field := range p.Fields.Fields {
		switch text := field.Value.Scalar(); {
		case !skill.IsSpecField(field.Key):
			p.Report(field.KeySpan, "%s refuses the field %s, which is not in the specification", c.Name, phrase.Quote(field.Key))
		case field.Key == "description" && strings.ContainsAny(text, "<>"):
			p.Report(field.Value.Span, "%s refuses a description with `<` or `>`", c.Name)
		case field.Key == "name" && search.ContainsAny(text, c.Upload.ReservedWords...):
			p.Report(field.Value.Span, `%s reserves the words "%s" in a name`, c.Name, strings.Join(c.Upload.ReservedWords, `" and "`))
		case field.Key == "name" && !chars.IsASCII(text):
			p.Report(field.Value.Span, "%s allows only a-z, 0-9 and hyphens in a name", c.Name)
		}
	}
	if strings.HasPrefix(p.File.Text, source.BOM) {
		p.Report(source.Span{}, "%s refuses a file that starts with a byte order mark", c.Name)
	}
}

func checkUploadSize(p *lint.Pass, c *client.Client, shipment *skill.Shipment) {
	var bytes int64
	skills := 0
	for _, file := range shipment.Files {
		if bytes += file.Size; path.Base(file.Name) == discover.FileName {
			skills++
		}
	}
	switch files := len(shipment.Files); {
	case shipment.Err != nil:
		p.Report(source.Span{}, "the skill cannot be packed: %v", shipment.Err)
	case files > c.Upload.MaxFiles:
		p.Report(source.Span{}, "the skill has %s; %s refuses more than %d",
			phrase.Plural(files, "file"), c.Name, c.Upload.MaxFiles)
	}
	if bytes > c.Upload.MaxBytes {
		p.Report(source.Span{}, "the skill takes %d MB; %s refuses more than %d", bytes>>20, c.Name, c.Upload.MaxBytes>>20)
	}
	if skills > 1 {
		p.Report(source.Span{}, "the folder holds %d SKILL.md files; %s refuses more than one", skills, c.Name)
	}
}

const zipInUpload = "%s refuses an upload with a zip inside it; keep this one elsewhere"

func checkUploadFiles(p *lint.Pass, c *client.Client, shipment *skill.Shipment) {
	for _, file := range shipment.Files {
		switch at := (&source.File{Path: file.Path}); {
		case archive.IsNamed(file.Name):
			p.ReportIn(at, source.Span{}, zipInUpload, c.Name).At(lint.Warning)
		case skill.IsEnvFile(path.Base(file.Name)):
			p.ReportIn(at, source.Span{}, "this file would be uploaded with any secrets in it; `skilllint pack` leaves it out")
		}
	}
	for _, left := range shipment.LeftOut {
		if left.Reason == skill.ReasonSecrets {
			p.ReportIn(&source.File{Path: filepath.Join(p.Dir, left.Name)}, source.Span{},
				"a zip made by hand would have this file and its secrets; `skilllint pack` leaves it out").At(lint.Warning)
		}
	}
}

// checkZipsInPlugin looks below dir, outside the skills, which are checked by themselves.
func checkZipsInPlugin(s *lint.Survey, c *client.Client, project *discover.Project, dir string) {
	if project.FS.Kind(dir, discover.FileName) != tree.Missing {
		return
	}
	entries, _ := project.FS.List(dir)
	for _, e := range entries {
		switch child := tree.Join(dir, e.Name); {
		case discover.IsSkipped(e.Name), project.Ignores(child, e.Kind == tree.Dir):
		case e.Kind == tree.Dir:
			checkZipsInPlugin(s, c, project, child)
		case archive.IsNamed(e.Name):
			s.ReportIn(&source.File{Path: child}, source.Span{}, zipInUpload, c.Name).At(lint.Warning)
		}
	}
}
