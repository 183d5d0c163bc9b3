package plugin

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// checker reports the problems that one installer has with one file.
type checker struct {
	*Folder
	installer *Installer
	doc       *jsonfile.Document
	// effect is that of the problems that it reports.
	effect Effect
	into   *[]*Problem
}

// checker returns one that adds to into what the installer has against doc.
func (f *Folder) checker(in *Installer, doc *jsonfile.Document, effect Effect, into *[]*Problem) *checker {
	return &checker{Folder: f, installer: in, doc: doc, effect: effect, into: into}
}

// leadingTo returns a checker whose problems have another effect.
func (c *checker) leadingTo(effect Effect) *checker {
	other := *c
	other.effect = effect
	return &other
}

// in returns a checker of another file.
func (c *checker) in(doc *jsonfile.Document) *checker {
	other := *c
	other.doc = doc
	return &other
}

func (c *checker) report(kind Kind, at source.Span, format string, args ...any) *Problem {
	message := fmt.Sprintf(format, args...)
	p := &Problem{Kind: kind, Installer: c.installer, Effect: c.effect, File: c.doc.File, Span: at, Message: message}
	*c.into = append(*c.into, p)
	return p
}

// maxProblems is how many one installer may have with a marketplace's entries, or with one set of hooks.
const maxProblems = 2000

// reportRest says that checking stops here, which is an error because the rest could hide one.
func (c *checker) reportRest(at source.Span) {
	c.leadingTo(unknown).report(Unreadable, at,
		"this file has over %s problems, and is not checked from here on", phrase.Thousands(maxProblems))
}

// opening is where to point at a whole object: at its brace.
func opening(v *value) source.Span { return source.Range(v.Span.Start, 1) }

// open reads a JSON object, and reports what keeps the installer from reading it.
// The checker that it returns has a nil root if nothing can be made of the file.
func (c *checker) open(name string, kind Kind) *checker {
	d := c.read(name)
	c = c.in(d.Document)
	base := path.Base(name)
	if d.err != nil {
		problem := c.report(kind, source.Span{}, "%s cannot be read: %v", base, d.err)
		switch {
		case errors.Is(d.err, tree.ErrOutside):
			problem.Effect, problem.Doubt = unknown, MaybeMeant
		case errors.Is(d.err, ErrTooLarge), errors.Is(d.err, errTooMany):
			problem.Effect = unknown
		}
		return c
	}
	c.checkEncoding(kind, base)
	if d.Err != nil {
		problem := c.report(kind, d.Err.At, "%s cannot be read: %v", base, d.Err)
		switch {
		case d.HasComments:
			problem.withFix("remove the comments", false, d.Repairs...)
		case d.Repairs != nil:
			problem.withFix("remove the trailing comma", true, d.Repairs...)
		}
	}
	if d.Root != nil && !d.Root.Is(frontmatter.Map) {
		c.report(kind, source.At(d.Root.Span.Start), "%s is %s, and has to be an object", base, describe(d.Root))
		return c.in(&jsonfile.Document{File: d.File})
	}
	return c
}

func (c *checker) checkEncoding(kind Kind, base string) {
	mark := source.Span{End: len(source.BOM)}
	switch {
	case c.doc.IsUTF16():
		c.report(kind, source.Span{}, "%s is UTF-16, not UTF-8", base).withFix("save it as UTF-8", true, source.Delete(mark))
	case strings.HasPrefix(c.doc.Text, source.BOM) && !c.installer.acceptsBOM:
		c.report(kind, source.Span{}, "%s starts with a byte order mark (BOM)", base).
			withFix("remove the byte order mark", true, source.Delete(mark))
	}
}
