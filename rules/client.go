package rules

import (
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var clientField = &lint.Rule{
	ID: "client-field", Severity: lint.Warning, Fixable: true, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "A field that a client documents has the wrong type or value.",
	Why:     "Copilot skips the skill over a wrong type, and other clients ignore the field. It is a note when no target is affected.",
	Bad:     opening + described + "argument-hint: [file]\n" + closing, Good: opening + described + "argument-hint: \"[file]\"\n" + closing,
	Run: func(p *lint.Pass) {
		for _, known := range client.Fields() {
			field := p.Fields.Field(known.Key)
			if field.Value == nil {
				continue
			}
			if f := checkClientField(p, known, field); f != nil {
				f.Explains(client.CauseField(known.Key))
				if !slices.ContainsFunc(p.Targets, func(c *client.Client) bool { return c.Reads(known.Key) }) {
					f.At(lint.Note)
				}
			}
		}
	},
}

func checkClientField(p *lint.Pass, known client.Field, field frontmatter.Field) *lint.Finding {
	v, key := field.Value, known.Key
	wrongType := func(want string) *lint.Finding {
		return p.Report(fieldSpan(field), "`%s` is %s; it must be %s", key, v.Kind, want)
	}
	switch {
	case known.Shape == client.Switch && !v.Is(frontmatter.Bool):
		f := wrongType("`true` or `false`, without quotes")
		if on, ok := client.Truth(v); ok {
			word := map[bool]string{true: "true", false: "false"}[on]
			f.WithFix(lint.Fix{Title: "write `" + word + "`", Safe: v.Text == word, Fields: []string{key}, Edits: []source.Edit{source.Replace(v.Span, word)}})
			if !p.Targets.Has(client.Pi) {
				f.At(lint.Note) // Claude Code understands it
			}
		}
		return f
	case known.Shape == client.Switch || known.Shape == client.Anything || v.Is(frontmatter.Null):
	case known.Shape == client.Mapping && !v.Is(frontmatter.Map):
		return wrongType("a map")
	case known.Shape == client.TextOrList && !v.Is(frontmatter.String, frontmatter.List):
		return wrongType("a string or a list")
	case key == "argument-hint" && (v.Bracketed || v.Is(frontmatter.Number, frontmatter.Bool)):
		// Claude Code shows it as written.
		return wrongType("a string").At(lint.Note).WithFix(quoteAsTyped(p, key, v))
	case known.Shape == client.Text && known.Values == nil && !v.Is(frontmatter.String, frontmatter.Date):
		return wrongType("a string")
	case known.Values != nil && !slices.Contains(known.Values, strings.ToLower(v.Scalar())):
		return p.Report(fieldSpan(field), "this value of `%s` has no effect; it must be %s", key, phrase.List(known.Values, "or"))
	}
	return nil
}

var invocationDisabled = &lint.Rule{
	ID: "invocation-disabled", Severity: lint.Warning, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "Neither the model nor the user may invoke the skill.",
	Why:     "With both switches off it loads, and nothing can reach it.",
	Bad:     opening + described + "disable-model-invocation: true\nuser-invocable: false\n" + closing,
	Good:    opening + described + "user-invocable: false\n" + closing,
	Run: func(p *lint.Pass) {
		noModel, _ := client.Truth(p.Fields.Get("disable-model-invocation"))
		if user, given := client.Truth(p.Fields.Get("user-invocable")); noModel && given && !user {
			p.Report(p.Fields.Field("user-invocable").KeySpan, "`user-invocable` is off and `disable-model-invocation` is on, so nobody can invoke the skill")
		}
	},
}

var invocationDiffers = &lint.Rule{
	ID: "invocation-differs", Severity: lint.Note, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "The skill is meant to be hidden from the model, but a target shows it.",
	Why:     "Codex, Gemini CLI and OpenCode ignore `disable-model-invocation`, and only Codex reads agents/openai.yaml.",
	Bad:     opening + described + "disable-model-invocation: true\n" + closing,
	Good:    "-- .claude/skills/invoices/SKILL.md --\n" + opening + described + "disable-model-invocation: true\n" + closing,
	Run: func(p *lint.Pass) {
		field := p.Fields.Field("disable-model-invocation")
		if off, _ := client.Truth(field.Value); !off && (p.Codex == nil || !p.Codex.Policy.Hidden) {
			return
		}
		showing := client.All.Where(func(c *client.Client) bool {
			return p.Targets.Has(c) && c != client.SkillsCLI && p.Verdicts.Of(c).Loaded && !p.Verdicts.Of(c).Hidden
		})
		if len(showing) == 0 {
			return
		}
		remedy := ""
		if showing.Has(client.Codex) {
			remedy = "; for Codex, set `policy.allow_implicit_invocation: false` in agents/openai.yaml"
		}
		p.Report(field.KeySpan, "the skill is hidden from the model in some clients, but stays visible in %s%s", showing, remedy)
	},
}

var codexConfig = &lint.Rule{
	ID: "codex-config", Severity: lint.Warning, Source: fromClients,
	Summary: "agents/openai.yaml has a mistake.",
	Why:     "One syntax or type error makes Codex discard the whole file without a word, its policy included. A bad `interface` value drops only that value.",
	Bad:     inSkill + "-- skills/invoices/agents/openai.yaml --\npolicy:\n  allow_implicit_invocation: \"false\"\n",
	Good:    inSkill + "-- skills/invoices/agents/openai.yaml --\npolicy:\n  allow_implicit_invocation: false\n",
	Run: func(p *lint.Pass) {
		switch c := p.Codex; {
		case c == nil:
			if misnamed := p.Open("agents/openai.yml"); misnamed != nil {
				p.ReportIn(misnamed.File, source.Span{}, "Codex reads only agents/openai.yaml; rename this file")
			}
		case c.Problem != "":
			p.ReportIn(c.File, c.ProblemAt, "Codex discards this whole file: %s", c.Problem)
		default:
			checkCodexValues(p, c)
		}
	},
}

var brandColor = search.Pattern(`^#[0-9A-Fa-f]{6}$`)

func checkCodexValues(p *lint.Pass, c *skill.CodexConfig) {
	for _, field := range c.Root.Get("interface").Entries() {
		text, problem := strings.TrimPrefix(field.Value.Scalar(), "./"), ""
		switch length := utf8.RuneCountInString(text); {
		case field.Key == "brand_color" && !brandColor().MatchString(text):
			problem = "it must be a quoted \"#RRGGBB\""
		case field.Key == "display_name" && length > 64:
			problem = "it is over 64 characters"
		case length > 1024:
			problem = "it is over 1,024 characters"
		case !strings.HasPrefix(field.Key, "icon_") || text == "":
		case !p.Resolve(text).Exists():
			problem = "the file does not exist"
		case !strings.Contains("/"+text, "/assets/"):
			problem = "the file must be under assets/"
		}
		if problem != "" {
			p.ReportIn(c.File, fieldSpan(field), "Codex drops %s: %s", lint.Quote(field.Key), problem)
		}
	}
	for _, field := range c.Root.Entries() {
		if field.Key == "allow_implicit_invocation" {
			p.ReportIn(c.File, field.KeySpan, "`allow_implicit_invocation` has no effect here; put it under `policy`")
		}
	}
}

// The limits on uploads: the size is documented, and the count is from users' error reports.
const (
	maxUploadBytes = 30 << 20
	maxUploadFiles = 200
)

var claudeUpload = &lint.Rule{
	ID: "claude-upload", Severity: lint.Error, Needs: lint.NeedsFields,
	Source:  "Anthropic's quick_validate.py and skills guide, and users' reports; the service itself was not tested",
	Summary: "claude.ai or the Claude API would refuse the skill. Reported with `--client claude-upload`.",
	Why:     "Uploads allow only the specification's fields, no angle brackets, no reserved word in the name, one SKILL.md, 200 files and 30 MB.",
	Bad:     opening + "description: Converts PDF -> CSV. Use when an invoice is shared.\n" + closing, Good: goodSkill,
	Run: func(p *lint.Pass) {
		if !p.Targets.Has(client.Upload) {
			return
		}
		for _, field := range p.Fields.Fields {
			switch text := field.Value.Scalar(); {
			case !skill.IsSpecField(field.Key):
				p.Report(field.KeySpan, "claude.ai refuses the field %s, which is not in the specification", lint.Quote(field.Key))
			case field.Key == "description" && strings.ContainsAny(text, "<>"):
				p.Report(field.Value.Span, "claude.ai refuses a description with `<` or `>`")
			case field.Key == "name" && search.ContainsAny(text, "claude", "anthropic"):
				p.Report(field.Value.Span, "claude.ai reserves the words \"claude\" and \"anthropic\" in a name")
			case field.Key == "name" && !chars.IsASCII(text):
				p.Report(field.Value.Span, "claude.ai allows only a-z, 0-9 and hyphens in a name")
			}
		}
		if strings.HasPrefix(p.File.Text, source.BOM) {
			p.Report(source.Span{}, "claude.ai refuses a file that starts with a byte order mark")
		}
		var upload uploadSize
		upload.add(p.Project.FS, p.Dir)
		if upload.files > maxUploadFiles {
			p.Report(source.Span{}, "the skill has %s; claude.ai refuses more than %d", phrase.Plural(upload.files, "file"), maxUploadFiles)
		}
		if upload.bytes > maxUploadBytes {
			p.Report(source.Span{}, "the skill takes %d MB; claude.ai refuses more than %d", upload.bytes>>20, maxUploadBytes>>20)
		}
		if upload.skills > 1 {
			p.Report(source.Span{}, "the folder holds %d SKILL.md files; claude.ai refuses more than one", upload.skills)
		}
	},
}

// uploadSize measures the whole folder, as a zip of it would be.
type uploadSize struct {
	files, skills int
	bytes         int64
}

func (u *uploadSize) add(fs *tree.FS, dir string) {
	entries, _ := fs.List(dir)
	for _, e := range entries {
		if e.Kind == tree.Dir && !discover.IsSkipped(e.Name) {
			u.add(fs, tree.Join(dir, e.Name))
		} else if info, err := os.Lstat(tree.Join(dir, e.Name)); err == nil && e.Kind == tree.File {
			u.files, u.bytes = u.files+1, u.bytes+info.Size()
			if e.Name == discover.FileName {
				u.skills++
			}
		}
	}
}

var clientRefuses = &lint.Rule{
	ID: "client-refuses", Severity: lint.Note, Needs: lint.NeedsOtherFindings, Source: fromClients,
	Summary: "A client skips the skill or loses its text, for a reason that no other rule names.",
	Why:     "It is an error for a target. It stays a note where the author asked for it, through `metadata.internal` or `policy.products`.",
	Bad:     "-- skills/synced/SKILL.md --\n---\nname: synced\n" + described + closing, Good: inSkill,
	Run: func(p *lint.Pass) {
		for rest := p.Unexplained; len(rest) > 0; {
			v := p.Verdicts.Of(rest[0])
			alike := rest.Where(func(c *client.Client) bool { return p.Verdicts.Of(c).Reason == v.Reason })
			rest = rest.Where(func(c *client.Client) bool { return !alike.Has(c) })
			var span source.Span
			for _, field := range p.Fields.Entries() {
				if client.CauseField(field.Key) == v.Cause {
					span = field.KeySpan
				}
			}
			f := p.Report(span, "%s by %s: %s", v.Status(), alike, v.Reason)
			if v.Cause != client.CauseInternal && v.Cause != client.CauseCodexPolicy && slices.ContainsFunc(alike, p.Targets.Has) {
				f.At(lint.Error)
			}
		}
	},
}
