package program

import (
	"path"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// shellFolders are the usual ways in which a script names its own folder.
var shellFolders = []string{
	`$(dirname $0)`, `$(dirname ${0})`, `$(dirname ${BASH_SOURCE[0]})`, `$(dirname $BASH_SOURCE)`, `$(dirname ${BASH_SOURCE})`,
	`${0%/*}`, `${BASH_SOURCE%/*}`, `${BASH_SOURCE[0]%/*}`,
}

// maxTraced bounds how many variables of a script are traced to where they are set.
const maxTraced = 50

func shellImports(text string) (imports []Import) {
	traced := 0
	for _, keyword := range []string{"source ", `. "$`, ". $"} {
		for at := range search.Occurrences(text, keyword) {
			if strings.TrimSpace(lineBefore(text, at)) != "" {
				continue
			}
			if traced++; traced > maxTraced {
				return imports
			}
			line := lineAfter(text, at)
			_, argument, _ := strings.Cut(strings.ReplaceAll(line, `"`, ""), " ")
			rest, ok := cutOwnFolder(text[:at], argument)
			if name, _, _ := strings.Cut(rest, " "); ok && leadingName(name, "./-") == name {
				imports = append(imports, Import{source.Range(at, len(line)), name, ByPath})
			} else {
				imports = append(imports, Import{source.Range(at, len(line)), "", Unknown})
			}
		}
	}
	return imports
}

// cutOwnFolder returns what follows the script's own folder in a path, which may name it through a variable that is set above.
func cutOwnFolder(above, written string) (rest string, ok bool) {
	for _, folder := range shellFolders {
		if rest, ok := strings.CutPrefix(written, folder+"/"); ok {
			return rest, true
		}
	}
	variable, rest, _ := strings.Cut(written, "/")
	assigned := strings.LastIndex(above, strings.Trim(variable, "${}")+"=")
	if assigned < 0 || trailingName(lineBefore(above, assigned)) != "" {
		return "", false
	}
	_, value, _ := strings.Cut(strings.ReplaceAll(lineAfter(above, assigned), `"`, ""), "=")
	for _, folder := range shellFolders {
		if value == folder {
			return rest, true
		}
		if further, ok := strings.CutPrefix(value, "$(cd "+folder); ok {
			return path.Join(".", leadingName(further, "./-"), rest), true
		}
	}
	return "", false
}
