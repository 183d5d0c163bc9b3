package shell

import (
	"strings"

	"github.com/skilllint/skilllint/lint/source"
)

// LongestCommand bounds the reading of one command.
const LongestCommand = 2000

// Arguments returns the words from an offset to the end of their command, as a document writes one: with <placeholders>
// and [optional] parts, which no parser takes, and perhaps closed by Markdown's backtick. Text keeps its quotes.
func Arguments(text string, at int) (words []Word) {
	text = text[:min(len(text), at+LongestCommand)]
	for {
		at = skipBlanks(text, at)
		if at == len(text) || endsCommand(text[at:]) {
			return words
		}
		end := wordEnd(text, at)
		if end == at {
			return words
		}
		words = append(words, Word{source.Span{Start: at, End: end}, text[at:end]})
		at = end
	}
}

func skipBlanks(text string, at int) int {
	for at < len(text) {
		switch rest := text[at:]; {
		case rest[0] == ' ', rest[0] == '\t':
			at++
		case strings.HasPrefix(rest, "\\\n"), strings.HasPrefix(rest, "\\\r\n"):
			at = source.NextLine(text, at)
		default:
			return at
		}
	}
	return at
}

// endsCommand is true at a comment, a redirection, or the dash or arrow before an explanation.
func endsCommand(rest string) bool {
	return rest[0] == '#' || rest[0] == '>' || rest[0] >= 0x80 || strings.HasPrefix(rest, "<<")
}

var closers = [256]byte{'"': '"', '\'': '\'', '<': '>', '(': ')', '{': '}'}

func wordEnd(text string, at int) int {
	for ; at < len(text); at++ {
		c := text[at]
		switch {
		case c <= ' ', strings.IndexByte("`|;&)", c) >= 0:
			return at
		case c == '\\':
			if at+1 == len(text) || text[at+1] < ' ' {
				return at
			}
			at++
		case closers[c] != 0:
			closed, ok := closing(text, at)
			if !ok {
				return at
			}
			at = closed
		}
	}
	return len(text)
}

// closing finds the partner of the quote or bracket at an offset. Only a quotation goes on to the next line.
func closing(text string, at int) (int, bool) {
	closer := closers[text[at]]
	isQuote := closer == text[at]
	for at++; at < len(text); at++ {
		switch c := text[at]; {
		case c == closer:
			return at, true
		case c == '`', c == '\n' && !isQuote:
			return 0, false
		case c == '\\' && closer != '\'':
			at++
		}
	}
	return 0, false
}
