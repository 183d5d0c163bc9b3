// Package skill is the model that rules and views share: one skill, read once.
// Whatever is not needed for every skill is worked out when first asked for,
// so a Skill must not be used from two goroutines.
package skill

import (
	"errors"
	"fmt"
	"strings"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tokens"
	"github.com/skilllint/skilllint/lint/tree"
)

// Skill is a folder with a SKILL.md.
type Skill struct {
	discover.Location
	// Raw is the file as stored, and File is its text.
	Raw  string
	File *source.File
	// Err says why the file could not be read. With tree.ErrTooLarge only its start was.
	Err         error
	Frontmatter *frontmatter.Block
	// Fields is the frontmatter as the author meant it, or nil when it is beyond repair.
	Fields   *frontmatter.Value
	Verdicts client.Verdicts
	// Main is the body of SKILL.md.
	Main *Document
	// Sidecars holds what each client makes of its own file in the skill, where there is one.
	Sidecars map[*client.Client]*client.SidecarReading
	// TokensErr is set once BodyTokensOver has had to give up.
	TokensErr error

	bodyTokens                     int
	bundle                         *bundle
	documents, instructions, texts []*Document
	opened                         map[string]*Document
	openedSize                     int
}

// Load reads the skill at a location.
func Load(at discover.Location) *Skill {
	raw, size, err := tree.ReadWithin(at.Project.Root, at.Path(), at.Kind)
	return build(at, raw, size, err)
}

// FromText is Load with the bytes of SKILL.md given, for text that is not saved.
func FromText(at discover.Location, raw string) *Skill {
	if len(raw) > tree.MaxFileSize {
		return build(at, raw[:tree.MaxFileSize], int64(len(raw)), tree.ErrTooLarge)
	}
	return build(at, raw, int64(len(raw)), nil)
}

// ErrInternal is wrapped by the error for a skill that made skilllint panic.
var ErrInternal = errors.New("skilllint has a bug, which we would like to hear of")

func build(at discover.Location, raw string, size int64, err error) (s *Skill) {
	// One skill must never take the others down with it.
	defer func() {
		if cause := recover(); cause != nil {
			s = build(at, "", 0, fmt.Errorf("%w: %v", ErrInternal, cause))
		}
	}()
	s = &Skill{Location: at, Raw: raw, File: source.Decode(at.Path(), raw), Err: err}
	s.Frontmatter = frontmatter.Read(s.File.Text)
	s.Fields = s.Frontmatter.Fields
	s.Main = &Document{File: s.File, Name: at.Name, Body: s.Frontmatter.Body, skill: s}
	if err != nil && !errors.Is(err, tree.ErrTooLarge) {
		s.Verdicts = client.Unreadable(err.Error())
		return s
	}
	s.readSidecars()
	s.Verdicts = client.Load(&client.Input{
		Folder: s.Folder(), FileName: at.Name, File: s.File, Size: size, Frontmatter: s.Frontmatter, Sidecars: s.Sidecars,
	})
	return s
}

func (s *Skill) readSidecars() {
	exists := func(path string) bool { return s.Resolve(path).Exists() }
	for _, c := range client.All {
		if c.Sidecar == nil {
			continue
		}
		// A sibling is loaded for its verdicts alone, so its folder is not listed for this.
		folder, _, _ := strings.Cut(c.Sidecar.Path, "/")
		if s.Project.FS.Peek(s.Dir, folder) == tree.Missing {
			continue
		}
		if document := s.Open(c.Sidecar.Path); document != nil {
			if s.Sidecars == nil {
				s.Sidecars = map[*client.Client]*client.SidecarReading{}
			}
			s.Sidecars[c] = c.Sidecar.Read(document.File, exists)
		}
	}
}

// IsText reports whether SKILL.md was read whole and is not binary data.
func (s *Skill) IsText() bool { return s.Err == nil && !isBinary(s.File.Text) }

// isBinary allows a stray NUL, which is a mistake in a text rather than another kind of file.
func isBinary(text string) bool { return strings.Count(text[:min(len(text), 8000)], "\x00") > 4 }

// Text returns a top-level field as trimmed text, or "" when it is not a scalar.
func (s *Skill) Text(key string) string { return strings.TrimSpace(s.Fields.Get(key).Scalar()) }

// Body is what an agent gets on activation: everything after the frontmatter, trimmed.
func (s *Skill) Body() string { return strings.TrimSpace(s.Main.Body.In(s.File.Text)) }

// BodyTokensOver returns the body's token count if that is over limit. Pass -1 to count any body.
func (s *Skill) BodyTokensOver(limit int) (count int, over bool) {
	if s.bodyTokens == 0 && s.TokensErr == nil {
		s.bodyTokens, over, s.TokensErr = tokens.Over(s.Body(), limit)
	}
	return s.bodyTokens, over || s.bodyTokens > max(limit, 0)
}

// Resolve follows a slash-separated path from the skill's folder.
func (s *Skill) Resolve(relative string) tree.Target { return s.Project.FS.Resolve(s.Dir, relative) }
