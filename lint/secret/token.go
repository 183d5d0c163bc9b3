package secret

import (
	"regexp"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// shape is one provider's format: a prefix, and a pattern for the rest.
type shape struct {
	what, prefix string
	rest         func() *regexp.Regexp
}

// shapesByInitial holds the shapes under the first byte of their prefix.
var shapesByInitial = sync.OnceValue(func() *[256][]shape {
	var shapes [256][]shape
	add := func(what, prefixes, rest string) {
		pattern := search.Pattern(`^(` + rest + `)(?:$|[^A-Za-z0-9])`)
		for prefix := range strings.FieldsSeq(prefixes) {
			shapes[prefix[0]] = append(shapes[prefix[0]], shape{what, prefix, pattern})
		}
	}
	add(awsKey, "AKIA ASIA", `[A-Z2-7]{16}`)
	add("GitHub token", "ghs_", `\d+_eyJ[\w-]+\.[\w-]+\.[\w-]{20,}`)
	add("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", `[A-Za-z0-9]{36,76}`)
	add("GitHub token", "github_pat_", `[A-Za-z0-9]{22}_[A-Za-z0-9]{59}`)
	add("GitLab token", "glpat-", `[\w-]{20,}`)
	add("Anthropic API key", "sk-ant-", `[a-z]+\d\d-[\w-]{80,}`)
	add("OpenAI API key", "sk-proj- sk-svcacct- sk-admin-", `[\w-]{48,}`)
	add("OpenRouter API key", "sk-or-v1-", `[0-9a-f]{64}`)
	add("OpenAI API key", "sk-", `[A-Za-z0-9]{20}T3BlbkFJ[A-Za-z0-9]{20}`)
	add("Google API key", "AIza", `[\w-]{35}`)
	add("Slack token", "xoxb- xoxp- xoxa- xoxs-", `(?:\d{9,13}-){2,3}[A-Za-z0-9]{24,}`)
	add("Slack token", "xoxe- xoxb- xoxp-", `\d-[A-Za-z0-9]{40,}`) // one that rotates, as in xoxe.xoxp-1-…
	add("Slack token", "xapp-", `\d-[A-Z0-9]{9,}-\d{9,}-[A-Za-z0-9]{32,}`)
	add("Stripe live key", "sk_live_ rk_live_", `[A-Za-z0-9]{24,}`)
	add("npm token", "npm_", `[A-Za-z0-9]{36}`)
	add("PyPI token", "pypi-AgEIcHlwaS5vcmc", `[\w-]{50,}`)
	add("Hugging Face token", "hf_", `[A-Za-z]{34}`)
	return &shapes
})

// longestToken is well over the length of any token, and keeps the work on a long run linear.
const longestToken = 2000

// tokensIn returns the credentials in one run of letters, digits, hyphens and underscores.
// One may start after any hyphen or underscore, which can be emphasis, or part of ${NAME:-default}.
func tokensIn(text string, run source.Span) (found []Match) {
	afterEscape := run.Start + escapeLength(text[:run.Start])
	for at := run.Start; at < run.End; at++ {
		if startsWord := at == run.Start || at == afterEscape || text[at-1] == '_' || text[at-1] == '-'; !startsWord {
			continue
		}
		match, ok := tokenAt(text, source.Span{Start: at, End: run.End})
		if !ok {
			continue
		}
		if !isPlaceholder(text[at+match.shown : match.End]) {
			found = append(found, match)
		}
		at = match.End - 1
	}
	if webhook, ok := slackWebhook(text, run); ok {
		found = append(found, webhook)
	}
	hasKeyID := len(found) > 0 && found[0].What == awsKey
	if hasKeyID || strings.EqualFold(text[run.End-len(awsSetting):run.End], awsSetting) {
		found = append(found, awsSecretNear(text, run)...)
	}
	return found
}

// escapeLength is how much of a word may belong to an escape before it, such as \n or %20.
func escapeLength(before string) int {
	switch {
	case strings.HasSuffix(before, `\`):
		return 1
	case strings.HasSuffix(before, "%"):
		return 2
	}
	return 0
}

// tokenAt matches the shapes against the start of a run.
func tokenAt(text string, run source.Span) (Match, bool) {
	ahead := text[run.Start:min(len(text), run.Start+longestToken)]
	for _, s := range shapesByInitial()[ahead[0]] {
		rest, ok := strings.CutPrefix(ahead, s.prefix)
		if !ok {
			continue
		}
		if match := s.rest().FindStringSubmatchIndex(rest); match != nil {
			return Match{Span: source.Range(run.Start, len(s.prefix)+match[3]), What: s.what, shown: len(s.prefix)}, true
		}
		if isShortened := run.End-run.Start >= shortest && search.HasAnyPrefix(text[run.End:], "...", "…"); isShortened {
			return Match{Span: run, What: s.what, shown: len(s.prefix), cut: true}, true
		}
	}
	return Match{}, false
}

var webhookAddress = search.Pattern(`hooks\.slack\.com/(?:services|workflows|triggers)/T[A-Z0-9]{7,}/(?:[A-Z0-9]{8,}/){1,2}$`)

// slackWebhook knows the secret of a webhook by the address that ends in it.
func slackWebhook(text string, run source.Span) (Match, bool) {
	const reach = 90
	before := text[max(0, run.Start-reach):run.Start]
	if !strings.HasSuffix(before, "/") || !strings.Contains(before, "slack") {
		return Match{}, false
	}
	return Match{Span: run, What: "Slack webhook"}, webhookAddress().MatchString(before) && !isPlaceholder(run.In(text))
}

// An AWS secret has no prefix. It is known by the key id or the name of the setting beside it.
const (
	awsKey     = "AWS access key"
	awsSetting = "secret_access_key"
)

var awsSecret = search.Pattern(`(?:^|[\s"'\x60=:,])([A-Za-z0-9/+]{40})(?:$|[\s"'\x60,;.])`)

func awsSecretNear(text string, mark source.Span) []Match {
	const reach = 150
	from := max(0, mark.Start-reach)
	for _, at := range awsSecret().FindAllStringSubmatchIndex(text[from:min(len(text), mark.End+reach)], -1) {
		span := source.Span{Start: from + at[2], End: from + at[3]}
		// A commit hash and a path are as long, but have few capitals.
		if value := span.In(text); !isPlaceholder(value) && len(strings.Map(onlyCapitals, value)) >= 6 {
			return []Match{{Span: span, What: "AWS secret key"}}
		}
	}
	return nil
}

func onlyCapitals(r rune) rune {
	if r < 'A' || r > 'Z' {
		return -1
	}
	return r
}
