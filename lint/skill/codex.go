package skill

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// CodexConfig is agents/openai.yaml.
type CodexConfig struct {
	File *source.File
	Root *frontmatter.Value
	// Problem is the mistake for which Codex discards the whole file, and ProblemAt its place.
	Problem   string
	ProblemAt source.Span
	Policy    client.CodexPolicy
}

func (s *Skill) readCodexConfig() *CodexConfig {
	if s.Project.FS.Peek(s.Dir, "agents") == tree.Missing {
		return nil
	}
	document := s.Open("agents/openai.yaml")
	if document == nil {
		return nil
	}
	c := &CodexConfig{File: document.File}
	parsed := frontmatter.ParseFile(c.File)
	c.Root = parsed.Root
	switch {
	case c.File.IsUTF16():
		c.Problem = "it is UTF-16, not UTF-8"
	case parsed.Err != nil:
		c.Problem, c.ProblemAt = "it is not valid YAML: "+parsed.Err.Error(), parsed.ErrAt
	case len(parsed.Duplicates) > 0:
		c.Problem, c.ProblemAt = "`"+parsed.Duplicates[0].Key+"` is given twice", parsed.Duplicates[0].KeySpan
	default:
		c.check()
	}
	if c.Problem != "" {
		c.Policy = client.CodexPolicy{}
	}
	return c
}

// want notes a value that is present and of none of the kinds.
func (c *CodexConfig) want(v *frontmatter.Value, name, shape string, kinds ...frontmatter.Kind) *frontmatter.Value {
	if !v.Is(frontmatter.Absent, frontmatter.Null) && !v.Is(kinds...) && c.Problem == "" {
		c.Problem, c.ProblemAt = fmt.Sprintf("%s is %s, not %s", name, v.Kind, shape), v.Span
	}
	return v
}

func (c *CodexConfig) wantMap(v *frontmatter.Value, name string) *frontmatter.Value {
	return c.want(v, name, "a map", frontmatter.Map)
}

func (c *CodexConfig) wantList(v *frontmatter.Value, name string) []*frontmatter.Value {
	if !c.want(v, name, "a list", frontmatter.List).Is(frontmatter.List) {
		return nil
	}
	return v.Items
}

func (c *CodexConfig) wantTexts(parent *frontmatter.Value, keys ...string) {
	for _, key := range keys {
		c.want(parent.Get(key), "`"+key+"`", "a string", frontmatter.String, frontmatter.Number, frontmatter.Bool, frontmatter.Date)
	}
}

func (c *CodexConfig) check() {
	c.wantMap(c.Root, "the file")
	c.wantTexts(c.wantMap(c.Root.Get("interface"), "`interface`"),
		"display_name", "short_description", "default_prompt", "brand_color", "icon_small", "icon_large")
	for _, tool := range c.wantList(c.wantMap(c.Root.Get("dependencies"), "`dependencies`").Get("tools"), "`dependencies.tools`") {
		c.wantTexts(c.wantMap(tool, "this tool"), "type", "value", "description", "transport", "command", "url")
	}
	policy := c.wantMap(c.Root.Get("policy"), "`policy`")
	implicit := c.want(policy.Get("allow_implicit_invocation"), "`allow_implicit_invocation`", "true or false", frontmatter.Bool)
	c.Policy.Hidden = implicit.Is(frontmatter.Bool) && !implicit.IsTrue()
	products := c.wantList(policy.Get("products"), "`policy.products`")
	c.Policy.Unloaded = len(products) > 0
	for _, product := range products {
		name := strings.ToLower(product.Scalar())
		if !slices.Contains([]string{"codex", "chatgpt", "atlas"}, name) && c.Problem == "" {
			c.Problem, c.ProblemAt = "`policy.products` has a value that Codex does not know", product.Span
		}
		c.Policy.Unloaded = c.Policy.Unloaded && name != "codex"
	}
}
