// Package secret finds credentials in the exact shapes their providers issue, and masks them.
package secret

import (
	"regexp"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// Match is one credential.
type Match struct {
	source.Span
	// What names it, such as "GitHub token".
	What string
	// shown is how many bytes at its start identify the provider and give nothing away.
	shown int
	// cut is set for what may be the start of a credential, in text that a client or a message has shortened.
	cut bool
}

type shape struct {
	what     string
	prefixes []string
	rest     func() *regexp.Regexp
}

func newShape(what, prefixes, rest string) shape {
	return shape{what, strings.Fields(prefixes), search.Pattern(`^(?:` + rest + `)$`)}
}

var shapes = []shape{
	newShape(awsKey, "AKIA ASIA", `[A-Z2-7]{16}`),
	newShape("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", `[A-Za-z0-9]{36,76}`),
	newShape("GitHub token", "github_pat_", `[A-Za-z0-9]{22}_[A-Za-z0-9]{59}`),
	newShape("GitLab token", "glpat-", `[\w-]{20,}`),
	newShape("Anthropic API key", "sk-ant-", `[a-z]+\d\d-[\w-]{80,}`),
	newShape("OpenAI API key", "sk-proj- sk-svcacct- sk-admin-", `[\w-]{48,}`),
	newShape("OpenRouter API key", "sk-or-v1-", `[0-9a-f]{64}`),
	newShape("OpenAI API key", "sk-", `[A-Za-z0-9]{20}T3BlbkFJ[A-Za-z0-9]{20}`),
	newShape("Google API key", "AIza", `[\w-]{35}`),
	newShape("Slack token", "xoxb- xoxp- xoxa- xoxs-", `(?:\d{9,13}-){2,3}[A-Za-z0-9]{24,}`),
	newShape("Stripe live key", "sk_live_ rk_live_", `[A-Za-z0-9]{24,}`),
	newShape("npm token", "npm_", `[A-Za-z0-9]{36}`),
	newShape("PyPI token", "pypi-AgEIcHlwaS5vcmc", `[\w-]{50,}`),
	newShape("Hugging Face token", "hf_", `[A-Za-z]{34}`),
}

// shortest is the length of the shortest credential, an AWS access key.
const shortest = 20

var inToken = func() (table [256]bool) {
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") {
		table[c] = true
	}
	return table
}()

// Find returns the credentials in text. Placeholders of the right shape are left out.
func Find(text string) []Match {
	if found := slices.DeleteFunc(scan(text), func(m Match) bool { return m.cut }); len(found) > 0 {
		return found
	}
	return nil
}

func scan(text string) []Match {
	found := privateKeys(text)
	// Looking backward from where a credential would have to reach skips most of ordinary text.
	for start := 0; start+shortest <= len(text); {
		i := start + shortest - 1
		for i >= start && inToken[text[i]] {
			i--
		}
		if i >= start {
			start = i + 1
			continue
		}
		end := start + shortest
		for end < len(text) && inToken[text[end]] {
			end++
		}
		run := source.Span{Start: start, End: end}
		match, ok := identify(text, run)
		if escape := escapeLength(text[:start]); !ok && escape > 0 {
			match, ok = identify(text, source.Span{Start: start + escape, End: end})
		}
		if ok {
			found = append(found, match)
		}
		if ok && match.What == awsKey || strings.EqualFold(text[end-len(awsSetting):end], awsSetting) {
			if secret, ok := awsSecretNear(text, run); ok && !slices.Contains(found[max(0, len(found)-3):], secret) {
				found = append(found, secret)
			}
		}
		start = end + 1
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

func identify(text string, run source.Span) (Match, bool) {
	word, after := run.In(text), text[run.End:]
	for _, s := range shapes {
		for _, prefix := range s.prefixes {
			if rest, ok := strings.CutPrefix(word, prefix); ok {
				if whole := s.rest().MatchString(rest); whole || strings.HasPrefix(after, "...") || strings.HasPrefix(after, "…") {
					return Match{run, s.what, len(prefix), !whole}, !isPlaceholder(rest)
				}
			}
		}
	}
	return Match{}, false
}

// An AWS secret has no prefix. It is known by the key id or the name of the setting beside it.
const (
	awsKey     = "AWS access key"
	awsSetting = "secret_access_key"
)

var awsSecret = search.Pattern(`(?:^|[\s"'\x60=:,])([A-Za-z0-9/+]{40})(?:$|[\s"'\x60,;.])`)

func awsSecretNear(text string, mark source.Span) (Match, bool) {
	const reach = 150
	from := max(0, mark.Start-reach)
	for _, at := range awsSecret().FindAllStringSubmatchIndex(text[from:min(len(text), mark.End+reach)], -1) {
		span := source.Span{Start: from + at[2], End: from + at[3]}
		// A commit hash and a path are as long, but have few capitals.
		if value := span.In(text); !isPlaceholder(value) && len(strings.Map(onlyCapitals, value)) >= 6 {
			return Match{Span: span, What: "AWS secret key"}, true
		}
	}
	return Match{}, false
}

func onlyCapitals(r rune) rune {
	if r < 'A' || r > 'Z' {
		return -1
	}
	return r
}

// keyHeader ends "PRIVATE KEY-----". V is a rarer letter to search for than P.
const keyHeader = "VATE KEY-----"

// privateKeys finds the base64 between a PEM key's header and footer.
func privateKeys(text string) []Match {
	var found []Match
	for at := range search.Occurrences(text, keyHeader) {
		start := at + len(keyHeader)
		length := strings.IndexByte(text[start:], '-')
		// The smallest real key, Ed25519, is 64 characters; examples are cut short with dots.
		if length >= 64 && strings.HasPrefix(text[start+length:], "-----END") && !strings.ContainsAny(text[start:start+length], ".<[{(…") {
			found = append(found, Match{Span: source.Trim(text, source.Range(start, length)), What: "private key"})
		}
	}
	return found
}

func isPlaceholder(rest string) bool {
	lower := strings.ToLower(rest)
	for _, word := range []string{"example", "xxxxx", "your", "placeholder", "dummy", "fake", "sample", "redacted", "12345678", "abcdefg", "0000000"} {
		if strings.Contains(lower, word) {
			return true
		}
	}
	distinct := map[rune]bool{}
	for _, r := range rest {
		distinct[r] = true
	}
	return len(distinct) < 8
}

// Mask replaces all but the prefix of each credential with asterisks. Offsets and lines stay as they are.
func Mask(text string) string {
	matches := scan(text)
	if matches == nil {
		return text
	}
	masked := []byte(text)
	for _, m := range matches {
		for i := m.Start + m.shown; i < m.End; i++ {
			if masked[i] > ' ' {
				masked[i] = '*'
			}
		}
	}
	return string(masked)
}

// longest is more than the length of any credential, an 8,192-bit RSA key included.
const longest = 7000

// MaskPart returns a span of text, masked even where a credential starts or ends outside it.
func MaskPart(text string, part source.Span) string {
	reach := longest
	if !strings.Contains(text[max(0, part.Start-reach):part.End], keyHeader) {
		reach = 400
	}
	from := max(0, part.Start-reach)
	return Mask(text[from:min(len(text), part.End+reach)])[part.Start-from : part.End-from]
}
