package program

import (
	"path"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// searchFolders returns the folders that a Python script adds to sys.path, where it builds them from its own place.
func searchFolders(text string) (folders []Import) {
	traced := 0
	for at := range search.Occurrences(text, "sys.path.") {
		line := lineAfter(text, at)
		_, argument, _ := strings.Cut(line, "(")
		if !search.HasAnyPrefix(line, "sys.path.insert(", "sys.path.append(") || !isCode(lineBefore(text, at)) {
			continue
		}
		if traced++; traced > maxTraced {
			break
		}
		if folder, ok := fromOwnFile(text[:at], argument, maxVariables); ok {
			folders = append(folders, Import{source.Range(at, len(line)), folder, SearchFolder})
		}
	}
	return folders
}

// maxVariables is how many variables a path is followed through.
const maxVariables = 3

var pathStep = search.Pattern(`\.parents\[\d\]|\.parent\b|pardir|"[^"]*"|'[^']*'`)

// fromOwnFile works out an expression that starts from __file__, as a path from the script's folder.
func fromOwnFile(above, expression string, variables int) (string, bool) {
	expression, _, _ = strings.Cut(expression, " #")
	folder, ok := "script", strings.Contains(expression, "__file__")
	if isLiteral := search.HasAnyPrefix(strings.TrimLeft(expression, "0123456789, "), `"..`, `'..`); isLiteral {
		folder, ok = ".", true
	}
	if !ok {
		if folder, ok = fromVariable(above, expression, variables); !ok {
			return "", false
		}
	}
	folder = path.Join(folder, strings.Repeat("../", strings.Count(expression, "dirname(")))
	for _, step := range pathStep().FindAllString(expression, -1) {
		switch {
		case strings.HasPrefix(step, ".parents"):
			levels, _ := strconv.Atoi(strings.Trim(step, ".parents[]"))
			folder = path.Join(folder, strings.Repeat("../", levels+1))
		case step == ".parent", step == "pardir":
			folder = path.Join(folder, "..")
		default:
			folder = path.Join(folder, strings.Trim(step, `"'`))
		}
	}
	return folder, true
}

var pythonName = search.Pattern(`[(, ]([A-Za-z_]\w*)(?:[,) ]|\.(?:parent|resolve)|$)`)

// fromVariable works out the first variable in an expression.
func fromVariable(above, expression string, variables int) (string, bool) {
	match := pythonName().FindStringSubmatch(" " + expression)
	if match == nil || variables == 0 {
		return "", false
	}
	assignment := match[1] + " = "
	at := strings.LastIndex(above, assignment)
	if at < 0 || strings.TrimSpace(lineBefore(above, at)) != "" {
		return "", false
	}
	return fromOwnFile(above[:at], lineAfter(above, at+len(assignment)), variables-1)
}
