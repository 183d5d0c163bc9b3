package agent

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/skilllint/skilllint/lint/client"
)

var codex = &Agent{
	Client: client.Codex, Program: "codex", Confinement: ConfinesCommands, hidesDescriptions: codexHidesDescriptions,
	root: ".agents/skills", settings: []string{".codex"}, mention: `\$%s([^\w-]|$)`,
	prepare: prepareCodex, read: readCodex,
}

const codexOmitsDescriptions = "omit_skill_descriptions"

type codexSettings struct {
	Features map[string]any
	Servers  map[string]any `toml:"mcp_servers"`
}

func readCodexSettings() (settings codexSettings) {
	_ = toml.Unmarshal([]byte(userFile(userFolder("CODEX_HOME", ".codex"), "config.toml")), &settings)
	return settings
}

func codexHidesDescriptions() bool {
	omits, isSet := readCodexSettings().Features[codexOmitsDescriptions].(bool)
	return omits || !isSet
}

func prepareCodex(r *run) {
	// The user's rules can let a command out of the sandbox.
	r.args = []string{"exec", "--json", "--ephemeral", "--skip-git-repo-check", "--ignore-rules"}
	// A JSON string is a TOML string.
	skills := fmt.Sprintf("{name=%s,enabled=false}", encode(r.Skill.Name))
	if r.hasSkill() {
		skills += fmt.Sprintf(",{path=%s,enabled=true}", encode(r.absolute(r.skillFile())))
	}
	var servers []string
	for _, name := range slices.Sorted(maps.Keys(readCodexSettings().Servers)) {
		servers = append(servers, fmt.Sprintf("%s={enabled=false}", encode(name)))
	}
	settings := []string{
		`approval_policy="never"`, "notify=[]", "skills.config=[" + skills + "]", "mcp_servers={" + strings.Join(servers, ",") + "}",
	}
	sandbox, disabled := "read-only", []string{"hooks", "plugins", "apps", "memories", "skill_mcp_dependency_install"}
	switch r.Mode {
	case Trigger:
		// What another agent reads is not in the stream.
		settings = append(settings, "agents.enabled=false")
	case Work:
		// Otherwise the folders of other runs could be written. TMPDIR is the run's own.
		settings = append(settings, "sandbox_workspace_write.exclude_slash_tmp=true", "sandbox_workspace_write.writable_roots=[]")
		sandbox = "workspace-write"
	case Unconfined:
		sandbox = "danger-full-access"
	case Grade:
		settings = append(settings, "agents.enabled=false", `web_search="disabled"`)
		disabled = append(disabled, "shell_tool", "view_image", "image_generation", "sleep_tool", "goals")
	}
	if r.ShowDescriptions {
		disabled = append(disabled, codexOmitsDescriptions)
	}
	for _, setting := range settings {
		r.args = append(r.args, "-c", setting)
	}
	for _, feature := range disabled {
		r.args = append(r.args, "--disable", feature)
	}
	r.args = append(r.args, "-s", sandbox, "-")
}

type codexEvent struct {
	Type, Message string
	Error         struct{ Message string }
	Item          struct {
		Type, Text, Command string
		Changes             any
	}
	Usage struct {
		Input  int `json:"input_tokens"`
		Output int `json:"output_tokens"`
	}
}

// readCodex passes over items of the type "error", which are only warnings.
func readCodex(r *run, line []byte) {
	switch event := decode[codexEvent](line); {
	case event.Type == "item.started" && event.Item.Type == "command_execution":
		r.ranCommand(event.Item.Command)
	case event.Type == "item.completed" && event.Item.Type == "file_change":
		r.usedTool("", "apply_patch", encode(event.Item.Changes))
	case event.Type == "item.completed" && event.Item.Type == "agent_message":
		r.said(event.Item.Text)
	case event.Type == "error":
		r.retrying(0, event.Message)
	case event.Type == "turn.failed":
		r.failed(0, event.Error.Message)
	case event.Type == "turn.completed":
		r.Tokens += event.Usage.Input + event.Usage.Output
		r.ended = true
	}
}
