package plugin_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/plugin"
	"github.com/skilllint/skilllint/lint/tree"
)

func TestRootsOfInstalledPlugins(t *testing.T) {
	dir := filepath.Join(root, ".codex", "plugins", "cache", "shop", "books", "1")
	const portable = `"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", `
	for _, c := range []struct {
		client                 *client.Client
		manifest, fields, want string
	}{
		{client.Codex, ".codex-plugin/plugin.json", `"skills": "./extra"`, "extra"},
		{client.Codex, ".codex-plugin/plugin.json", `"skills": "extra"`, "skills"},
		{client.Codex, "plugin.json", portable + `"skills": "./extra"`, "skills"},
		{client.Copilot, "plugin.json", `"skills": "extra"`, "extra"},
		{client.Copilot, "plugin.json", `"skills": []`, ""},
		{client.Copilot, "plugin.json", `"skills": {"paths": ["extra"]}`, "extra skills"},
		{client.ClaudeCode, ".claude-plugin/plugin.json", `"skills": ["./extra", "./.."]`, "extra skills"},
	} {
		written := `"` + filepath.ToSlash(dir) + `"`
		files := tree.Overlay{
			filepath.Join(root, ".codex/config.toml"):                     tree.Text(`[plugins."books@shop"]`),
			filepath.Join(root, ".copilot/config.json"):                   tree.Text(`{"installedPlugins": [{"cache_path": ` + written + "}]}"),
			filepath.Join(root, ".claude/plugins/installed_plugins.json"): tree.Text(`{"plugins": {"books@shop": [{"installPath": ` + written + "}]}}"),
			filepath.Join(dir, c.manifest):                                tree.Text(`{"name": "books", ` + c.fields + "}"),
			filepath.Join(dir, "skills/a/SKILL.md"):                       tree.Text(""),
			filepath.Join(dir, "extra/b/SKILL.md"):                        tree.Text(""),
		}
		machine := &client.Machine{Files: tree.Empty().With(files), WorkDir: root, Home: root, Getenv: func(string) string { return "" }}
		var roots []string
		for _, found := range plugin.SetupOn(c.client, machine).Plugins[0].Roots {
			roots = append(roots, tree.Relative(dir, found))
		}
		if got := strings.Join(roots, " "); got != c.want {
			t.Errorf("%s with %s: got %q, want %q", c.client.Name, c.fields, got, c.want)
		}
	}
}
