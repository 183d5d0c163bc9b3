package config

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// Error is a mistake in a configuration file.
type Error struct {
	Path string
	source.Position
	Message string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.Path, e.Line, e.Column, e.Message)
}

// parser keeps the first mistake, so that each reader can go on as if there were none.
type parser struct {
	file    *source.File
	ruleIDs []string
	err     *Error
}

func (p *parser) fail(at source.Span, format string, args ...any) {
	if p.err == nil {
		p.err = &Error{p.file.Path, p.file.Position(at.Start), fmt.Sprintf(format, args...)}
	}
}

// Parse reads a configuration. Its patterns are relative to the file's folder.
func Parse(file *source.File, ruleIDs []string) (*Config, error) {
	file = withPlainSpaces(file)
	p := &parser{file: file, ruleIDs: ruleIDs}
	document := frontmatter.ParseFile(file)
	if document.Err != nil {
		p.checkColons()
		p.fail(document.ErrAt, "this is not valid YAML: %v", document.Err)
	}
	for _, repeated := range document.Duplicates {
		p.fail(repeated.KeySpan, "%s is given twice", phrase.Quote(repeated.Key))
	}
	c := None()
	c.dir = filepath.Dir(file.Path)
	for _, field := range p.entries(document.Root, "the configuration") {
		switch field.Key {
		case "exclude":
			c.exclude = p.patterns(field)
		case "overrides":
			for _, item := range p.items(field) {
				c.addOverride(p.override(item))
			}
		case "baseline":
			c.Baseline = p.path(field, c.dir)
		case "fail-on":
			var ok bool
			if c.FailOn, ok = ParseFailOn(field.Value.Scalar()); !ok {
				p.fail(field.Span(), "`fail-on` must be error, warning, note or never")
			}
		default:
			p.setting(field, TopKeys...)(&c.base)
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	return c, nil
}

func (c *Config) addOverride(o override) {
	if o.paths == nil {
		return
	}
	for _, line := range o.paths.lines {
		c.overrideIndex.add(line, len(c.overrides))
	}
	c.overrides = append(c.overrides, o)
}

// path reads the name of a file, which starts from dir.
func (p *parser) path(field frontmatter.Field, dir string) string {
	name := filepath.FromSlash(field.Value.Scalar())
	if !field.Value.Is(frontmatter.String) || name == "" || filepath.IsAbs(name) {
		p.fail(field.Span(), "`%s` must be the path of a file, from this one's folder", field.Key)
	}
	return filepath.Join(dir, name)
}

func (p *parser) override(v *frontmatter.Value) (o override) {
	for _, field := range p.entries(v, "an override") {
		if field.Key == "paths" {
			o.paths = p.patterns(field)
		} else {
			o.changes = append(o.changes, p.setting(field, "paths"))
		}
	}
	if o.paths == nil {
		p.fail(v.Span, "an override needs `paths`")
	}
	return o
}

func (p *parser) setting(field frontmatter.Field, otherKeys ...string) change {
	switch field.Key {
	case "rules":
		levels := p.levels(field)
		return func(s *lint.Settings) {
			merged := map[string]lint.Severity{}
			maps.Copy(merged, s.Levels)
			maps.Copy(merged, levels)
			s.Levels = merged
		}
	case "clients":
		clients := p.clients(field)
		return func(s *lint.Settings) { s.Clients = clients }
	case "strict":
		if !field.Value.Is(frontmatter.Bool) {
			p.fail(field.Value.Span, "`strict` must be true or false")
		}
		return func(s *lint.Settings) { s.Strict = field.Value.IsTrue() }
	case "max-tokens":
		n := p.positive(field)
		return func(s *lint.Settings) { s.MaxTokens = n }
	case "max-lines":
		n := p.positive(field)
		return func(s *lint.Settings) { s.MaxLines = n }
	case "extra-fields":
		var keys []string
		for _, item := range p.texts(field) {
			keys = append(keys, item.Text)
		}
		return func(s *lint.Settings) { s.ExtraFields = slices.Concat(s.ExtraFields, keys) }
	}
	known := slices.Concat(SettingKeys, otherKeys)
	p.fail(field.KeySpan, "unknown key %s%s", phrase.Quote(field.Key), phrase.DidYouMean(field.Key, known))
	return func(*lint.Settings) {}
}

func (p *parser) levels(field frontmatter.Field) map[string]lint.Severity {
	levels := map[string]lint.Severity{}
	for _, entry := range p.entries(field.Value, "`rules`") {
		if !slices.Contains(p.ruleIDs, entry.Key) {
			p.fail(entry.KeySpan, "unknown rule %s%s", phrase.Quote(entry.Key), phrase.DidYouMean(entry.Key, p.ruleIDs))
		}
		level, err := lint.ParseSeverity(entry.Value.Scalar())
		// A YAML 1.1 tool that rewrites the file turns off into false.
		if err != nil && entry.Value.Scalar() != "false" {
			p.fail(entry.Value.Span, "%v", err)
		}
		levels[entry.Key] = level
	}
	return levels
}

func (p *parser) clients(field frontmatter.Field) (clients client.Set) {
	for _, item := range p.texts(field) {
		named, err := client.Named([]string{item.Text})
		if err != nil {
			p.fail(item.Span, "%v", err)
		}
		clients = append(clients, named.Where(func(c *client.Client) bool { return !clients.Has(c) })...)
	}
	return clients
}

func (p *parser) positive(field frontmatter.Field) int {
	const bits = 28 // a budget is multiplied, and must not overflow
	n, err := strconv.ParseInt(field.Value.Scalar(), 10, bits)
	if err != nil || n < 1 {
		p.fail(field.Value.Span, "`%s` must be a whole number above zero, in digits alone", field.Key)
	}
	return int(n)
}

func (p *parser) patterns(field frontmatter.Field) *patterns {
	list := &patterns{}
	for _, item := range p.texts(field) {
		if problem := list.add(item.Text); problem != "" {
			p.fail(item.Span, "this pattern is not valid: %s", problem)
		}
	}
	return list
}

func (p *parser) entries(v *frontmatter.Value, what string) []frontmatter.Field {
	if !v.Is(frontmatter.Absent, frontmatter.Null, frontmatter.Map) {
		p.checkColons()
		p.fail(v.Span, "%s must be `key: value` lines, not %s", what, v.Kind)
	}
	return v.Entries()
}

func (p *parser) items(field frontmatter.Field) []*frontmatter.Value {
	if !field.Value.Is(frontmatter.Null, frontmatter.List) {
		p.fail(field.Value.Span, "`%s` must be a list, not %s", field.Key, field.Value.Kind)
	}
	return field.Value.Items
}

// texts reads a list of strings, or one string alone.
func (p *parser) texts(field frontmatter.Field) []*frontmatter.Value {
	if field.Value.IsScalar() {
		return []*frontmatter.Value{field.Value}
	}
	for _, item := range p.items(field) {
		if !item.IsScalar() {
			p.fail(item.Span, "each item of `%s` must be a string; put quotes around one that starts with `!` or `*`", field.Key)
		}
	}
	return field.Value.Items
}
