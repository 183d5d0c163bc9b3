package tokens

import (
	"hash/maphash"
	"strings"
	"sync"

	"github.com/pkoukk/tiktoken-go"
)

// splitPattern is o200k_base's split pattern, which tiktoken-go does not export.
const splitPattern = `[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+(?i:'s|'t|'re|'ve|'m|'ll|'d)?` +
	`|[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*(?i:'s|'t|'re|'ve|'m|'ll|'d)?` +
	`|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+`

// encoder is tiktoken-go over a vocabulary that is refilled for each chunk.
// CoreBPE keeps the map it is given, which the tests against stock tiktoken-go confirm.
type encoder struct {
	ranks map[string]int
	bpe   *tiktoken.Tiktoken
}

// idle is not a sync.Pool because each collection would empty that, and compiling
// the split pattern costs as much as counting a hundred chunks.
var idle = make(chan *encoder, 64)

func takeEncoder() *encoder {
	select {
	case e := <-idle:
		return e
	default:
	}
	ranks := map[string]int{}
	core, err := tiktoken.NewCoreBPE(ranks, nil, splitPattern)
	if err != nil {
		panic(err) // the pattern is a constant, so only a broken build gets here
	}
	return &encoder{ranks, tiktoken.NewTiktoken(core, nil, nil)}
}

func (e *encoder) count(chunk string) int {
	clear(e.ranks)
	addTokensIn(chunk, e.ranks)
	return len(e.bpe.EncodeOrdinary(chunk))
}

func countChunk(chunk string) int {
	if n, ok := recall(chunk); ok {
		return n
	}
	e := takeEncoder()
	n := e.count(chunk)
	select {
	case idle <- e:
	default:
	}
	remember(chunk, n)
	return n
}

// A full shard starts again, which bounds memory on any amount of text.
const shardCapacity = 3500

type shard struct {
	sync.Mutex
	counts map[string]int32
}

var (
	shards    [64]shard
	shardSeed = maphash.MakeSeed()
)

func shardOf(chunk string) *shard {
	return &shards[maphash.String(shardSeed, chunk)%uint64(len(shards))]
}

func recall(chunk string) (int, bool) {
	s := shardOf(chunk)
	s.Lock()
	defer s.Unlock()
	n, ok := s.counts[chunk]
	return int(n), ok
}

func remember(chunk string, n int) {
	s := shardOf(chunk)
	s.Lock()
	defer s.Unlock()
	if s.counts == nil || len(s.counts) >= shardCapacity {
		s.counts = map[string]int32{}
	}
	s.counts[strings.Clone(chunk)] = int32(n)
}
