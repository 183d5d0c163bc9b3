package client

// Continue repairs nothing, and reads no field but the name and the description.
var Continue = &Client{
	ID: "continue", Name: "Continue", Version: "1.5.47", OptIn: true,
	Search: Search{
		ProjectRoots: []string{".continue/skills", ".claude/skills"}, UserRoots: []string{".continue/skills"},
		OwnRoots: []string{".continue/skills"},
		MaxDepth: 1, Reach: WorkingFolder, KeepsDuplicates: true, EntersDotFolders: true, IgnoresRootSkill: true,
		SkipsLinkedFolder: true,
		Moves:             []Move{{Variable: "CONTINUE_GLOBAL_DIR", Folder: ".continue"}},
	},
	fence:   fence{opens: anyLine(withBlanks), closes: nextLine(withBlanks)},
	dialect: npmYAML,
	verdict: continueVerdict,
}

func continueVerdict(r *reading) Verdict {
	if v, bad := r.unparsed(); bad {
		return v
	}
	return named(r.fields.Get, isText, untrimmed)
}
