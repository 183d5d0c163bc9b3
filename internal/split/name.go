package split

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/markdown"
)

// usualNames are for headings that are common in skills, whose authors name their files in English.
var usualNames = map[string][]string{
	"troubleshooting": {"故障排除", "故障排查", "问题排查", "疑難排解", "トラブルシューティング", "문제 해결"},
	"examples":        {"示例", "使用示例", "範例", "例", "使用例", "実例", "具体例", "예시", "예제"},
	"quick-reference": {"快速参考", "速查表", "クイックリファレンス", "빠른 참조"},
	"best-practices":  {"最佳实践", "ベストプラクティス", "모범 사례"},
	"anti-patterns":   {"反模式", "アンチパターン", "避けるべきアンチパターン", "안티패턴"},
	"error-handling":  {"错误处理", "エラーハンドリング", "エラー処理", "에러 처리"},
	"workflow":        {"工作流", "工作流程", "ワークフロー"},
	"faq":             {"常见问题", "常見問題", "よくある質問"},
	"glossary":        {"术语表", "用語集"},
	"appendix":        {"附录", "附錄", "付録", "부록"},
	"further-reading": {"references", "参考资料", "参考資料", "参考文献"},
}

// reservedStems mean something else to a client or to Windows, in any letter case.
var reservedStems = search.Pattern(`^(?:skill|readme|agents|claude|gemini|con|prn|aux|nul|(?:com|lpt)\d)$`)

var (
	stepNumber = search.Pattern(`(?i)^[^\pL\pN]*(?:(phase|フェーズ|阶段)|step|ステップ|步骤|步驟)\s*(\d+(?:[.-]\d+)*[a-z]?)\b[\s:：.—–-]*`)
	gloss      = search.Pattern(`[(（]([A-Za-z][A-Za-z &/-]{5,})[)）]`)
	fillers    = []string{"a", "an", "the", "and", "or", "of", "to", "for", "with", "in", "on", "by", "from", "vs"}
)

// maxStem is in bytes, and so allows fewer of the characters that say more.
const maxStem = 42

// fileStem makes the name of a file, without its extension, from a heading.
func fileStem(title string) string {
	var words []string
	if step := stepNumber().FindStringSubmatch(title); step != nil {
		words, title = append([]string{"step"}, wordsOf(step[2])...), title[len(step[0]):]
		if step[1] != "" {
			words[0] = "phase"
		}
	}
	subject := strings.ToLower(topicOf(title))
	if english := gloss().FindStringSubmatch(markdown.PlainTitle(title)); english != nil && strings.ContainsFunc(subject, isEastAsian) {
		subject = english[1]
	}
	for name, headings := range usualNames {
		if slices.Contains(headings, subject) {
			subject = name
		}
	}
	// What follows a colon or a dash explains a name that is long enough by itself.
	for _, mark := range []string{": ", "：", " — ", " – ", " - "} {
		if name, _, _ := strings.Cut(subject, mark); len(name) > 15 {
			subject = name
		}
	}
	stem := shortened(append(words, wordsOf(strings.NewReplacer("'", "", "’", "", "&", " and ").Replace(subject))...))
	if reservedStems().MatchString(stem) {
		return stem + "-details"
	}
	return cmp.Or(stem, "details")
}

func isEastAsian(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func shortened(words []string) string {
	words = words[:min(len(words), maxStem)]
	for ; len(words) > 1; words = words[:len(words)-1] {
		last := words[len(words)-1]
		isDone := len(strings.Join(words, "-")) <= maxStem && !slices.Contains(fillers, last)
		leavesOnlyNumber := chars.IsDigit(words[len(words)-2][0]) && !chars.IsASCII(last)
		if isDone || leavesOnlyNumber {
			break
		}
	}
	return chars.Head(strings.Join(words, "-"), maxStem)
}
