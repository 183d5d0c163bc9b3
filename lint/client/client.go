// Package client models how real agent clients find and load a skill.
//
// Each client is one value in its own file, built from the shared parts in fence.go,
// dialect.go and text.go. docs/clients.md says how the behaviour was measured.
package client

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// All holds the measured clients, in the order reports list them.
var All = Set{ClaudeCode, Codex, Copilot, GeminiCLI, OpenCode, Pi, SkillsCLI}

// Upload is the opt-in target for claude.ai and the Claude API. It has rules, and no loader model.
var Upload = &Client{ID: "claude-upload", Name: "claude.ai"}

// Client is one program that loads skills.
type Client struct {
	ID, Name string
	// Version is the release that was measured.
	Version string
	Search
	// Fields are the fields it reads beyond the specification's.
	Fields  []Field
	Budgets []Budget
	// BuiltIns are the names of its own commands and skills.
	BuiltIns []string

	readsUTF16 bool
	fence      fence
	dialect    dialect
	// repair rewrites YAML that failed to parse, for a second try.
	repair func(r *reading) string
	// verdict turns what was read into the result.
	verdict func(r *reading) Verdict
}

// Search is where and how a client looks for skills.
type Search struct {
	// ProjectRoots and UserRoots are the folders it scans, strongest first.
	ProjectRoots, UserRoots []string
	// OwnRoots are roots that mark a skill as meant for this client.
	OwnRoots []string
	// PluginFolder holds the manifest of its plugins.
	PluginFolder string
	// MaxDepth is how far below a root a skill may be, or zero for no limit.
	MaxDepth int
	// StaysInWorkingFolder is set when it ignores the project roots of parent folders.
	StaysInWorkingFolder bool
	UserBeatsProject     bool
	// KeepsDuplicates is set when it lists every skill of one name.
	KeepsDuplicates bool
	// LoadsNested is set when it finds a skill inside another.
	LoadsNested bool
	// EntersDotFolders is set when it looks into folders whose name starts with a dot.
	EntersDotFolders bool
	// SkipsLinkedFile is set when a SKILL.md that is a symbolic link is not loaded.
	SkipsLinkedFile bool
	// RootSkillHidesOthers is set when a SKILL.md in a root ends the search of that root.
	RootSkillHidesOthers bool
	// IgnoresRootSkill is set when a SKILL.md in a root is not loaded.
	IgnoresRootSkill bool
	// OtherFileNames is set when any .md file stands in for a missing SKILL.md.
	OtherFileNames bool
}

// Set is a group of clients.
type Set []*Client

// Has reports whether c is in the set.
func (s Set) Has(c *Client) bool { return slices.Contains(s, c) }

// Where returns the clients for which keep is true.
func (s Set) Where(keep func(*Client) bool) Set {
	return slices.DeleteFunc(slices.Clone(s), func(c *Client) bool { return !keep(c) })
}

// String lists the names as in a sentence.
func (s Set) String() string {
	names := make([]string, len(s))
	for i, c := range s {
		names[i] = c.Name
	}
	return phrase.List(names, "and")
}

// IDs lists every id that ByID accepts.
func IDs() []string {
	var ids []string
	for _, c := range All {
		ids = append(ids, c.ID)
	}
	return append(ids, Upload.ID)
}

// ByID finds a client, or Upload.
func ByID(id string) (*Client, error) {
	if i := slices.Index(IDs(), id); i >= 0 {
		return append(slices.Clip(All), Upload)[i], nil
	}
	return nil, fmt.Errorf("unknown client %q; the clients are %s", id, strings.Join(IDs(), ", "))
}

// Input is a skill as a client finds it, installed alone in its skills root.
type Input struct {
	Folder, FileName string
	File             *source.File
	Size             int64
	// Frontmatter is the author's reading, against which losses are judged.
	Frontmatter *frontmatter.Block
	// CodexPolicy comes from agents/openai.yaml.
	CodexPolicy CodexPolicy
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
	if r.FileName != "SKILL.md" && (!c.OtherFileNames || !strings.HasSuffix(r.FileName, ".md")) {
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
