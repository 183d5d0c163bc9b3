package tokens

import (
	"unicode"
	"unicode/utf8"
)

// class groups the characters that the split pattern treats alike at a boundary.
type class uint8

const (
	letter class = iota
	digit
	symbol
	mark // counts as a letter in some parts of the pattern and as a symbol in others
	blank
	newline
)

var asciiClass = func() (table [utf8.RuneSelf]class) {
	for c := range table {
		table[c] = classify(rune(c))
	}
	return table
}()

// isIdeograph answers for most Chinese and Japanese letters without a search of Unicode's tables.
func isIdeograph(r rune) bool { return r >= 0x4E00 && r <= 0x9FA5 }

func classify(r rune) class {
	switch {
	case r == '\n' || r == '\r':
		return newline
	case isIdeograph(r) || unicode.IsLetter(r):
		return letter
	case unicode.IsSpace(r):
		return blank
	case unicode.IsNumber(r):
		return digit
	case unicode.IsMark(r):
		return mark
	}
	return symbol
}

func classAt(text string, i int) (class, int) {
	if c := text[i]; c < utf8.RuneSelf {
		return asciiClass[c], 1
	}
	r, size := utf8.DecodeRuneInString(text[i:])
	return classify(r), size
}

// chunkLen returns the first offset at which the split pattern cuts whatever surrounds it,
// so that the text on each side counts the same alone. text must start at such a cut.
func chunkLen(text string) int {
	previous, i := classAt(text, 0)
	if previous == blank && i < len(text) && (text[i] == ' ' || text[i] == '\t') {
		// A run of blanks leaves its last one to the word that follows.
		end := i
		for end < len(text) && (text[end] == ' ' || text[end] == '\t') {
			end++
		}
		if end < len(text) {
			if next, _ := classAt(text, end); next < blank {
				return end - 1
			}
		}
	}
	// One symbol joins the word after it, but a longer run of them does not.
	onlySymbols, characters := previous == symbol || text[0] == ' ', 1
	for i < len(text) {
		if previous == letter {
			for i < len(text) && text[i]-'A' < 26 && text[i-1]-'a' >= 26 {
				i++
			}
			for i < len(text) && text[i]-'a' < 26 {
				i++
			}
			// A capital after a small letter starts a word, except within 'rE, 'vE or 'lL.
			if i == len(text) || text[i]-'A' < 26 && text[i-1]-'a' < 26 && (i < 2 || text[i-2] != '\'') {
				break
			}
		}
		next, size := classAt(text, i)
		var cut bool
		switch previous {
		case letter:
			cut = next != letter && next != mark && !mayBeContraction(text[i:])
		case digit:
			cut = next != digit
		case symbol, mark:
			cut = next == digit || next == blank || next == letter && onlySymbols && characters > 1
		case newline:
			cut = next < blank && text[i] != '/' || next == blank && endsBeforeText(text[i:])
		case blank:
			cut = characters == 1 && next == digit
		}
		if cut {
			break
		}
		onlySymbols = onlySymbols && next == symbol
		previous, i, characters = next, i+size, characters+1
	}
	return i
}

// endsBeforeText reports whether the blanks that open text lead to something other than a line end.
func endsBeforeText(text string) bool {
	for i := 0; i < len(text); {
		next, size := classAt(text, i)
		if next != blank {
			return next != newline
		}
		i += size
	}
	return false
}

// mayBeContraction reports whether text starts with an apostrophe that can belong to the word before it, as in 's.
func mayBeContraction(text string) bool {
	if text[0] != '\'' || len(text) == 1 {
		return false
	}
	next, _ := classAt(text, 1)
	return next == letter
}
