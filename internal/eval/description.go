package eval

import (
	"errors"
	"maps"

	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// Describe returns the files of a skill with another description, which has to be one line.
func Describe(files agent.Files, description string) (agent.Files, error) {
	text := string(files[agent.SkillFile].Data)
	entry := "description: " + frontmatter.Scalar(description)
	block := frontmatter.Read(text)
	edit := source.Insert(block.YAML.End, source.LineEnd(text)+entry)
	if present := block.Fields.Field("description"); present.Value != nil {
		// The value runs up to the next key, whatever its style.
		span := source.Span{Start: present.KeySpan.Start, End: block.YAML.End}
		for _, field := range block.Fields.Entries() {
			if field.KeySpan.Start > span.Start {
				span.End = min(span.End, field.KeySpan.Start)
			}
		}
		edit = source.Replace(source.Trim(text, span), entry)
	}
	text = source.Apply(text, []source.Edit{edit})
	if frontmatter.Read(text).Fields.Get("description").Scalar() != description {
		return nil, errors.New("another description cannot be put in this frontmatter; write it as `key: value` lines")
	}
	files = maps.Clone(files)
	files[agent.SkillFile] = agent.File{Data: []byte(text)}
	return files, nil
}
