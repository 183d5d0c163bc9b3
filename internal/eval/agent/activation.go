package agent

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// tool is one of a client's tools, and the argument that says what it acts on.
type tool struct{ name, argument string }

// argumentOf returns that argument of a call, or "" for a call of another tool.
func (t tool) argumentOf(name string, arguments json.RawMessage) string {
	if name != t.name {
		return ""
	}
	return decode[map[string]string](arguments)[t.argument]
}

// usedTool takes a call. To read SKILL.md is to use the skill, even where there is a tool for that.
func (r *run) usedTool(id, name string, arguments json.RawMessage) {
	skill, file := r.agent.skillTool.argumentOf(name, arguments), r.agent.readTool.argumentOf(name, arguments)
	r.called(id, name+" "+string(arguments), r.isSkill(skill) || r.isSkillFile(file))
}

func (r *run) ranCommand(command string) { r.called("", "shell "+command, r.namesSkillFile(command)) }

func (r *run) called(id, call string, activates bool) {
	r.recovered()
	r.Calls = append(r.Calls, call)
	if !activates || !r.hasSkill() {
		return
	}
	r.activations = append(r.activations, id)
	r.Activated = true
	if r.Mode == Trigger {
		r.stop(errActivated)
	}
}

// callFailed takes back an activation that gave a task nothing, as when a load-time command fails.
// For a trigger it stands, since the model did choose the skill.
func (r *run) callFailed(id string) {
	if r.isTask() {
		r.activations = slices.DeleteFunc(r.activations, func(other string) bool { return other == id })
		r.Activated = len(r.activations) > 0
	}
}

func (r *run) isSkill(name string) bool {
	return slices.Contains(r.Skill.Names(), strings.TrimPrefix(name, "/"))
}

func (r *run) isSkillFile(name string) bool { return r.absolute(name) == r.absolute(r.skillFile()) }

// namesSkillFile looks for the skill's folder, whole or from the project, and then its file. That also finds
// `cd FOLDER && cat SKILL.md`, and does not take an installed copy, whose path ends the same way.
func (r *run) namesSkillFile(command string) bool {
	if !strings.Contains(command, SkillFile) {
		return false
	}
	prefix := `(^|[\s"'=<(])(\./|\$PWD/|` + regexp.QuoteMeta(filepath.ToSlash(r.project)) + `/)?`
	pattern := prefix + regexp.QuoteMeta(r.skillDir()) + `(/?[\s"';&].*|/)SKILL\.md`
	matched, _ := regexp.MatchString("(?s)"+pattern, strings.NewReplacer(`\"`, `"`, `\\`, "/", `\`, "/").Replace(command))
	return matched
}

// loadsOutright reports whether the client loads the skill because the prompt asks for it by name.
func (a *Agent) loadsOutright(prompt string, skill Skill) bool {
	if a.mention == "" {
		return false
	}
	return slices.ContainsFunc(skill.Names(), func(name string) bool {
		matched, _ := regexp.MatchString(fmt.Sprintf(a.mention, regexp.QuoteMeta(name)), prompt)
		return matched
	})
}

// IsInvokedBy reports whether a prompt asks for the skill by name, in the way of any client.
func (s Skill) IsInvokedBy(prompt string) bool {
	return slices.ContainsFunc(All, func(a *Agent) bool { return a.loadsOutright(prompt, s) })
}
