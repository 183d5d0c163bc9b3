package skill

import (
	"path"
	"slices"
	"strings"
)

var (
	scriptExtensions   = []string{".bash", ".cjs", ".js", ".mjs", ".pl", ".ps1", ".py", ".rb", ".sh", ".ts", ".zsh"}
	shellExtensions    = []string{".bash", ".sh", ".zsh"}
	settingsExtensions = []string{".env", ".ini", ".json", ".key", ".pem", ".toml", ".txt", ".yaml", ".yml"}
)

// IsMarkdown judges by the file's name.
func IsMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

// IsScript judges by the file's name, which is relative to the skill.
func IsScript(name string) bool {
	if extension := path.Ext(name); extension != "" {
		return slices.Contains(scriptExtensions, extension)
	}
	return path.Dir(name) == "scripts"
}

// isAuthored reports whether a file's name says that it is prose, code or settings, rather than data.
func isAuthored(name string) bool {
	return IsMarkdown(name) || IsScript(name) || slices.Contains(settingsExtensions, path.Ext(name))
}

// IsShellScript judges by the document's name and its first line.
func (d *Document) IsShellScript() bool {
	if slices.Contains(shellExtensions, path.Ext(d.Name)) {
		return true
	}
	first, _, _ := strings.Cut(d.Text, "\n")
	return strings.HasPrefix(first, "#!") && strings.HasSuffix(strings.TrimSpace(first), "sh") && !strings.Contains(first, "pwsh")
}

// sniffLength is how much of a file tells text from binary data. git looks at as much.
const sniffLength = 8000

// isBinary allows a stray NUL, which is a mistake in a text rather than another kind of file.
func isBinary(text string) bool { return strings.Count(text[:min(len(text), sniffLength)], "\x00") > 4 }
