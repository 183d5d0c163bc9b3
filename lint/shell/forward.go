package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skilllint/skilllint/internal/search"
)

// keepers are commands that can be given a script's arguments without acting on them as options.
var keepers = []string{"echo", "printf", "getopt", "getopts", "set"}

// MayForward reports whether the script may hand arguments that it does not know to another program.
func (s *Script) MayForward() bool {
	if s.file == nil {
		return true
	}
	isFunction := map[string]bool{}
	var receivers []string
	collects := false
	s.walk(func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.FuncDecl:
			if n.Name != nil {
				isFunction[n.Name.Value] = true
			}
		case *syntax.CallExpr:
			if slices.ContainsFunc(n.Args, s.isAllArguments) {
				receivers = append(receivers, nameOf(n))
			}
		case *syntax.ArrayElem:
			collects = collects || s.isAllArguments(n.Value)
		case *syntax.Assign:
			collects = collects || s.isAllArguments(n.Value)
		case *syntax.CaseClause:
			collects = collects || s.collectsUnknown(n)
		}
		return !collects
	})
	isOtherProgram := func(name string) bool { return !isFunction[name] && !slices.Contains(keepers, name) }
	return collects || slices.ContainsFunc(receivers, isOtherProgram)
}

func (s *Script) isAllArguments(word *syntax.Word) bool {
	return word != nil && search.HasAnyPrefix(strings.TrimPrefix(spanOf(word).In(s.text), `"`), "$@", "${@", "$*")
}

// collectsUnknown reports whether the first arm that takes any option appends it to a list, or takes its name apart.
func (s *Script) collectsUnknown(clause *syntax.CaseClause) bool {
	takesAny := func(pattern *syntax.Word) bool {
		return slices.Contains([]string{"*", "-*", "--*", "--*=*"}, pattern.Lit())
	}
	for _, arm := range clause.Items {
		if slices.ContainsFunc(arm.Patterns, takesAny) && len(arm.Stmts) > 0 {
			code := s.text[spanOf(arm.Stmts[0]).Start:spanOf(arm.Stmts[len(arm.Stmts)-1]).End]
			code = code[:min(len(code), longestWord)]
			return search.ContainsAny(code, "+=", "#--", ` $1"`, `[@]}"`) && !strings.Contains(code, "exit")
		}
	}
	return false
}
