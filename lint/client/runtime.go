package client

import (
	"strings"

	"github.com/skilllint/skilllint/lint/frontmatter"
)

// Runtime is the names that a client knows once a skill is active. Each list goes stale, so a
// name that is missing from one is no fault: only a near miss is.
type Runtime struct {
	// Tools are its built-in tools, which `allowed-tools` has to spell exactly.
	Tools []string
	// ShellTool is the one that runs commands.
	ShellTool string
	// Models are the aliases that `model` takes, in any letter case.
	Models []string
	// ServersFile is the file at a plugin's root that declares its MCP servers.
	ServersFile string
	// hidesCommandForPaths is set when a skill with `paths` cannot be invoked by name until a file matches.
	hidesCommandForPaths bool
	// Hooks is set when it runs the hooks in a skill's frontmatter.
	Hooks *HookVariables
}

// HookVariables names the variables that matter to a hook in a skill's frontmatter.
type HookVariables struct {
	// Home is the root of the plugin, or outside one the skill's own folder. Project is also where the hook runs.
	Home, Project string
	// Empty is the skill's folder in its body, and is not set for a hook. A hook that names Refused is not run.
	Empty, Refused string
}

var claudeRuntime = Runtime{
	Tools: []string{
		"Agent", "AskUserQuestion", "Bash", "BashOutput", "CronCreate", "CronDelete", "CronList", "Edit", "EnterPlanMode",
		"EnterWorktree", "ExitPlanMode", "ExitWorktree", "Glob", "Grep", "KillBash", "KillShell", "LS", "LSP", "ListAgents",
		"Monitor", "MultiEdit", "NotebookEdit", "NotebookRead", "PowerShell", "Read", "ReportFindings", "ScheduleWakeup",
		"SendMessage", "Skill", "SlashCommand", "Task", "TaskCreate", "TaskGet", "TaskList", "TaskOutput", "TaskStop",
		"TaskUpdate", "TeamCreate", "TeamDelete", "TodoRead", "TodoWrite", "ToolSearch", "WebFetch", "WebSearch", "Workflow", "Write",
	},
	ShellTool:            "Bash",
	Models:               []string{"default", "haiku", "inherit", "opus", "opusplan", "sonnet"},
	ServersFile:          ".mcp.json",
	hidesCommandForPaths: true,
	Hooks: &HookVariables{
		Home: "CLAUDE_PLUGIN_ROOT", Project: "CLAUDE_PROJECT_DIR", Empty: "CLAUDE_SKILL_DIR", Refused: "CLAUDE_PLUGIN_DATA",
	},
}

// ServerToolPrefix starts the name of each tool of an MCP server.
const ServerToolPrefix = "mcp__"

// ServerInPlugin is what a plugin's MCP server is called in the names of its tools.
func ServerInPlugin(plugin, server string) string {
	return ServerInToolName("plugin_" + plugin + "_" + server)
}

// ServerInToolName is a server's name with an underscore for each character that a tool's name cannot have.
func ServerInToolName(server string) string {
	return strings.Map(func(r rune) rune {
		if consistsOf(string(r), digits+"_-") {
			return r
		}
		return '_'
	}, server)
}

// HidesCommand reports whether this value of `paths` keeps the user from invoking a skill by name.
func (r *Runtime) HidesCommand(paths *frontmatter.Value) bool {
	return r.hidesCommandForPaths && waitsForPaths(paths)
}
