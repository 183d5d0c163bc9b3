package rules

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/nearmiss"
	"github.com/skilllint/skilllint/lint/prose"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var pathMissing = &lint.Rule{
	ID: "path-missing", Severity: lint.Warning, Fixable: true, Source: fromSpec,
	Summary: "The text names a file of the skill that does not exist.",
	Why: "Most unresolved paths in real skills are examples, outputs or the user's own files, so this is reported only where " +
		"the text around it gives no sign of that. Projects have a scripts folder too, and skills write data as they run, " +
		"so a script or a data file is a note unless something shows that it is the skill's. In other folders than " +
		"scripts/, references/ and assets/, and in other documents than SKILL.md, there has to be a near miss, or a real " +
		"file listed beside it.",
	Bad:  inSkill + "See `references/colunms.md` for the order.\n" + withColumns,
	Good: inSkill + "See `references/columns.md` for the order.\n" + withColumns,
	Run: func(p *lint.Pass) {
		reader, finder, first := prose.NewReader(p.Skill), nearmiss.NewFinder(p.Skill), firstOfEach()
		eachReference(p, func(ref skill.Reference) {
			if !isMissingPath(p, ref) {
				return
			}
			m := missingPath{Reference: ref, p: p, finder: finder, reader: reader}
			if !m.mayBeReported() {
				return // that spares the reading of most
			}
			if m.meaning = reader.Meaning(ref); !m.meaning.MayBeOwn() {
				return
			}
			m.context = around(ref)
			level := m.level()
			if level == lint.Warning && m.isExcused() {
				level = lint.Note
			}
			isRepeatedNote := level == lint.Note && !first(ref.Path)
			if level == lint.Off || isRepeatedNote || p.Project.Ignores(ref.Target.Path, false) {
				return
			}
			guess := finder.Path(ref)
			hint := cmp.Or(didYouMean(p, ref, guess), m.inOtherSkill())
			reportReference(p, ref, "%s does not exist%s", quotePath(ref), hint).At(level).WithFix(repoint(p, ref, guess))
		})
	},
}

func isMissingPath(p *lint.Pass, ref skill.Reference) bool {
	if ref.LooksLikeLink || ref.Target.Kind != tree.Missing || !ref.HasExtension() {
		return false
	}
	// A name alone may be anyone's, and references/SKILL.md is two kinds of file with a slash between.
	isBareName := ref.Anchor == skill.Relative && !strings.Contains(strings.TrimPrefix(ref.Path, "./"), "/")
	isEitherOr := ref.ConventionalFolder() != "" && path.Base(ref.Path) == discover.FileName
	return !isBareName && !isEitherOr && !ref.IsLabel() && !fromRoot(p, ref).Exists()
}

// missingPath weighs the evidence that a path, which is no link, means a file of this skill.
type missingPath struct {
	skill.Reference
	p       *lint.Pass
	finder  *nearmiss.Finder
	reader  *prose.Reader
	meaning prose.Meaning
	context *prose.Context
}

// mayBeReported is what can be told without parsing the document.
func (m missingPath) mayBeReported() bool {
	switch {
	case m.isNearMiss():
		return true
	case m.Document != m.p.Main:
		return false
	}
	// Any other path needs a real file listed beside it.
	return m.isConventional() || m.p.Project.FS.Follow(filepath.Dir(m.Target.Path)).Kind == tree.Dir
}

// level is a warning where the evidence is strong, and a note where nothing speaks for or against it.
func (m missingPath) level() lint.Severity {
	isStrong := false
	switch folder := m.ConventionalFolder(); {
	case !m.mayBeUsed() || m.isFromSubfolder():
		return lint.Off
	case m.Anchor != skill.Relative:
		isStrong = m.isOwnBehindAnchor()
	case m.isNearMiss():
		isStrong = true
	case folder == "" || m.reader.TeachesAuthoring():
		isStrong = m.context.Block == nil && m.isListedBesideOwn()
	case folder == "scripts":
		return m.scriptLevel()
	case m.context.Block != nil:
	case folder == "assets" && slices.Contains(pictureTypes, path.Ext(m.Path)) && !m.p.Resolve(folder).Exists():
		return lint.Note // apps keep their icons in assets/ too
	case slices.Contains(dataTypes, path.Ext(m.Path)) && !m.isSaidToBeThere():
		return lint.Note // a skill often writes these as it runs
	default:
		isStrong = true
	}
	if isStrong {
		return lint.Warning
	}
	return lint.Off
}

var (
	pictureTypes = []string{".ico", ".jpeg", ".jpg", ".png", ".svg", ".webp"}
	dataTypes    = []string{".csv", ".db", ".json", ".jsonl", ".log", ".sqlite", ".tsv"}
)

// isExcused reports whether a file with no near miss may be absent for a reason: a script writes it,
// installers drop it for its dot, or it is in another skill that the text above names.
func (m missingPath) isExcused() bool {
	if m.isNearMiss() {
		return false
	}
	name, owner := path.Base(m.Path), m.otherOwner()
	mayBeWritten := !skill.IsScript(m.Path) && namesInScripts(m.p)[name]
	const reach = 2000
	isBorrowed := owner != "" && strings.Contains(m.Document.Text[max(0, m.Start-reach):m.Start], owner)
	return mayBeWritten || isBorrowed || strings.HasPrefix(name, ".")
}

