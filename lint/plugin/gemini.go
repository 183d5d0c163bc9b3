package plugin

import (
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

const geminiManifest = "gemini-extension.json"

var gemini = &Installer{
	Client: client.GeminiCLI, IsMeasured: true,
	manifests: []string{geminiManifest},
	own:       []string{geminiManifest},
	misplaced: []string{".gemini/" + geminiManifest, ".gemini-plugin/" + geminiManifest, ".gemini-extension/" + geminiManifest},
	reach:     reach{depth: 1, entersSkills: true},
	parts: parts{
		hooksFile: defaultHooksFile, rootVariables: []string{"extensionPath"},
		events: []string{
			"AfterAgent", "AfterModel", "AfterTool", "BeforeAgent", "BeforeModel", "BeforeTool", "BeforeToolSelection",
			"Notification", "PreCompress", "SessionEnd", "SessionStart",
		},
	},
	plugin: geminiPlugin,
}

var geminiFields = schema{
	required: []string{"name", "version"},
	shapes: map[string]shape{
		"name": matching(search.Pattern(`^[A-Za-z0-9-]+$`), "ASCII letters, digits and `-`"),
		"version": func(c *checker, f field) {
			if f.Value.Is(frontmatter.Null, frontmatter.String) && f.Value.Text == "" {
				c.report(BadField, f.Value.Span, "`version` is empty; give one such as \"1.0.0\"")
			}
		},
		"settings": func(c *checker, f field) {
			if f.Value.Is(frontmatter.Map) {
				c.mistyped(f, "a list")
			}
		},
		"contextFileName": func(c *checker, f field) {
			for _, item := range stringsOf(f.Value) {
				if !c.exists(item.Text) {
					c.leadingTo(Ignores).reportMissing(item, "context", item.Text)
				}
			}
		},
	},
}

func geminiPlugin(p *Plugin) {
	geminiFields.check(p.own, p.fields(), "the manifest")
	p.listIgnored(p.own, p.fields(), "an extension has no `skills`; its skills have to be in the folder skills/")
	p.useDefault()
}
