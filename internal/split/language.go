package split

import (
	"slices"
	"strings"
	"unicode"
)

// language has the sentences of a pointer. In each, LINK is the link, TITLE the heading and LIST the subjects of the file.
type language struct {
	// There is a sentence for each role. That for rules also serves for an opening.
	topic, trouble, example, reference, steps, rules string
	// topics takes the place of reference when there is a list, and covers follows the others.
	topics, covers string
	comma, more    string
	// common holds frequent words that tell it from other languages in the Latin script.
	common []string
}

var english = &language{
	topic:     "Read LINK when the task involves “TITLE”.",
	trouble:   "Read LINK when something fails or gives an unexpected result.",
	example:   "Read LINK when you need a worked example.",
	reference: "Read LINK when you need to look up the details.",
	steps:     "Read LINK when you reach this point, and follow it.",
	rules:     "Read LINK before you start; it applies to every task.",
	topics:    "Read LINK when you need any of these: LIST.", covers: " It covers: LIST.", comma: "; ", more: "; and more",
	common: []string{"the", "and", "with", "is", "for", "when", "to"},
}

var simplified = &language{
	topic:     "任务涉及「TITLE」时，请阅读 LINK。",
	trouble:   "遇到报错或结果异常时，请阅读 LINK。",
	example:   "需要参考示例时，请阅读 LINK。",
	reference: "需要查阅具体细节时，请阅读 LINK。",
	steps:     "进行到这一步时，请先阅读 LINK，再按其执行。",
	rules:     "开始之前请先阅读 LINK，其内容始终适用。",
	topics:    "需要以下内容时，请阅读 LINK：LIST。", covers: "内容包括：LIST。", comma: "、", more: "等",
}

var traditional = &language{
	topic:     "任務涉及「TITLE」時，請閱讀 LINK。",
	trouble:   "遇到錯誤或結果異常時，請閱讀 LINK。",
	example:   "需要參考範例時，請閱讀 LINK。",
	reference: "需要查閱具體細節時，請閱讀 LINK。",
	steps:     "進行到這一步時，請先閱讀 LINK，再依其執行。",
	rules:     "開始之前請先閱讀 LINK，其內容一律適用。",
	topics:    "需要以下內容時，請閱讀 LINK：LIST。", covers: "內容包括：LIST。", comma: "、", more: "等",
}

var japanese = &language{
	topic:     "「TITLE」に関わる作業では、LINK を読むこと。",
	trouble:   "エラーや想定外の結果が出たときは、LINK を読むこと。",
	example:   "具体例が必要なときは、LINK を読むこと。",
	reference: "詳細を調べるときは、LINK を読むこと。",
	steps:     "この段階に来たら LINK を読み、その内容に従うこと。",
	rules:     "作業を始める前に、必ず LINK を読むこと。",
	topics:    "次の内容が必要なときは、LINK を読むこと：LIST。", covers: "内容：LIST。", comma: "、", more: "など",
}

var korean = &language{
	topic:     "“TITLE” 관련 작업을 할 때 LINK 파일을 읽으세요.",
	trouble:   "오류가 나거나 결과가 예상과 다를 때 LINK 파일을 읽으세요.",
	example:   "예시가 필요할 때 LINK 파일을 읽으세요.",
	reference: "세부 사항을 찾아볼 때 LINK 파일을 읽으세요.",
	steps:     "이 단계에 이르면 LINK 파일을 읽고 그대로 따르세요.",
	rules:     "시작하기 전에 반드시 LINK 파일을 읽으세요.",
	topics:    "다음 내용이 필요할 때 LINK 파일을 읽으세요: LIST.", covers: " 내용: LIST.", comma: ", ", more: " 등",
}

var russian = &language{
	topic:     "Прочитай LINK, когда задача касается темы «TITLE».",
	trouble:   "Прочитай LINK при ошибке или неожиданном результате.",
	example:   "Прочитай LINK, когда нужен пример.",
	reference: "Прочитай LINK, когда нужно уточнить детали.",
	steps:     "Дойдя до этого места, прочитай LINK и следуй ему.",
	rules:     "Прочитай LINK до начала работы: это относится к любой задаче.",
	topics:    "Прочитай LINK, когда нужно что-то из этого: LIST.", covers: " Содержание: LIST.", comma: "; ", more: " и другое",
}

