package tokens

import (
	"encoding/binary"
	"hash/maphash"
	"strings"
	"sync"
)

// recent is a small table of short chunks and their counts. It fits a processor's cache,
// which the vocabulary does not, and answers for most of a text.
type recent [1 << recentBits][2]uint64

const (
	recentBits = 14
	// An entry is sixteen bytes: the chunk, its length and its count.
	recentMaxLen = 14
	countShift   = 56
)

func (r *recent) get(chunk string) (count int, ok bool) {
	if len(chunk) > recentMaxLen {
		return 0, false
	}
	slot, entry := r.slot(chunk)
	return int(slot[1] >> countShift), slot[0] == entry[0] && slot[1]&(1<<countShift-1) == entry[1]
}

func (r *recent) put(chunk string, count int) {
	if len(chunk) <= recentMaxLen {
		slot, entry := r.slot(chunk)
		*slot = [2]uint64{entry[0], entry[1] | uint64(count)<<countShift}
	}
}

// slot returns where a chunk belongs, and its entry without a count.
func (r *recent) slot(chunk string) (*[2]uint64, [2]uint64) {
	low, high := pack(chunk[:min(len(chunk), 8)]), uint64(len(chunk))<<48
	if len(chunk) > 8 {
		high |= pack(chunk[8:])
	}
	return &r[(low^high*31)*0x9E3779B97F4A7C15>>(64-recentBits)], [2]uint64{low, high}
}

// pack makes a number of one to eight bytes. Two reads that may overlap are much quicker than a copy.
func pack(text string) uint64 {
	last := len(text) - 1
	if len(text) < 4 {
		return uint64(text[0]) | uint64(text[last/2])<<(last/2*8) | uint64(text[last])<<(last*8)
	}
	start, end := binary.LittleEndian.Uint32([]byte(text[:4])), binary.LittleEndian.Uint32([]byte(text[last-3:][:4]))
	return uint64(start) | uint64(end)<<((last-3)*8)
}

// The shards hold every chunk that tiktoken-go has counted, for all goroutines.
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
