package hooks

import (
	"strings"

	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// Command is a shell command that a hook runs, or one of its `args`.
type Command struct {
	Text string
	Span source.Span
	// IsArgument is set for one of `args`, which no shell splits.
	IsArgument bool
}

// CommandsOf returns the `command` of a handler or an MCP server, and each of its `args`.
func CommandsOf(handler *frontmatter.Value) (commands []Command) {
	if command := handler.Get("command"); command.Is(frontmatter.String) {
		commands = append(commands, Command{Text: command.Text, Span: command.Span})
	}
	if args := handler.Get("args"); args != nil {
		for _, arg := range written(args) {
			commands = append(commands, Command{Text: arg.Scalar(), Span: arg.Span, IsArgument: true})
		}
	}
	return commands
}

// Paths returns each path that the command starts from a variable, written as $NAME/ or ${NAME}/.
// It leaves out those that the shell has yet to complete, and those that the command writes to.
func (c Command) Paths(variable string) (paths []string) {
	for _, prefix := range []string{"${" + variable + "}", "$" + variable} {
		parts := strings.Split(c.Text, prefix)
		for i := 1; i < len(parts); i++ {
			isWrittenTo := strings.HasSuffix(strings.TrimRight(parts[i-1], `"' `), ">")
			if path := c.pathAt(parts[i-1], parts[i]); path != "" && !isWrittenTo {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// pathAt reads the path that follows a variable, given the text on both sides of it.
func (c Command) pathAt(before, after string) string {
	isQuoted := strings.HasSuffix(before, `"`) && !strings.HasPrefix(after, `"`)
	path, isPath := strings.CutPrefix(strings.TrimPrefix(after, `"`), "/")
	ends := "\"'`;|&<>() \t\r\n"
	if isQuoted || c.IsArgument {
		ends = "\"\n"
	}
	if end := strings.IndexAny(path, ends); end >= 0 {
		path = path[:end]
	}
	if !isPath || strings.ContainsAny(path, `$*?{[\`) {
		return ""
	}
	return path
}