//nolint:misspell // much of this is not English
var latin = []*language{english, {
	topic:     "Lee LINK cuando la tarea trate de «TITLE».",
	trouble:   "Lee LINK cuando algo falle o dé un resultado inesperado.",
	example:   "Lee LINK cuando necesites un ejemplo.",
	reference: "Lee LINK cuando necesites consultar los detalles.",
	steps:     "Al llegar a este punto, lee LINK y síguelo.",
	rules:     "Lee LINK antes de empezar; se aplica a todas las tareas.",
	topics:    "Lee LINK cuando necesites algo de esto: LIST.", covers: " Contiene: LIST.", comma: "; ", more: "; y más",
	common: []string{"el", "los", "las", "del", "y", "cuando", "una"},
}, {
	topic:     "Leia LINK quando a tarefa envolver “TITLE”.",
	trouble:   "Leia LINK quando algo falhar ou der um resultado inesperado.",
	example:   "Leia LINK quando precisar de um exemplo.",
	reference: "Leia LINK quando precisar consultar os detalhes.",
	steps:     "Ao chegar a este ponto, leia LINK e siga-o.",
	rules:     "Leia LINK antes de começar; vale para todas as tarefas.",
	topics:    "Leia LINK quando precisar de algum destes itens: LIST.", covers: " Contém: LIST.", comma: "; ", more: "; e mais",
	common: []string{"não", "uma", "com", "em", "dos", "ao", "são"},
}, {
	topic:     "Lis LINK quand la tâche porte sur « TITLE ».",
	trouble:   "Lis LINK en cas d’erreur ou de résultat inattendu.",
	example:   "Lis LINK quand tu as besoin d’un exemple.",
	reference: "Lis LINK quand tu dois vérifier un détail.",
	steps:     "À cette étape, lis LINK et suis ses instructions.",
	rules:     "Lis LINK avant de commencer ; il vaut pour toutes les tâches.",
	topics:    "Lis LINK quand tu as besoin de l’un de ces points : LIST.", covers: " Contenu : LIST.", comma: " ; ", more: " ; et d’autres",
	common: []string{"les", "et", "pour", "dans", "est", "avec", "une"},
}, {
	topic:     "Lies LINK, wenn die Aufgabe „TITLE“ betrifft.",
	trouble:   "Lies LINK bei einem Fehler oder einem unerwarteten Ergebnis.",
	example:   "Lies LINK, wenn du ein Beispiel brauchst.",
	reference: "Lies LINK, wenn du Einzelheiten nachschlagen musst.",
	steps:     "Lies an dieser Stelle LINK und folge den Anweisungen.",
	rules:     "Lies LINK, bevor du anfängst; es gilt für jede Aufgabe.",
	topics:    "Lies LINK, wenn du etwas davon brauchst: LIST.", covers: " Inhalt: LIST.", comma: "; ", more: "; und mehr",
	common: []string{"der", "die", "und", "nicht", "für", "wenn", "ist"},
}, {
	topic:     "Görev “TITLE” ile ilgiliyse LINK dosyasını okuyun.",
	trouble:   "Bir hata ya da beklenmedik bir sonuç olduğunda LINK dosyasını okuyun.",
	example:   "Bir örnek gerektiğinde LINK dosyasını okuyun.",
	reference: "Ayrıntılara bakmanız gerektiğinde LINK dosyasını okuyun.",
	steps:     "Bu adıma geldiğinizde LINK dosyasını okuyun ve uygulayın.",
	rules:     "Başlamadan önce LINK dosyasını okuyun; her görev için geçerlidir.",
	topics:    "Şunlardan biri gerektiğinde LINK dosyasını okuyun: LIST.", covers: " İçerik: LIST.", comma: "; ", more: " ve diğerleri",
	common: []string{"ve", "bir", "için", "ile", "veya", "bu", "kullanın"},
}}

// Frequent characters that only one of the two ways of writing Chinese has, and letters that Russian has and its neighbours lack.
const (
	onlySimplified  = "这个时为们说对请务与应设据"
	onlyTraditional = "這個時為們說對請務與應設據"
	onlyRussian     = "ыэ"
)

// detectLanguage goes by the prose alone, since code is English everywhere. What it does not know gets English.
func (b *Body) detectLanguage() *language {
	var prose strings.Builder
	for _, paragraph := range b.outline.Paragraphs {
		prose.WriteString(paragraph.In(b.text) + "\n")
	}
	text := prose.String()
	count := func(is func(rune) bool) (n int) {
		for _, r := range text {
			if is(r) {
				n++
			}
		}
		return n
	}
	in := func(scripts ...*unicode.RangeTable) int {
		return count(func(r rune) bool { return unicode.In(r, scripts...) })
	}
	among := func(letters string) int { return count(func(r rune) bool { return strings.ContainsRune(letters, r) }) }
	// A character of these scripts says as much as several Latin letters, and names and terms stay Latin among them.
	enough, han, kana := in(unicode.Latin)/5, in(unicode.Han), in(unicode.Hiragana, unicode.Katakana)
	switch {
	case in(unicode.Hangul) > enough:
		return korean
	case han+kana > enough && kana > han/5:
		return japanese
	case han > enough && among(onlyTraditional) > among(onlySimplified):
		return traditional
	case han > enough:
		return simplified
	case in(unicode.Cyrillic) > 2*enough && among(onlyRussian) > 0:
		return russian
	}
	return commonest(wordsOf(text))
}

func commonest(words []string) *language {
	hits := map[*language]int{}
	for _, word := range words {
		for _, l := range latin {
			if slices.Contains(l.common, word) {
				hits[l]++
			}
		}
	}
	best := slices.MaxFunc(latin, func(a, b *language) int { return hits[a] - hits[b] })
	// A few of its words turn up in any language.
	if hits[best] < len(words)/40 {
		return english
	}
	return best
}
