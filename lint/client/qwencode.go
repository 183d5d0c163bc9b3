package client

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

// QwenCode reads each line alone when the YAML fails, and makes a string of nearly any name or description.
var QwenCode = &Client{
	ID: "qwen-code", Name: "Qwen Code", Version: "0.35.1", OptIn: true,
	Search: Search{
		ProjectRoots: []string{".qwen/skills", ".agents/skills"}, UserRoots: []string{".qwen/skills", ".agents/skills"},
		OwnRoots: []string{".qwen/skills"}, MaxDepth: 1, EntersDotFolders: true, IgnoresRootSkill: true,
		Moves: []Move{{Variable: "QWEN_HOME", Folder: ".qwen"}}, Reach: WorkingFolder,
	},
	Fields: []Field{
		argumentHint, disableModelInvocation, userInvocable, whenToUse, model, hooks, paths,
		{Key: "mcp", Shape: Anything}, {Key: "priority", Shape: Anything},
	},
	Spellings: []string{"allowedTools"},
	Budgets: []Budget{{
		Unit: "characters", Limit: 8000, Reserved: 2900, Effect: "cuts each description to its first line", overflow: keepsFirstLines,
		cost: xmlEntry(104, 1),
	}},
	fence:    fence{boms: 1, anyLineEnd: true, opens: firstLine(exactly), closes: nextLine(exactly)},
	dialect:  npmYAML,
	verdict:  qwenVerdict,
	settings: skillsDisabled(".qwen/settings.json"),
}

var qwenName = search.Pattern(`^[\pL\pN_:.-]+$`)

func qwenVerdict(r *reading) Verdict {
	if !r.found {
		return noFrontmatter
	}
	get, scans := lookup(r.fields.Get), !r.fields.Is(frontmatter.Map)
	if scans {
		get = qwenScan(r.yaml)
	}
	if v, bad := qwenTypeError(get); bad {
		return r.blamingYAML(v)
	}
	v := loaded(commaJoined(get("name")), commaJoined(get("description")))
	v.Repaired = scans
	if !isKebab(v.Name) && !qwenName().MatchString(v.Name) {
		return skipField("name", "must be made of letters, digits and `_:.-`")
	}
	globs := slices.DeleteFunc(jsStrings(get("paths")), func(glob string) bool { return trimJS(glob) == "" })
	switch when := get("when_to_use"); {
	case slices.ContainsFunc(globs, leavesProject):
		return skipField("paths", "has a pattern that is absolute or has `..`")
	case jsString(get("disable-model-invocation")) == "true":
		v.hide(modelInvocationOff)
	case len(globs) > 0:
		v.hide(waitingForPaths)
	case isText(when) && when.Text != "":
		v.Description += " — " + when.Text
	}
	return v
}

func qwenTypeError(get lookup) (Verdict, bool) {
	for _, key := range []string{"name", "description"} {
		if !isSet(get(key)) || get(key).Is(frontmatter.Map) {
			return skipType(get, key, "a string"), true
		}
		if trimJS(commaJoined(get(key))) == "" {
			return skipField(key, "is empty"), true
		}
	}
	for _, key := range []string{"paths", "allowedTools"} {
		if isSet(get(key)) && !get(key).Is(frontmatter.List) {
			return skipType(get, key, "a list"), true
		}
	}
	if isSet(get("model")) && !isText(get("model")) {
		return skipType(get, "model", "a string"), true
	}
	return Verdict{}, false
}

func leavesProject(glob string) bool {
	glob = strings.ReplaceAll(trimJS(glob), `\`, "/")
	hasDrive := len(glob) > 1 && chars.IsLetter(glob[0]) && glob[1] == ':'
	return hasDrive || glob[0] == '/' || strings.Contains("/"+glob+"/", "/../")
}

// qwenScan knows keys, and lists and maps that are indented by two spaces.
func qwenScan(yaml string) lookup {
	values := map[string]*frontmatter.Value{}
	// unread holds the values that are still as written, since few are ever asked for.
	unread := map[*frontmatter.Value]bool{}
	// open is the key with no value on its line, to which the lines below may belong.
	open := ""
	for line := range strings.Lines(yaml) {
		content := trimJS(line)
		key, rest, hasColon := strings.Cut(content, ":")
		key, rest = trimJS(key), trimJS(rest)
		switch {
		case content == "" || content[0] == '#':
		case strings.HasPrefix(line, "  - "):
			if values[open] == nil {
				values[open] = &frontmatter.Value{Kind: frontmatter.List}
			}
			values[open].Items = append(values[open].Items, qwenValue(trimJS(content[1:])))
		case strings.HasPrefix(line, "  ") && open != "" && !values[open].Is(frontmatter.List):
			values[open] = &frontmatter.Value{Kind: frontmatter.Map}
		case hasColon && rest == "":
			open = key
		case hasColon:
			open, values[key] = "", stringValue(rest)
			unread[values[key]] = true
		default:
			open = ""
		}
	}
	return func(key string) *frontmatter.Value {
		if unread[values[key]] {
			values[key] = qwenValue(values[key].Text)
		}
		return values[key]
	}
}

var (
	doubleQuotedValue = search.Pattern(`^"((?:[^"\\]|\\.)*)"\s*(?:#.*)?$`)
	trailingComment   = search.Pattern(`(?:^|\s)#.*$`)
)

// qwenValue reads the rest of a line as YAML if it can, and otherwise as written.
func qwenValue(text string) *frontmatter.Value {
	if search.HasAnyPrefix(text, "[", "{") {
		return stringValue(text)
	}
	if !search.HasAnyPrefix(text, "#", "|", ">") {
		if document := npmYAML.parseAlone("v: " + text); document.Err == nil {
			return document.Root.Get("v")
		}
	}
	if quoted := doubleQuotedValue().FindStringSubmatch(text); quoted != nil {
		return stringValue(strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(quoted[1]))
	}
	return stringValue(trimJS(trailingComment().ReplaceAllString(text, "")))
}
