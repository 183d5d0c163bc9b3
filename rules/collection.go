package rules

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

var languageOrVersion = search.Pattern(`^(?:[a-z]{2}(?:[-_][A-Za-z]{2,4})?|v\d+)$`)

// isVariantFolder is true of a folder that holds the same skills again: in another language, or built for another client.
func isVariantFolder(name string) bool {
	return isSetAside(name) || languageOrVersion().MatchString(name) || client.IsNamedFor(name)
}

// installedTogether tells two skills of one scope from two variants of one skill.
func installedTogether(scope string, a, b *lint.Summary) bool {
	if a.Place.IsListedApartFrom(b.Place) && b.Place.IsListedApartFrom(a.Place) {
		return false
	}
	if filepath.Dir(a.Dir) == filepath.Dir(b.Dir) {
		return !isForOneClient(a) && !isForOneClient(b)
	}
	isVariant := func(sk *lint.Summary) bool {
		parent := filepath.Dir(sk.Dir)
		return parent != scope && slices.ContainsFunc(strings.Split(tree.Relative(scope, parent), "/"), isVariantFolder)
	}
	return !isVariant(a) && !isVariant(b)
}

// mostTwins bounds how many skills with the same key one is compared with.
const mostTwins = 20

// eachTwin visits each linted skill that has the same key as another in its scope, if the two count as a pair.
func eachTwin(s *lint.Survey, key func(*lint.Summary) string, isPair func(a, b *lint.Summary) bool, visit func(sk, twin *lint.Summary)) {
	for _, scope := range s.Scopes {
		byKey := map[string][]*lint.Summary{}
		for _, member := range scope.Members {
			byKey[key(member)] = append(byKey[key(member)], member)
		}
		for _, sk := range scope.Linted {
			group := byKey[key(sk)]
			i := slices.IndexFunc(group[:min(len(group), mostTwins)], func(other *lint.Summary) bool {
				return other != sk && isPair(sk, other) && installedTogether(scope.Dir, sk, other)
			})
			if key(sk) != "" && i >= 0 {
				visit(sk, group[i])
			}
		}
	}
}

// isForOneClient reports whether a skill is one client's build, such as adapters/codex. In a skills folder the name is its subject.
func isForOneClient(sk *lint.Summary) bool {
	return client.IsNamedFor(sk.Folder()) && !discover.ResemblesRootName(filepath.Base(filepath.Dir(sk.Dir)))
}

func haveSameName(a, b *lint.Summary) bool { return a.SkillName != "" && a.SkillName == b.SkillName }

// quoteFolder names a skill by its path in its scope.
func quoteFolder(sk *lint.Summary) string { return phrase.Quote(tree.Relative(sk.Place.Scope, sk.Dir)) }

var nameDuplicate = &lint.Rule{
	ID: "name-duplicate", Severity: lint.Warning, Source: fromClients,
	Summary: "Two skills that are installed together have the same name.",
	Why: "Most clients silently keep one of them, and Codex then injects neither. " +
		"Mirrors, translations and separate plugins are not compared. " +
		"Outside a skills folder or the top of a repository it is a note.",
	Bad:  "-- skills/billing/invoices/SKILL.md --\n" + goodSkill + "-- skills/sales/invoices/SKILL.md --\n" + goodSkill,
	Good: "-- skills/en/invoices/SKILL.md --\n" + goodSkill + "-- skills/ja/invoices/SKILL.md --\n" + goodSkill,
	RunAll: func(s *lint.Survey) {
		eachTwin(s, func(sk *lint.Summary) string { return sk.SkillName }, haveSameName, func(sk, twin *lint.Summary) {
			f := s.Report(sk, sk.NameSpan, "the skill in %s has the same name, %s; clients keep only one of them",
				quoteFolder(twin), phrase.Quote(sk.SkillName)).
				RestsOn(twin.Path(), tree.Content)
			if !isInCollection(sk) {
				f.At(lint.Note)
			}
		})
	},
}

// isInCollection reports whether a skill is in a place where skills are kept to be installed.
// Elsewhere a twin is often a copy, a build or a program's output.
func isInCollection(sk *lint.Summary) bool {
	return filepath.Base(sk.Place.Scope) == "skills" || sk.Place.Root != "" || sk.Place.Scope == sk.Project.Root
}

var descriptionDuplicate = &lint.Rule{
	ID: "description-duplicate", Severity: lint.Warning, Source: fromGuide,
	Summary: "Two skills that are installed together have the same description.",
	Why:     "The model cannot tell which to use. It usually means that one was copied from the other.",
	Bad:     inSkill + "-- skills/receipts/SKILL.md --\n---\nname: receipts\n" + described + closing,
	Good:    inSkill + "-- skills/receipts/SKILL.md --\n" + otherSkill,
	RunAll: func(s *lint.Survey) {
		differInName := func(a, b *lint.Summary) bool { return !haveSameName(a, b) } // name-duplicate reports the others
		eachTwin(s, func(sk *lint.Summary) string { return sk.Description }, differInName, func(sk, twin *lint.Summary) {
			s.Report(sk, sk.DescriptionSpan,
				"the skill in %s has the same description, so the model cannot tell them apart", quoteFolder(twin)).
				RestsOn(twin.Path(), tree.Content)
		})
	},
}
