package client

import (
	"slices"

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

// WorseThan reports whether an edit has harmed the skill in some client. An opt-in client counts only if it
// goes from loading the skill as written to skipping it: its fallbacks and cuts are no reason to keep a mistake.
func (vs Verdicts) WorseThan(before Verdicts) bool {
	for i, c := range append(slices.Clip(All), Lenient) {
		was, is := before[i], vs[i]
		newlySkipped := was.Loaded && !was.Repaired && !is.Loaded && is.Cause != CauseOptOut
		if newlySkipped {
			return true
		}
		if !c.OptIn && is.Harm() > was.Harm() {
			return true
		}
	}
	return false
}

// Load works out what every client makes of a skill.
func Load(in *Input) Verdicts {
	// Clients that cut out the same text share one parse, and on a clean file all of them do.
	parsed := map[string]*frontmatter.Document{}
	if b := in.Frontmatter; b.Written != nil {
		parsed[b.YAML.In(in.File.Text)] = b.Written
	}
	r := new(reading)
	return eachClient(func(c *Client) Verdict {
		*r = reading{Input: in, client: c, parsed: parsed}
		return c.load(r)
	})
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

var noDocument = &frontmatter.Document{}

func (c *Client) load(r *reading) Verdict {
	if !c.takesFile(r.FileName) {
		return skip(CauseFileName, "the file is not named SKILL.md")
	}
	r.text, r.document = r.File.Text, noDocument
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
		return noFrontmatter, true
	case r.broken:
		return brokenYAML, true
	}
	return Verdict{}, false
}

// blamingYAML corrects the cause of a skip. A line parser trips over fields that are fine once the YAML is.
func (r *reading) blamingYAML(skipped Verdict) Verdict {
	if r.broken {
		skipped.Cause, skipped.Reason = CauseYAML, "the YAML does not parse, and read line by line "+skipped.Reason
	}
	return skipped
}
