package client

import (
	"strings"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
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

// shared is the work that the clients have in common. On a clean file that is nearly all of it.
type shared struct {
	*Input
	// stored is the text as a client reads it that knows no UTF-16, and lineFed is that with each lone CR made a line end.
	stored, lineFed string
	// clean is the YAML as written, if no parser needs it rewritten.
	clean string
	// parsed holds each text that some client has parsed.
	parsed map[string]*frontmatter.Document
	// meant is the author's description, and legibleMeant is legible(meant) once that has been needed.
	meant, legibleMeant string
}

func share(in *Input) *shared {
	s := &shared{Input: in, stored: in.File.Encode(in.File.Text), parsed: map[string]*frontmatter.Document{}}
	s.lineFed = source.WithoutLoneCR(s.stored)
	s.meant = strings.TrimSpace(in.Frontmatter.Fields.Get("description").Scalar())
	if written := in.Frontmatter.Written; written != nil {
		yaml := in.Frontmatter.YAML.In(in.File.Text)
		s.parsed[yaml] = written
		if !needsRewriting(yaml, written) && utf8.ValidString(yaml) {
			s.clean = yaml
		}
	}
	return s
}

// conveys reports whether a description has all of the author's.
func (s *shared) conveys(description string) bool {
	if strings.Contains(description, s.meant) {
		return true
	}
	if s.legibleMeant == "" {
		s.legibleMeant = legible(s.meant)
	}
	return strings.Contains(legible(description), s.legibleMeant)
}

// reading is what one client has made of the file before it looks at the fields.
type reading struct {
	*shared
	client *Client

	text string
	// found is set when the fences were recognised, and yaml is what lies between them.
	found      bool
	yaml, body string
	// fields is nil when the YAML is empty or broken.
	fields     *frontmatter.Value
	duplicates []frontmatter.Field
	// broken is set when the YAML does not parse, and repaired once the client has tried its repair.
	broken, repaired bool
}

// Load works out what every client makes of a skill.
func Load(in *Input) Verdicts {
	// The clients use one reading in turn, which saves an allocation for each.
	r, common := new(reading), share(in)
	return eachClient(func(c *Client) Verdict {
		*r = reading{shared: common, client: c}
		return r.load()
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

func (r *reading) load() Verdict {
	if !r.client.takesFile(r.FileName) {
		return skip(CauseFileName, "the file is not named SKILL.md")
	}
	r.readFrontmatter()
	v := r.client.verdict(r)
	if !v.Loaded {
		return v
	}
	v.Repaired = v.Repaired || r.repaired
	v.noteLoss(r)
	if name := r.client.Reserved(r.Folder, r.fields.Get("name").Scalar()); name != "" && !v.Hidden {
		v.hide("`" + name + "` is built in, and only a user's or a plugin's skill may have that name")
		v.Reserved = true
	}
	return v
}

func (r *reading) readFrontmatter() {
	c := r.client
	switch {
	case c.readsUTF16:
		r.text = r.File.Text
	case c.fence.anyLineEnd:
		r.text = r.lineFed
	default:
		r.text = r.stored
	}
	r.yaml, r.body, r.found = c.fence.cut(r.text)
	switch {
	case !r.found || len(r.yaml) > frontmatter.MaxSize:
	case r.yaml == r.clean && r.clean != "":
		r.take(c.dialect.judge(r.Frontmatter.Written))
	default:
		r.yaml = chars.Valid(r.yaml)
		r.parse(r.yaml)
	}
	if r.broken {
		r.retry()
	}
}

// head is the text up to the end of the closing fence.
func (r *reading) head() string { return r.text[:len(r.text)-len(r.body)] }

func (r *reading) parse(yaml string) { r.take(r.client.dialect.parse(yaml, r.parsed)) }

func (r *reading) take(document *frontmatter.Document) {
	r.fields, r.duplicates, r.broken = document.Root, document.Duplicates, document.Err != nil
}

// retry parses the client's repair of the YAML, if it has one.
func (r *reading) retry() {
	if r.client.repair != nil && !r.repaired {
		r.parse(r.client.repair(r))
		r.repaired = true
	}
}

// unparsed returns the verdict of a client that needs both fences and valid YAML.
func (r *reading) unparsed() (Verdict, bool) {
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
