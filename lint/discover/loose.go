package discover

import (
	"path/filepath"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

func fieldsOf(files *tree.Tree, path string, kind tree.Kind) *frontmatter.Value {
	if kind != tree.File {
		return nil
	}
	raw, _, _ := files.Read(path)
	return frontmatter.Read(source.Decode(path, raw).Text).Fields
}

// meantAsSkill tells a skill.md that is a misspelled skill from a page of documentation about skills.
func meantAsSkill(files *tree.Tree, dir string, entry tree.Entry) bool {
	if isRootName(filepath.Base(filepath.Dir(dir))) || strings.HasPrefix(entry.Name, "SKILL") {
		return true
	}
	fields := fieldsOf(files, tree.Join(dir, entry.Name), entry.Kind)
	if fields.Get("name") != nil {
		return true
	}
	// A page has a title, and a slash command has a description too.
	return fields.Get("description") != nil && fields.Get("title") == nil && filepath.Base(dir) != "commands"
}

// isLoose reports whether a Markdown file has a skill's frontmatter, and sits where skills are
// looked for but not as the SKILL.md of a folder.
func isLoose(l Location) bool {
	// An editor may add an extension of its own, as in SKILL.md.txt.
	renamed := strings.HasPrefix(strings.ToUpper(l.Name), "SKILL.") && search.HasAnySuffix(l.Name, ".txt", ".mdx", ".markdown")
	isReadme := strings.EqualFold(l.Name, "README.md") && isRootName(filepath.Base(l.Dir))
	isTemplate := strings.HasPrefix(l.Name, "_") || strings.HasSuffix(strings.ToLower(l.Name), "template.md")
	isMisplaced := strings.HasSuffix(l.Name, ".md") && !isReadme && !isTemplate && isWhereSkillsGo(l)
	if !renamed && !isMisplaced {
		return false
	}
	fields := fieldsOf(l.Project.FS, l.Path(), l.Kind)
	return fields.Get("name") != nil && fields.Get("description") != nil
}

// isWhereSkillsGo reports whether a file is in a skills folder that clients scan, or one level below.
func isWhereSkillsGo(l Location) bool {
	root, owner := clientRoot(l.Dir)
	above := filepath.Dir(l.Dir)
	if root == "" {
		isAtTop := above == l.Project.Root || l.Project.HasManifest(above)
		return filepath.Base(l.Dir) == "skills" && isAtTop
	}
	if loadsAnyName := owner != nil && owner.OtherFileNames; loadsAnyName {
		return false
	}
	return root == l.Dir || root == above
}
