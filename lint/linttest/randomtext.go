package linttest

import (
	"fmt"
	"path"
	"strings"
	"testing/fstest"
)

// Token has the shape of a GitHub token. It is put together here, so that no scanner finds one in this file.
var Token = "ghp_" + strings.Repeat("Zk3vQ9xLm2Tb", 3)

// text returns content that suits the name of a file.
func (r Random) text(files fstest.MapFS, name string) string {
	switch base := strings.ToLower(path.Base(name)); {
	case base == "skill.md" || base == "loose.md":
		return r.frontmatter(name) + r.markdown(files, name)
	case base == ".gitignore":
		return r.pick("", "docs/\n", "*.csv\n", "team/\n", "references/\n", "rates.md\n", "deep/\n", "kit/\n", "beta\n", "scripts\n", "shared\n")
	case base == ".skilllint.yaml":
		return r.pick("", "strict: true\n", "rules: {link-missing: off, credential: off}\n", "exclude: [beta, references]\n",
			"exclude: [team, '*.md', '!SKILL.md']\n", "clients: [codex]\n", "overrides: [{paths: [alpha], rules: {name-duplicate: error}}]\n")
	case base == "marketplace.json":
		return fmt.Sprintf(`{"name": "books", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": %q, "skills": [%q]}]}`,
			r.pick("./", "./", "./kit", "./tests"), "./"+r.skillFolder(files))
	case base == "plugin.json":
		return r.pick(`{"name": "kit"}`, `{"name": "kit",}`, `{"name": "kit", "skills": ["./skills/beta"]}`, `{"name": "kit", "skills": "./docs"}`)
	case strings.HasSuffix(base, ".sh"):
		return r.pick("#!/bin/sh\nwc -l\n", "#!/bin/sh\nwc -l\n", "wc -l\n", "#!/bin/sh\r\nwc -l\r\n", "#!/bin/sh\nT="+Token+"\n")
	}
	return r.markdown(files, name)
}

func (r Random) frontmatter(name string) string {
	folder := path.Base(path.Dir(name))
	return fmt.Sprintf("---\nname: %s\ndescription: %s the %s by month. Use when the user shares one.\n%s---\n\n",
		r.pick(folder, folder, folder, "alpha", "beta"), r.pick("Files", "Sorts", "Note: files"), r.pick(folder, folder, "bills"),
		r.pick("", "", "", "owner: me\n", "license: See LICENSE.txt\n"))
}

func (r Random) markdown(files fstest.MapFS, name string) string {
	paragraphs := []string{r.pick("# Usage", "# Usage", "# Rates")}
	for range r.IntN(4) {
		paragraphs = append(paragraphs, r.sentence(files, name))
	}
	return strings.Join(paragraphs, "\n\n") + "\n\n"
}

func (r Random) sentence(files fstest.MapFS, name string) string {
	target := r.target(files)
	way := wayTo(name, target)
	written := r.pick(way, way, way, way, target, "/"+target, strings.ToLower(way), path.Base(target), r.pick(ownFiles...), "../"+way)
	switch r.IntN(12) {
	case 0:
		return r.pick("The key is "+Token+".", "<!-- skilllint-disable link-missing, name-duplicate -->", "See [below](#usage).")
	case 1:
		return "Run `" + r.pick("./", "bash ", "${CLAUDE_PLUGIN_ROOT}/", "${CLAUDE_SKILL_DIR}/") + written + "`."
	case 2, 3:
		return "Read `" + written + "` first."
	}
	return "See [this](" + strings.ReplaceAll(written, " ", "%20") + r.pick("", "", "#usage") + ")."
}
