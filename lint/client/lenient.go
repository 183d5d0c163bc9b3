package client

import (
	"cmp"
	"strings"

	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// Lenient is the loader that the specification's guide for client authors describes.
// It is not a real client, so it is not in All.
var Lenient = &Client{
	ID: "lenient", Name: "the lenient loader",
	Search: Search{
		ProjectRoots: []string{".agents/skills", ".claude/skills"}, UserRoots: []string{".agents/skills", ".claude/skills"},
		MaxDepth: 6, EntersDotFolders: true,
		Reach: Upward, NeedsTrust: true,
	},
	readsUTF16: true,
	fence:      fence{boms: 1, opens: firstLine(withBlanks), closes: nextLine(withBlanks)},
	dialect:    dialect{refuses: frontmatter.DuplicateKey, merges: true},
	repair:     quoteColons,
	verdict:    lenientVerdict,
}

func quoteColons(r *reading) string {
	var edits []source.Edit
	for _, fault := range r.Frontmatter.Faults {
		if fault.HasColon {
			edits = append(edits, fault.Edits...)
		}
	}
	if edits == nil {
		return r.yaml
	}
	return r.Frontmatter.Repaired(r.File.Text, edits)
}

func lenientVerdict(r *reading) Verdict {
	if v, bad := r.unparsed(); bad {
		return v
	}
	text := func(key string) string { return strings.TrimSpace(r.fields.Get(key).Scalar()) }
	v := loaded(cmp.Or(text("name"), r.Folder), text("description"))
	if v.Description == "" {
		return skipField("description", "is missing or empty")
	}
	if off, _ := Truth(r.fields.Get("disable-model-invocation")); off {
		v.hide(modelInvocationOff)
	}
	return v
}
