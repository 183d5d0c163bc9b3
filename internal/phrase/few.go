package phrase

// FirstFew quotes the first few of any number of names, and counts the rest.
func FirstFew(names []string, conjunction string) string {
	const most = 4
	var items []string
	for _, name := range names[:min(len(names), most)] {
		items = append(items, Quote(name))
	}
	if len(names) > most {
		items = append(items, Thousands(len(names)-most)+" more")
	}
	return List(items, conjunction)
}
