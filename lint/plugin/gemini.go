package plugin

import (
	"path/filepath"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/tree"
)

const (
	geminiManifest = "gemini-extension.json"
	// geminiContextFile is what an extension gives the model in every session, unless it names other files.
	geminiContextFile = "GEMINI.md"
)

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
	names := stringsOf(p.fields().Get("contextFileName"))
	if len(names) == 0 {
		p.noteContext(geminiContextFile)
	}
	for _, name := range names {
		p.noteContext(name.Text)
	}
}

// noteContext records the skills that a context file is, links to, or imports with an @.
func (p *Plugin) noteContext(written string) {
	target := p.folder.resolve(written)
	if !target.Exists() || target.Kind != tree.File {
		return
	}
	files := []string{target.Path}
	context, _ := p.folder.Open(target.Path)
	for word := range strings.FieldsSeq(context.Text) {
		if imported, ok := strings.CutPrefix(word, "@"); ok {
			files = append(files, filepath.Join(filepath.Dir(target.Path), imported))
		}
	}
	for _, file := range files {
		if filepath.Base(file) == skillFile {
			p.inContext = append(p.inContext, filepath.Dir(file))
		}
	}
}
