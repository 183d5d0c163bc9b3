//go:build record && linux

package client_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// TestRealInstallers has the real clients install each recorded case again, isolated as in TestRealClients.
// With -update it stores the answers. To add a case, add a line with no skills for each client that is to be asked.
func TestRealInstallers(t *testing.T) {
	if !isolate(t) {
		return
	}
	observed, cache := linttest.ReadLines[installation](t, installationsFile), t.TempDir()
	for i, o := range observed {
		t.Run(o.Case+"/"+o.Client, func(t *testing.T) {
			site := newInstallSite(t, cache, o.Case)
			observed[i].Skills = append([]string{}, installers[o.Client](site)...)
			slices.Sort(observed[i].Skills)
			checkInstallations(t, observed[i:i+1])
		})
	}
	store(t, installationsFile, observed)
}

// installSite is a sandbox with a repository to install from.
type installSite struct {
	*sandbox
	root string
	// folders holds each skill's folder by the text of its SKILL.md, since clients copy and rename them.
	folders map[string]string
}

func newInstallSite(t *testing.T, cache, name string) *installSite {
	site := &installSite{newSandbox(t, cache), filepath.Join(t.TempDir(), caseFolder), map[string]string{}}
	for path, node := range pluginCase(t, name, site.root) {
		if node.Kind == tree.Link {
			linttest.Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
			linttest.Must(t, os.Symlink(node.Content, path))
			continue
		}
		if site.write(path, node.Content); strings.EqualFold(filepath.Base(path), "SKILL.md") {
			site.folders[node.Content] = skillFolder(site.root, filepath.Dir(path))
		}
	}
	return site
}

// manifest returns the first of some files that the repository has, as its author meant it, and whether there is one.
func (s *installSite) manifest(names ...string) (*frontmatter.Value, bool) {
	for _, name := range names {
		if raw, err := fs.ReadFile(os.DirFS(s.root), name); err == nil {
			return jsonfile.Parse(source.Decode(name, string(raw))).Root, true
		}
	}
	return nil, false
}

// installEntries runs a command on NAME@MARKETPLACE for each entry. Without a network, a remote one just fails.
func (s *installSite) installEntries(marketplace *frontmatter.Value, command ...string) {
	if plugins := marketplace.Get("plugins"); plugins != nil {
		for _, entry := range plugins.Items {
			if origin := entry.Get("source"); origin.Get("url") == nil && origin.Get("repo") == nil && origin.Get("package") == nil {
				s.run("", append(slices.Clip(command), entry.Get("name").Scalar()+"@"+marketplace.Get("name").Scalar())...)
			}
		}
	}
}

// foldersOf returns the folder of each of these files that is a copy of one of the repository's skills.
func (s *installSite) foldersOf(files []string) (folders []string) {
	for _, file := range files {
		if text, err := os.ReadFile(file); err == nil && s.folders[string(text)] != "" {
			folders = append(folders, s.folders[string(text)])
		}
	}
	return folders
}

var installers = map[string]func(*installSite) []string{
	client.ClaudeCode.ID: installInClaudeCode, client.Codex.ID: installInCodex,
	client.Copilot.ID: installInCopilot, client.GeminiCLI.ID: installInGemini,
}

const claudeMarketplace = ".claude-plugin/marketplace.json"

func installInClaudeCode(s *installSite) (folders []string) {
	s.env = append(s.env, "ANTHROPIC_BASE_URL="+s.modelURL, "ANTHROPIC_API_KEY=none", "DISABLE_AUTOUPDATER=1",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	claude := s.module("@anthropic-ai/claude-code-linux-*/claude")
	start := []string{claude, "-p", "hello", "--verbose", "--output-format", "stream-json",
		"--strict-mcp-config", "--settings", `{"disableAllHooks": true}`}
	if marketplace, ok := s.manifest(claudeMarketplace); ok {
		s.run("", claude, "plugin", "marketplace", "add", s.root)
		s.installEntries(marketplace, claude, "plugin", "install")
	} else if _, ok := s.manifest(".claude-plugin/plugin.json"); ok {
		start = append(start, "--plugin-dir", s.root)
	}
	// It shows no paths, only PLUGIN:SKILL.
	for _, name := range event[struct{ Skills []string }](s.t, s.run("", start...), `"subtype":"init"`).Skills {
		_, skill, isOfPlugin := strings.Cut(name, ":")
		for text, folder := range s.folders {
			if isNamed := folder == skill || strings.Contains(text, "name: "+skill+"\n"); isOfPlugin && isNamed {
				folders = append(folders, folder)
				break
			}
		}
	}
	return folders
}

func installInCodex(s *installSite) []string {
	codex := s.module("@openai/codex-linux-*/vendor/*/bin/codex")
	s.write(filepath.Join(s.home, ".codex", "config.toml"), "check_for_update_on_startup = false\nanalytics.enabled = false\n")
	const own = ".agents/plugins/marketplace.json"
	marketplace, ok := s.manifest(own, claudeMarketplace, ".cursor-plugin/marketplace.json")
	top := s.root
	if manifest, isPlugin := s.manifest("plugin.json", ".codex-plugin/plugin.json", ".claude-plugin/plugin.json"); !ok && isPlugin {
		// It installs only from a marketplace, so one is made around the plugin.
		text := fmt.Sprintf(`{"name": "around", "plugins": [{"name": %q, "source": "./%s"}]}`, manifest.Get("name").Scalar(), caseFolder)
		top, marketplace = filepath.Dir(s.root), jsonfile.Parse(source.Decode(own, text)).Root
		s.write(filepath.Join(top, own), text)
	}
	s.run("", codex, "plugin", "marketplace", "add", top)
	s.installEntries(marketplace, codex, "plugin", "add")
	var files []string
	for _, skill := range codexSkills(s.sandbox, codex) {
		files = append(files, skill.Path)
	}
	return s.foldersOf(files)
}

func installInCopilot(s *installSite) []string {
	s.env = append(s.env, "COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false")
	copilot := s.module("@github/copilot-linux-*/copilot")
	marketplace, ok := s.manifest("marketplace.json", ".plugin/marketplace.json", ".github/plugin/marketplace.json", claudeMarketplace)
	if ok {
		s.run("", copilot, "plugin", "marketplace", "add", s.root)
		s.installEntries(marketplace, copilot, "plugin", "install")
	} else {
		s.run("", copilot, "plugin", "install", s.root)
	}
	var skills []struct{ Path string }
	linttest.Must(s.t, json.Unmarshal([]byte(s.run("", copilot, "skill", "list", "--json")), &skills))
	var files []string
	for _, skill := range skills {
		files = append(files, filepath.Join(skill.Path, "SKILL.md"))
	}
	return s.foldersOf(files)
}

var geminiLocation = regexp.MustCompile(`"location": "([^"]+)"`)

func installInGemini(s *installSite) []string {
	gemini := s.module("@google/gemini-cli/bundle/gemini.js")
	s.run("y\n", "node", gemini, "extensions", "install", s.root, "--consent", "--skip-settings")
	// The list goes to standard error.
	listing := s.run("", "sh", "-c", `node "$0" extensions list --output-format json 2>&1`, gemini)
	var files []string
	for _, match := range geminiLocation.FindAllStringSubmatch(listing, -1) {
		files = append(files, match[1])
	}
	return s.foldersOf(files)
}
