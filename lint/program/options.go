package program

import (
	"maps"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
)

// Options is the flags that a script takes.
type Options struct {
	written map[string]bool
	// abbreviated holds the starts of flags that are matched with a wildcard.
	abbreviated []string
	// code is set when flags are also made of the names in it, as from a function's parameters or an object's keys.
	code []string
	// abbreviates is set when the start of a flag will do, and negates when --no- may be put before one.
	abbreviates, negates bool
}

// maxFlags is more than any script has. Each unknown flag is compared with all of them.
const maxFlags = 500

// OptionsOf reads a script's flags from its text and that of the bundled modules that it uses.
// It returns nil unless the script reads flags in a way that shows them all.
// Whether a shell script hands its arguments on is for a parser to say.
func OptionsOf(language Language, script string, modules []string) *Options {
	texts := append([]string{script}, modules...)
	o := &Options{written: map[string]bool{}}
	var isClosed bool
	switch language {
	case Python:
		isClosed = o.readPython(texts)
	case JavaScript:
		isClosed = o.readJavaScript(texts)
	case Shell:
		isClosed = o.readShell(texts)
	case Ruby:
		isClosed = o.readRuby(texts)
	}
	if !isClosed || len(o.written) > maxFlags {
		return nil
	}
	return o
}

// IsBuiltIn reports whether parsers add a flag by themselves.
func IsBuiltIn(flag string) bool {
	return slices.Contains([]string{"--help", "-h", "--version", "-V"}, flag)
}

// Takes reports whether the script may take a flag, such as --name or -n.
func (o *Options) Takes(flag string) bool {
	if o.written[flag] || IsBuiltIn(flag) || search.HasAnyPrefix(flag, o.abbreviated...) {
		return true
	}
	if positive, ok := strings.CutPrefix(flag, "--no-"); ok && o.negates && o.Takes("--"+positive) {
		return true
	}
	for known := range o.written {
		// A parser that takes the start of a flag also takes -n for -name.
		if o.abbreviates && strings.HasPrefix(known, flag) {
			return true
		}
	}
	return slices.ContainsFunc(o.code, func(text string) bool { return namesFlag(text, flag) })
}

// Long returns the long flags that are written out in the script, sorted.
func (o *Options) Long() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(o.written)), func(flag string) bool { return !strings.HasPrefix(flag, "--") })
}

// namesFlag reports whether code has the flag's name, in any of the spellings that parsers give it.
func namesFlag(code, flag string) bool {
	name := strings.TrimLeft(flag, "-")
	parts := strings.Split(name, "-")
	snake := strings.Join(parts, "_")
	for i, part := range parts {
		if i > 0 && part != "" {
			parts[i] = strings.ToUpper(part[:1]) + part[1:]
		}
	}
	spellings := slices.Compact([]string{name, snake, strings.Join(parts, "")})
	return slices.ContainsFunc(spellings, func(spelling string) bool { return hasWord(code, spelling) })
}

// collect adds each flag that stands after one of these bytes.
func (o *Options) collect(texts []string, after string) {
	for _, text := range texts {
		for at := range search.Occurrences(text, "-") {
			if at == 0 || strings.IndexByte(after, text[at-1]) < 0 {
				continue
			}
			flag := leadingName(text[at:], "-")
			if strings.HasPrefix(text[at+len(flag):], "*") && strings.Trim(flag, "-") != "" { // a shell pattern
				o.abbreviated = append(o.abbreviated, flag)
			}
			if name := strings.TrimLeft(flag, "-"); name != "" && chars.IsWordByte(name[0]) {
				o.written[flag] = true
			}
		}
	}
}

// addLetters adds the short flags of a specification such as "ab:c", which is the first quoted text in a line.
func (o *Options) addLetters(line string) {
	if start := strings.IndexAny(line, `"'`); start >= 0 {
		line = line[start+1:]
	}
	for _, letter := range leadingName(strings.TrimLeft(line, " "), ":+-") {
		o.written["-"+string(letter)] = true
	}
}

