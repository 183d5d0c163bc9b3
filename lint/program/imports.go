package program

import (
	"path"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// Import is a place where a script loads other code.
type Import struct {
	source.Span
	// Path is slash-separated, and starts from the script's folder.
	Path string
	Kind ImportKind
}

// IsLocal reports whether it is certain to load a file that is no installed package.
func (i Import) IsLocal() bool { return i.Kind == ByPath || i.Kind == Unknown }

// ImportKind says how sure it is that an import means the file at its path.
type ImportKind uint8

// The kinds.
const (
	// ByPath can mean nothing else.
	ByPath ImportKind = iota
	// ByName may also be an installed package.
	ByName
	// Unknown is a file that the text does not show.
	Unknown
	// SearchFolder is a folder that later imports are looked for in.
	SearchFolder
)

// Imports returns the imports that may mean files near the script. Those by name are left out unless asked for.
func Imports(language Language, text string, byName bool) []Import {
	switch language {
	case Python:
		return append(pythonImports(text, byName), searchFolders(text)...)
	case JavaScript:
		return javaScriptImports(text)
	case Shell:
		return shellImports(text)
	case Ruby:
		return rubyImports(text)
	}
	return nil
}

// Candidates returns the files that would satisfy an import of a path.
func Candidates(language Language, imported string) []string {
	switch language {
	case Python:
		return []string{imported + ".py", imported + "/__init__.py", imported}
	case Ruby:
		return []string{imported + ".rb", imported}
	case JavaScript:
		// TypeScript is imported by the name that it has once it is compiled.
		stem := strings.TrimSuffix(imported, path.Ext(imported))
		files := []string{imported + ".js", imported + ".ts", imported + "/index.js", imported + "/index.ts", imported}
		for _, extension := range []string{".json", ".mjs", ".cjs", ".tsx", ".jsx", ".d.ts"} {
			files = append(files, imported+extension)
		}
		return append(files, stem+".ts", stem+".tsx", stem+".mts", stem+".d.ts")
	}
	return []string{imported}
}

func javaScriptImports(text string) (imports []Import) {
	strs := longStringsOf(JavaScript, text)
	for at := range search.Occurrences(text, "./") {
		start := at
		if strings.HasSuffix(text[:at], ".") {
			start--
		}
		if !search.HasAnySuffix(text[:start], `"`, `'`) {
			continue
		}
		before := lineBefore(text, start-1)
		if !search.HasAnySuffix(strings.TrimRight(before, " "), "from", "import", "import(", "require(") {
			continue
		}
		written, _, closed := strings.Cut(lineAfter(text, start), text[start-1:start])
		isWhole := closed && !strings.HasPrefix(strings.TrimLeft(text[start+len(written)+1:], " "), "+")
		if isWhole && isCode(before) && !strs.hold(start) && !inBlockComment(text, start) {
			imports = append(imports, Import{source.Range(start, len(written)), written, ByPath})
		}
	}
	return imports
}

func rubyImports(text string) (imports []Import) {
	const keyword = "require_relative "
	for at := range search.Occurrences(text, keyword) {
		start := min(len(text), at+len(keyword)+1)
		written := leadingName(lineAfter(text, start), "./-")
		if isCode(lineBefore(text, at)) && search.HasAnyPrefix(text[start+len(written):], `"`, `'`) {
			imports = append(imports, Import{source.Range(start, len(written)), written, ByPath})
		}
	}
	return imports
}

func inBlockComment(text string, at int) bool {
	above := text[max(0, at-10*reach):at]
	return strings.LastIndex(above, "\n/*") > strings.LastIndex(above, "*/")
}

// isCode reports whether the start of a line ends outside any comment or string.
func isCode(before string) bool {
	inString := strings.Count(before, `"`)%2 == 1 || strings.Count(before, `'`)%2 == 1
	return !inString && !isComment(before) && !search.ContainsAny(before, " // ", " # ")
}

func pythonImports(text string, byName bool) (imports []Import) {
	needles := []string{"from ."}
	if byName {
		needles = []string{"from ", "import "}
	}
	for _, needle := range needles {
		strs := longStringsOf(Python, text)
		for at := range search.Occurrences(text, needle) {
			if strings.TrimSpace(lineBefore(text, at)) == "" && !strs.hold(at) {
				imports = append(imports, pythonImportAt(text, at, byName)...)
			}
		}
	}
	return imports
}

// pythonImportAt reads the statement that starts at an offset.
func pythonImportAt(text string, at int, byName bool) (imports []Import) {
	line := lineAfter(text, at)
	keyword, rest, _ := strings.Cut(line, " ")
	module := leadingName(rest, ".")
	name := strings.TrimLeft(module, ".")
	dots := len(module) - len(name)
	folder := path.Join(strings.Repeat("../", max(0, dots-1)), strings.ReplaceAll(name, ".", "/"))
	span := source.Range(at+len(keyword)+1, len(module))
	members, isFrom := strings.CutPrefix(rest[len(module):], " import ")
	switch {
	case keyword == "from" && !isFrom:
		return nil
	case dots > 0 && name != "":
		imports = append(imports, Import{span, folder, ByPath})
	case byName && name != "":
		imports = append(imports, Import{span, folder, ByName})
	}
	if !byName {
		return imports
	}
	// What is taken from a package may be a module too, and a plain import may name several.
	if !isFrom {
		folder, members = "", rest[len(module):]
	}
	for member := range strings.SplitSeq(members, ",") {
		if member = leadingName(strings.TrimLeft(member, " ("), ""); member != "" {
			imports = append(imports, Import{span, path.Join(folder, member), ByName})
		}
	}
	return imports
}
