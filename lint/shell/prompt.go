package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// Prompt finds the first select, or read that asks the user. always is set when every run comes to one.
func (s *Script) Prompt() (prompt source.Span, always bool) {
	functions := map[string]*syntax.Stmt{}
	s.walk(func(node syntax.Node) bool {
		if function, ok := node.(*syntax.FuncDecl); ok && function.Name != nil {
			functions[function.Name.Value] = function.Body
		}
		if prompt.End == 0 {
			prompt = s.promptAt(node)
		}
		return !isFed(node)
	})
	if prompt.End == 0 {
		return prompt, false
	}
	run := certainRun{Script: s, unvisited: functions}
	syntax.Walk(s.file, run.visit)
	return prompt, run.asks
}

// certainRun follows the code that runs whatever the arguments and the environment are.
type certainRun struct {
	*Script
	unvisited map[string]*syntax.Stmt
	// mayHaveLeft is set once a branch could have ended the run, or the function, in success.
	mayHaveLeft bool
	asks        bool
}

func (r *certainRun) visit(node syntax.Node) bool {
	if r.asks || r.mayHaveLeft {
		return false
	}
	r.asks = r.promptAt(node).End > 0
	switch n := node.(type) {
	case *syntax.FuncDecl, *syntax.CaseClause:
		return false
	case *syntax.IfClause, *syntax.BinaryCmd:
		// What follows && or || may not run, and what stands before one has an answer to its failure.
		r.mayHaveLeft = search.ContainsAny(spanOf(n).In(r.text), "return", "exit 0", "exec ")
		return false
	case *syntax.WhileClause:
		return len(n.Cond) == 1 && slices.Contains([]string{"true", ":"}, strings.TrimRight(spanOf(n.Cond[0]).In(r.text), "; "))
	case *syntax.CallExpr:
		if body := r.unvisited[nameOf(n)]; body != nil {
			delete(r.unvisited, nameOf(n))
			syntax.Walk(body, r.visit)
		}
	}
	return !isFed(node)
}

// isFed reports whether a pipe or a redirection gives the code its input.
func isFed(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Stmt:
		return slices.ContainsFunc(n.Redirs, func(r *syntax.Redirect) bool { return strings.HasPrefix(r.Op.String(), "<") })
	case *syntax.BinaryCmd:
		return n.Op == syntax.Pipe
	}
	return false
}

func (s *Script) promptAt(node syntax.Node) source.Span {
	switch n := node.(type) {
	case *syntax.ForClause:
		if n.Select {
			return source.Range(spanOf(n).Start, len("select"))
		}
	case *syntax.CallExpr:
		if nameOf(n) == "read" && s.asksUser(n) {
			return spanOf(n.Args[0])
		}
	}
	return source.Span{}
}

// asksUser tells a prompt from a read of piped data: it has -p, or follows a question. One that times out goes on by itself.
func (s *Script) asksUser(read *syntax.CallExpr) bool {
	if hasOption(read.Args, "t") {
		return false
	}
	before := strings.TrimRight(s.text[:spanOf(read).Start], " \t\n;\"'")
	return hasOption(read.Args, "p") || strings.TrimRight(before, "?:]>") != before
}
