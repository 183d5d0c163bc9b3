package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/skilllint/skilllint/lint/client"
)

var openCode = &Agent{
	Client: client.OpenCode, Program: "opencode", Confinement: ConfinesFiles,
	root: ".opencode/skills", settings: []string{".opencode", "opencode.json", "opencode.jsonc"}, litter: ".opencode",
	skillTool: tool{"skill", "name"}, readTool: tool{"read", "filePath"},
	prepare: prepareOpenCode, read: readOpenCode, readLog: readOpenCodeLog,
}

func prepareOpenCode(r *run) {
	permissions := openCodePermissions(r)
	r.files[".opencode/opencode.json"] = File{Data: encode(object{
		// The permissions that a user gives their usual agent beat the variable, so the run has an agent of its own.
		"agent": object{"eval": object{"mode": "primary", "permission": permissions}},
		// Formatters and language servers are commands, and snapshots stay in the user's home.
		"mcp": openCodeServersOff(), "formatter": false, "lsp": false, "snapshot": false, "share": "disabled",
	})}
	r.env = []string{"OPENCODE_DISABLE_EXTERNAL_SKILLS=1", "OPENCODE_PERMISSION=" + string(encode(permissions))}
	// A title saves the request that would think of one.
	r.args = []string{
		"run", "--format", "json", "--pure", "--title", "skilllint eval", "--dir", r.project, "--agent", "eval",
		"--print-logs", "--log-level", "ERROR",
	}
}

// openCodePermissions leaves nothing at "ask", which would end the run with no answer.
func openCodePermissions(r *run) object {
	var skills any = "allow"
	if !r.hasSkill() {
		skills = object{"*": "allow", r.Skill.Name: "deny"}
	}
	switch r.Mode {
	case Grade:
		return object{"*": "deny"}
	case Unconfined:
		return object{"*": "allow", "question": "deny", "skill": skills}
	}
	permissions := object{"*": "deny", "read": "allow", "glob": "allow", "grep": "allow", "skill": skills, "external_directory": "deny"}
	if r.Mode == Work {
		permissions["edit"] = "allow"
	}
	return permissions
}

func openCodeServersOff() object {
	folder := filepath.Join(userFolder("XDG_CONFIG_HOME", ".config"), "opencode")
	paths := []string{os.Getenv("OPENCODE_CONFIG")}
	for _, name := range []string{"config.json", "opencode.json", "opencode.jsonc"} {
		paths = append(paths, filepath.Join(folder, name))
	}
	servers := object{}
	for _, path := range paths {
		for name := range userJSON[struct{ MCP object }](path).MCP {
			servers[name] = object{"enabled": false}
		}
	}
	return servers
}

type openCodeEvent struct {
	Type string
	Part struct {
		Tool, Text, Reason string
		State              struct {
			Input    json.RawMessage
			Metadata struct{ Dir string }
		}
		Tokens struct {
			Input, Output, Reasoning int
			Cache                    struct{ Read, Write int }
		}
	}
	Error struct {
		Name string
		Data struct {
			Message    string
			StatusCode int
		}
	}
}

func readOpenCode(r *run, line []byte) {
	event := decode[openCodeEvent](line)
	switch part := event.Part; event.Type {
	case "tool_use":
		// Which of two skills of one name it loads is a race.
		loaded := part.State.Metadata
		name := r.agent.skillTool.argumentOf(part.Tool, part.State.Input)
		if r.isSkill(name) && loaded.Dir != "" && !r.isSkillFile(filepath.Join(loaded.Dir, SkillFile)) {
			r.stop(errNotLoaded)
		}
		r.usedTool(part.Tool, part.State.Input)
	case "text":
		r.said(part.Text)
	case "step_finish":
		r.Tokens += part.Tokens.Input + part.Tokens.Output + part.Tokens.Reasoning + part.Tokens.Cache.Read + part.Tokens.Cache.Write
		r.ended = part.Reason == "stop"
	case "error":
		r.failed(event.Error.Data.StatusCode, cmp.Or(event.Error.Data.Message, event.Error.Name))
	}
}

// readOpenCodeLog finds the retries, of which the stream says nothing.
func readOpenCodeLog(r *run, line []byte) {
	if _, message, found := bytes.Cut(line, []byte("error.error=")); found && bytes.Contains(line, []byte("stream error")) {
		r.retrying(0, string(bytes.Trim(message, "\"\r\n")))
	}
}
