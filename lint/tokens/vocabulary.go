package tokens

import (
	_ "embed"
	"strings"
)

//go:generate go run generate.go

// vocabulary is o200k_base as a trie that is read in place, so start-up costs nothing.
// Nodes are in breadth-first order. The file holds one label byte for each node, then one
// 40-bit little-endian record for each: its first child (20 bits), its token's rank plus
// one or zero (19 bits), and whether tiktoken-go encodes that token as itself (1 bit).
// A last node only marks where the children of the one before it end.
//
//go:embed o200k_base.bin
var vocabulary string

const recordSize = 5

type node int

func (n node) record() uint64 {
	r := vocabulary[len(vocabulary)/(1+recordSize)+int(n)*recordSize:][:recordSize]
	return uint64(r[0]) | uint64(r[1])<<8 | uint64(r[2])<<16 | uint64(r[3])<<24 | uint64(r[4])<<32
}

func (n node) firstChild() int { return int(n.record() & (1<<20 - 1)) }

// rank is negative when no token ends at n.
func (n node) rank() int { return int(n.record()>>20&(1<<19-1)) - 1 }

// start relies on every single byte being a token.
func start(b byte) node { return 1 + node(b) }

func (n node) child(b byte) (node, bool) {
	first := n.firstChild()
	i := strings.IndexByte(vocabulary[first:(n+1).firstChild()], b)
	return node(first + i), i >= 0
}

// isOneToken reports whether tiktoken-go was found to encode chunk as a single token.
func isOneToken(chunk string) bool {
	n, ok := start(chunk[0]), true
	for i := 1; ok && i < len(chunk); i++ {
		n, ok = n.child(chunk[i])
	}
	return ok && n.record()>>39 == 1
}

// addTokensIn adds to ranks every token of two or more bytes that occurs in text.
// Single bytes are never compared with anything, so their ranks do not affect a count.
func addTokensIn(text string, ranks map[string]int) {
	for from := range len(text) {
		n, ok := start(text[from]), true
		for to := from + 1; to < len(text); to++ {
			if n, ok = n.child(text[to]); !ok {
				break
			}
			if rank := n.rank(); rank >= 0 {
				ranks[text[from:to+1]] = rank
			}
		}
	}
}
