package client

import (
	"strings"

	"github.com/skilllint/skilllint/lint/frontmatter"
)

// CommandCode skips whatever breaks the specification. What it loads was measured.
// A session needs an account, so what it shows the model was read in its code.
var CommandCode = &Client{
	ID: "command-code", Name: "Command Code", Version: "1.64.0", OptIn: true,
	Search: Search{
		ProjectRoots: []string{".commandcode/skills", ".agents/skills"}, UserRoots: []string{".commandcode/skills", ".agents/skills"},
		OwnRoots: []string{".commandcode/skills"}, MaxDepth: 5, RootSkillHidesOthers: true, LowerCaseFile: true,
	},
	BudgetVariable: "COMMANDCODE_SKILL_CATALOG_CHAR_BUDGET",
	Fields:         []Field{argumentHint, disableModelInvocation, userInvocable, whenToUse, arguments, disallowedTools, model, effort},
	CatalogCaveat:  "What Command Code shows the model was read in its code, not measured.",
	Budgets: []Budget{{
		Unit: "characters", Limit: 8000, Effect: shortensDescriptions, overflow: shrinksAll,
		cost: xmlEntry(150, 2),
	}},
	fence:    fence{boms: 1, opens: firstLine(exactly), closes: dashesStartingLine},
	dialect:  jsYAML4,
	verdict:  commandCodeVerdict,
	settings: disabledSkills(".commandcode/settings.json"),
}

// isPrintable leaves out dates, which Command Code takes for maps.
func isPrintable(v *frontmatter.Value) bool {
	return v.Is(frontmatter.String, frontmatter.Number, frontmatter.Bool)
}

func commandCodeVerdict(r *reading) Verdict {
	if v, bad := r.unparsed(); bad {
		return v
	}
	get := r.fields.Get
	v := named(get, isPrintable, trimJS)
	if !v.Loaded {
		return v
	}
	text := func(key string) string { return trimJS(jsString(get(key))) }
	strayHyphen := strings.Contains("-"+v.Name+"-", "--")
	switch {
	case len(v.Name) > 64 || !isKebab(v.Name) || strayHyphen:
		return skipField("name", "must be 1 to 64 of a-z, 0-9 and single hyphens")
	case isLonger(v.Description, 1024):
		return skipField("description", "is over 1,024 UTF-16 units")
	case isLonger(text("compatibility"), 500):
		return skipField("compatibility", "is over 500 characters")
	case get("allowed-tools").Is(frontmatter.Map, frontmatter.Date):
		return skipType(get, "allowed-tools", "a string or a list")
	case v.Name != r.Folder:
		return skip(CauseMismatch, "`name` differs from the folder's")
	case text("disable-model-invocation") == "true":
		v.hide(modelInvocationOff)
		return v
	}
	if when := text("when_to_use"); when != "" {
		v.Description += "\n\n" + when
	}
	if isLonger(v.Description, 250) {
		v.shorten(r, headUTF16(v.Description, 249)+"…", CauseLength, firstCharactersOnly)
	}
	return v
}
