package client

import "strings"

// Pi repairs nothing, and needs only a description.
var Pi = &Client{
	ID: "pi", Name: "pi", Version: "1.12.0",
	Search: Search{
		ProjectRoots: []string{".pi/skills", ".agents/skills"}, UserRoots: []string{".pi/agent/skills", ".agents/skills"},
		OwnRoots: []string{".pi/skills", ".pi/agent/skills"}, RootSkillHidesOthers: true, OtherFileNames: true,
		Moves: []Move{{Variable: "PI_CODING_AGENT_DIR", Folder: ".pi/agent"}}, Reach: Upward, OwnRootsStay: true, NeedsTrust: true,
	},
	Fields: []Field{disableModelInvocation}, IgnoresLooseSwitches: true,
	fence: fence{boms: 1, anyLineEnd: true, closes: dashesStartingLine, opens: func(text string) (int, bool) {
		// It discards one character after the dashes, unseen.
		if strings.HasPrefix(text, "---\r\n") {
			return 5, true
		}
		return 4, len(text) > 4 && strings.HasPrefix(text, "---")
	}},
	dialect:  npmYAML,
	verdict:  piVerdict,
	settings: piSettings,
}

func piVerdict(r *reading) Verdict {
	if v, bad := r.unparsed(); bad {
		return v
	}
	description := r.fields.Get("description")
	if !isText(description) {
		return skipType(r.fields.Get, "description", "a string")
	}
	if trimJS(description.Text) == "" {
		return skipField("description", "is empty")
	}
	v := loaded(r.Folder, description.Text)
	if name := r.fields.Get("name"); isText(name) && name.Text != "" {
		v.Name = name.Text
	}
	if r.fields.Get("disable-model-invocation").IsTrue() {
		v.hide(modelInvocationOff)
	}
	return v
}