func (m missingPath) isSaidToBeThere() bool {
	return m.meaning == prose.Own || m.context.IsPointedAt() || m.isListedBesideOwn()
}

// mayBeUsed is false in a sample of code or data, and for an argument that is not a script.
func (m missingPath) mayBeUsed() bool {
	if m.context.Block == nil {
		return true
	}
	isPlainArgument := !skill.IsScript(m.Path) && m.Anchor == skill.Relative
	return m.context.MayBeCommand() && !isPlainArgument
}

// isFromSubfolder reports whether the path is right from each of several folders, or from a template that is copied into the project.
func (m missingPath) isFromSubfolder() bool {
	endings := m.finder.Ending(m.Path)
	if len(endings) == 1 {
		return search.ContainsAny(strings.TrimSuffix(endings[0], path.Clean(m.Path)), "assets", "example", "template")
	}
	return len(endings) > 1
}

func (m missingPath) isOwnBehindAnchor() bool {
	if m.Anchor == skill.PluginVariable {
		return len(m.p.Place.Plugins) > 0 && strings.HasPrefix(m.Path, "skills/"+m.p.Folder()+"/")
	}
	// Such a path is certainly the skill's, but may be something that it writes.
	isBundledKind := skill.IsScript(m.Path) || slices.Contains(skill.ConventionalFolders, path.Dir(m.Path))
	isLesson := m.Anchor == skill.SkillVariable && m.reader.TeachesAuthoring()
	if isBundledKind && isLesson {
		return m.isNearMiss()
	}
	return isBundledKind
}

// isNearMiss reports whether the skill has a file that the path was plainly meant for.
func (m missingPath) isNearMiss() bool {
	isOutward := strings.HasPrefix(m.Path, "../")
	if !m.isConventional() && !isOutward && !m.hasFolder() {
		return false
	}
	guess := m.finder.Path(m.Reference)
	switch {
	case len(guess.Targets) == 0:
		return false
	case isOutward:
		return guess.Certain && skill.IsMarkdown(m.Path)
	case !m.isConventional():
		// The user's project has folders such as src/ and docs/ too.
		return guess.Misspelled && filepath.Dir(guess.Targets[0]) == filepath.Dir(m.Target.Path)
	}
	return tree.Within(m.p.Dir, guess.Targets[0]) && !m.meansCopy(guess)
}

// isConventional reports whether the path starts as only those of skills do.
func (m missingPath) isConventional() bool {
	return m.ConventionalFolder() != "" || m.Anchor != skill.Relative
}

func (m missingPath) hasFolder() bool { return m.Document.Resolve(path.Dir(m.Path)).Exists() }

// meansCopy reports whether the path is that of a place in the project, to which the skill copies its file.
func (m missingPath) meansCopy(guess nearmiss.Guess) bool {
	if guess.Misspelled {
		return false
	}
	top, below, _ := strings.Cut(tree.Relative(m.p.Dir, guess.Targets[0]), "/")
	isMaterial := search.ContainsAny(top, "assets", "example", "template")
	if m.ConventionalFolder() == "scripts" {
		return isMaterial || path.Dir(path.Clean(m.Path)) != "scripts"
	}
	return isMaterial && strings.Contains("/"+below, "/"+m.ConventionalFolder()+"/")
}

// scriptLevel needs more evidence than other folders do, since users' projects have a scripts folder too.
func (m missingPath) scriptLevel() lint.Severity {
	if m.meaning == prose.Own || m.isListedBesideOwn() || m.otherOwner() != "" {
		return lint.Warning
	}
	return lint.Note
}

// isListedBesideOwn reports whether a file that does exist, in the same folder, is named in the same line, list, table or code block.
func (m missingPath) isListedBesideOwn() bool {
	listed := source.StartingIn(m.Document.References(), m.context.Group(), func(r skill.Reference) int { return r.Start })
	for _, other := range listed {
		isOwnFile := other.Target.Kind == tree.File && tree.Within(m.p.Dir, other.Target.Path)
		if isOwnFile && filepath.Dir(other.Target.Path) == filepath.Dir(m.Target.Path) {
			return true
		}
	}
	return false
}

// inOtherSkill is a clause that names otherOwner, or "".
func (m missingPath) inOtherSkill() string {
	if owner := m.otherOwner(); owner != "" {
		return "; the skill " + phrase.Quote(owner) + " has a file of that name, but a path starts from this skill's folder"
	}
	return ""
}

// otherOwner returns the folder's name of the one skill beside this one that has the file, or "".
func (m missingPath) otherOwner() string {
	if m.ConventionalFolder() == "" || m.p.IsRepository() {
		return ""
	}
	owner, owners := "", 0
	for _, namesake := range m.p.Project.Named(path.Base(m.Path)) {
		dir, hasPath := strings.CutSuffix(namesake, filepath.FromSlash("/"+path.Clean(m.Path)))
		if hasPath && filepath.Dir(dir) == filepath.Dir(m.p.Dir) {
			owner, owners = filepath.Base(dir), owners+1
		}
	}
	if owners != 1 {
		return ""
	}
	return owner
}
