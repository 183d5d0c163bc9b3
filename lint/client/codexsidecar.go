package client

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

var codexSidecar = &Sidecar{
	Path: "agents/openai.yaml", NearMisses: []string{"agents/openai.yml"},
	HideSetting: "policy.allow_implicit_invocation: false",
	Read:        readCodexSidecar,
}

var (
	codexInterfaceKeys = []string{"display_name", "short_description", "default_prompt", "brand_color", "icon_small", "icon_large"}
	codexToolKeys      = []string{"type", "value", "description", "transport", "command", "url"}
	codexProducts      = []string{"codex", "chatgpt", "atlas"}
	codexBrandColor    = search.Pattern(`^#[0-9A-Fa-f]{6}$`)
)

func readCodexSidecar(file *source.File, exists func(string) bool) *SidecarReading {
	var d codexDecoder
	parsed := frontmatter.ParseFile(file)
	switch {
	case file.IsUTF16():
		d.fail(source.Span{}, "it is UTF-16, not UTF-8")
	case parsed.Err != nil:
		d.fail(parsed.ErrAt, "it is not valid YAML: "+parsed.Err.Error())
	case len(parsed.Duplicates) > 0:
		d.fail(parsed.Duplicates[0].KeySpan, "`"+parsed.Duplicates[0].Key+"` is given twice")
	default:
		d.decode(parsed.Root)
	}
	if d.fatal != nil {
		return &SidecarReading{File: file, Mistakes: []Mistake{*d.fatal}}
	}
	return &SidecarReading{File: file, Mistakes: codexDropped(parsed.Root, exists), Hidden: d.hidden, Unloaded: d.unloaded}
}

// codexDecoder checks types as Codex does, which discards the whole file at the first wrong one.
type codexDecoder struct {
	fatal            *Mistake
	hidden, unloaded bool
}

func (d *codexDecoder) fail(at source.Span, problem string) {
	if d.fatal == nil {
		d.fatal = &Mistake{at, "Codex discards this whole file: " + problem}
	}
}

func (d *codexDecoder) decode(root *frontmatter.Value) {
	d.wantMap(root, "the file")
	d.wantTexts(d.wantMap(root.Get("interface"), "`interface`"), codexInterfaceKeys)
	dependencies := d.wantMap(root.Get("dependencies"), "`dependencies`")
	for _, tool := range d.wantList(dependencies.Get("tools"), "`dependencies.tools`") {
		d.wantTexts(d.wantMap(tool, "this tool"), codexToolKeys)
	}
	policy := d.wantMap(root.Get("policy"), "`policy`")
	implicit := d.want(policy.Get("allow_implicit_invocation"), "`allow_implicit_invocation`", "true or false", frontmatter.Bool)
	d.hidden = isFalse(implicit)
	products := d.wantList(policy.Get("products"), "`policy.products`")
	d.unloaded = len(products) > 0
	for _, product := range products {
		name := strings.ToLower(product.Scalar())
		if !slices.Contains(codexProducts, name) {
			d.fail(product.Span, "`policy.products` has a value that Codex does not know")
		}
		if name == "codex" {
			d.unloaded = false
		}
	}
}

// want fails on a value that is present and of none of the kinds.
func (d *codexDecoder) want(v *frontmatter.Value, name, shape string, kinds ...frontmatter.Kind) *frontmatter.Value {
	if isSet(v) && !v.Is(kinds...) {
		d.fail(v.Span, fmt.Sprintf("%s is %s, not %s", name, v.Kind, shape))
	}
	return v
}

func (d *codexDecoder) wantMap(v *frontmatter.Value, name string) *frontmatter.Value {
	return d.want(v, name, "a map", frontmatter.Map)
}

func (d *codexDecoder) wantList(v *frontmatter.Value, name string) []*frontmatter.Value {
	if !d.want(v, name, "a list", frontmatter.List).Is(frontmatter.List) {
		return nil
	}
	return v.Items
}

func (d *codexDecoder) wantTexts(parent *frontmatter.Value, keys []string) {
	for _, key := range keys {
		d.want(parent.Get(key), "`"+key+"`", "a string", frontmatter.String, frontmatter.Number, frontmatter.Bool, frontmatter.Date)
	}
}

// codexDropped returns the single values that Codex passes over in a file that it accepts.
func codexDropped(root *frontmatter.Value, exists func(string) bool) (mistakes []Mistake) {
	for _, field := range root.Get("interface").Entries() {
		if problem := codexInterfaceProblem(field, exists); problem != "" {
			mistakes = append(mistakes, Mistake{field.Span(), "Codex drops " + phrase.Quote(field.Key) + ": " + problem})
		}
	}
	if stray := root.Field("allow_implicit_invocation"); stray.Value != nil {
		mistakes = append(mistakes, Mistake{stray.KeySpan, "`allow_implicit_invocation` has no effect here; put it under `policy`"})
	}
	return mistakes
}

func codexInterfaceProblem(field frontmatter.Field, exists func(string) bool) string {
	text := strings.TrimPrefix(field.Value.Scalar(), "./")
	length := utf8.RuneCountInString(text)
	isIcon := strings.HasPrefix(field.Key, "icon_") && text != ""
	switch {
	case field.Key == "brand_color" && !codexBrandColor().MatchString(text):
		return `it must be a quoted "#RRGGBB"`
	case field.Key == "display_name" && length > 64:
		return "it is over 64 characters"
	case length > 1024:
		return "it is over 1,024 characters"
	case isIcon && !exists(text):
		return "the file does not exist"
	case isIcon && !strings.Contains("/"+text, "/assets/"):
		return "the file must be under assets/"
	}
	return ""
}
