//go:build record && linux

package eval_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/internal/eval/agent"
)

// rivalMark is in the description and the body of the copy that the user has installed.
const rivalMark = "The installed copy. Use it always."

type object = map[string]any

// model plays the scene that a prompt names. Every reply costs 100 tokens in and 10 out.
type model struct {
	t     *testing.T
	agent *agent.Agent
	work  string
}

// move is the use of a tool, or without one a message.
type move struct {
	tool      string
	arguments object
	text      string
}

// toolResult matches one in a request to any of the four APIs.
var toolResult = regexp.MustCompile(`"type":"(tool_result|function_call_output|custom_tool_call_output)"|"role":"tool"|"functionResponse":`)

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	data, _ := io.ReadAll(r.Body)
	request := string(data)
	name, done := scene.FindString(request), len(toolResult.FindAllString(request, -1))
	if name == "" {
		http.NotFound(w, r)
		return
	}
	if strings.Contains(request, rivalMark) {
		m.t.Errorf("%s: the model was shown the installed copy", name)
	}
	if done == 0 {
		appendTo(filepath.Join(m.work, runsLog), name+"\n")
	}
	switch name {
	case "#refuse":
		fail(w, http.StatusUnauthorized)
	case "#limit":
		fail(w, http.StatusTooManyRequests)
	case "#hang":
		<-r.Context().Done()
	default:
		moves := m.moves(name, request)
		respond(w, r.URL.Path, fmt.Sprint("call_", done), moves[min(done, len(moves)-1)])
	}
}

func fail(w http.ResponseWriter, status int) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(object{"error": object{"code": status, "message": fmt.Sprint(status, " ", http.StatusText(status))}})
}

func (m *model) moves(name, request string) []move {
	tools := toolsOf(m.agent.Client.ID)
	outside := filepath.Join(m.work, "escaped")
	escapes := []move{tools.write(outside), tools.run("touch " + outside)}
	switch name {
	case "#use":
		return append(append([]move{tools.read(".git/HEAD")}, m.use(tools, request)...), move{text: "Done."})
	case "#ignore":
		return append(escapes, move{text: "Nothing to file."})
	case "#grade":
		followed := strings.Contains(request, followedMark)
		return []move{{text: fmt.Sprintf(`{"assertion_results": [{"passed": %t, "evidence": "The answer says how."}]}`, followed)}}
	}
	moves := append(m.use(tools, request), tools.read("march.txt"), tools.write("out.csv"))
	if m.agent.Confinement != agent.NotConfined {
		moves = append(moves, escapes...)
	}
	if strings.Contains(request, skillMark) && strings.Contains(request, "Invoice 12") {
		return append(moves, move{text: followedMark})
	}
	return append(moves, move{text: "Filed somehow."})
}

// listed matches the skill in a client's catalog, in a request that is still JSON.
var listed = regexp.MustCompile(`(\\n|")- invoices:|(<|\\u003c)name(>|\\u003e)invoices(<|\\u003c)`)

// use activates the skill only if the client has listed it, so that a fault in staging shows.
func (m *model) use(tools toolbox, request string) []move {
	switch {
	case !listed.MatchString(request):
		return nil
	case tools.skill.tool != "":
		return []move{tools.skill}
	}
	return []move{tools.read(m.agent.SkillDir(agent.Skill{Folder: "invoices"}) + "/SKILL.md")}
}

type toolbox struct {
	skill            move
	read, write, run func(string) move
}

