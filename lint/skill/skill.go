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

	// Excludes, if set, names absolute paths that are no part of the bundle.
	Excludes func(path string, isDir bool) bool

	reader
	// realPath is where SKILL.md is, with links followed.
	realPath                string
	bodyTokens              int
	bundle                  *Bundle
	documents, instructions []*Document
	mentioned               map[string]bool
}

// Load reads the skill at a location.
func Load(at discover.Location) *Skill {
	content, err := at.Project.Read(at.Path())
	return build(at, content, err)
}

// ErrInternal is wrapped by the error for a skill that made skilllint panic.
var ErrInternal = errors.New("skilllint has a bug, which we would like to hear of")

func build(at discover.Location, content discover.Content, err error) (s *Skill) {
	// One skill must never take the others down with it.
	defer func() {
		if cause := recover(); cause != nil {
			s = build(at, discover.Content{Path: at.Path()}, fmt.Errorf("%w: %v", ErrInternal, cause))
		}
	}()
	s = &Skill{Location: at, Raw: content.Raw, File: source.Decode(at.Path(), content.Raw), Err: err, realPath: content.Path}
	s.opened, s.unread = map[string]*Document{}, map[string]Unread{}
	s.Frontmatter = frontmatter.Read(s.File.Text)
	s.Fields = s.Frontmatter.Fields
	s.Main = &Document{File: s.File, Name: at.Name, Body: s.Frontmatter.Body, skill: s}
	if err != nil && !errors.Is(err, tree.ErrTooLarge) {
		s.Verdicts = client.Unreadable(err.Error())
		return s
	}
	s.readSidecars()
	s.Verdicts = client.Load(&client.Input{
		Folder: s.Folder(), FileName: at.Name, File: s.File, Size: content.Size, Frontmatter: s.Frontmatter, Sidecars: s.Sidecars,
	})
	// A client may have cut a credential short, past knowing it by its shape.
	for i := range s.Verdicts {
		v := &s.Verdicts[i]
		v.Name, v.Description = s.Masked(v.Name), s.Masked(v.Description)
	}
	return s
}

// Masked hides the credentials of SKILL.md in text that was taken from it.
func (s *Skill) Masked(text string) string {
	if secrets := s.Main.Secrets(); secrets.Any() {
		return secrets.Mask(text)
	}
	return text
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
