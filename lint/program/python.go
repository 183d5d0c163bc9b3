package program

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
)

// openPython marks a parser that lets unknown flags through, or that makes its flags somewhere else.
var openPython = []string{
	"parse_known", "REMAINDER", "prefix_chars", "ignore_unknown_options", "allow_extra_args",
	`"--" +`, `'--' +`, `"--{`, `'--{`, `"--%`, `'--%`, "import_module(", "runpy", "os.exec", "absl", "hydra", "HfArgumentParser",
}

func (o *Options) readPython(texts []string) bool {
	if anyHas(texts, openPython...) {
		return false
	}
	o.collect(texts, `"'`)
	script := texts[:1]
	switch {
	case anyHas(script, "import typer", "from typer", "fire.Fire("):
		o.code, o.negates = texts, true
		return !anyHas(script, "**kw")
	case anyHas(script, "docopt("):
		o.collect(script, " [(|")
		o.abbreviates = true
		return true
	case anyHas(script, "getopt("):
		for at := range search.Occurrences(script[0], "getopt(") {
			o.addLetters(lineAfter(script[0], at))
		}
		o.code = texts
		return true
	case anyHas(script, "click.command", "click.group"):
		o.collect(texts, "/")
		return declaresInPlain(texts, "click.option(") && !anyHas(texts, "confirmation_option", "password_option", "_option()")
	case anyHas(texts, ".parse_args(", ".parse_intermixed_args("):
		o.abbreviates = !anyHas(texts, "allow_abbrev=False")
		o.negates = anyHas(texts, "BooleanOptionalAction")
		return anyHas(texts, "ArgumentParser(", "OptionParser(") && declaresInPlain(texts, ".add_argument(") && !lendsParser(texts)
	}
	return o.readsArgvByHand(texts)
}

// readsArgvByHand is true of a script that looks for flags in sys.argv, and neither takes any name nor starts another program.
func (o *Options) readsArgvByHand(texts []string) bool {
	takesAnyName := anyHas(texts, "[2:]", `strip("-`, `strip('-`, `prefix("--")`, `prefix('--')`)
	return anyHas(texts[:1], "sys.argv") && o.hasLong() && !takesAnyName && !anyHas(texts, "subprocess")
}

// declaresInPlain reports whether each call that declares a flag starts with a plain string.
func declaresInPlain(texts []string, call string) bool {
	for _, text := range texts {
		for at := range search.Occurrences(text, call) {
			if !search.HasAnyPrefix(strings.TrimLeft(text[at+len(call):], " \t\r\n"), `"`, `'`) {
				return false
			}
		}
	}
	return true
}

// maxParsers is more than a script has, and bounds the search for their uses.
const maxParsers = 20

// lendsParser reports whether a parser is given to a function whose code is not at hand, and which may add flags.
func lendsParser(texts []string) bool {
	for _, text := range texts {
		var names []string
		for at := range search.Occurrences(text, "ArgumentParser(") {
			left, _, _ := strings.Cut(lineBefore(text, at), "=")
			if name := trailingName(strings.TrimSpace(left)); name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if len(names) > maxParsers || slices.ContainsFunc(names, func(name string) bool { return isLent(texts, text, name) }) {
			return true
		}
	}
	return false
}

func isLent(texts []string, text, parser string) bool {
	borrowers := map[string]bool{}
	for at := range search.Occurrences(text, "("+parser) {
		function := trailingName(lineBefore(text, at))
		if function == "" || borrowers[function] || !search.HasAnyPrefix(text[at+1+len(parser):], ")", ",") {
			continue
		}
		if borrowers[function] = true; len(borrowers) > maxParsers || !anyHas(texts, "def "+function+"(") {
			return true
		}
	}
	return false
}
