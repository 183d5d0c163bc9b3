package client

import (
	"slices"
	"strings"
)

// GeminiCLI falls back to scanning lines whenever YAML does not give it two strings.
var GeminiCLI = &Client{
	ID: "gemini-cli", Name: "Gemini CLI", Version: "0.72.0",
	Search: Search{
		ProjectRoots: []string{".agents/skills", ".gemini/skills"}, UserRoots: []string{".agents/skills", ".gemini/skills"},
		OwnRoots: []string{".gemini/skills"}, MaxDepth: 1, Reach: WorkingFolder,
		Moves: []Move{{Variable: "GEMINI_CLI_HOME"}}, NeedsTrust: true,
	},
	BuiltIns:   []string{"skill-creator", "antigravity-support"},
	readsUTF16: true,
	fence:      fence{boms: 2, opens: firstLine(withBlanks), closes: nextLine(withBlanks)},
	dialect:    jsYAML4,
	verdict:    geminiVerdict,
	settings:   geminiSettings,
}

func geminiVerdict(r *reading) Verdict {
	if !r.found {
		return noFrontmatter
	}
	var v Verdict
	if name, description := r.fields.Get("name"), r.fields.Get("description"); isString(name) && isString(description) {
		v = loaded(name.Text, description.Text)
	} else {
		values := geminiScan(r.yaml)
		for _, key := range []string{"name", "description"} {
			if _, ok := values[key]; !ok {
				return skipField(key, "is missing")
			}
		}
		v = loaded(unquoteOnce(values["name"]), unquoteOnce(values["description"]))
		v.Repaired = true
	}
	v.Name = strings.Map(func(c rune) rune {
		if strings.ContainsRune(`:\/<>*?"|`, c) {
			return '-'
		}
		return c
	}, v.Name)
	return v
}

// geminiScan finds the name and the description at any indentation, and joins the lines of the description.
func geminiScan(yaml string) map[string]string {
	values := map[string]string{}
	var wrapped []string
	descriptionIndent := -1
	for line := range strings.Lines(yaml) {
		content := trimJS(line)
		indent := strings.Index(line, content)
		key, rest, hasColon := strings.Cut(content, ":")
		key, rest = trimJS(key), trimJS(rest)
		switch lower := strings.ToLower(key); {
		case hasColon && lower == "name":
			values[lower], descriptionIndent = rest, -1
		case hasColon && lower == "description":
			wrapped, descriptionIndent = []string{rest}, indent
			if slices.Contains([]string{"", ">", ">-", ">+", "|", "|-", "|+"}, rest) {
				wrapped = []string{}
			}
		case content == "", content[0] == '#', hasColon && consistsOf(key, digits+"_-") && indent <= descriptionIndent:
			descriptionIndent = -1
		case descriptionIndent >= 0:
			wrapped = append(wrapped, content)
		}
	}
	if wrapped != nil {
		values["description"] = strings.Join(wrapped, " ")
	}
	return values
}
