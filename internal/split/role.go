package split

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
)

// role is what a section is for, as far as its heading tells.
type role uint8

const (
	topic role = iota
	// An agent looks these up.
	trouble
	example
	reference
	// It needs these on most uses.
	basics
	steps
	rules
	opening
)

func (r role) isLookedUp() bool { return trouble <= r && r <= reference }

// cues are the starts of words that give a heading its role. The first role that matches has it.
//
//nolint:misspell // much of this is not English
var cues = []struct {
	role  role
	words []string
}{
	{opening, []string{
		"when to", "when not to", "when this", "when you", "use when", "trigger", "activation", "overview", "purpose", "introduction",
		"about this", "scope", "role and", "your role", "persona ", "identity", "goal", "table of contents", "contents", "executive summary",
		"何时", "何時", "时机", "時機", "使用场景", "适用场景", "触发", "概述", "概览", "简介", "目标", "角色与", "身份", "目录 ",
		"いつ", "タイミング", "使用場面", "使用する場", "発動", "概要", "目的", "目次", "役割", "はじめに", "시점", "개요", "목적",
		"cuándo", "quando", "quand ", "wann ", "ne zaman", "когда", "обзор",
	}},
	{rules, []string{
		"critical", "important", "warning", "caution", "must", "never", "always", "mandatory", "do not", "don t", "safety", "guardrail",
		"constraint", "boundaries", "non negotiable", "rule", "principle", "iron law", "red flag", "rationalization", "gotcha", "disclaimer",
		"重要", "注意", "警告", "禁止", "必须", "必須", "必读", "必ず", "规则", "規則", "原则", "原則", "约束", "制約", "边界 ", "红线", "铁律",
		"not to ", "不要", "ルール", "免責", "免责", "方針", "중요", "주의", "규칙", "원칙", "regla", "regra", "règle", "regeln", "kural", "правил", "важно",
	}},
	{trouble, []string{
		"troubleshoot", "known issue", "common issue", "common error", "common problem", "error code", "error message", "errors ",
		"failure mode", "debugging", "故障", "排查", "排错", "常见错误", "疑難排解", "トラブル", "よくあるエラー", "よくある問題", "문제 해결",
		"solución de problemas", "solução de problemas", "dépannage", "fehlerbehebung", "sorun giderme", "устранение",
	}},
	{example, []string{
		"example", "sample", "case stud", "use cases", "recipe", "walkthrough", "示例", "案例", "范例", "範例", "实例", "例 ", "例：", "サンプル",
		"ユースケース", "예시", "예제", "ejemplo", "exemplo", "exemple", "beispiel", "örnek", "пример",
	}},
	{reference, []string{
		"reference", "api ", "apis ", "appendix", "glossary", "cheat", "catalog", "schema", "template", "options", "parameters", "flags",
		"endpoints", "faq", "changelog", "history", "timeline", "sources", "advanced", "comparison", "matrix", "further reading", "edge case",
		"参考", "參考", "附录", "附錄", "速查", "术语", "模板", "参数", "常见问题", "时间线", "来源", "信息源", "谱系", "高级", "进阶",
		"リファレンス", "付録", "用語", "一覧", "テンプレート", "早見", "よくある質問", "履歴", "高度な", "참조", "참고", "부록", "템플릿",
		"referencia", "referência", "référence", "referenz", "referans", "справ",
	}},
	{steps, []string{
		"workflow", "steps", "procedure", "process ", "instructions", "how to use", "how it works", "usage ", "quick start", "quickstart",
		"getting started", "prerequisite", "before you", "decision", "checklist", "output", "protocol ", "routing", "bundled",
		"工作流", "流程", "步骤", "步驟", "工作原理", "使用说明", "快速开始", "前置", "输出", "决策", "ワークフロー", "手順", "フロー", "使い方",
		"前提", "出力", "最初に", "仕組み", "워크플로", "절차", "flujo", "fluxo", "ablauf", "iş akışı", "порядок",
	}},
	{basics, []string{"core ", "key ", "essential", "fundamental", "basic", "setup ", "inputs ", "核心", "基本", "基础", "コア", "핵심"}},
}

var numberedStep = search.Pattern(`(?i)^ (?:(?:step|phase|stage|paso|passo|étape|schritt|шаг|этап|adım|` +
	`ステップ|フェーズ|步骤|步驟|阶段|단계) ?[\d一二三四五六七八九]|第.{1,3}(?:步|阶段|階段|段階)|\d+단계)`)

// alternative matches one of several procedures, of which a task needs one.
var alternative = search.Pattern(`^\W*(?:(?i:workflow|option|path|mode|category|scenario|method|approach)|` +
	`方式|方案|场景|パターン)\s*[\dA-Z]\b`)

// wordsOf returns the words of a heading in small letters.
func wordsOf(title string) []string {
	return strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.Mn) || unicode.Is(unicode.Variation_Selector, r)
	})
}

// spacedWords returns them with a space on each side of every one.
func spacedWords(title string) string { return " " + strings.Join(wordsOf(title), " ") + " " }

// isMainStep is true of "Step 2: Check", and of "2. Check" under "Workflow". It is false in a procedure
// that only some tasks need, which is one of several or stands under a topic. It needs the section's role.
func isMainStep(s *section) bool {
	if s.isTitle {
		return false
	}
	for above := s; !above.isTitle; above = above.parent {
		if above.role != steps || alternative().MatchString(above.Title) {
			return false
		}
	}
	spaced := spacedWords(s.Title)
	isNumberedPart := s.parent.role == steps && chars.IsDigit(spaced[1])
	return isNumberedPart || numberedStep().MatchString(spaced)
}

func ownRole(title string) role {
	spaced := spacedWords(title)
	if numberedStep().MatchString(spaced) {
		return steps
	}
	has := func(cue string) bool {
		// Chinese, Japanese and Korean do not start each word with a space.
		if first, _ := utf8.DecodeRuneInString(cue); !isEastAsian(first) {
			cue = " " + cue
		}
		return strings.Contains(spaced, cue)
	}
	for _, c := range cues {
		if slices.ContainsFunc(c.words, has) {
			return c.role
		}
	}
	return topic
}

// roleOf needs the role of the section's parent. The steps of an example are an example, and its overview is no opening.
func roleOf(s *section) role {
	own := ownRole(s.Title)
	switch {
	case s.isTitle:
		return opening
	case s.parent.isTitle:
		return own
	case s.parent.role.isLookedUp(), own == topic, own == opening:
		return s.parent.role
	}
	return own
}
