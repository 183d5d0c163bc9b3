//go:build record && linux

package client_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/lint/linttest"
)

// The parts of a mix are what authors type, with mistakes far more often than in real skills.
var (
	nameLines = []string{
		"name: '%s'", `name: "%s"`, "name:  %s", "name: %s ", "name: %s # short", "name:%s", "name: My %s", "name: %s_v2", "name: %s-pro",
	}
	descriptions = []string{
		"Converts the user's invoices when the user shares one.", "Use when: the user shares an invoice",
		"Triages tickets like #123 in the tracker.", `Triggers: "a", 'b' # note`, `"Quoted" phrase: and more`,
		"See https://example.com:8443/x for more", "Use for a, b; c? (d)", "PDF -> CSV & <b>more</b>", "Ends with colon:",
		"- dashed", "@team tool", "`code` first", "*bold* start", "&more things", "!important thing", "100% of rows",
		"[draft] Converts invoices", "{{name}} template", "a --- b", `Regex \d+ and \/ path`, "Tab\there", "yes", "2048",
		"Pipes | all {x}", "转换发票：当用户提供发票时使用。", "Résumé builder 🧾 — fast", "'single' quoted text",
		strings.Repeat("Use when the user shares an invoice — any. ", 7) + "End.",
		strings.Repeat("Use when the user shares an invoice. ", 29) + "End.",
	}
	extraFields = []string{
		"license: MIT", "license: See: LICENSE", "compatibility: Requires: jq", "compatibility:", "compatibility: Python 3.11",
		"version: 1.10", "version:1.0", "author: @me", "author: A <a@b.c>", "updated: 2026-03-01", "作者: 张三", "color: #fff", "empty:",
		"homepage: https://a.b/c#d", `emoji: "\ud83e\uddfe"`, "x: 'it''s'", "x: 1\nx: 2", "x: ~", "x: [a?, b:c]", `x: {a: [1, 2], b: "c"}`,
		"# comment", "  # indented comment", "", "   ", "Note: something", "note: >\n  folded\n  text", "summary: Short: really",
		"tags: [a, b]", "tags: [a,\nb]", "tags: [\n  a,\n  b\n]", "tags:\n- a\n- b", "tags:\n  - a\n  - b", "triggers:\n  - \"a\"\n  - b: c",
		"allowed-tools: Read, Grep", "allowed-tools: Bash(git:*) Read", "allowed-tools: *", "allowed-tools: [Read, Bash(git:*)]",
		"allowed-tools:\n  - Read\n  - Bash(npm run *)", "allowed-tools:\n\t- Read", "allowedTools: Read", "tools: Read, Grep",
		"argument-hint: [file]", "argument-hint: [a] [b]", "argument-hint: <file> [--x]", `argument-hint: "[file]"`,
		"disable-model-invocation: true", "disable-model-invocation: false", `disable-model-invocation: "true"`,
		"disable-model-invocation: yes", "disable-model-invocation: TRUE", "disable-model-invocation: true # manual",
		"disable_model_invocation: true", "user-invocable: false", "enabled: false", "enabled: true", "disabled: true",
		"when_to_use: When the user asks", "when_to_use: [a, b]", "when-to-use: When asked", "model: haiku", "context: fork",
		`paths: "**/*.ts"`, "paths: src/**, lib/**", "paths: **/*.ts", "paths:\n  - \"*.ts\"", "type: flow", "type: workflow", "priority: high",
		"hooks:\n  Stop:\n    - matcher: *", "hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: \"echo hi: there\"",
		"metadata: x", "metadata: {a: b}", `metadata: {"a": {"b": 1}}`, "metadata:\n  author: x\n  version: \"1.0\"", "metadata:\n\tauthor: x",
		"metadata:\n  internal: true", "metadata:\n  name: inner\n  description: inner text", "metadata:\n  note: a: b",
		"metadata:\n  {\n    \"a\": 1,\n  }", "metadata:\n  openclaw:\n    requires:\n      bins: [no-such-program]",
		`metadata: {"openclaw": {"os": ["darwin"]}}`,
	}
	bodies = []string{"\n\n# Title\n\nBody text.\n", "\n\n# Title\n\nBody text.\n", "\nBody: first\nmore\n", "\n", ""}
)

// mixes returns the same skills for the same seed.
func mixes(seed uint64, count int) (cases []linttest.Case) {
	m := mixer{rand.New(rand.NewPCG(seed, 0))}
	for i := range count {
		name := "c" + strconv.Itoa(i)
		cases = append(cases, linttest.Case{ID: name, Folder: name, File: "SKILL.md", Text: m.skill(name)})
	}
	return cases
}

type mixer struct{ *rand.Rand }

func (m mixer) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

// usually returns the usual choice, or one time in n another.
func (m mixer) usually(usual string, n int, others ...string) string {
	if m.IntN(n) > 0 {
		return usual
	}
	return m.pick(others...)
}

func (m mixer) skill(name string) string {
	fields := []string{fmt.Sprintf(m.usually("name: %s", 4, nameLines...), name), m.description()}
	for range m.IntN(4) {
		fields = append(fields, m.pick(extraFields...))
	}
	if m.IntN(5) == 0 {
		m.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	}
	opening, closing := m.usually("---", 10, "\uFEFF---", "--- "), m.usually("---", 15, "--- ", "----")
	text := opening + "\n" + strings.Join(fields, "\n") + "\n" + closing + m.pick(bodies...)
	return strings.ReplaceAll(text, "\n", m.usually("\n", 6, "\r\n"))
}

func (m mixer) description() string {
	key, text := "description:"+m.usually(" ", 12, "  ", "\t"), m.pick(descriptions...)
	switch m.IntN(10) {
	case 0:
		return key + strconv.Quote(text)
	case 1:
		return key + "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case 2:
		quote := m.pick(`"`, "'")
		return key + quote + m.wrap(text, m.pick(" ", "\n  ", "\n")) + quote
	case 3, 4:
		return key + m.pick(">", ">-", ">+", "|", "|-", "| # note") + "\n  " + m.wrap(text, m.usually("\n  ", 6, "\n\n  ", "\n"))
	case 5:
		return key + m.wrap(text, m.usually("\n  ", 4, "\n"))
	case 6:
		return "description:\n  " + m.wrap(text, m.pick(" ", "\n  "))
	}
	return key + text
}

// wrap puts a line break in place of one of the spaces.
func (m mixer) wrap(text, lineBreak string) string {
	words := strings.Split(text, " ")
	if len(words) == 1 {
		return text
	}
	at := 1 + m.IntN(len(words)-1)
	return strings.Join(words[:at], " ") + lineBreak + strings.Join(words[at:], " ")
}
