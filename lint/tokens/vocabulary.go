package tokens

import (
	_ "embed"
	"strings"
)

//go:generate go run generate.go

// vocabulary is o200k_base as a trie that is read in place, so start-up costs nothing.
// Nodes are in depth-first order, which keeps the end of a word within one cache line.
// Numbers are three bytes, little-endian. The file starts with the offset of the node for
// each first byte. A node is a number (its token's rank plus one, or zero, and in the top bit
// whether tiktoken-go encodes that token as itself), a byte that counts its children,
// their labels, and their offsets.
//
//go:embed o200k_base.bin
var vocabulary string

const (
	numberSize  = 3
	oneTokenBit = 1 << 23
)

func numberAt(offset int) int {
	b := vocabulary[offset : offset+numberSize]
	return int(b[0]) | int(b[1])<<8 | int(b[2])<<16
}

// node is an offset in the vocabulary.
type node int

// rank is negative when no token ends at n.
func (n node) rank() int { return numberAt(int(n))&^oneTokenBit - 1 }

func start(b byte) node { return node(numberAt(int(b) * numberSize)) }

func (n node) child(b byte) (node, bool) {
	labels, count := int(n)+numberSize+1, int(vocabulary[n+numberSize])
	i := strings.IndexByte(vocabulary[labels:labels+count], b)
	if i < 0 {
		return 0, false
	}
	return node(numberAt(labels + count + i*numberSize)), true
}

// isOneToken reports whether tiktoken-go was found to encode chunk as a single token.
func isOneToken(chunk string) bool {
	n, ok := start(chunk[0]), true
	for i := 1; ok && i < len(chunk); i++ {
		n, ok = n.child(chunk[i])
	}
	return ok && numberAt(int(n))&oneTokenBit != 0
}

// longestToken returns the length of the longest token that text starts with.
func longestToken(text string) int {
	n, longest := start(text[0]), 1
	for i := 1; i < len(text); i++ {
		var ok bool
		if n, ok = n.child(text[i]); !ok {
			break
		} else if n.rank() >= 0 {
			longest = i + 1
		}
	}
	return longest
}

// addTokensIn adds to ranks every token of two or more bytes that occurs in text.
// Single bytes are never compared with anything, so their ranks do not affect a count.
func addTokensIn(text string, ranks map[string]int) {
	for from := range len(text) {
		n := start(text[from])
		for to := from + 1; to < len(text); to++ {
			var ok bool
			if n, ok = n.child(text[to]); !ok {
				break
			}
			if rank := n.rank(); rank >= 0 {
				ranks[text[from:to+1]] = rank
			}
		}
	}
}
