//go:build record && linux

package client_test

import (
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/lint/linttest"
)

var probes = map[string]probe{
	"claude-code": {".claude/skills", 150, askClaudeCode},
	"codex":       {".agents/skills", 60, askCodex},
	"copilot":     {".agents/skills", 150, askCopilot},
	"gemini-cli":  {"skills", 1000, askGemini},
	"opencode":    {".agents/skills", 1000, askOpenCode},
	"pi":          {"skills", 1000, askPi},
	"skills-cli":  {"skills", 1000, askSkillsCLI},

	"openclaw":     {"skills", 1000, askOpenClaw},
	"cline":        {".agents/skills", 1000, askCline},
	"qwen-code":    {".agents/skills", 1000, askQwen},
	"kimi-code":    {".agents/skills", 1000, askKimi},
	"droid":        {".agents/skills", 1000, askDroid},
	"continue":     {".claude/skills", 1000, askContinue},
	"command-code": {".agents/skills", 1000, askCommandCode},
}

func seen(name, description string, inCatalog bool) observation {
	return observation{Loaded: true, Name: name, Description: comparableText(description), InCatalog: &inCatalog}
}

func folderOf(path string) string { return filepath.Base(filepath.Dir(path)) }

func askClaudeCode(box *sandbox, folders []string) map[string]observation {
	log := filepath.Join(box.home, "debug.log")
	box.env = append(box.env, "ANTHROPIC_BASE_URL="+box.modelURL, "ANTHROPIC_API_KEY=none", "DISABLE_AUTOUPDATER=1",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "SLASH_COMMAND_TOOL_CHAR_BUDGET=10000000")
	out := box.run(`{"type":"control_request","request_id":"1","request":{"subtype":"initialize"}}`+"\n"+`{"type":"user","message":{"role":"user","content":"hello"}}`+"\n",
		box.module("@anthropic-ai/claude-code-linux-*/claude"), "-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json", "--debug-file", log)
	type command struct {
		Name, Description, Source string
		Aliases                   []string
	}
	menu := event[struct {
		Response struct{ Response struct{ Commands []command } }
	}](box.t, out, `"control_response"`).Response.Response.Commands
	catalog := "\n" + box.prompt("available for use with the Skill tool:\n")
	answers := map[string]observation{}
	for _, folder := range folders {
		inMenu := slices.IndexFunc(menu, func(c command) bool {
			return c.Source == "project" && (c.Name == folder || slices.Contains(c.Aliases, folder))
		})
		lostToBuiltIn := inMenu < 0 && slices.ContainsFunc(menu, func(c command) bool { return c.Name == folder })
		entry := regexp.MustCompile(`\n- ` + regexp.QuoteMeta(folder) + `(?: \(.*?\))?: (.*)`).FindStringSubmatch(catalog)
		if entry != nil && !lostToBuiltIn {
			answers[folder] = seen(folder, entry[1], true)
		} else if inMenu >= 0 {
			answers[folder] = seen(folder, strings.TrimSuffix(menu[inMenu].Description, " (project)"), false)
		}
	}
	// A skill that is listed nowhere is skipped or dormant, which only the count in the log can tell.
	loaded, _ := strconv.Atoi(regexp.MustCompile(`Loaded (\d+) unique skills`).FindStringSubmatch(box.read(log))[1])
	if loaded != len(answers) && loaded != len(folders) && len(answers) == 0 {
		return nil
	}
	for _, folder := range folders {
		if _, listed := answers[folder]; !listed && loaded == len(folders) {
			answers[folder] = observation{Loaded: true, Name: folder, InCatalog: new(false)}
		}
	}
	return answers
}

type codexSkill struct{ Name, Description, Path, Scope string }

func codexSkills(box *sandbox, codex string) []codexSkill {
	reply := box.converse([]string{codex, "app-server"},
		call("initialize", `{"clientInfo":{"name":"skilllint","version":"0"}}`),
		call("skills/list", fmt.Sprintf(`{"cwds":[%q]}`, box.project)))
	return decode[struct {
		Result struct {
			Data []struct{ Skills []codexSkill }
		}
	}](box.t, reply).Result.Data[0].Skills
}

func askCodex(box *sandbox, folders []string) map[string]observation {
	codex := box.module("@openai/codex-linux-*/vendor/*/bin/codex")
	box.env = append(box.env, "MOCK_KEY=none")
	// The large window keeps the catalog budget from shortening anything.
	box.configure(".codex/config.toml", fmt.Sprintf(`check_for_update_on_startup = false
model_provider = "mock"
model_context_window = 872000
[analytics]
enabled = false
[features]
omit_skill_descriptions = false
[model_providers.mock]
name = "mock"
env_key = "MOCK_KEY"
base_url = "%s/v1"
`, box.modelURL))
	answers := map[string]observation{}
	for _, folder := range folders {
		answers[folder] = observation{} // it keeps skills of one name, so whatever is not listed is skipped
	}
	skills := codexSkills(box, codex)
	box.run("", codex, "exec", "--skip-git-repo-check", "hello")
	catalog := box.prompt("<skills_instructions>\n")
	for _, s := range skills {
		line := regexp.MustCompile(`(?m)^- ` + regexp.QuoteMeta(s.Name) + `: (.*)\(file: \S*/` + regexp.QuoteMeta(folderOf(s.Path)) + `/SKILL\.md\)$`).FindStringSubmatch(catalog)
		if line != nil {
			s.Description = line[1]
		}
		if s.Scope == "repo" {
			answers[folderOf(s.Path)] = seen(s.Name, s.Description, line != nil)
		}
	}
	return answers
}

