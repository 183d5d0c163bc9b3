package skill

import (
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/secret"
	"github.com/skilllint/skilllint/lint/shell"
	"github.com/skilllint/skilllint/lint/source"
)

// Document is a text file of a skill.
type Document struct {
	*source.File
	// Name is its slash-separated path from the skill's folder.
	Name string
	// Body leaves out a byte order mark, and the frontmatter of SKILL.md.
	Body source.Span
	// Steps is how many mentions lead to it from SKILL.md, and From the document with the last of them.
	Steps int
	From  *Document
	// OutlineErr is set once Outline has had to give up.
	OutlineErr error
	// UncheckedFrom is, once References has reached MaxReferences, the offset at which it stopped.
	UncheckedFrom int

	skill      *Skill
	outline    *markdown.Outline
	references []Reference
	scanned    bool
	secrets    *secret.Secrets
	shell      *shell.Script
}

// Secrets returns the document's credentials.
func (d *Document) Secrets() *secret.Secrets {
	if d.secrets == nil {
		d.secrets = secret.In(d.Text)
	}
	return d.secrets
}

// Outline parses the document as Markdown. That is the costly step, so rules
// search the text first and ask only about what they might report.
func (d *Document) Outline() *markdown.Outline {
	if d.outline == nil {
		d.outline, d.OutlineErr = markdown.Parse(d.Text, d.Body)
	}
	return d.outline
}

// LineAround returns the span of the line that holds offset, cut to a few hundred bytes on each side.
func (d *Document) LineAround(offset int) source.Span {
	const reach = 400
	from, to := max(d.Body.Start, offset-reach), min(len(d.Text), offset+reach)
	from = min(from, offset)
	return source.Span{Start: from + source.LineStart(d.Text[from:], offset-from), End: source.NextLine(d.Text[:to], offset)}
}

// Instructions returns Documents without templates and samples, whose paths belong to the output that is made from them.
func (s *Skill) Instructions() []*Document {
	if s.instructions == nil {
		s.instructions = slices.DeleteFunc(slices.Clone(s.Documents()), func(d *Document) bool {
			name := strings.ToLower(d.Name)
			isSample := search.ContainsAny(name, "examples/", "fixtures/", "output", "samples/", "template")
			return isSample || strings.HasPrefix(name, "assets/")
		})
	}
	return s.instructions
}

// Documents returns SKILL.md and the skill's Markdown files that it leads to, nearest first.
// Naming a file is enough to lead to it, since an agent can look for it.
func (s *Skill) Documents() []*Document {
	if s.documents != nil {
		return s.documents
	}
	byBase := map[string][]string{}
	for _, name := range s.Bundle().Names {
		if IsMarkdown(name) {
			base := strings.ToLower(path.Base(name))
			byBase[base] = append(byBase[base], name)
		}
	}
	s.documents, s.mentioned = []*Document{s.Main}, map[string]bool{}
	for i := 0; i < len(s.documents); i++ {
		from := s.documents[i]
		for _, ref := range from.References() {
			reached := byBase[strings.ToLower(path.Base(ref.Path))]
			if name, inside := ref.InSkill(); inside {
				reached = []string{name}
			}
			for _, name := range reached {
				s.mentioned[name] = true
				if d := s.unreached(name); d != nil {
					d.From, d.Steps = from, from.Steps+1
					s.documents = append(s.documents, d)
				}
			}
		}
	}
	return s.documents
}

// unreached returns the Markdown file of this name, if nothing has led to it yet. A skill inside this one is checked as itself.
func (s *Skill) unreached(name string) *Document {
	if !IsMarkdown(name) || name == s.Name || path.Base(name) == discover.FileName {
		return nil
	}
	if d := s.Open(name); d != nil && d.From == nil {
		return d
	}
	return nil
}

// Mentioned holds the name of each of the skill's files and folders that Documents point at.
func (s *Skill) Mentioned() map[string]bool {
	s.Documents()
	return s.mentioned
}

// Section is the part of a body under one heading, up to the next heading of any level.
type Section struct {
	markdown.Heading
	Text string
}

// Sections splits the body at headings of the given level or above. Text before the first has no title.
func (s *Skill) Sections(level int) []Section {
	body := source.Trim(s.File.Text, s.Main.Body)
	sections := []Section{{Heading: markdown.Heading{Start: body.Start}}}
	for _, heading := range s.Main.Outline().Headings {
		if heading.Start = max(heading.Start, body.Start); heading.Level <= level {
			sections = append(sections, Section{Heading: heading})
		}
	}
	end := body.End
	for i, section := range slices.Backward(sections) {
		sections[i].Text, end = s.File.Text[section.Start:end], section.Start
	}
	if sections[0].Text == "" {
		return sections[1:]
	}
	return sections
}
