package secret

import (
	"strings"
	"sync"

	"github.com/skilllint/skilllint/lint/source"
)

// Mask replaces all but the prefix of each credential with asterisks. Offsets and lines stay as they are.
func Mask(text string) string {
	return (&Secrets{text: text, matches: scan(text)}).Part(source.Span{End: len(text)})
}

// Secrets is the credentials of one text. It can mask them in whatever is made from that text,
// where a cut or a quotation may have left too little of one to know it by its shape.
type Secrets struct {
	text    string
	matches []Match
	// pieces holds each run of pieceLength bytes of a credential, with how many of them may show.
	pieces func() map[string]int
}

const (
	pieceLength = 8
	// maxPieces bounds the memory for a file that is nothing but credentials. Whole ones are masked all the same.
	maxPieces = 200_000
)

// In finds the credentials of a text.
func In(text string) *Secrets {
	s := &Secrets{text: text, matches: scan(text)}
	if s.matches != nil {
		s.pieces = sync.OnceValue(s.cutPieces)
	}
	return s
}

func (s *Secrets) cutPieces() map[string]int {
	pieces := map[string]int{}
	for _, m := range s.matches {
		for at := m.Start; at+pieceLength <= m.End && len(pieces) < maxPieces; at++ {
			if piece := s.text[at : at+pieceLength]; !strings.ContainsAny(piece, " \t\r\n") {
				pieces[piece] = max(0, m.Start+m.shown-at)
			}
		}
	}
	return pieces
}

// Whole returns the credentials, without those that are cut short.
func (s *Secrets) Whole() (found []Match) {
	for _, m := range s.matches {
		if !m.cut {
			found = append(found, m)
		}
	}
	return found
}

// Any reports whether the text has anything to mask.
func (s *Secrets) Any() bool { return s.matches != nil }

// Part returns a span of the text, masked even where a credential starts or ends outside it.
func (s *Secrets) Part(part source.Span) string {
	if s.matches == nil {
		return part.In(s.text)
	}
	masked := []byte(part.In(s.text))
	// A key can have what looks like a token in it, so the ends of the matches are not in order.
	first := source.CountBefore(s.matches, part.Start, func(m Match) int { return m.Start })
	const nested = 8
	for _, m := range s.matches[max(0, first-nested):] {
		if m.Start >= part.End {
			break
		}
		hide(masked, m.Start+m.shown-part.Start, m.End-part.Start)
	}
	return string(masked)
}

// Mask masks text that was made from the text with the credentials.
func (s *Secrets) Mask(made string) string {
	if s.matches == nil {
		return Mask(made)
	}
	masked := []byte(Mask(made))
	for at := 0; at+pieceLength <= len(made); at++ {
		if shown, ok := s.pieces()[made[at:at+pieceLength]]; ok {
			hide(masked, at+shown, at+pieceLength)
		}
	}
	return string(masked)
}

func hide(text []byte, from, to int) {
	for i := max(from, 0); i < min(to, len(text)); i++ {
		if text[i] > ' ' {
			text[i] = '*'
		}
	}
}
