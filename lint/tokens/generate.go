//go:build ignore

// This program writes o200k_base.bin. vocabulary.go describes the format.
package main

import (
	"encoding/binary"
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
	labels, queue := []byte{0}, []string{""}
	var records []byte
	add := func(record uint64) { records = append(records, binary.LittleEndian.AppendUint64(nil, record)[:5]...) }
	for i := 0; i < len(queue); i++ {
		prefix, record := queue[i], uint64(len(queue))
		if rank, ok := ranks[prefix]; ok {
			record |= uint64(rank+1) << 20
			if utf8.ValidString(prefix) && len(stock.EncodeOrdinary(prefix)) == 1 {
				record |= 1 << 39
			}
		}
		add(record)
		for _, b := range slices.Sorted(maps.Keys(children[prefix])) {
			labels, queue = append(labels, b), append(queue, prefix+string([]byte{b}))
		}
	}
	add(uint64(len(queue)))
	if err := os.WriteFile("o200k_base.bin", slices.Concat(labels, []byte{0}, records), 0o644); err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
