//go:build ignore

// This program writes o200k_base.bin. vocabulary.go describes the format.
package main

import (
	"log"
	"maps"
	"os"
	"slices"
	"unicode/utf8"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"
)

func main() {
	offline := loader.NewOfflineLoader()
	tiktoken.SetBpeLoader(offline)
	stock := must(tiktoken.GetEncoding(tiktoken.MODEL_O200K_BASE))
	ranks := must(offline.LoadTiktokenBpe("o200k_base.tiktoken"))

	children := map[string]map[byte]bool{}
	for token := range ranks {
		for i := range len(token) {
			if children[token[:i]] == nil {
				children[token[:i]] = map[byte]bool{}
			}
			children[token[:i]][token[i]] = true
		}
	}
	out := make([]byte, 256*3)
	put := func(at, number int) { out[at], out[at+1], out[at+2] = byte(number), byte(number>>8), byte(number>>16) }
	var write func(prefix string, offsets int)
	write = func(prefix string, offsets int) {
		for i, b := range slices.Sorted(maps.Keys(children[prefix])) {
			token, at := prefix+string([]byte{b}), len(out)
			labels := slices.Sorted(maps.Keys(children[token]))
			put(offsets+3*i, at)
			out = append(append(append(out, 0, 0, 0, byte(len(labels))), labels...), make([]byte, 3*len(labels))...)
			if rank, ok := ranks[token]; ok && utf8.ValidString(token) && len(stock.EncodeOrdinary(token)) == 1 {
				put(at, (rank+1)|1<<23)
			} else if ok {
				put(at, rank+1)
			}
			write(token, at+4+len(labels))
		}
	}
	write("", 0)
	if err := os.WriteFile("o200k_base.bin", out, 0o644); err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
