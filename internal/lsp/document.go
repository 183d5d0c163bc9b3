package lsp

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// listingLife is how long folder listings are trusted between edits, since other programs add files too.
const listingLife = 2 * time.Second

// document is an open file: a SKILL.md, or any other file of a skill.
type document struct {
	uri     string
	version int
	file    *source.File

	// linter remembers the skill's siblings from one edit to the next.
	linter   *lint.Linter
	listedAt time.Time
	// skill is nil when the file is in none.
	skill    *skill.Skill
	summary  *lint.Summary
	findings []*lint.Finding
}

func (d *document) isSkillFile() bool { return discover.IsSkillFile(filepath.Base(d.file.Path)) }

func (d *document) edit(p *params) {
	d.version = p.TextDocument.Version
	for _, change := range p.ContentChanges {
		text := change.Text
		if change.Range != nil {
			start := toOffset(d.file, change.Range.Start)
			text = d.file.Text[:start] + text + d.file.Text[max(start, toOffset(d.file, change.Range.End)):]
		}
		d.file = &source.File{Path: d.file.Path, Text: text}
	}
}

func (d *document) lint() {
	if time.Since(d.listedAt) > listingLife {
		d.linter.Refresh()
		d.listedAt = time.Now()
	}
	d.skill, d.findings = nil, nil
	if d.isSkillFile() {
		d.skill = skill.FromText(d.linter.Finder.At(d.file.Path), d.file.Text)
	} else if at, ok := d.linter.Finder.Enclosing(d.file.Path); ok && len(d.file.Text) <= tree.MaxFileSize {
		d.skill = skill.Load(at)
		d.skill.SetText(tree.Relative(at.Dir, d.file.Path), d.file)
	} else {
		return
	}
	result := d.linter.Run(&discover.Found{Skills: []discover.Location{d.skill.Location}}, d.skill)
	d.summary = result.Skills[0]
	d.findings = slices.DeleteFunc(result.Findings, func(f *lint.Finding) bool { return f.AbsolutePath != d.file.Path })
}

// severities makes a note a hint, which editors show most quietly.
var severities = map[lint.Severity]int{lint.Error: 1, lint.Warning: 2, lint.Note: 4}

func (d *document) diagnostic(f *lint.Finding) diagnostic {
	return diagnostic{toRange(d.file, f.Span), severities[f.Severity], f.Rule.ID, "skilllint", f.Text()}
}
