// Package chars counts, cuts and classifies the characters of a string.
package chars

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Fold turns each run of white space into one space and trims the ends.
func Fold(text string) string {
	isOtherSpace := func(r rune) bool { return r != ' ' && unicode.IsSpace(r) }
	if strings.Contains(text, "  ") || strings.ContainsFunc(text, isOtherSpace) {
		return strings.Join(strings.Fields(text), " ")
	}
	return strings.Trim(text, " ")
}

// Head returns the first n code points of text.
func Head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for at := range text {
		if n--; n < 0 {
			return text[:at]
		}
	}
	return text
}

// UTF16Len is the length of text as JavaScript and the language server protocol count it.
func UTF16Len(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// Valid replaces each byte that is not UTF-8 with U+FFFD.
func Valid(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return string([]rune(text))
}

// IsASCII reports whether each character of text takes one byte.
func IsASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }

// IsDigit reports whether c is 0 to 9.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// IsWordByte reports whether c is an ASCII letter, a digit or an underscore.
func IsWordByte(c byte) bool { return IsLetter(c) || IsDigit(c) || c == '_' }
