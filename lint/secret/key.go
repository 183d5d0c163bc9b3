package secret

import (
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

const (
	// keyHeader is the end of "PRIVATE KEY". V is a rarer letter to search for than P.
	keyHeader = "VATE KEY"
	dashes    = "-----"
	// smallestKey is the length of an Ed25519 key.
	smallestKey = 64
	// longestArmor is room for the lines before the key, such as DEK-Info in an encrypted one or Version in PGP.
	longestArmor = 400
)

var (
	base64Line = search.Pattern(`[A-Za-z0-9+/]{40}`)
	keyStart   = search.Pattern(`^(?:\s|\\[nr])*[A-Za-z0-9+/=]{20,}(?:(?:\s|\\[nr])+[A-Za-z0-9+/=]{20,})*`)
)

// privateKeys finds the base64 between the header and the footer of a key in PEM or PGP form.
func privateKeys(text string) (found []Match) {
	for at := range search.Occurrences(text, keyHeader) {
		rest, isHeader := strings.CutPrefix(strings.TrimPrefix(text[at+len(keyHeader):], " BLOCK"), dashes)
		if !isHeader || strings.Contains(text[max(0, at-20):at], "-END ") {
			continue
		}
		start := len(text) - len(rest)
		body, after, _ := strings.Cut(rest, dashes)
		key := withoutArmor(body)
		// Examples are cut short with dots, or have a placeholder in brackets.
		isWhole := len(key) >= smallestKey && strings.HasPrefix(after, "END") && !strings.ContainsAny(key, "-.<[{(…")
		if isWhole {
			found = append(found, Match{Span: source.Trim(text, source.Range(start, len(body))), What: "private key"})
		} else if part := keyStart().FindString(key); part != "" {
			found = append(found, Match{Span: source.Range(start+len(body)-len(key), len(part)), cut: true})
		}
	}
	return found
}

func withoutArmor(body string) string {
	head := body[:min(len(body), longestArmor)]
	colon := strings.LastIndexByte(head, ':')
	if colon < 0 {
		return body
	}
	if line := base64Line().FindStringIndex(head[colon:]); line != nil {
		return body[colon+line[0]:]
	}
	return body
}
