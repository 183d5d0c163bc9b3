package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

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
		"skills": object{"paths": []string{}, "urls": []string{}},
	})}
	r.env = []string{"OPENCODE_DISABLE_EXTERNAL_SKILLS=1", "OPENCODE_PERMISSION=" + string(encode(permissions))}
	hideOpenCodeSkills(r)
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

// openCodeFolder is one that it reads both the user's settings and their skills from.
type openCodeFolder struct {
	// variable moves it. The folder is at below, from where that points.
	variable, base, below string
}

func openCodeFolders() []openCodeFolder {
	return slices.DeleteFunc([]openCodeFolder{
		{"XDG_CONFIG_HOME", userFolder("XDG_CONFIG_HOME", ".config"), "opencode"},
		{"OPENCODE_TEST_HOME", userFolder("OPENCODE_TEST_HOME", ""), ".opencode"},
		{"OPENCODE_CONFIG_DIR", os.Getenv("OPENCODE_CONFIG_DIR"), ""},
	}, func(folder openCodeFolder) bool { return !filepath.IsAbs(folder.base) })
}

var openCodeSettings = []string{"config.json", "opencode.json", "opencode.jsonc"}

// hideOpenCodeSkills gives the run the user's folders without their skills, since which of two skills of one
// name it loads is a race. The settings are copies, as it writes to them, and the rest are links.
func hideOpenCodeSkills(r *run) {
	for _, folder := range openCodeFolders() {
		from, to := filepath.Join(folder.base, folder.below), filepath.Join(folder.variable, folder.below)
		entries, err := os.ReadDir(from)
		if err != nil || os.MkdirAll(filepath.Join(r.dir, to), 0o700) != nil {
			continue
		}
		r.env = append(r.env, folder.variable+"="+filepath.Join(r.dir, folder.variable))
		for _, entry := range entries {
			switch name := entry.Name(); {
			case slices.Contains(openCodeSettings, name):
				r.private[filepath.Join(to, name)] = File{Data: []byte(userFile(from, name))}
			case name != "skills" && name != "skill":
				_ = os.Symlink(filepath.Join(from, name), filepath.Join(r.dir, to, name)) // only a setting that refers to it would miss it
			}
		}
	}
}

func openCodeServersOff() object {
	paths := []string{os.Getenv("OPENCODE_CONFIG")}
	for _, folder := range openCodeFolders() {
		for _, name := range openCodeSettings {
			paths = append(paths, filepath.Join(folder.base, folder.below, name))
		}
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
		CallID, Tool, Text, Reason string
		State                      struct {
			Status   string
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
		loaded := part.State.Metadata
		name := r.agent.skillTool.argumentOf(part.Tool, part.State.Input)
		if r.isSkill(name) && loaded.Dir != "" && !r.isSkillFile(filepath.Join(loaded.Dir, SkillFile)) {
			r.stop(errNotLoaded)
		}
		r.usedTool(part.CallID, part.Tool, part.State.Input)
		if part.State.Status == "error" {
			r.callFailed(part.CallID)
		}
	case "text":
		r.said(part.Text)
	case "step_finish":
		r.Tokens += part.Tokens.Input + part.Tokens.Output + part.Tokens.Reasoning + part.Tokens.Cache.Read + part.Tokens.Cache.Write
		r.ended = part.Reason == "stop"
	case "error":
		r.failed(event.Error.Data.StatusCode, cmp.Or(event.Error.Data.Message, event.Error.Name))
	}
}

// readOpenCodeLog finds the retries and the collisions, of which the stream says nothing.
func readOpenCodeLog(r *run, line []byte) {
	// All runs share one database, which the first to start has to set up.
	if bytes.Contains(line, []byte("database is locked")) || bytes.Contains(line, []byte("Failed query")) {
		r.collided = true
	}
	if _, message, found := bytes.Cut(line, []byte("error.error=")); found && bytes.Contains(line, []byte("stream error")) {
		r.retrying(0, string(bytes.Trim(message, "\"\r\n")))
	}
}
