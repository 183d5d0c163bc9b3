package rules

import (
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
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
	Why:     "Uploads allow only the specification's fields, no angle brackets, no reserved word in the name, one SKILL.md, 200 files and 30 MB.",
	Bad:     opening + "description: Converts PDF -> CSV. Use when an invoice is shared.\n" + closing, Good: goodSkill,
	Run: func(p *lint.Pass) {
		for _, c := range p.Targets {
			if c.Upload != nil {
				checkUploadFields(p, c)
				checkUploadSize(p, c)
			}
		}
	},
}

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

func checkUploadSize(p *lint.Pass, c *client.Client) {
	var upload uploadSize
	upload.add(p.Project.FS, p.Dir)
	if upload.files > c.Upload.MaxFiles {
		p.Report(source.Span{}, "the skill has %s; %s refuses more than %d", phrase.Plural(upload.files, "file"), c.Name, c.Upload.MaxFiles)
	}
	if upload.bytes > c.Upload.MaxBytes {
		p.Report(source.Span{}, "the skill takes %d MB; %s refuses more than %d", upload.bytes>>20, c.Name, c.Upload.MaxBytes>>20)
	}
	if upload.skills > 1 {
		p.Report(source.Span{}, "the folder holds %d SKILL.md files; %s refuses more than one", upload.skills, c.Name)
	}
}

// uploadSize measures the whole folder, as a zip of it would be.
type uploadSize struct {
	files, skills int
	bytes         int64
}

func (u *uploadSize) add(fs *tree.Tree, dir string) {
	entries, _ := fs.List(dir)
	for _, e := range entries {
		if e.Kind == tree.Dir && !discover.IsSkipped(e.Name) {
			u.add(fs, tree.Join(dir, e.Name))
		} else if info, err := fs.Stat(tree.Join(dir, e.Name)); err == nil && e.Kind == tree.File {
			u.files, u.bytes = u.files+1, u.bytes+info.Size
			if e.Name == discover.FileName {
				u.skills++
			}
		}
	}
}
