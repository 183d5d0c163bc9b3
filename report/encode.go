package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/skilllint/skilllint/lint"
)

// encode is json.Marshal that also escapes what would act on a terminal or the Actions runner.
func encode(value any) []byte {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only this package's own types get here
	}
	data := bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
	if bytes.Contains(data, []byte("##[")) {
		data = bytes.ReplaceAll(data, []byte("##["), []byte(`##\u005b`))
	}
	var escaped []byte
	copied := 0
	for i := 0; i < len(data); i++ {
		if data[i] < 0x7f {
			continue
		}
		r, size := utf8.DecodeRune(data[i:])
		if actsOnDisplay(r) {
			escaped, copied = append(escaped, data[copied:i]...), i+size
			for _, unit := range utf16.Encode([]rune{r}) {
				escaped = fmt.Appendf(escaped, `\u%04x`, unit)
			}
		}
		i += size - 1
	}
	if escaped == nil {
		return data
	}
	return append(escaped, data[copied:]...)
}

// writeArray puts each item on a line of its own. It encodes a batch at a time on every core.
func writeArray[T any](w *bufio.Writer, items []T, convert func(T) any) {
	const batch = 256
	separator := "\n  "
	_ = w.WriteByte('[')
	for some := range slices.Chunk(items, batch) {
		for _, line := range lint.Parallel(some, func(item T) []byte { return encode(convert(item)) }) {
			_, _ = w.WriteString(separator)
			_, _ = w.Write(line)
			separator = ",\n  "
		}
	}
	_ = w.WriteByte(']')
}

// jsonVersion changes only if a key is removed or changes its meaning.
const jsonVersion = 1

// member writes one key of a JSON document, with its value.
type member func(*bufio.Writer)

func arrayMember[T any](key string, items []T, convert func(T) any) member {
	return func(w *bufio.Writer) {
		fmt.Fprintf(w, "%q: ", key)
		writeArray(w, items, convert)
	}
}

// asIs is the conversion for items that have their JSON form already.
func asIs[T any](item T) any { return item }

// document returns the writer of a JSON object that starts with its version.
func document(members ...member) func(*bufio.Writer) {
	return func(w *bufio.Writer) {
		fmt.Fprintf(w, `{"version": %d`, jsonVersion)
		for _, write := range members {
			fmt.Fprint(w, ",\n ")
			write(w)
		}
		fmt.Fprint(w, "}\n")
	}
}
