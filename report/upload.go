package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
)

// Uploads writes the errors that stand in the way of uploading each checked skill. With no skills it writes nothing.
func Uploads(w io.Writer, t Terminal, skills []*lint.Summary) error {
	if len(skills) == 0 {
		return nil
	}
	return buffered(w, func(w *bufio.Writer) {
		fmt.Fprintf(w, "\n%s\n", t.paint("Uploaded to "+client.Upload.Name, color.Bold))
		ready := 0
		for _, s := range skills {
			errors := slices.DeleteFunc(slices.Clone(s.Findings()), func(f *lint.Finding) bool { return f.Severity < lint.Error })
			if len(errors) == 0 {
				ready++
			}
			for _, f := range errors {
				fmt.Fprint(w, t.block(Plain(s.RelativePath+": "+f.Message), "  "))
			}
		}
		fmt.Fprintf(w, "  Ready to upload: %s of %s.\n", phrase.Thousands(ready), phrase.Plural(len(skills), "skill"))
	})
}
