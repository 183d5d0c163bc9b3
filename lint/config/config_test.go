package config_test

import (
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/config"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/rules"
)

var root, _ = filepath.Abs("repository")

func parse(raw string) (*config.Config, error) {
	return config.Parse(source.Decode(filepath.Join(root, ".skilllint.yaml"), raw), lint.IDs(rules.All()))
}

const everything = `rules:
  body-lines: off
  link-missing: warning
clients: [codex, pi]
strict: true
max-tokens: 8000
max-lines: 800
extra-fields: [team]
exclude:
  - ./vendor
  - "*-draft"
  - "!kept-draft"
overrides:
  - paths: skills/legacy
    strict: false
    extra-fields: owner
    rules:
      link-missing: note
`

func TestSettings(t *testing.T) {
	base := lint.Settings{
		Levels:  map[string]lint.Severity{"body-lines": lint.Off, "link-missing": lint.Warning},
		Clients: client.Set{client.Codex, client.Pi},
		Strict:  true, MaxTokens: 8000, MaxLines: 800, ExtraFields: []string{"team"},
	}
	excluded, legacy := base, base
	excluded.Excluded = true
	legacy.Strict, legacy.ExtraFields = false, []string{"team", "owner"}
	legacy.Levels = map[string]lint.Severity{"body-lines": lint.Off, "link-missing": lint.Note}
	utf16 := source.Decode("", "\xff\xfe")
	for form, raw := range map[string]string{
		"plain": everything, "CRLF": strings.ReplaceAll(everything, "\n", "\r\n"), "BOM": source.BOM + everything,
		"UTF-16":          utf16.Encode(source.BOM + everything),
		"no-break spaces": strings.ReplaceAll(everything, " ", "\u00a0"), "wide spaces": strings.ReplaceAll(everything, " ", "\u3000"),
	} {
		c, err := parse(raw)
		linttest.Must(t, err)
		for folder, want := range map[string]lint.Settings{
			"skills/legacy/a": legacy, "skills/a": base, "vendor/a": excluded, "skills/vendor": base,
			"skills/a-draft": excluded, "skills/kept-draft": base,
		} {
			got := c.Settings(filepath.Join(root, folder, "SKILL.md"))
			if got.Excludes = nil; !reflect.DeepEqual(*got, want) {
				t.Errorf("%s, %s: got %+v, want %+v", form, folder, *got, want)
			}
		}
	}
}

// mistakes gives the position and part of the message for each.
var mistakes = map[string]string{
	"rule: {}\n":                              "1:1: unknown key `rule`; did you mean `rules`?",
	"max_tokens: 9\n":                         "1:1: unknown key `max_tokens`; did you mean `max-tokens`?",
	"rules:\n  body-line: off\n":              "2:3: unknown rule `body-line`; did you mean `body-lines`?",
	"rules:\n  body-lines: warn\n":            "2:15: unknown level",
	"rules: [body-lines]\n":                   "1:8: `rules` must be `key: value` lines",
	"clients: [claude]\n":                     "1:11: unknown client",
	"strict: sometimes\n":                     "1:9: `strict` must be true or false",
	"max-lines: 0\n":                          "1:12: `max-lines` must be a whole number",
	"max-tokens: 5,000\n":                     "1:13: `max-tokens` must be a whole number",
	"exclude: {a: b}\n":                       "1:10: `exclude` must be a list",
	"overrides:\n  - strict: true\n":          "2:5: an override needs `paths`",
	"overrides: [{paths: a, exclude: [b]}]\n": "1:24: unknown key `exclude`",
	"- strict\n":                              "1:1: the configuration must be",
	"strict: true\nstrict: false\n":           "2:1: `strict` is given twice",
	"strict: true\nexclude: a: b\n":           "2:11: this is not valid YAML: a colon followed by a space",
	"rules:\n\tbody-lines: off\n":             "2:1: this is not valid YAML: this line is indented with a tab",
	"strict:true\nmax-lines: 5\n":             "1:7: this colon needs a space",
	"rules:\n  body-lines:off\n":              "2:13: this colon needs a space",
	"exclude:\n  - *-draft\n":                 "2:5: this is not valid YAML: an unquoted value cannot start with `*`",
}

func TestMistakes(t *testing.T) {
	for raw, want := range mistakes {
		if _, err := parse(raw); err == nil || !strings.Contains(err.Error(), ".yaml:"+want) {
			t.Errorf("%q: got %v, want %s", raw, err, want)
		}
	}
}

func TestNoBreakSpaceInAPattern(t *testing.T) {
	c, err := parse("# why:\u00a0old\nexclude:\n  - my\u00a0drafts # old\u00a0\n  - \"notes\u00a0\"\n  - vendor\u00a0\n")
	linttest.Must(t, err)
	for _, folder := range []string{"my\u00a0drafts", "notes\u00a0", "vendor"} {
		if !c.Settings(filepath.Join(root, folder, "SKILL.md")).Excluded {
			t.Errorf("%q is not excluded", folder)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everything)
	for raw := range mistakes {
		f.Add(raw)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		c, err := parse(raw)
		if mistake, positioned := errors.AsType[*config.Error](err); err != nil && (!positioned || mistake.Line < 1 || mistake.Column < 1) {
			t.Fatalf("the error has no position: %v", err)
		} else if err != nil {
			return
		}
		if s := c.Settings(filepath.Join(root, "skills", "legacy", "SKILL.md")); s.MaxTokens < 1 || s.MaxLines < 1 {
			t.Fatalf("a budget is not positive: %+v", s)
		}
	})
}
