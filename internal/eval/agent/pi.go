package agent

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/skilllint/skilllint/lint/client"
)

var pi = &Agent{
	Client: client.Pi, Program: "pi", Confinement: NotConfined,
	root: ".agents/skills", mention: `^\s*/skill:%s(\s|$)`, readTool: tool{"read", "path"},
	prepare: preparePi, read: readPi,
}

func preparePi(r *run) {
	// Extensions are its hooks.
	r.args = []string{
		"-p", "--mode", "json", "--no-session", "--no-skills", "--no-context-files", "--no-approve", "--no-mcp", "--no-extensions",
	}
	switch r.Mode {
	case Grade:
		r.args = append(r.args, "--no-tools")
	case Unconfined:
		r.args = append(r.args, "--tools", "read,grep,find,ls,write,edit,bash")
	default:
		r.args = append(r.args, "--tools", "read,grep,find,ls")
	}
	if r.hasSkill() {
		r.args = append(r.args, "--skill", r.absolute(r.skillDir()))
	}
}

type piEvent struct {
	Type, ToolName, ErrorMessage string
	Args                         json.RawMessage
	Message                      piMessage
}

type piMessage struct {
	Role, StopReason, ErrorMessage string
	Content                        []struct{ Text string }
	Usage                          struct{ Input, Output, CacheRead, CacheWrite int }
}

func readPi(r *run, line []byte) {
	switch event := decode[piEvent](line); {
	case event.Type == "tool_execution_start":
		r.usedTool("", event.ToolName, event.Args)
	case event.Type == "auto_retry_start":
		r.retrying(0, event.ErrorMessage)
	case event.Type == "message_end" && event.Message.Role == "assistant":
		readPiMessage(r, event.Message)
	}
}

// readPiMessage goes by the reason for stopping, since pi exits 0 after an error too.
func readPiMessage(r *run, message piMessage) {
	r.Tokens += message.Usage.Input + message.Usage.Output + message.Usage.CacheRead + message.Usage.CacheWrite
	r.ended = message.StopReason == "stop"
	if !r.ended && message.StopReason != "toolUse" {
		r.failed(0, cmp.Or(message.ErrorMessage, "the answer was cut short: "+message.StopReason))
		return
	}
	var text strings.Builder
	for _, part := range message.Content {
		text.WriteString(part.Text)
	}
	r.said(text.String())
}
