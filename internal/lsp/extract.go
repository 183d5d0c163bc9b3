package lsp

import (
	"encoding/json"
	"errors"

	"github.com/skilllint/skilllint/internal/split"
)

// sectionName is what the action to move a section carries until it is chosen.
type sectionName struct {
	URI     string `json:"uri"`
	Heading string `json:"heading"`
}

// extraction offers, on a heading of SKILL.md, to move its section as `skilllint split --section` does.
func (s *server) extraction(d *document, at position) []codeAction {
	if d.summary == nil || !d.isSkillFile() {
		return nil
	}
	// Editors ask at each move of the cursor, which is seldom on a heading.
	offset := toOffset(d.file, at)
	if !d.skill().Main.Outline().InHeading(offset) {
		return nil
	}
	body, err := split.Read(d.view.Linter, d.summary.Location)
	if err != nil {
		return nil
	}
	heading, ok := body.MovableAt(offset)
	if !ok {
		return nil
	}
	action := codeAction{Title: "Move this section to references/", Kind: extract, Data: &sectionName{d.uri, heading}}
	if !s.resolvesEdits {
		if action.Edit, err = s.move(action.Data); err != nil {
			return nil
		}
	}
	return []codeAction{action}
}

// resolve works out the edit of a move, which reads every document in the repository for links to the section.
func (s *server) resolve(p *params, action json.RawMessage) (any, *responseError) {
	if p.Data == nil {
		return action, nil
	}
	edit, err := s.move(p.Data)
	if err != nil {
		return nil, &responseError{requestFailed, err.Error()}
	}
	return codeAction{Title: p.Title, Kind: extract, Data: p.Data, Edit: edit}, nil
}

func (s *server) move(section *sectionName) (*workspaceEdit, error) {
	d := s.documents[section.URI]
	if d == nil || d.summary == nil {
		return nil, errors.New("the skill is no longer open")
	}
	body, err := split.Read(d.view.Linter, d.summary.Location)
	if err != nil {
		return nil, err
	}
	result, err := body.Move(section.Heading)
	if err != nil {
		return nil, err
	}
	return s.workspaceEdit(result.Patches), nil
}
