package prose

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
)

// The word lists. Each is sorted and in lower case, and the package's test fails if a cue can be taken out unnoticed.
var (
	// exampleLeads make an example of the rest of their sentence, and of a list that they lead into.
	exampleLeads = cues{"e.g.", "for example", "for instance", "such as", "例如", "比如"}
	// exampleLabels make an example of the rest of their sentence.
	exampleLabels = cues{"an example", "example:", "examples:", "✅", "❌", "例:", "예:", "예시"}
	// exampleMarks make an example of the path that comes straight after them.
	exampleMarks = cues{"bad", "correct", "good", "incorrect", "instead of", "like", "wrong"}
	// exampleTitles make examples of the code blocks in their section.
	exampleTitles = cues{"example*", "output*", "sample*", "template*", "例"}
	// samplesFollow end a line that leads into text for the agent to write.
	samplesFollow = cues{"as follows", "like so", "like this", "this form", "this format", "this pattern", "this shape"}
	// writeOrders start a sentence that tells the agent to put a link in its output.
	writeOrders = cues{"add", "append", "embed", "insert"}

	// pointers send the reader to a file.
	pointers = cues{"consult", "load", "read", "refer to", "see", "参照", "参考", "参阅", "见", "참고", "참조"}
	// runOrders tell the agent to run what follows.
	runOrders = cues{"call", "execute", "invoke", "run", "use", "実行", "执行", "运行", "실행"}

	// outputVerbs make an output of a path a few words on, in any of their regular forms.
	outputVerbs = []string{
		"add", "append", "create", "download", "emit", "export", "extract", "generate", "move", "output",
		"place", "produce", "put", "register", "save", "store", "update", "write", "written",
	}
	// writingVerbs make an output even of a link, and so does a list under one of madeFiles.
	writingVerbs = []string{"save", "write", "written"}
	madeFiles    = cues{"created", "generated"}
	// outputWords do the same in commands and in other languages.
	outputWords = cues{
		"-o", "enregistr*", "erstell*", "guarda*", "salva*", "speicher*", "созда*", "сохран*",
		"作成", "保存", "写入", "出力", "创建", "生成", "생성", "저장",
	}

	// denials say, a few words before a path, that it may not be there.
	denials = cues{"no", "not", "optional*", "planned", "todo", "without"}
	// absences say so a few words after it.
	absences = cues{"deleted", "does not exist", "not bundled", "not included", "not yet", "optional", "planned", "removed"}
	// conditions say so in a sentence with "if".
	conditions = cues{"absent", "available", "exist*", "missing", "present"}

	// otherOwners come before "skill", "project" or "repo" to say whose a path is.
	otherOwners = []string{"each", "its", "other", "parent", "sibling", "target", "that", "their", "upstream", "your"}
	// roots are what a path may start from besides the skill's folder.
	roots = cues{"plugin", "repo", "repository", "root"}
	// ownWords say that a file comes with the skill, and ownTitles that those in a section do.
	ownWords  = cues{"bundled", "helper script*", "included", "provided", "this skill's"}
	ownTitles = cues{"bundled", "reference*", "resource*"}
	// scriptsTitles may come before "scripts" in the title of such a section.
	scriptsTitles = []string{"available", "helper", "utility"}

	// anyNames stand for any file, and vagueNames do so unless a link leads to one of the skill's own folders.
	anyNames   = []string{"bar", "baz", "file", "filename", "foo", "link", "name", "path", "topic", "url", "x", "xx", "xyz"}
	vagueNames = []string{"example", "image", "screenshot", "script"}
	// anyStarts and vagueStarts are the first words of such names.
	anyStarts   = []string{"some", "your"}
	vagueStarts = []string{"my", "other"}
)

// cues is words or phrases. One that ends in * may go on, and one in a script without spaces is found anywhere.
type cues []string

var normalizer = strings.NewReplacer("*", "", "’", "'", "：", ":", "n't", " not", "\n", " ", "\r", "")

// normal puts text in the form that cues are written in.
func normal(text string) string { return normalizer.Replace(strings.ToLower(text)) }

// in reports whether text in normal form has one of the cues.
func (list cues) in(text string) bool {
	for _, cue := range list {
		stem, mayGoOn := strings.CutSuffix(cue, "*")
		for at := range search.Occurrences(text, stem) {
			if isBoundary(text, at) && (mayGoOn || isBoundary(text, at+len(stem))) {
				return true
			}
		}
	}
	return false
}

// ends reports whether text in normal form ends in one of the cues.
func (list cues) ends(text string) bool {
	return slices.ContainsFunc(list, func(cue string) bool { return strings.HasSuffix(text, cue) && isBoundary(text, len(text)-len(cue)) })
}

// starts reports whether text in normal form starts with one of the cues.
func (list cues) starts(text string) bool {
	return slices.ContainsFunc(list, func(cue string) bool { return strings.HasPrefix(text, cue) && isBoundary(text, len(cue)) })
}

// isBoundary is false only within a word of ASCII letters, or a name with hyphens.
func isBoundary(text string, at int) bool {
	inWord := func(c byte) bool { return chars.IsWordByte(c) || c == '-' }
	return at == 0 || at == len(text) || !inWord(text[at-1]) || !inWord(text[at])
}

var verbEndings = []string{"", "e", "ed", "es", "ing", "s"}

// hasVerb reports whether text in normal form has one of the verbs in a regular form.
func hasVerb(text string, verbs []string) bool {
	for _, verb := range verbs {
		stem := strings.TrimSuffix(verb, "e")
		for at := range search.Occurrences(text, stem) {
			rest := text[at+len(stem):]
			ending := rest[:len(rest)-len(strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz"))]
			if isBoundary(text, at) && slices.Contains(verbEndings, ending) {
				return true
			}
		}
	}
	return false
}

func lastWords(text string, n int) string {
	words := strings.Fields(text)
	return strings.Join(words[max(0, len(words)-n):], " ")
}

func firstWords(text string, n int) string {
	words := strings.Fields(text)
	return strings.Join(words[:min(len(words), n)], " ")
}
