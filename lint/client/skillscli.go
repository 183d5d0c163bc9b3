package client

import (
	"slices"
	"strings"
	"unicode"
)

// SkillsCLI is the `npx skills` installer. It has no catalog: a skill it loads is one it offers.
var SkillsCLI = &Client{
	ID: "skills-cli", Name: "npx skills", Version: "1.8.1", IsInstaller: true,
	Search:  Search{MaxDepth: 3, RootSkillHidesOthers: true},
	fence:   fence{boms: 1, opens: firstLine(exactly), closes: dashesStartingLine},
	dialect: npmYAML,
	verdict: skillsCLIVerdict,
}

func skillsCLIVerdict(r *reading) Verdict {
	if v, bad := r.unparsed(); bad {
		return v
	}
	v := named(r.fields.Get, isText, forTerminal)
	if !v.Loaded {
		return v
	}
	internal := r.fields.Get("metadata").Get("internal")
	spelledOn := isString(internal) && slices.Contains([]string{"true", "1"}, internal.Text)
	if internal.IsTrue() || spelledOn {
		return skip(CauseOptOut, "`metadata.internal` is true")
	}
	return v
}

var skillsCLIEscapes = withoutEscapes(`[ -~]`)

// forTerminal makes one line of text, without escapes or control characters.
func forTerminal(text string) string {
	if trimmed := strings.Trim(text, " \n"); isPlain(trimmed) {
		return trimmed
	}
	text = spaceForRuns(skillsCLIEscapes(text), func(r rune) bool { return r == '\n' || r == '\r' })
	return trimJS(strings.Map(func(r rune) rune {
		if r != '\t' && unicode.IsControl(r) {
			return -1
		}
		return r
	}, text))
}
