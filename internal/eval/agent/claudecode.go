package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

var claudeCode = &Agent{
	Client: client.ClaudeCode, Program: "claude", Confinement: ConfinesCommands,
	root: ".claude/skills", settings: []string{".claude"}, mention: `^\s*/%s(\s|$)`,
	skillTool: tool{"Skill", "skill"}, readTool: tool{"Read", "file_path"},
	prepare: prepareClaude, read: readClaude,
}

// claudeKept are the user's settings that sign them in and choose their model. The rest are left out with their skills.
var claudeKept = []string{
	"apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh", "forceLoginMethod", "forceLoginOrgUUID",
	"env", "model", "modelOverrides", "effortLevel",
}

func prepareClaude(r *run) {
	settings := object{"disableAllHooks": true, "disableSkillShellExecution": !r.isTask(), "autoMemoryEnabled": false}
	for key, value := range userJSON[object](userFolder("CLAUDE_CONFIG_DIR", ".claude"), "settings.json") {
		if slices.Contains(claudeKept, key) {
			settings[key] = value
		}
	}
	tools, allowed, permissions := "Skill,Read,Glob,Grep", "Skill", "dontAsk"
	switch r.Mode {
	case Work:
		// To allow Bash does not let it out of the sandbox. To allow Write or Edit would.
		tools, allowed, permissions = tools+",Write,Edit,Bash", "Skill,Bash", "acceptEdits"
		settings["sandbox"] = object{
			"enabled": true, "autoAllowBashIfSandboxed": true, "allowUnsandboxedCommands": false, "failIfUnavailable": true,
		}
		dropClaudeGrants(r)
	case Unconfined:
		tools, allowed = "default", tools+",Write,Edit,NotebookEdit,Bash,PowerShell,WebFetch,WebSearch"
		settings["disableAllHooks"] = false
	case Grade:
		tools = ""
	}
	// They go in a file because `env` may hold a key, and arguments are there for all to see.
	r.private["settings.json"] = File{Data: encode(settings)}
	r.args = []string{
		"-p", "--verbose", "--output-format", "stream-json", "--no-session-persistence", "--strict-mcp-config",
		"--setting-sources", "project", "--allowedTools", allowed, "--tools", tools, "--permission-mode", permissions,
		"--settings", filepath.Join(r.dir, "settings.json"),
	}
}

// dropClaudeGrants renames `allowed-tools` in the copy. With Write among them, a skill may write anywhere, sandbox or not.
func dropClaudeGrants(r *run) {
	if !r.hasSkill() {
		return
	}
	text := string(r.files[r.skillFile()].Data)
	var edits []source.Edit
	for _, field := range frontmatter.Read(text).Fields.Entries() {
		if field.Key == "allowed-tools" {
			edits = append(edits, source.Replace(field.KeySpan, "withheld-tools"))
		}
	}
	r.files[r.skillFile()] = File{Data: []byte(source.Apply(text, edits))}
}

type claudeEvent struct {
	Type, Subtype, Error, Result string
	Skills, Errors               []string
	Message                      struct{ Content []claudeBlock }
	RetryStatus                  int  `json:"error_status"`
	FinalStatus                  int  `json:"api_error_status"`
	IsError                      bool `json:"is_error"`
	Turns                        *int `json:"num_turns"`
	Usage                        struct {
		Input      int `json:"input_tokens"`
		CacheWrite int `json:"cache_creation_input_tokens"`
		CacheRead  int `json:"cache_read_input_tokens"`
		Output     int `json:"output_tokens"`
	}
}

type claudeBlock struct {
	Type, ID, Name string
	Input, Content json.RawMessage
	CallID         string `json:"tool_use_id"`
	IsError        bool   `json:"is_error"`
}

func readClaude(r *run, line []byte) {
	switch event := decode[claudeEvent](line); {
	case event.Subtype == "init" && event.Skills != nil && r.hasSkill():
		// The list is that of the / menu, which a skill can keep out of.
		mayBeUnlisted := bytes.Contains(r.Skill.Files[SkillFile].Data, []byte("user-invocable"))
		r.notLoaded = !mayBeUnlisted && !slices.ContainsFunc(event.Skills, r.isSkill)
	case event.Subtype == "api_retry":
		r.retrying(event.RetryStatus, event.Error)
	case event.Message.Content != nil && event.Error == "":
		r.ended = false // a background task can start another turn
		for _, block := range event.Message.Content {
			readClaudeBlock(r, block)
		}
	case event.Type != "result":
	case event.IsError:
		r.failed(event.FinalStatus, cmp.Or(event.Result, fmt.Sprint(event.Subtype, " ", event.Errors)))
	case event.Turns != nil && *event.Turns == 0 && !r.agent.loadsOutright(r.Prompt, r.Skill):
		r.failed(0, "Claude Code took the prompt for one of its commands, and asked no model")
	default:
		r.said(event.Result)
		r.Tokens += event.Usage.Input + event.Usage.CacheWrite + event.Usage.CacheRead + event.Usage.Output
		r.ended = true
	}
}

func readClaudeBlock(r *run, block claudeBlock) {
	switch {
	case block.Type == "tool_use":
		r.usedTool(block.ID, block.Name, block.Input)
	case block.IsError && bytes.Contains(block.Content, []byte("Sandbox is required but failed")):
		// The run would go on with no command working, and be graded as if the skill were to blame.
		r.stop(fmt.Errorf("%w: its sandbox fails, perhaps because the path of TMPDIR is too long for a socket", ErrCannotStart))
	case block.Type == "tool_result" && block.IsError:
		r.callFailed(block.CallID)
	}
}
