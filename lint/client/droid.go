package client

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

// Droid splits lines at their colons when the YAML fails, and turns a skill off for a wrong type in any field it knows.
var Droid = &Client{
	ID: "droid", Name: "Droid", Version: "0.215.0", OptIn: true,
	Search: Search{
		ProjectRoots: []string{".factory/skills", ".agents/skills", ".agent/skills"},
		UserRoots:    []string{".factory/skills", ".agents/skills", ".agent/skills"},
		// Other programs use .agent/skills too, so it is not Droid's own.
		OwnRoots: []string{".factory/skills"}, EntersDotFolders: true,
		Moves: []Move{{Variable: "FACTORY_HOME_OVERRIDE"}},
	},
	Fields: []Field{disableModelInvocation, userInvocable, enabled, {Key: "tools", Shape: TextOrList}},
	Budgets: []Budget{{
		Case: "a custom model", Unit: "characters", Limit: 15000, Effect: dropsDescriptions,
		cost: func(v Verdict) int { return len(v.Name) + len(": \n") + chars.UTF16Len(v.Description) },
	}},
	fence:    fence{opens: firstLine(exactly), closes: dashesStartingLine},
	dialect:  jsYAML4,
	verdict:  droidVerdict,
	settings: disabledSkills(".factory/settings.json"),
}

func droidVerdict(r *reading) Verdict {
	if !r.found {
		return noFrontmatter
	}
	get, scans := lookup(r.fields.Get), !r.fields.Is(frontmatter.Map, frontmatter.List)
	if scans {
		get = droidScan(r.yaml)
	}
	if v, bad := droidTypeError(get); bad {
		return r.blamingYAML(v)
	}
	v := loaded(get("name").Text, cmp.Or(fold(get("description").Text), "No description provided"))
	v.Repaired = scans
	switch {
	case !isKebab(v.Name):
		return skipField("name", "must be made of a-z, 0-9 and hyphens")
	case trimJS(r.body) == "":
		return emptyBody
	case isFalse(get("enabled")):
		return turnedOff("enabled")
	case get("disable-model-invocation").IsTrue():
		v.hide(modelInvocationOff)
		v.Description = get("description").Text
	case isLonger(v.Description, 1024):
		v.shorten(r, headUTF16(v.Description, 1023)+"…", CauseField("description"), "it cuts the description at 1,024 characters")
	}
	return v
}

func droidTypeError(get lookup) (Verdict, bool) {
	for _, key := range []string{"name", "description"} {
		if !isString(get(key)) {
			return skipType(get, key, "a string"), true
		}
	}
	for _, key := range []string{"license", "compatibility"} {
		if get(key) != nil && !isString(get(key)) {
			return skipType(get, key, "a string"), true
		}
	}
	for _, key := range []string{"allowed-tools", "tools"} {
		if get(key) != nil && !isOneOrMany(get(key), isString) {
			return skipField(key, "is not a string or a list of strings"), true
		}
	}
	for _, key := range []string{"enabled", "user-invocable", "disable-model-invocation"} {
		if !get(key).Is(frontmatter.Absent, frontmatter.Bool) {
			return skipType(get, key, "true or false"), true
		}
	}
	if !get("metadata").Is(frontmatter.Absent, frontmatter.Map) {
		return skipType(get, "metadata", "a map"), true
	}
	return Verdict{}, false
}

func droidScan(yaml string) lookup {
	values := map[string]*frontmatter.Value{}
	inTools := false
	for line := range strings.Lines(yaml) {
		line = trimJS(line)
		key, rest, hasColon := strings.Cut(line, ":")
		isTool := inTools && strings.HasPrefix(line, "- ")
		if !hasColon || isTool || line[0] == '#' {
			continue
		}
		key, rest = trimJS(key), unquoteOnce(trimJS(rest))
		inTools, values[key] = key == "tools" && rest == "", stringValue(rest)
		isCollection := search.HasAnyPrefix(rest, "[", "{") && json.Valid([]byte(rest))
		if isCollection || rest == "true" || rest == "false" {
			values[key] = frontmatter.Parse(rest).Root
		}
	}
	return func(key string) *frontmatter.Value { return values[key] }
}
