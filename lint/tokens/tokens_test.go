package tokens

import (
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"
)

var stock = sync.OnceValue(func() *tiktoken.Tiktoken {
	tiktoken.SetBpeLoader(loader.NewOfflineLoader())
	encoding, err := tiktoken.GetEncoding(tiktoken.MODEL_O200K_BASE)
	if err != nil {
		panic(err)
	}
	return encoding
})

func checkAgainstStock(t *testing.T, text string) {
	t.Helper()
	want := len(stock().EncodeOrdinary(text))
	if got, err := Count(text); got != want || err != nil {
		t.Fatalf("Count(%q) = %d, %v; want %d", text, got, err, want)
	}
	if _, over, _ := Over(text, want); over {
		t.Fatalf("%q is over its own count", text)
	}
	if got, over, _ := Over(text, want-1); !over || got != want {
		t.Fatalf("Over(%q, %d) = %d, %v", text, want-1, got, over)
	}
}

func TestCountMatchesStockTiktoken(t *testing.T) {
	pieces := []string{
		" ", " ", "  ", "\t", "\n", "\n\n", "\r\n", "\r", "\u00a0", "\u3000", "\u2028", "\u0085", "\v",
		"the", "Invoice", "camelCase", "HTTP", "x", "s", "'", "'s", "'LL", "'lL", "'rE", "B", "’", "don't",
		"/", "//", ".", "**", "`", "(", "---", "|", "_", "@", "[", "{", "<|endoftext|>", "\x00",
		"1", "2027", "٣", "½", "发票", "请求书的内容", "ください", "龘", "𠀀", "ー", "Привет", "、", "です", "データ", "・", "々", "한국어", "é", "\u0301", "हिन्दी", "ǅ", "ʰ", "🧾", "\u200d", "\xff", "\xe2\x80",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		var text strings.Builder
		for range random.IntN(9) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkAgainstStock(t, text.String())
	}
}

// tiktoken-go takes a piece that is a token for one token without merging it. Cutting a word into parts
// relies on merging giving the same, so each token is tried with a letter after it that joins nothing.
func TestEveryWordMergesIntoItsToken(t *testing.T) {
	ranks, err := loader.NewOfflineLoader().LoadTiktokenBpe("o200k_base.tiktoken")
	if err != nil {
		t.Fatal(err)
	}
	for token := range ranks {
		if word := token + "𠀀"; utf8.ValidString(token) && isOneWord(word) {
			if got, _ := Count(word); got != len(stock().EncodeOrdinary(word)) {
				t.Errorf("Count(%q) = %d", word, got)
			}
		}
	}
}

func TestLongRunIsRefused(t *testing.T) {
	if _, err := Count(strings.Repeat("a", 900_000)); !errors.Is(err, ErrTooCostly) {
		t.Fatalf("got %v", err)
	}
	checkAgainstStock(t, strings.Repeat("a", 3000))
}

func FuzzCount(f *testing.F) {
	f.Add("It's  a **test**:\n\n  - 1,000 发票\n/x")
	f.Add("、APIを使用してください。请求书的内容 한국어를 Привет getUserId we'rE")
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) < 2000 {
			checkAgainstStock(t, text)
		}
	})
}

func BenchmarkCount(b *testing.B) {
	text, err := os.ReadFile("chunk.go")
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, _ = Count(string(text))
	}
}
