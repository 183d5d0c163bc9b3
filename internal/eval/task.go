package eval

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/evals"
	"github.com/skilllint/skilllint/lint/secret"
)

// Task is a case that is ready to run.
type Task struct {
	evals.Case
	// Folder is its name in the workspace.
	Folder string
	Files  agent.Files

	// placed holds where in the project each input is.
	placed []string
}

// Tasks reads the inputs of each case.
func (s Source) Tasks(cases []evals.Case) ([]Task, error) {
	tasks, folders, quota := make([]Task, len(cases)), map[string]bool{}, &agent.Quota{}
	for i, c := range cases {
		if c.Prompt == "" {
			return nil, fmt.Errorf("case %d has no `prompt`", c.Number)
		}
		tasks[i] = Task{Case: c, Folder: folderFor(c), Files: agent.Files{}}
		for folders[tasks[i].Folder] {
			tasks[i].Folder += fmt.Sprint("-", c.Number)
		}
		folders[tasks[i].Folder] = true
		if err := s.readInputs(&tasks[i], quota); err != nil {
			return nil, fmt.Errorf("case %d: %w", c.Number, err)
		}
	}
	return tasks, nil
}

// maxFolderName is in characters, which may take four bytes each.
const maxFolderName = 50

func folderFor(c evals.Case) string {
	isSeparator := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && r != '_' }
	words := strings.FieldsFunc(strings.ToLower(secret.Mask(c.Name)), isSeparator)
	if len(words) == 0 {
		words = []string{fmt.Sprint(c.Number)}
	}
	return "eval-" + chars.Head(strings.TrimPrefix(strings.Join(words, "-"), "eval-"), maxFolderName)
}

func (s Source) readInputs(task *Task, quota *agent.Quota) error {
	prefix := droppedPrefix(task.Case)
	for _, input := range task.Inputs {
		name := path.Clean(input.Path)
		if !filepath.IsLocal(input.Path) || name == "." {
			return fmt.Errorf("the input %s is not a path inside the skill's folder", phrase.Quote(input.Path))
		}
		if input.Content != nil {
			task.Files[name] = agent.File{Data: []byte(*input.Content)}
			task.placed = append(task.placed, name)
			continue
		}
		name = strings.TrimPrefix(name, prefix)
		task.placed = append(task.placed, name)
		if err := s.readInput(input, name, task.Files, quota); err != nil {
			return fmt.Errorf("the input %s: %w", phrase.Quote(input.Path), err)
		}
	}
	return nil
}

func (s Source) readInput(input evals.Input, name string, into agent.Files, quota *agent.Quota) error {
	isAnswer := func(file string) bool {
		return file == filepath.Join(s.Dir, evals.CasesPath) || slices.Contains(s.Answers, file)
	}
	for _, place := range input.Places() {
		from := filepath.Join(s.Dir, place)
		if _, err := os.Stat(from); err != nil {
			continue
		}
		c := &copier{root: s.Root, files: into, quota: quota, leavesOut: isAnswer}
		if err := c.copy(from, name); err != nil {
			return err
		}
		if c.strayLinks != nil {
			return fmt.Errorf("%s is a link that is broken or leads out of the project", c.strayLinks[0])
		}
		return nil
	}
	return errors.New("it does not exist; paths start from the skill's folder")
}

// droppedPrefix is what the paths of a case's inputs lose in the project, so that they are where the prompt says.
// If it names none, that is all the folders which they share.
func droppedPrefix(c evals.Case) (prefix string) {
	var paths []string
	for _, input := range c.Inputs {
		if input.Content == nil {
			paths = append(paths, path.Clean(input.Path))
		}
	}
	for len(paths) > 0 {
		isNamed := func(file string) bool { return strings.Contains(c.Prompt, strings.TrimPrefix(file, prefix)) }
		folder, _, found := strings.Cut(strings.TrimPrefix(paths[0], prefix), "/")
		isElsewhere := func(file string) bool { return !strings.HasPrefix(file, prefix+folder+"/") }
		if !found || slices.ContainsFunc(paths, isNamed) || slices.ContainsFunc(paths, isElsewhere) {
			break
		}
		prefix += folder + "/"
	}
	return prefix
}

// wantsSkill is false for a case that is there to show that the skill stays out of the way.
func (t Task) wantsSkill(skill agent.Skill) bool {
	shouldTrigger, labelled := t.Label(skill.Names()...)
	return shouldTrigger || !labelled
}

// prompt tells the agent what the guide says to: the task, the skill, the inputs, and where the outputs go.
func (t Task) prompt(a *agent.Agent, skill agent.Skill) string {
	lines := []string{t.Prompt, ""}
	if skill.Files != nil && t.wantsSkill(skill) {
		lines = append(lines, fmt.Sprintf("Use the %s skill for this. It is in %s.", skill.Name, a.SkillDir(skill)))
	}
	if t.placed != nil {
		lines = append(lines, "Input files: "+strings.Join(t.placed, ", "))
	}
	return strings.Join(append(lines, "Save any files that you make in the current folder."), "\n")
}