func askCopilot(box *sandbox, _ []string) map[string]observation {
	box.env = append(box.env, "COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_MODEL=gpt-4.1",
		"COPILOT_PROVIDER_BASE_URL="+box.modelURL+"/v1", "COPILOT_PROVIDER_API_KEY=none")
	out := box.run("", box.module("@github/copilot-linux-*/copilot"), "-p", "hello", "--output-format", "json")
	skills := event[struct {
		Data struct {
			Skills []struct{ Name, Description, Path, Source string }
		}
	}](box.t, out, `"session.skills_loaded"`).Data.Skills
	catalog, _, _ := strings.Cut(box.prompt("<available_skills>\n"), "</available_skills>")
	_, overBudget, _ := strings.Cut(catalog, "(invoke by name): ")
	answers := map[string]observation{}
	for _, s := range skills {
		entry := regexp.MustCompile(`<name>` + regexp.QuoteMeta(s.Name) + `</name>\s*<description>([^<]*)<`).FindStringSubmatch(catalog)
		if entry != nil {
			s.Description = html.UnescapeString(entry[1])
		}
		if s.Source == "project" {
			answers[folderOf(s.Path)] = seen(s.Name, s.Description, entry != nil || slices.Contains(strings.Split(strings.TrimSpace(overBudget), ", "), s.Name))
		}
	}
	return answers
}

// askLoader calls a loader that a client exports. load is a JavaScript function from a folder to [name, description, in catalog].
func askLoader(box *sandbox, module, load string) map[string]observation {
	box.write(filepath.Join(box.project, "ask.mjs"), fmt.Sprintf(`import {readdirSync, writeFileSync} from "node:fs";
import * as client from %q;
const load = %s, answers = {};
for (const folder of readdirSync("skills")) answers[folder] = await load(process.cwd() + "/skills/" + folder) ?? null;
writeFileSync("answers.json", JSON.stringify(answers));
process.exit(0);
`, module, load))
	box.run("", "node", "ask.mjs")
	var raw map[string][]any
	linttest.Must(box.t, json.Unmarshal([]byte(box.read(filepath.Join(box.project, "answers.json"))), &raw))
	answers := map[string]observation{}
	for folder, answer := range raw {
		if answers[folder] = (observation{}); answer != nil {
			answers[folder] = seen(answer[0].(string), answer[1].(string), answer[2].(bool))
		}
	}
	return answers
}

func askGemini(box *sandbox, _ []string) map[string]observation {
	entry := box.module("@google/gemini-cli/bundle/gemini.js")
	core := regexp.MustCompile(`dist-\w+\.js`).FindString(box.read(entry))
	return askLoader(box, filepath.Join(filepath.Dir(entry), core), `async dir => {
  const skill = await client.loadSkillFromFile(dir + "/SKILL.md");
  return skill && [skill.name, skill.description, true];
}`)
}

func askPi(box *sandbox, _ []string) map[string]observation {
	box.env = append(box.env, "PI_OFFLINE=1")
	return askLoader(box, box.module("@earendil-works/pi-coding-agent/dist/index.js"), `dir => {
  const [skill] = client.loadSkillsFromDir({dir, source: "project"}).skills;
  return skill && [skill.name, skill.description, client.formatSkillsForPrompt([skill]) !== ""];
}`)
}

func openCode(box *sandbox) (program string) {
	for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"} {
		box.env = append(box.env, "OPENCODE_DISABLE_"+feature+"=1")
	}
	return box.module("opencode-linux-*/bin/opencode")
}

func askOpenCode(box *sandbox, _ []string) map[string]observation {
	out := box.run("", openCode(box), "debug", "skill", "--pure")
	var skills []struct {
		Name, Location string
		Description    *string
	}
	linttest.Must(box.t, json.Unmarshal([]byte(out), &skills))
	answers := map[string]observation{}
	for _, s := range skills {
		if !strings.HasPrefix(s.Location, box.project) {
			continue
		}
		if answers[folderOf(s.Location)] = (observation{Loaded: true, Name: s.Name, InCatalog: new(false)}); s.Description != nil {
			answers[folderOf(s.Location)] = seen(s.Name, *s.Description, true)
		}
	}
	return answers
}

func askSkillsCLI(box *sandbox, folders []string) map[string]observation {
	// Its listing has no paths, but is grouped by plugin, so each skill gets a plugin of its own.
	var plugins []string
	for i, folder := range folders {
		plugins = append(plugins, fmt.Sprintf(`{"name": "case%d", "source": "./skills", "skills": [%q]}`, i, "./"+folder))
	}
	box.write(filepath.Join(box.project, ".claude-plugin", "marketplace.json"), `{"plugins": [`+strings.Join(plugins, ",")+`]}`)
	linttest.Must(box.t, os.RemoveAll(filepath.Join(box.project, ".git")))
	out := box.run("", "node", box.module("skills/bin/cli.mjs"), "add", box.project, "--list")
	answers := map[string]observation{}
	for _, match := range regexp.MustCompile(`(?m)^Case(\d+)\n.\n.    (.*)\n.\n.      (.*)$`).FindAllStringSubmatch(out, -1) {
		i, _ := strconv.Atoi(match[1])
		answers[folders[i]] = observation{Loaded: true, Name: match[2], Description: comparableText(match[3])}
	}
	return answers
}
