package prose

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// namedOwner matches "pdf's `", "`pdf`'s", "`pdf` skill" and "in the pdf skill".
var namedOwner = search.Pattern(`\w's\s+\x60(?:[^\x60]*\x60\W+(?:and|or)\s+\x60)?$|\x60's\b|` +
	`\x60\s+(?:skill|plugin|repo)|\b(?:in|of|from) the \S+ skill\b`)

// isForeign reports whether the text says that a path is another skill's or project's.
func (r *Reader) isForeign(ref skill.Reference, c *Context) bool {
	d := ref.Document
	before := normal(d.Text[c.passage.Start:ref.Start])
	after := normal(strings.TrimPrefix(d.Text[ref.End:c.passage.End], "`"))
	if strings.HasSuffix(strings.TrimRight(before, "` "), "this skill's") {
		return false
	}
	return namesOwner(before) || namesOwner(after) || r.isGivenInFull(ref) || r.isNeighbours(ref, c)
}

func namesOwner(text string) bool {
	for _, owned := range []string{" skill", " project", " repo"} {
		for at := range search.Occurrences(text, owned) {
			if slices.Contains(otherOwners, lastWords(text[:at], 1)) {
				return true
			}
		}
	}
	return search.ContainsAny(text, "'s", "skill", "plugin", "repo") && namedOwner().MatchString(text)
}

type longerKey struct {
	document *skill.Document
	folder   string
}

// isGivenInFull reports whether the document has the path at the end of one that starts somewhere else.
// A path that is given whole once is often shortened after that.
func (r *Reader) isGivenInFull(ref skill.Reference) bool {
	written := strings.TrimPrefix(ref.Path, "./")
	folder, _, _ := strings.Cut(written, "/")
	key := longerKey{ref.Document, folder}
	if r.longer[key] == nil {
		r.longer[key] = r.pathsFromElsewhere(ref.Document.Text, folder)
	}
	return r.longer[key][written]
}

// longestPart bounds the search for the two ends of a path.
const longestPart = 200

func (r *Reader) pathsFromElsewhere(text, folder string) map[string]bool {
	paths := map[string]bool{}
	for at := range search.Occurrences(text, "/"+folder+"/") {
		above := text[max(0, at-longestPart):at]
		above = strings.ToLower(above[strings.LastIndexAny(above, "/ \t\n`\"'(")+1:])
		// ./, $SKILL_DIR/, {baseDir}/ and the skill's own folder all mean this skill.
		isOwnFolder := strings.Trim(above, ".") == "" || above == strings.ToLower(r.skill.Folder())
		if isOwnFolder || search.ContainsAny(above, "skill", "basedir") {
			continue
		}
		rest := text[at+1 : min(len(text), at+longestPart)]
		if end := strings.IndexAny(rest, " \t\r\n`\"'),;:#"); end >= 0 {
			rest = rest[:end]
		}
		paths[strings.TrimSuffix(rest, ".")] = true
	}
	return paths
}

// isNeighbours reports whether the text near a path names a skill beside or above this one that has the file.
func (r *Reader) isNeighbours(ref skill.Reference, c *Context) bool {
	s, d := r.skill, ref.Document
	if s.IsRepository() {
		return false
	}
	// The owner is often named in the item that this one is nested under.
	near := d.Text[max(d.Body.Start, c.passage.Start-reachAfter):c.passage.End]
	parent := filepath.Dir(s.Dir)
	own, above := s.Folder(), filepath.Base(parent)
	for name := range strings.FieldsFuncSeq(near, endsName) {
		switch {
		case name == own:
		case name == above && s.Resolve("../"+ref.Path).Exists():
			return true
		case r.isInParent(name) && s.Resolve("../"+name+"/"+ref.Path).Exists():
			return true
		}
	}
	return false
}

func (r *Reader) isInParent(name string) bool {
	isThere, known := r.inParent[name]
	if !known {
		isThere = r.skill.Project.FS.Kind(filepath.Dir(r.skill.Dir), name) != tree.Missing
		r.inParent[name] = isThere
	}
	return isThere
}

func endsName(r rune) bool {
	inName := r == '-' || chars.IsWordByte(byte(r))
	return r >= utf8.RuneSelf || !inName
}
