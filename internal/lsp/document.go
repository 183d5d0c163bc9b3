package lsp

import (
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// document is an open file, which may be in a skill.
type document struct {
	uri     string
	version int
	file    *source.File
	// realPath is where a save would go, which differs from the file's path if that is a link.
	realPath string

	view     *view
	findings []*lint.Finding
	// summary is nil when the file is in no skill.
	summary *lint.Summary
	loaded  *skill.Skill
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

// locate follows the links in the document's path.
func (d *document) locate(linter *lint.Linter) {
	d.file.Path = linter.Finder.Absolute(d.file.Path)
	d.realPath = d.file.Path
	if target := linter.Files().Follow(d.file.Path); target.Kind == tree.File {
		d.realPath = target.Path
	}
}

// update takes the document's part of a run, whose findings are by absolute path.
func (d *document) update(v *view, findings map[string][]*lint.Finding) {
	d.view, d.findings, d.summary, d.loaded = v, findings[d.file.Path], nil, nil
	if d.realPath != d.file.Path {
		d.findings = slices.Concat(d.findings, findings[d.realPath])
	}
	if skills := d.found().Skills; len(skills) > 0 {
		d.summary = v.Linter.Check(skills[0])
	}
}

// found returns the skill or manifest that the document belongs to.
func (d *document) found() *discover.Found { return foundAt(d.view.Linter, d.file.Path) }

// isAt reports whether an absolute path is the document's, or where that leads.
func (d *document) isAt(path string) bool { return path == d.file.Path || path == d.realPath }

// skill returns the one that the document is in.
func (d *document) skill() *skill.Skill {
	if d.loaded == nil {
		d.loaded = d.view.Linter.Load(d.summary.Location)
	}
	return d.loaded
}

func (d *document) settings() *lint.Settings { return d.view.Linter.Settings(d.file.Path) }

// findingsOn returns the findings on the lines of a range.
func (d *document) findingsOn(lines textRange) []*lint.Finding {
	return slices.DeleteFunc(slices.Clone(d.findings), func(f *lint.Finding) bool {
		return f.End.Line-1 < lines.Start.Line || f.Start.Line-1 > lines.End.Line
	})
}
