package plugin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// claudeComponents holds the keys that name a plugin's other parts, in a plugin.json or in an entry.
var claudeComponents = []struct {
	key string
	// ending is what its paths have to end in.
	ending string
	// inline checks an object that stands in place of a path. Without it, the key takes paths alone.
	inline func(c *checker, object *value)
}{
	{"commands", "", anyObject}, {"agents", ".md", nil}, {"outputStyles", "", nil},
	{"hooks", ".json", anyObject}, {"mcpServers", "", claudeServers}, {"lspServers", ".json", claudeLanguageServers},
}

func checkClaudeComponents(c *checker, object *value) {
	if skills := object.Field("skills"); skills.Value.Is(frontmatter.Null) {
		c.mistyped(skills, "a path or a list of paths")
	}
	for _, component := range claudeComponents {
		f := object.Field(component.key)
		for _, item := range itemsOf(f.Value) {
			// Commands are defined in one object, by their names.
			isListOfCommands := f.Key == "commands" && item != f.Value
			switch {
			case isString(item):
				checkComponentPath(c, f, item, component.ending)
			case item.Is(frontmatter.Map) && component.inline != nil && !isListOfCommands:
				component.inline(c, item)
			default:
				c.report(BadField, opening(item), "`%s` holds %s, where it needs a path", f.Key, describe(item))
			}
		}
	}
}

func checkComponentPath(c *checker, f field, item *value, ending string) {
	switch {
	case f.Key == "mcpServers" && isURL(item.Text): // a bundle to download
	case !hasDot(item.Text):
		c.reportForm(item)
	case !strings.HasSuffix(item.Text, ending):
		problem := c.report(BadPath, item.Span, "the `%s` path %s has to name a %s file", f.Key, phrase.Quote(item.Text), ending)
		if files := c.filesIn(item.Text, ending); len(files) > 0 && ending == ".md" {
			list := strings.Join(files, ", ")
			if item == f.Value {
				list = "[" + list + "]"
			}
			// Copilot takes the folder as it is, and a plugin.json at the root is as much its own.
			problem.withFix("list the folder's files", c.doc.Path != c.path(rootManifest), source.Replace(item.Span, list))
		}
	case !c.exists(item.Text):
		c.leadingTo(LosesPart).reportMissing(item, f.Key, item.Text)
	}
}

// filesIn returns, as JSON strings, the paths of the files in a folder that have an ending.
func (f *Folder) filesIn(written, ending string) (paths []string) {
	dir := f.folderAt(written)
	if dir == "" {
		return nil
	}
	entries, _ := f.FS.List(dir)
	for _, e := range entries {
		if e.Kind == tree.File && strings.HasSuffix(e.Name, ending) && !strings.EqualFold(e.Name, "README.md") {
			paths = append(paths, jsonfile.Encode(strings.TrimSuffix(written, "/")+"/"+e.Name))
		}
	}
	return paths
}

func anyObject(*checker, *value) {}

func claudeServers(c *checker, servers *value) {
	for _, server := range servers.Fields {
		fields := server.Value
		if fields.Get("command") == nil && fields.Get("type") == nil {
			c.report(BadServer, server.KeySpan, "the server %s needs a `command`, or a `type` such as \"http\" with its `url`",
				phrase.Quote(server.Key))
		} else {
			schema{shapes: map[string]shape{"command": text, "args": texts}}.check(c, fields, "")
		}
	}
}

func claudeLanguageServers(c *checker, servers *value) {
	for _, server := range servers.Fields {
		object(schema{required: []string{"command", "extensionToLanguage"}})(c, server)
	}
}

func claudeOptions(c *checker, f field) {
	object(schema{})(c, f)
	option := object(schema{
		required: []string{"type", "title", "description"},
		shapes: map[string]shape{
			"type": oneOf("string", "number", "boolean", "directory", "file"), "title": text, "description": text,
		},
	})
	for _, entry := range f.Value.Entries() {
		option(c, entry)
	}
}

// checkDependencies reports each plugin that another needs and its marketplace lacks. m is nil if it is in none.
func checkDependencies(c *checker, object *value, m *Marketplace) {
	f := object.Field("dependencies")
	if f.Value == nil {
		return
	}
	if !f.Value.Is(frontmatter.List) {
		c.mistyped(f, "a list of plugins' names")
		return
	}
	for _, item := range f.Value.Items {
		name, from, _ := strings.Cut(cmp.Or(item.Get("name"), item).Scalar(), "@")
		from, _, _ = strings.Cut(cmp.Or(item.Get("marketplace").Scalar(), from), "@")
		isVersion := strings.ContainsAny(chars.Head(from, 1), "^~=<>")
		isFromHere := m != nil && slices.Contains([]string{"", m.Root.Get("name").Scalar()}, from)
		switch c := c.leadingTo(LoadsNothing); {
		case m == nil, !isFromHere && !isVersion:
			c.report(BadField, item.Span, "the dependency %s is not in this repository, so each user has to install it first",
				phrase.Quote(name)).Doubt = LikelyMeant
		case m.byName[name] == nil:
			c.report(BadField, item.Span, "the dependency %s is not in the marketplace; add an entry for it", phrase.Quote(name))
		}
	}
}
