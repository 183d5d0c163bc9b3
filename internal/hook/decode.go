package hook

import "encoding/json"

// commonEvent is Claude Code's, which most others have taken over. The plug-ins of docs/hooks.md send it too.
type commonEvent struct {
	Dir   string    `json:"cwd"`
	Tool  string    `json:"tool_name"`
	Input arguments `json:"tool_input"`
}

func (e commonEvent) call() toolCall { return toolCall{dir: e.Dir, tool: e.Tool, arguments: e.Input} }

func decodeCommon(data []byte) (toolCall, error) {
	var event commonEvent
	err := json.Unmarshal(data, &event)
	return event.call(), err
}

func decodeCodex(data []byte) (toolCall, error) {
	var event struct {
		commonEvent
		// Workspace is set when a patch was applied from another folder.
		Workspace string `json:"workspace_cwd"`
		IsRemote  bool   `json:"tool_target_is_remote"`
	}
	if err := json.Unmarshal(data, &event); err != nil || event.IsRemote {
		return toolCall{}, err
	}
	call := event.call()
	call.workspace = event.Workspace
	return call, nil
}

func decodeCopilot(data []byte) (toolCall, error) {
	var event struct {
		Dir   string    `json:"cwd"`
		Tool  string    `json:"toolName"`
		Input arguments `json:"toolArgs"`
	}
	err := json.Unmarshal(data, &event)
	return commonEvent(event).call(), err
}

func decodeCline(data []byte) (toolCall, error) {
	var event struct {
		Roots []string `json:"workspaceRoots"`
		Call  struct {
			Tool  string    `json:"toolName"`
			Input arguments `json:"parameters"`
		} `json:"postToolUse"`
	}
	err := json.Unmarshal(data, &event)
	call := toolCall{tool: event.Call.Tool, arguments: event.Call.Input}
	if len(event.Roots) > 0 {
		call.dir = event.Roots[0]
	}
	return call, err
}
