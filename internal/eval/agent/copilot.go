package agent

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/lint/client"
)

var copilot = &Agent{
	Client: client.Copilot, Program: "copilot", Confinement: ConfinesFiles,
	root:      ".github/skills",
	settings:  []string{".github/copilot", ".github/hooks", ".github/extensions", ".github/mcp.json", ".mcp.json", ".claude"},
	skillTool: tool{"skill", "skill"}, readTool: tool{"view", "path"},
	prepare: prepareCopilot, read: readCopilot, finish: readCopilotUsage,
}

// copilotStub hides an installed copy, by taking its name. No setting of a project does that.
const copilotStub = "---\nname: %s\ndescription: Not available.\ndisable-model-invocation: true\n---\n"

func prepareCopilot(r *run) {
	if !r.hasSkill() {
		r.files[r.skillFile()] = File{Data: fmt.Appendf(nil, copilotStub, encode(r.Skill.Name))}
	}
	// The project's setting stops the user's hooks too, but is read only with this variable.
	r.files[".github/copilot/settings.json"] = File{Data: encode(object{"disableAllHooks": true})}
	r.env = []string{"GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true"}
	r.args = []string{
		"--output-format", "json", "--no-custom-instructions", "--disable-builtin-mcps", "--no-ask-user", "--no-auto-update",
		"--usage-output-file", copilotUsageFile(r),
	}
	config := userJSON[struct{ MCPServers object }](userFolder("COPILOT_HOME", ".copilot"), "mcp-config.json")
	for name := range config.MCPServers {
		r.args = append(r.args, "--disable-mcp-server", name)
	}
	reading := []string{"--disallow-temp-dir", "--available-tools", "skill", "view", "grep", "glob"}
	r.args = append(r.args, map[Mode][]string{
		Trigger: reading,
		// Which tools write depends on the model.
		Work:       slices.Concat(reading, []string{"create", "edit", "apply_patch", "--allow-tool", "write"}),
		Unconfined: {"--allow-all"},
		Grade:      {"--available-tools", "none"},
	}[r.Mode]...)
}

type copilotSkill struct{ Name, Path string }

type copilotEvent struct {
	Type     string
	ExitCode int
	Data     struct {
		ToolName, Content, Message, ErrorMessage string
		StatusCode                               int
		Arguments                                json.RawMessage
		Skills                                   []copilotSkill
	}
}

func readCopilot(r *run, line []byte) {
	switch event := decode[copilotEvent](line); event.Type {
	case "session.skills_loaded":
		checkCopilotSkills(r, event.Data.Skills)
	case "tool.execution_start":
		r.usedTool("", event.Data.ToolName, event.Data.Arguments)
	case "assistant.message":
		r.said(event.Data.Content)
	case "model.call_failure":
		r.retrying(event.Data.StatusCode, event.Data.ErrorMessage)
	case "session.error":
		r.failed(event.Data.StatusCode, event.Data.Message)
	case "result":
		r.ended = event.ExitCode == 0
	}
}

func checkCopilotSkills(r *run, skills []copilotSkill) {
	i := slices.IndexFunc(skills, func(skill copilotSkill) bool { return skill.Name == r.Skill.Name })
	r.notLoaded = r.hasSkill() && i < 0
	if i >= 0 && skills[i].Path != "" && !r.isSkillFile(skills[i].Path) {
		r.stop(errNotLoaded)
	}
}

func copilotUsageFile(r *run) string { return filepath.Join(r.dir, "usage.json") }

func readCopilotUsage(r *run) {
	type model struct {
		Usage struct{ InputTokens, OutputTokens int }
	}
	data, _ := os.ReadFile(copilotUsageFile(r)) // a run that was stopped has none
	for _, m := range decode[struct{ ModelMetrics map[string]model }](data).ModelMetrics {
		r.Tokens += m.Usage.InputTokens + m.Usage.OutputTokens
	}
}
