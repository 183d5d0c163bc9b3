package discover

import (
	"strings"

	"github.com/skilllint/skilllint/lint/tree"
)

// maxIndexedFolders keeps one dead link from costing the walk of a very large repository.
const maxIndexedFolders = 20_000

// Named returns the absolute path of each file and folder in the project that has a name, in any letter case.
// Links and ignored folders are left out. In a project too large to search, there are none.
func (p *Project) Named(name string) []string {
	p.FS.NoteSearchFor(name)
	return p.names()[strings.ToLower(name)]
}

func indexNames(p *Project) map[string][]string {
	index := map[string][]string{}
	folders := []string{p.Root}
	for i := 0; i < len(folders); i++ {
		if i == maxIndexedFolders {
			return nil
		}
		entries, _ := p.FS.List(folders[i])
		for _, e := range entries {
			path := tree.Join(folders[i], e.Name)
			isIgnoredFolder := e.Kind == tree.Dir && p.Prunes(path, true)
			if e.Kind == tree.Link || IsSkipped(e.Name) || isIgnoredFolder {
				continue
			}
			name := strings.ToLower(e.Name)
			index[name] = append(index[name], path)
			if e.Kind == tree.Dir {
				folders = append(folders, path)
			}
		}
	}
	return index
}
