package jsonfile

// Size is how much a JSON text holds, which the work on it follows more closely than it does the bytes.
type Size struct {
	// Values counts those at every depth and any comments, and Longest the items of the largest list or object.
	Values, Longest int
}

// Measure builds no values, and takes any text. It counts an empty list or object as having one item.
func Measure(text string) (size Size) {
	var items []int // of each list or object that is open
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = endOfString(text, at) - 1
		case '/':
			at += max(commentLength(text[at:])-1, 0)
			size.Values++
		case '[', '{':
			items = append(items, 1)
			size.Values++
		case ']', '}':
			items = items[:max(len(items)-1, 0)]
		case ',':
			size.Values++
			if last := len(items) - 1; last >= 0 {
				items[last]++
				size.Longest = max(size.Longest, items[last])
			}
		}
	}
	return size
}
