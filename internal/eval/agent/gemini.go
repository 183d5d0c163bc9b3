package agent

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/lint/client"
)

var geminiCLI = &Agent{
	Client: client.GeminiCLI, Program: "gemini", Confinement: ConfinesFiles,
	root: ".agents/skills", settings: []string{".gemini", ".env"},
	skillTool: tool{"activate_skill", "name"}, readTool: tool{"read_file", "file_path"},
	prepare: prepareGemini, read: readGemini, readLog: readGeminiLog,
}

// geminiRule takes a priority of at most 999.
const geminiRule = "[[rule]]\ntoolName = %q\ndecision = %q\npriority = %d\n"

func prepareGemini(r *run) {
	reading := []string{"activate_skill", "read_file", "list_directory", "glob", "grep_search"}
	allowed := map[Mode][]string{Trigger: reading, Work: slices.Concat(reading, []string{"write_file", "replace"}), Unconfined: {"*"}}
	// Without a policy, a headless run lists the skills but has no tool to activate them.
	var policy []byte
	if r.Mode != Unconfined {
		policy = fmt.Appendf(policy, geminiRule, "*", "deny", 998)
	}
	for _, name := range allowed[r.Mode] {
		policy = fmt.Appendf(policy, geminiRule, name, "allow", 999)
	}
	r.private["policy.toml"] = File{Data: policy}

	// Clearing old sessions takes a lock in the background. Stopped then, it would hold up the next start for ten seconds.
	settings := object{"hooksConfig": object{"enabled": false}, "general": object{"sessionRetention": object{"enabled": false}}}
	if !r.hasSkill() {
		settings["skills"] = object{"disabled": []string{r.Skill.Name}}
	}
	r.files[".gemini/settings.json"] = File{Data: encode(settings)}
	// With --skip-trust in its place, the project's settings are not read.
	r.env = []string{"GEMINI_CLI_TRUST_WORKSPACE=true"}
	r.args = []string{"-o", "stream-json", "-e", "none", "--allowed-mcp-server-names", "none"}
	r.args = append(r.args, "--policy", filepath.Join(r.dir, "policy.toml"))
	if r.Mode == Unconfined {
		r.args = append(r.args, "--approval-mode", "yolo")
	}
}

type geminiEvent struct {
	Type, Role, Content, Status string
	Tool                        string `json:"tool_name"`
	Parameters                  json.RawMessage
	Error                       struct{ Message string }
	Stats                       struct {
		Tokens int `json:"total_tokens"`
	}
}

func readGemini(r *run, line []byte) {
	switch event := decode[geminiEvent](line); {
	case event.Type == "tool_use":
		r.usedTool("", event.Tool, event.Parameters)
		r.Answer = "" // messages come in pieces, and a tool is what parts one from the next
	case event.Type == "message" && event.Role == "assistant":
		r.said(r.Answer + event.Content)
	case event.Type == "result" && event.Status == "success":
		r.Tokens, r.ended = event.Stats.Tokens, true
	case event.Type == "result":
		r.failed(0, event.Error.Message)
	}
}

// readGeminiLog finds the retries, of which the stream says nothing.
func readGeminiLog(r *run, line []byte) {
	if bytes.HasPrefix(line, []byte("Attempt ")) && bytes.Contains(line, []byte(" failed")) {
		r.retrying(0, string(line))
	}
}
