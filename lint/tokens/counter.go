package tokens

import "github.com/pkoukk/tiktoken-go"

// splitPattern is o200k_base's split pattern, which tiktoken-go does not export.
// Within each class, the commonest categories come first.
const splitPattern = `[^\r\n\p{L}\p{N}]?[\p{Lo}\p{Lu}\p{Lt}\p{Lm}\p{M}]*[\p{Ll}\p{Lo}\p{Lm}\p{M}]+(?i:'s|'t|'re|'ve|'m|'ll|'d)?` +
	`|[^\r\n\p{L}\p{N}]?[\p{Lo}\p{Lu}\p{Lt}\p{Lm}\p{M}]+[\p{Ll}\p{Lo}\p{Lm}\p{M}]*(?i:'s|'t|'re|'ve|'m|'ll|'d)?` +
	`|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+`

// counter is what one goroutine counts with.
type counter struct {
	recent recent
	// unknown holds the chunks of the current text that need tiktoken-go.
	unknown []string
	// ranks is bpe's vocabulary, which is refilled for each chunk. CoreBPE keeps
	// the map it is given, as the tests against stock tiktoken-go confirm.
	ranks map[string]int
	// whole is for a chunk that is known to be one piece, and spares it the split pattern.
	bpe, whole *tiktoken.Tiktoken
}

// idle is not a sync.Pool because each collection would empty that.
var idle = make(chan *counter, 64)

func takeCounter() *counter {
	select {
	case c := <-idle:
		return c
	default:
		c := new(counter)
		clear(c.recent[:]) // a page that is read before it is written costs the system twice
		return c
	}
}

func (c *counter) release() {
	clear(c.unknown)
	c.unknown = c.unknown[:0]
	select {
	case idle <- c:
	default:
	}
}

// known returns the count of a chunk if it is one token or was counted lately, and otherwise 0.
func (c *counter) known(chunk string) int {
	if len(chunk) == 1 {
		return 1
	}
	if n, ok := c.recent.get(chunk); ok {
		return n
	}
	n := 0
	if isOneToken(chunk) {
		n = 1
	}
	c.recent.put(chunk, n)
	return n
}

// count is for a chunk that was not known when it was met. It may be by now.
func (c *counter) count(chunk string) (total int) {
	for part := range parts(chunk) {
		n := c.known(part)
		if n == 0 {
			n = c.recallOrMerge(part)
			c.recent.put(part, n)
		}
		total += n
	}
	return total
}

func (c *counter) recallOrMerge(chunk string) int {
	n, ok := recall(chunk)
	if !ok {
		n = c.merge(chunk)
		remember(chunk, n)
	}
	return n
}

func (c *counter) merge(chunk string) int {
	if c.ranks == nil {
		c.ranks = map[string]int{}
	}
	encoder, pattern := &c.bpe, splitPattern
	if isOneWord(chunk) || isOneSymbolRun(chunk) {
		encoder, pattern = &c.whole, `(?s).+`
	}
	if *encoder == nil {
		core, err := tiktoken.NewCoreBPE(c.ranks, nil, pattern)
		if err != nil {
			panic(err) // the patterns are constants
		}
		*encoder = tiktoken.NewTiktoken(core, nil, nil)
	}
	clear(c.ranks)
	addTokensIn(chunk, c.ranks)
	return len((*encoder).EncodeOrdinary(chunk))
}
