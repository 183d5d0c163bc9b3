package cli

import (
	"fmt"

	"github.com/skilllint/skilllint/internal/eval"
	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// evaluation is a skill on its way to being evaluated.
type evaluation struct {
	*session
	eval.Options
	skill  *skill.Skill
	source eval.Source
	// notes are said before anything is run, and kept in the report.
	notes []string
}

// maxErrorsNamed is how many of a skill's errors are spelled out before its evaluation.
const maxErrorsNamed = 3

// newEvaluation finds and lints the skill, and refuses one that the client would skip.
func (s *session) newEvaluation(options eval.Options, name string) (*evaluation, error) {
	target := options.Agent.Client
	s.clients = client.Set{target}
	at, _, err := s.skillNamed(target, name)
	if err != nil {
		return nil, err
	}
	e := &evaluation{session: s, Options: options, skill: s.Load(at), source: eval.Source{Dir: at.Dir, Root: at.Project.Root}}
	errorCount := 0
	for _, f := range s.Check(at).Findings() {
		if f.Severity != lint.Error {
			continue
		}
		if errorCount++; errorCount <= maxErrorsNamed {
			s.say("%s:%d: error[%s]: %s", f.Path, f.Start.Line, f.Rule.ID, f.Text())
		}
	}
	if err := s.configs.Err(); err != nil {
		return nil, err
	}
	if errorCount > 0 {
		e.note("linting finds %s in the skill", phrase.Plural(errorCount, "error"))
	}
	return e, e.checkLoads(e.skill, "the skill")
}

func (e *evaluation) note(format string, args ...any) {
	e.notes = append(e.notes, fmt.Sprintf(format, args...))
}

func (e *evaluation) verdict(version *skill.Skill) client.Verdict {
	return version.Verdicts.Of(e.Agent.Client)
}

func (e *evaluation) checkLoads(version *skill.Skill, what string) error {
	if verdict := e.verdict(version); !verdict.Loaded {
		return fmt.Errorf("%s would skip %s, so nothing was run: %s", e.Agent.Client.Name, what, verdict.Reason)
	}
	return nil
}

// reread returns the skill as it is with the SKILL.md of these files.
func (e *evaluation) reread(files agent.Files) *skill.Skill {
	unsaved := e.With(tree.Overlay{e.skill.Path(): tree.Text(string(files[agent.SkillFile].Data))})
	return unsaved.Load(unsaved.Finder.At(e.skill.Path()))
}

// staged returns a version of the skill as runs get it.
func (e *evaluation) staged(version *skill.Skill, files agent.Files) agent.Skill {
	return agent.Skill{Name: e.verdict(version).Name, Folder: version.Folder(), Declared: version.Text("name"), Files: files}
}

// present reads the skill as it is on the disk.
func (e *evaluation) present() (agent.Skill, error) {
	files, strayLinks, err := e.source.Read()
	if strayLinks != nil {
		e.note("the copy goes without %s that would be broken or lead out of the project, such as %s",
			phrase.Plural(len(strayLinks), "link"), phrase.Quote(strayLinks[0]))
	}
	if _, found := files[agent.SkillFile]; err == nil && !found {
		err = fmt.Errorf("%s has no %s to copy", e.shortPath(e.source.Dir), agent.SkillFile)
	}
	return e.staged(e.skill, files), err
}
