package client

import (
	"cmp"
	"strings"

	"github.com/skilllint/skilllint/lint/frontmatter"
)

// Cline needs nothing but a body, and shows the model only names.
var Cline = &Client{
	ID: "cline", Name: "Cline", Version: "3.0.76", OptIn: true,
	Search: Search{
		ProjectRoots: []string{".agents/skills", ".claude/skills", ".cline/skills", ".clinerules/skills"},
		UserRoots:    []string{".agents/skills", ".cline/skills"},
		OwnRoots:     []string{".cline/skills", ".clinerules/skills"},
		MaxDepth:     1, UserBeatsProject: true, EntersDotFolders: true,
		Moves: []Move{{Variable: "CLINE_DIR", Folder: ".cline"}}, Reach: RepositoryRoot,
	},
	Fields:         []Field{enabled, {Key: "disabled", Shape: Switch, Help: "`true` turns the skill off."}},
	ShowsNamesOnly: true,
	CatalogCaveat:  "Cline shows the model only names; the description is the one in its own list.",
	fence:          fence{boms: 1, opens: firstLine(exactly), closes: dashesStartingLine},
	dialect:        npmYAML,
	verdict:        clineVerdict,
}

func clineVerdict(r *reading) Verdict {
	get := r.fields.Get
	switch {
	case r.broken:
		return brokenYAML
	case trimJS(r.body) == "":
		return emptyBody
	}
	for _, key := range []string{"name", "description"} {
		if isSet(get(key)) && !isText(get(key)) {
			return skipType(get, key, "a string")
		}
	}
	// It looks at `enabled` only where `disabled` is not set.
	key, off := "disabled", get("disabled").IsTrue()
	if !isSet(get(key)) {
		key, off = "enabled", isFalse(get("enabled"))
	}
	switch {
	case isSet(get(key)) && !get(key).Is(frontmatter.Bool):
		return skipType(get, key, "true or false")
	case off:
		return turnedOff(key)
	}
	v := loaded(cmp.Or(trimJS(get("name").Scalar()), r.Folder), trimJS(get("description").Scalar()))
	if strings.Contains(v.Name, ":") {
		v.Name = strings.ToLower(v.Name)
	}
	if !r.found {
		v.Repaired, v.Cause, v.Reason = true, CauseFence, "it finds no frontmatter, and takes the whole file for the body"
	}
	return v
}
