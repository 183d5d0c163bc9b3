package client

import (
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

// Copilot repairs nothing, and skips a skill for a wrong type in any field it knows.
var Copilot = &Client{
	ID: "copilot", Name: "Copilot", Version: "1.0.102",
	Search: Search{
		ProjectRoots: []string{".github/skills", ".agents/skills", ".claude/skills"},
		UserRoots:    []string{".copilot/skills", ".agents/skills"},
		OwnRoots:     []string{".github/skills", ".copilot/skills"}, PluginFolder: ".github/plugin", RootSkillHidesOthers: true,
		Moves: []Move{{Variable: "COPILOT_HOME", Folder: ".copilot", DropsSharedRoot: true}}, Reach: Upward,
	},
	Body:        Body{ReplacesArguments: true},
	CountsUTF16: true,
	Fields:      []Field{argumentHint, disableModelInvocation, userInvocable},
	Budgets: []Budget{{
		Unit: "characters", Limit: 15000, Effect: "lists the skills that do not fit by name alone",
		cost: xmlEntry(94, 1),
	}},
	fence:    fence{boms: 1, opens: firstLine(withBlanks), closes: nextLine(withBlanks)},
	dialect:  dialect{refuses: frontmatter.DuplicateKey | frontmatter.HugeInteger},
	verdict:  copilotVerdict,
	settings: copilotSettings,
}

func copilotVerdict(r *reading) Verdict {
	if r.Size > 1<<20 {
		return skip(CauseSize, "the file is over 1 MiB")
	}
	if v, bad := r.unparsed(); bad {
		return v
	}
	if v, bad := copilotTypeError(r.fields); bad {
		return v
	}
	v := loaded(r.Folder, "")
	if name := r.fields.Get("name"); name != nil {
		v.Name = strings.TrimSpace(name.Text)
	}
	if len(v.Name) > 64 || !consistsOf(v.Name, digits+"-_.: ") || !consistsOf(v.Name[:1], digits) {
		return skipField("name", "must be 1 to 64 ASCII letters, digits and `-_.: `, starting with a letter or digit")
	}
	v.Name = strings.Join(strings.Fields(v.Name), "-")
	switch description := r.fields.Get("description"); {
	case description == nil:
		v.Description = copilotFallback(r.body)
		v.lose(Replaced, CauseField("description"), "it finds no description and shows the start of the body")
	case isLonger(description.Text, 1024):
		return skipField("description", "is over 1,024 UTF-16 units before trimming")
	default:
		v.Description = description.Text
	}
	if r.fields.Get("disable-model-invocation").IsTrue() {
		v.hide(modelInvocationOff)
	}
	return v
}

func copilotTypeError(fields *frontmatter.Value) (Verdict, bool) {
	for _, f := range fields.Entries() {
		switch v := f.Value; f.Key {
		case "name", "description", "argument-hint":
			if isLeftOut := f.Key == "argument-hint" && !isSet(v); !isText(v) && !isLeftOut {
				return skipType(fields.Get, f.Key, "a string"), true
			}
		case "allowed-tools":
			if !isOneOrMany(v, isText) {
				return skipField(f.Key, "is not a string or a list of strings"), true
			}
		case "disable-model-invocation", "user-invocable":
			if !v.Is(frontmatter.Bool) {
				return skipType(fields.Get, f.Key, "true or false"), true
			}
		}
	}
	return Verdict{}, false
}

func copilotFallback(body string) string {
	var lines []string
	for line := range strings.Lines(body) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			if lines = append(lines, line); len(lines) == 3 {
				break
			}
		}
	}
	return chars.Valid(headUTF16(strings.Join(lines, " "), 1024))
}
