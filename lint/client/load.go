package client

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// Input is a skill as a client finds it, installed alone in its skills root.
type Input struct {
	Folder, FileName string
	File             *source.File
	Size             int64
	// Frontmatter is the author's reading, against which losses are judged.
	Frontmatter *frontmatter.Block
	// Sidecars holds what each client makes of its sidecar, if the skill has it.
	Sidecars map[*Client]*SidecarReading
}

// reading is what one client has made of the file before it looks at the fields.
type reading struct {
	*Input
	client *Client
	parsed map[string]*frontmatter.Document

	text string
	// found is set when the fences were recognised, and yaml is what lies between them.
	found      bool
	yaml, body string
	// fields is nil when the YAML is empty or broken.
	fields   *frontmatter.Value
	document *frontmatter.Document
	broken   bool
	repaired bool
}

// Verdicts holds the verdict of each client in All, in that order, and then Lenient's.
type Verdicts []Verdict

// Of returns the verdict of a client in All, or of Lenient.
func (vs Verdicts) Of(c *Client) Verdict {
	if c == Lenient {
		return vs[len(All)]
	}
	return vs[slices.Index(All, c)]
}

// Load works out what every client makes of a skill.
func Load(in *Input) Verdicts {
	// Clients that cut out the same text share one parse, and on a clean file all of them do.
	parsed := map[string]*frontmatter.Document{}
	if b := in.Frontmatter; b.Written != nil {
		parsed[b.YAML.In(in.File.Text)] = b.Written
	}
	return eachClient(func(c *Client) Verdict { return c.load(&reading{Input: in, client: c, parsed: parsed}) })
}

// Unreadable returns the verdicts on a file that cannot be opened.
func Unreadable(reason string) Verdicts {
	return eachClient(func(*Client) Verdict { return skip(CauseUnreadable, reason) })
}

func eachClient(verdict func(*Client) Verdict) Verdicts {
	verdicts := make(Verdicts, 0, len(All)+1)
	for _, c := range All {
		verdicts = append(verdicts, verdict(c))
	}
	return append(verdicts, verdict(Lenient))
}

func (c *Client) load(r *reading) Verdict {
	standsIn := c.OtherFileNames && strings.HasSuffix(r.FileName, ".md")
	if r.FileName != "SKILL.md" && !standsIn {
		return skip(CauseFileName, "the file is not named SKILL.md")
	}
	r.text, r.document = r.File.Text, &frontmatter.Document{}
	if !c.readsUTF16 {
		r.text = r.File.Encode(r.text)
	}
	r.yaml, r.body, r.found = c.fence.cut(r.text)
	if r.found && len(r.yaml) <= frontmatter.MaxSize {
		r.parse(r.yaml)
		if r.broken {
			r.retry()
		}
	}
	v := c.verdict(r)
	if v.Loaded {
		v.Repaired = v.Repaired || r.repaired
		v.noteLoss(r)
	}
	return v
}

func (r *reading) parse(yaml string) {
	r.document = r.client.dialect.parse(yaml, r.parsed)
	r.fields, r.broken = r.document.Root, r.document.Err != nil
}

// retry parses the client's repair of the YAML, if it has one.
func (r *reading) retry() {
	if r.client.repair != nil && !r.repaired {
		r.parse(r.client.repair(r))
		r.repaired = true
	}
}

// unreadable returns the verdict of a client that needs both fences and valid YAML.
func (r *reading) unreadable() (Verdict, bool) {
	switch {
	case !r.found:
		return skip(CauseFence, "it finds no frontmatter"), true
	case r.broken:
		return skip(CauseYAML, "the YAML does not parse"), true
	}
	return Verdict{}, false
}
