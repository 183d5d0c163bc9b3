package rules

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// spanOfError is where a JSON file's mistake is, or its start if it could not be read at all.
func spanOfError(err error) source.Span {
	if mistake, ok := errors.AsType[*jsonfile.Error](err); ok {
		return mistake.At
	}
	return source.Span{}
}

func openManifest(m *discover.Manifest) *source.File {
	file, _ := m.Project.Open(m.Path())
	return file
}

const marketplace = "-- .claude-plugin/marketplace.json --\n{\"plugins\": [{\"name\": \"books\", \"source\": \"./\", \"skills\": [\"./skills/invoices\"]}]}\n"

var manifestInvalid = &lint.Rule{
	ID: "manifest-invalid", Severity: lint.Error, Source: "RFC 8259",
	Summary: "A plugin.json or marketplace.json cannot be read.",
	Why:     "None of the plugin's skills is installed.",
	Bad:     inSkill + "-- .claude-plugin/plugin.json --\n{\"name\": \"books\",}\n", Good: inSkill + withPlugin,
	RunAll: func(s *lint.Survey) {
		for _, m := range s.Manifests {
			if m.Err != nil {
				if f := s.ReportIn(openManifest(m), spanOfError(m.Err), "%s cannot be read: %v", m.Name, m.Err); errors.Is(m.Err, tree.ErrTooLarge) || errors.Is(m.Err, tree.ErrOutside) {
					f.At(lint.Warning) // the limit is ours
				}
			}
		}
	},
}

var manifestMissingPath = &lint.Rule{
	ID: "manifest-missing-path", Severity: lint.Error, Source: "The plugin documentation of Claude Code and Codex",
	Summary: "A manifest lists a plugin or skill that is not there.",
	Why:     "The plugin cannot be installed from there, or comes without the skill. A missing skills/ is a warning, since the plugin may have none.",
	Bad:     marketplace + "-- skills/receipts/SKILL.md --\n" + otherSkill, Good: marketplace + inSkill,
	RunAll: func(s *lint.Survey) {
		for _, m := range s.Manifests {
			checkDeclaredPaths(s, m)
		}
	},
}

func checkDeclaredPaths(s *lint.Survey, m *discover.Manifest) {
	file, reported := sync.OnceValue(func() *source.File { return openManifest(m) }), 0
	exists := func(declared discover.DeclaredPath, what string) bool {
		target := m.Project.FS.Resolve(declared.Base, declared.Written)
		if target.Exists() || strings.ContainsAny(declared.Written, "*$") {
			return true
		} else if reported++; reported > lint.MaxFindings {
			return false
		}
		hint := ""
		if target.Respelled != "" {
			hint = "; on disk it is " + phrase.Quote(target.Respelled)
		}
		f := s.ReportIn(file(), spanOf(file(), strconv.Quote(declared.Written)), "the %s path %s does not exist%s", what, phrase.Quote(declared.Written), hint)
		if declared.Path == tree.Join(declared.Base, "skills") && hint == "" {
			f.At(lint.Warning)
		}
		return false
	}
	for _, plugin := range m.Plugins {
		if exists(plugin.Source, "plugin") {
			for _, listed := range plugin.Skills {
				exists(listed, "skills")
			}
		}
	}
}

var manifestOmitsSkill = &lint.Rule{
	ID: "manifest-omits-skill", Severity: lint.Note, Source: "https://github.com/amd/skills/issues/145",
	Summary: "A manifest lists the skills one by one, and leaves this one out.",
	Why:     "It was probably added later, and is not installed with the rest.",
	Bad:     marketplace + inSkill + "-- skills/receipts/SKILL.md --\n" + otherSkill, Good: marketplace + inSkill,
	Run: func(p *lint.Pass) {
		var omitting *discover.Manifest
		for _, plugin := range p.Place.Plugins {
			listsSiblings := slices.ContainsFunc(plugin.Skills, func(listed discover.DeclaredPath) bool {
				return listed.Path != plugin.DefaultRoot() && tree.Within(plugin.DefaultRoot(), listed.Path)
			})
			if plugin.Lists(p.Dir) {
				return
			} else if listsSiblings && omitting == nil {
				omitting = plugin.Manifest
			}
		}
		if omitting != nil && !tree.Within(filepath.Dir(p.Place.Scope), p.Place.Parent) {
			p.Report(p.Fields.Field("name").Span(), "%s lists skills one by one, and leaves out %s", tree.Relative(p.Project.Root, omitting.Path()), phrase.Quote(p.Folder()))
		}
	},
}
