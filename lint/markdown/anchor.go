package markdown

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/search"
)

var titleMarkup = search.Pattern(`!?\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])|</?[a-z]+\b[^>]*>|\s*\{#[^}]*\}`)

// PlainTitle returns a heading without its links, tags and explicit id.
func PlainTitle(title string) string {
	return strings.TrimSpace(html.UnescapeString(titleMarkup().ReplaceAllString(title, "$1")))
}

// Slug returns the fragment that GitHub gives the first heading with a title.
func Slug(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', r == '_', unicode.In(r, unicode.L, unicode.N, unicode.M):
			return unicode.ToLower(r)
		}
		return -1
	}, PlainTitle(title))
}

// Anchors returns the fragment that GitHub gives each of a file's headings.
func Anchors(headings []Heading) []string {
	anchors, repeats := make([]string, len(headings)), map[string]int{}
	for i, heading := range headings {
		base := Slug(heading.Title)
		for anchors[i] = base; repeats[anchors[i]] > 0; repeats[base]++ {
			anchors[i] = base + "-" + strconv.Itoa(repeats[base])
		}
		repeats[anchors[i]]++
	}
	return anchors
}

// AnchorKey keeps only letters and digits, since every site makes anchors from headings in its own way.
func AnchorKey(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// InHeading reports whether offset lies on the lines of a heading.
func (o *Outline) InHeading(offset int) bool {
	return slices.ContainsFunc(o.Headings, func(h Heading) bool { return h.Start <= offset && offset < h.End })
}
