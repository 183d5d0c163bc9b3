package client

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/skilllint/skilllint/internal/chars"
)

// KimiCode repairs nothing, and shows the model only the start of a description.
var KimiCode = &Client{
	ID: "kimi-code", Name: "Kimi Code", Version: "2.12.0", OptIn: true,
	Search: Search{
		ProjectRoots: []string{".kimi-code/skills", ".agents/skills"}, UserRoots: []string{".kimi-code/skills", ".agents/skills"},
		OwnRoots: []string{".kimi-code/skills"}, MaxDepth: 9, EntersDotFolders: true, IgnoresRootSkill: true,
		Moves: []Move{{Variable: "KIMI_CODE_HOME", Folder: ".kimi-code"}}, Reach: RepositoryRoot, StopsAtDotFolders: true,
	},
	Fields: []Field{
		disableModelInvocation, whenToUse, arguments, {Key: "type", Shape: Anything}, {Key: "has-sub-skill", Shape: Switch},
	},
	Spellings:            []string{"when-to-use", "whenToUse", "disable_model_invocation", "disableModelInvocation"},
	IgnoresLooseSwitches: true,
	fence:                fence{boms: 2, opens: firstLine(onceTrimmed), closes: nextLine(onceTrimmed), trims: true},
	dialect:              jsYAML4,
	verdict:              kimiVerdict,
}

func kimiVerdict(r *reading) Verdict {
	if r.broken && r.isIndented() {
		return skip(CauseYAML, "the keys are indented, and it takes the indentation off the first alone")
	}
	if v, bad := r.unparsed(); bad {
		return v
	}
	v := named(r.fields.Get, isString, trimJS)
	if !v.Loaded {
		return v
	}
	switch kind := r.fields.Get("type"); trimJS(kind.Scalar()) {
	case "prompt", "inline":
	case "flow":
		v.hide("its `type` is `flow`")
	case "reference":
		return skip(CauseField("type"), "a skill whose `type` is `reference` is listed nowhere")
	default:
		if kind != nil {
			return skipField("type", "is not `prompt`, `inline` or `flow`")
		}
	}
	if lastOf(r.fields, "disable-model-invocation", "disable_model_invocation", "disableModelInvocation").IsTrue() {
		v.hide(modelInvocationOff)
	}
	if v.Hidden {
		return v
	}
	if isLonger(v.Description, 250) {
		v.shorten(r, headGraphemes(v.Description, 247)+"...", CauseLength, firstCharactersOnly)
	}
	if when := lastOf(r.fields, "when_to_use", "when-to-use", "whenToUse"); isString(when) && when.Text != "" {
		v.Description += "\nWhen to use: " + when.Text
	}
	return v
}

// isIndented reports whether the YAML is valid as written, with its keys away from the margin.
func (r *reading) isIndented() bool {
	yaml := strings.TrimLeft(r.Frontmatter.YAML.In(r.File.Text), "\r\n")
	return len(r.Frontmatter.Faults) == 0 && strings.HasPrefix(yaml, " ")
}

// headGraphemes returns the whole characters at the start of text that fit in so many UTF-16 units.
func headGraphemes(text string, units int) string {
	if len(text) > units && isPlain(text[:units+1]) {
		return text[:units]
	}
	for rest, state := text, -1; rest != ""; {
		grapheme, next, _, nextState := uniseg.FirstGraphemeClusterInString(rest, state)
		if units -= chars.UTF16Len(grapheme); units < 0 {
			return text[:len(text)-len(rest)]
		}
		rest, state = next, nextState
	}
	return text
}