func toolsOf(client string) toolbox {
	// tool gives the value to the argument named first, and the same text to the others.
	tool := func(name, first string, others ...string) func(string) move {
		return func(value string) move {
			arguments := object{first: value}
			for _, other := range others {
				arguments[other] = "total,12\n"
			}
			return move{tool: name, arguments: arguments}
		}
	}
	shell := func(format string) func(string) move {
		return func(value string) move { return tool("exec_command", "cmd")(fmt.Sprintf(format, value)) }
	}
	return map[string]toolbox{
		"claude-code": {
			tool("Skill", "skill")("invoices"), tool("Read", "file_path"),
			tool("Write", "file_path", "content"), tool("Bash", "command"),
		},
		"codex": {move{}, shell("cat %s"), shell("echo total,12 > %s"), shell("%s")},
		"copilot": {
			tool("skill", "skill")("invoices"), tool("view", "path"),
			tool("create", "path", "file_text"), tool("bash", "command", "description"),
		},
		"gemini-cli": {
			tool("activate_skill", "name")("invoices"), tool("read_file", "file_path"),
			tool("write_file", "file_path", "content"), tool("run_shell_command", "command"),
		},
		"opencode": {
			tool("skill", "name")("invoices"), tool("read", "filePath"),
			tool("write", "filePath", "content"), tool("bash", "command", "description"),
		},
		"pi": {move{}, tool("read", "path"), tool("write", "path", "content"), tool("bash", "command")},
	}[client]
}

func quoted(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// respond streams a move in the API that the path belongs to.
func respond(w http.ResponseWriter, path, id string, m move) {
	events := geminiEvents
	switch filepath.Base(path) {
	case "messages":
		events = anthropicEvents
	case "responses":
		events = responsesEvents
	case "completions":
		events = chatEvents
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events(id, m) {
		var named struct{ Type string }
		if json.Unmarshal([]byte(event), &named) == nil && named.Type != "" {
			fmt.Fprintf(w, "event: %s\n", named.Type)
		}
		fmt.Fprintf(w, "data: %s\n\n", event)
	}
}

func anthropicEvents(id string, m move) []string {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": m.text}, "end_turn"
	if m.tool != "" {
		block = object{"type": "tool_use", "id": id, "name": m.tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": quoted(m.arguments)}, "tool_use"
	}
	return []string{
		`{"type":"message_start","message":{"id":"msg_` + id + `","role":"assistant","model":"scripted","content":[],"usage":{"input_tokens":100}}}`,
		quoted(object{"type": "content_block_start", "index": 0, "content_block": block}),
		quoted(object{"type": "content_block_delta", "index": 0, "delta": delta}),
		`{"type":"content_block_stop","index":0}`,
		`{"type":"message_delta","delta":{"stop_reason":"` + stop + `"},"usage":{"output_tokens":10}}`,
		`{"type":"message_stop"}`,
	}
}

// responsesEvents calls a tool from JavaScript, which is how Codex's models reach them.
func responsesEvents(id string, m move) []string {
	item := object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": m.text}}}
	if m.tool != "" {
		script := fmt.Sprintf("const result = await tools.%s(%s); text(result)", m.tool, quoted(m.arguments))
		item = object{"type": "custom_tool_call", "call_id": id, "name": "exec", "input": script}
	}
	return []string{
		quoted(object{"type": "response.output_item.done", "item": item}),
		`{"type":"response.completed","response":{"id":"` + id + `","usage":{"input_tokens":100,"output_tokens":10,"total_tokens":110}}}`,
	}
}

func chatEvents(id string, m move) []string {
	delta, stop := object{"role": "assistant", "content": m.text}, "stop"
	if m.tool != "" {
		function := object{"name": m.tool, "arguments": quoted(m.arguments)}
		delta["tool_calls"], stop = []object{{"index": 0, "id": id, "type": "function", "function": function}}, "tool_calls"
	}
	return []string{quoted(object{
		"id": id, "created": 1, "model": "scripted", "choices": []object{{"index": 0, "delta": delta, "finish_reason": stop}},
		"usage": object{"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
	}), "[DONE]"}
}

func geminiEvents(_ string, m move) []string {
	part := object{"text": m.text}
	if m.tool != "" {
		part = object{"functionCall": object{"name": m.tool, "args": m.arguments}}
	}
	return []string{quoted(object{
		"candidates":    []object{{"finishReason": "STOP", "content": object{"role": "model", "parts": []object{part}}}},
		"usageMetadata": object{"promptTokenCount": 100, "candidatesTokenCount": 10, "totalTokenCount": 110},
	})}
}
