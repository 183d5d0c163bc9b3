package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// Feature is a use of something that not every shell has.
type Feature struct {
	source.Span
	Name string
}

// NewerThanBash3 returns the first use of something that came with Bash 4 or later.
func (s *Script) NewerThanBash3() (Feature, bool) {
	if !search.ContainsAny(s.text, newerSigns...) {
		return Feature{}, false
	}
	return s.first(newerThanBash3)
}

// newerSigns spare most scripts the walk.
var newerSigns = []string{
	"declare -", "local -", "typeset -", "readonly -", "mapfile", "readarray", "wait -", "globstar", "coproc",
	"[-", "[ -v ", "! -v ", "^}", ",}", "@Q", "@U", "@L", "|&", "&>>", ";&",
}

// BeyondPOSIX returns the first use of syntax that a plain sh cannot parse.
func (s *Script) BeyondPOSIX() (Feature, bool) { return s.first(beyondPOSIX) }

func (s *Script) first(name func(syntax.Node) string) (feature Feature, found bool) {
	s.walk(func(node syntax.Node) bool {
		if found || node == nil {
			return false
		}
		if feature.Name = name(node); feature.Name != "" {
			span := spanOf(node)
			span.End = min(span.End, source.NextLine(s.text, span.Start))
			feature.Span, found = source.Trim(s.text, span), true
		}
		return !found
	})
	return feature, found
}

func newerThanBash3(node syntax.Node) string {
	switch n := node.(type) {
	case *syntax.DeclClause:
		return newerDeclaration(n)
	case *syntax.CallExpr:
		return newerBuiltin(n)
	case *syntax.ParamExp:
		return newerExpansion(n)
	case *syntax.CoprocClause:
		return "`coproc`"
	case *syntax.UnaryTest:
		return when(n.Op == syntax.TsVarSet, "`[[ -v ]]`")
	case *syntax.BinaryCmd:
		return when(n.Op == syntax.PipeAll, "`|&`")
	case *syntax.Redirect:
		return when(n.Op == syntax.AppAll, "`&>>`")
	case *syntax.CaseItem:
		return when(n.Op != syntax.Break, "`"+n.Op.String()+"`")
	}
	return ""
}

func when(condition bool, name string) string {
	if condition {
		return name
	}
	return ""
}

func newerDeclaration(n *syntax.DeclClause) string {
	if n.Variant.Value == "export" {
		return ""
	}
	for _, argument := range n.Args {
		if !argument.Naked || argument.Value == nil {
			continue
		}
		if option := argument.Value.Lit(); strings.HasPrefix(option, "-") && strings.ContainsAny(option, "Anglu") {
			return "`" + n.Variant.Value + " " + option + "`"
		}
	}
	return ""
}

func newerBuiltin(call *syntax.CallExpr) string {
	switch name := nameOf(call); name {
	case "mapfile", "readarray":
		return "`" + name + "`"
	case "wait":
		return when(hasOption(call.Args, "n"), "`wait -n`")
	case "shopt":
		isGlobstar := func(word *syntax.Word) bool { return word.Lit() == "globstar" }
		return when(slices.ContainsFunc(call.Args, isGlobstar), "`globstar`")
	}
	return ""
}

func newerExpansion(n *syntax.ParamExp) string {
	if index, ok := n.Index.(*syntax.UnaryArithm); ok && index.Op == syntax.Minus {
		return "a negative index"
	}
	if n.Exp == nil {
		return ""
	}
	switch n.Exp.Op {
	case syntax.UpperFirst, syntax.UpperAll, syntax.LowerFirst, syntax.LowerAll, syntax.OtherParamOps:
		return "`${name" + n.Exp.Op.String() + "}`"
	}
	return ""
}

func beyondPOSIX(node syntax.Node) string {
	switch n := node.(type) {
	case *syntax.ArrayExpr:
		return "an array"
	case *syntax.ProcSubst:
		return "process substitution"
	case *syntax.CStyleLoop:
		return "`for ((…))`"
	case *syntax.FuncDecl:
		return when(n.RsrvWord, "the keyword `function`")
	case *syntax.Redirect:
		return when(n.Op == syntax.WordHdoc, "`<<<`")
	}
	return ""
}