// hasLong reports whether the script compares with some long flag of its own.
func (o *Options) hasLong() bool {
	return slices.ContainsFunc(o.Long(), func(flag string) bool { return flag != "--help" })
}

func anyHas(texts []string, words ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return search.ContainsAny(text, words...) })
}

func (o *Options) readShell(texts []string) bool {
	script := texts[0]
	for at := range search.Words(script, "getopts ") {
		line := lineAfter(script, at+len("getopts "))
		if strings.HasPrefix(strings.TrimLeft(line, `"`), "$") {
			return false
		}
		o.addLetters(line)
	}
	if o.written["--"] { // getopts "-:" takes long flags by their bare names
		o.code = texts
	}
	hasGetopts := len(o.written) > 0
	for _, text := range texts {
		for line := range strings.Lines(text) {
			if isShellTest(line) {
				o.collect([]string{" " + line}, ` |("'`+"\t")
			}
		}
	}
	if failsOnOthers(script) {
		return len(o.written) > 0
	}
	keepsOthers := strings.Contains(script, `+=("$`)
	readsFlags := hasGetopts || o.hasLong()
	return readsFlags && !keepsOthers
}

// failsOnOthers reports whether a script has a message for an option that it does not know.
func failsOnOthers(script string) bool {
	return search.ContainsAny(script, "nknown option", "nknown flag", "nvalid option")
}

// isShellTest reports whether a line compares with a flag: as the pattern of a case, or in a test.
func isShellTest(line string) bool {
	line = strings.TrimLeft(line, " \t")
	if isComment(line) || !strings.Contains(line, "-") {
		return false
	}
	pattern, _, hasBracket := strings.Cut(strings.ReplaceAll(line, " | ", "|"), ")")
	if hasBracket && !strings.Contains(strings.TrimSpace(pattern), " ") {
		return true
	}
	return search.ContainsAny(line, `= "-`, `= '-`, "= -", "=~", `= *`, "case ", ";; ", "grep -q")
}

func (o *Options) readRuby(texts []string) bool {
	o.collect(texts, `"'`)
	o.abbreviates = true
	return anyHas(texts, "OptionParser") && !anyHas(texts, "[no-]", "--#{", "InvalidOption", ".order")
}

var (
	// namingParsers make flags of the keys that the code gives them or reads.
	namingParsers = []string{"parseArgs", "yargs", "minimist", "meow", `"mri"`, `'mri'`}
	// namingCode takes the dashes off any argument, and keeps the rest as a key.
	namingCode = []string{`"--"`, `'--'`, "`--${", "^--", "^-"}
	// openJavaScript marks a parser that lets unknown flags through, or code that hands on all that it got.
	openJavaScript = []string{"allowUnknownOption", "passThroughOptions", "...process.argv", "...argv", "...args", "...rest"}
)

func (o *Options) readJavaScript(texts []string) bool {
	isStrict := anyHas(texts, "parseArgs") && anyHas(texts, `util"`, `util'`) && !anyHas(texts, "strict: false", "strict:false")
	if isStrict {
		o.code, o.negates = texts, anyHas(texts, "allowNegative")
		return true
	}
	if !anyHas(texts, "argv", "Deno.args", "parseArgs", "commander") || anyHas(texts, openJavaScript...) {
		return false
	}
	if anyHas(texts, `commander"`, `commander'`) {
		o.collect(texts, "\"'` ,|")
		return true
	}
	o.collect(texts, "\"'`")
	if anyHas(texts, namingParsers...) || anyHas(texts, namingCode...) {
		o.code, o.negates = texts, true
		// Code that goes through every key, or hands them on together, takes any name.
		return !anyHas(texts, "Object.entries(", "Object.keys(", "...opt", "...flags", "...params")
	}
	return o.hasLong() && !anyHas(texts, "child_process")
}
