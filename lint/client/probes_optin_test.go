//go:build record && linux

package client_test

import (
	"fmt"
	"html"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/linttest"
)

// byName turns observations by name into those by folder, for a client that lists no paths.
// It knows a skill by the letters and digits of its first `name` line, or by its folder as a word of the name.
// It leaves out those that it cannot tell.
func byName(box *sandbox, root string, folders []string, listed map[string]observation) map[string]observation {
	nameLine, noise := regexp.MustCompile(`(?m)^\W*name["']?:\s*([^#\n]+)`), regexp.MustCompile(`[^\pL\pN]`)
	key := func(name string) string { return noise.ReplaceAllString(strings.ToLower(name), "") }
	owners := map[string][]string{}
	for _, folder := range folders {
		text, _ := os.ReadFile(filepath.Join(box.project, root, folder, "SKILL.md"))
		name := folder
		if line := nameLine.FindSubmatch(text); line != nil {
			name = string(line[1])
		}
		owners[key(name)] = append(owners[key(name)], folder)
	}
	answers := map[string]observation{}
	for name, o := range listed {
		owner := owners[key(name)]
		if owner == nil {
			owner = slices.DeleteFunc(noise.Split(name, -1), func(word string) bool { return !slices.Contains(folders, word) })
		}
		if len(folders) == 1 {
			owner = folders
		}
		if len(owner) == 1 {
			answers[owner[0]] = o
		}
	}
	if len(answers) == 0 && len(listed) > 0 {
		return nil
	}
	return answers
}

func askOpenClaw(box *sandbox, folders []string) map[string]observation {
	box.configure(".openclaw/openclaw.json", fmt.Sprintf(`{
"agents": {"defaults": {"workspace": %q, "skipBootstrap": true, "model": {"primary": "mock/mock"}}},
"models": {"providers": {"mock": {"baseUrl": "%s/v1", "apiKey": "none", "api": "openai-completions",
  "models": [{"id": "mock", "name": "mock", "contextWindow": 100000000}]}}},
"skills": {"limits": {"maxCandidatesPerRoot": 9999, "maxSkillsLoadedPerSource": 9999,
  "maxSkillsInPrompt": 9999, "maxSkillsPromptChars": 100000000}},
"plugins": {"enabled": false}, "update": {"checkOnStart": false}}`, box.project, box.modelURL))
	node, err := exec.LookPath("node")
	linttest.Must(box.t, err)
	// With nothing on PATH, every skill that requires a program is held back.
	box.env = append(box.env, "PATH="+filepath.Join(box.home, "bin"), "OPENCLAW_PATH_BOOTSTRAPPED=1")
	script := box.module("openclaw/openclaw.mjs")
	hidden := map[string]observation{}
	for _, s := range decode[struct {
		Skills []struct{ Name, Description, Source string }
	}](box.t, box.run("", node, script, "skills", "list", "--json")).Skills {
		if s.Source == "openclaw-workspace" {
			hidden[s.Name] = seen(s.Name, s.Description, false)
		}
	}
	box.run("", node, script, "agent", "--local", "--agent", "main", "-m", "hello")
	entry := regexp.MustCompile(`<name>([^<]*)</name>\s*<description>([^<]*)</description>\s*<location>([^<]*)<`)
	answers := map[string]observation{}
	for _, match := range entry.FindAllStringSubmatch(box.prompt("<available_skills>\n"), -1) {
		if path := html.UnescapeString(match[3]); strings.HasPrefix(path, box.project) {
			answers[folderOf(path)] = seen(html.UnescapeString(match[1]), html.UnescapeString(match[2]), true)
			delete(hidden, html.UnescapeString(match[1]))
		}
	}
	named := byName(box, "skills", folders, hidden)
	if len(answers) == 0 {
		return named
	}
	maps.Copy(answers, named)
	return answers
}

func cline(box *sandbox) (program string) {
	// Without the local backend it leaves a daemon running.
	box.env = append(box.env, "CLINE_SESSION_BACKEND_MODE=local", "CLINE_NO_AUTO_UPDATE=1", "CLINE_TELEMETRY_DISABLED=1")
	return box.module("@cline/cli-linux-*/bin/cline")
}

func askCline(box *sandbox, _ []string) map[string]observation {
	program := cline(box)
	skills := decode[[]struct{ Name, Description, Path string }](box.t, box.run("", program, "config", "skills", "--json"))
	box.run("", program, "auth", "-p", "openai-compatible", "-k", "none", "-m", "mock", "-b", box.modelURL+"/v1")
	box.run("", program, "--act", "say hello")
	names, _ := box.sent("Available skills: ")
	catalog := ", " + strings.TrimSuffix(names, ".") + ", "
	answers := map[string]observation{}
	for _, s := range skills {
		// A name with a colon is shown as the skill's id, which is in lower case.
		if strings.Contains(s.Name, ":") {
			s.Name = strings.ToLower(s.Name)
		}
		if strings.HasPrefix(s.Path, box.project) {
			answers[folderOf(s.Path)] = seen(s.Name, s.Description, strings.Contains(catalog, ", "+s.Name+", "))
		}
	}
	return answers
}

var acpGreeting = call("initialize", `{"protocolVersion":1,"clientCapabilities":{}}`)

// askQwen takes descriptions from the client's own list, since a catalog this large has only their first lines.
// It cannot show `when_to_use` either, so a skill that has one is left to a later round with few skills in it.
func askQwen(box *sandbox, folders []string) map[string]observation {
	qwen := []string{"node", box.module("@qwen-code/qwen-code/cli-entry.js"), "--auth-type", "openai"}
	box.env = append(box.env, "OPENAI_API_KEY=none", "OPENAI_BASE_URL="+box.modelURL+"/v1", "OPENAI_MODEL=mock")
	box.configure(".qwen/settings.json", `{"skills": {"disabledLevels": ["bundled"]},
"model": {"generationConfig": {"contextWindowSize": 100000000}},
"general": {"enableAutoUpdate": false}, "privacy": {"usageStatisticsEnabled": false}}`)
	listSkills := call("qwen/status/workspace/skills", fmt.Sprintf(`{"cwd":%q}`, box.project))
	reply := box.converse(append(qwen, "--acp"), acpGreeting, listSkills)
	box.run("", append(qwen, "-p", "hello")...)
	catalog, _ := box.sent("Skill tool.\n\n<available_skills>\n")
	shown := map[string]string{}
	entry := regexp.MustCompile(`<name>\n([^<]*)\n</name>\n<description>\n([^<]*) \(project\)\n</description>`)
	for _, match := range entry.FindAllStringSubmatch(catalog, -1) {
		shown[match[1]] = html.UnescapeString(match[2])
	}
	fits := len(folders) == 1 || strings.Index(catalog, "</available_skills>") < 4000
	answers, postponed := map[string]observation{}, false
	for _, s := range decode[struct {
		Result struct {
			Skills []struct{ Name, Description, InstalledPath, Level string }
		}
	}](box.t, reply).Result.Skills {
		switch text, listed := shown[s.Name]; {
		case s.Level != "project":
		case !listed || !strings.Contains(box.read(s.InstalledPath), "when_to_use"):
			answers[folderOf(s.InstalledPath)] = seen(s.Name, s.Description, listed)
		case fits:
			answers[folderOf(s.InstalledPath)] = seen(s.Name, text, true)
		default:
			postponed = true
		}
	}
	if postponed && len(answers) == 0 {
		return nil
	}
	return answers
}

func askKimi(box *sandbox, folders []string) map[string]observation {
	kimi := []string{"node", box.module("@moonshot-ai/kimi-code/dist/main.mjs")}
	box.env = append(box.env, "KIMI_CODE_NO_AUTO_UPDATE=1")
	box.configure(".kimi-code/config.toml", fmt.Sprintf(`default_model = "mock"
telemetry = false
providers.mock = {type = "openai", base_url = "%s/v1", api_key = "none"}
models.mock = {provider = "mock", model = "mock", max_context_size = 100000000}
`, box.modelURL))
	session := call("session/new", fmt.Sprintf(`{"cwd":%q,"mcpServers":[]}`, box.project))
	session.marker = `"availableCommands"`
	listed := map[string]observation{}
	for _, command := range decode[struct {
		Params struct {
			Update struct {
				AvailableCommands []struct{ Name, Description string }
			}
		}
	}](box.t, box.converse(append(kimi, "acp"), acpGreeting, session)).Params.Update.AvailableCommands {
		if name, isSkill := strings.CutPrefix(command.Name, "skill:"); isSkill {
			listed[name] = seen(name, command.Description, false)
		}
	}
	menu := slices.Collect(maps.Keys(listed))
	box.run("", append(kimi, "-p", "hello")...)
	catalog, _ := box.sent("Current available skills:\n### Project\n")
	entries := strings.Split(catalog, "\n  Workspace: "+box.project+"\n")
	for _, entry := range entries[:len(entries)-1] {
		entry = strings.TrimPrefix(entry, "- ")
		name, _, _ := strings.Cut(entry, ": ")
		for _, inMenu := range menu { // a name may hold ": "
			if len(inMenu) > len(name) && strings.HasPrefix(entry, inMenu+": ") {
				name = inMenu
			}
		}
		listed[name] = seen(name, strings.TrimPrefix(entry, name+": "), true)
	}
	return byName(box, ".agents/skills", folders, listed)
}

// askDroid counts a skill as skipped if nobody can invoke it, though the client's own list has those too.
func askDroid(box *sandbox, _ []string) map[string]observation {
	droid := []string{box.module("@factory/cli-linux-*/bin/droid"), "exec", "-m", "custom:mock-0"}
	box.env = append(box.env, "FACTORY_DROID_AUTO_UPDATE_ENABLED=false")
	box.configure(".factory/settings.json", fmt.Sprintf(`{"compactionTokenLimit": 10000000, "customModels": [{
"model": "mock", "displayName": "mock", "provider": "generic-chat-completion-api",
"baseUrl": "%s/v1", "apiKey": "none", "maxContextLimit": 100000000}]}`, box.modelURL))
	request := func(method, params string) turn {
		t := call("droid."+method, params)
		t.request = `{"factoryApiVersion":"1.0.0","type":"request",` + t.request[1:]
		return t
	}
	reply := box.converse(append(droid, "--input-format", "stream-jsonrpc", "--output-format", "stream-jsonrpc"),
		request("initialize_session", fmt.Sprintf(`{"machineId":"skilllint","cwd":%q,"modelId":"custom:mock-0"}`, box.project)),
		request("list_skills", "{}"))
	box.run("", append(droid, "hello")...)
	catalog, _, _ := strings.Cut(box.prompt("when its description matches the request):\n"), "</system-reminder>")
	shown := map[string]string{}
	for line := range strings.Lines(catalog) {
		name, description, _ := strings.Cut(line, ": ")
		shown[name] = description
	}
	answers, validName := map[string]observation{}, regexp.MustCompile(`^[a-z0-9-]+$`)
	for _, s := range decode[struct {
		Result struct {
			Skills []struct {
				Name, Description, Content, FilePath, Location string
				Enabled                                        bool
			}
		}
	}](box.t, reply).Result.Skills {
		switch text, listed := shown[s.Name]; {
		case s.Location != "project":
		case listed:
			answers[folderOf(s.FilePath)] = seen(s.Name, text, true)
		case s.Enabled && s.Content != "" && validName.MatchString(s.Name):
			answers[folderOf(s.FilePath)] = seen(s.Name, s.Description, false)
		case s.Name != "unknown": // those with no readable name all clash under that one
			answers[folderOf(s.FilePath)] = observation{}
		}
	}
	return answers
}

func askContinue(box *sandbox, folders []string) map[string]observation {
	config := filepath.Join(box.home, "config.yaml")
	box.write(config, fmt.Sprintf(`{"name": "skilllint", "version": "1.0.0", "schema": "v1", "models": [{"name": "mock",
  "provider": "openai", "model": "mock", "apiKey": "none", "apiBase": "%s/v1",
  "defaultCompletionOptions": {"contextLength": 100000000}}]}`, box.modelURL))
	box.env = append(box.env, "CONTINUE_METRICS_ENABLED=0")
	box.run("", "node", box.module("@continuedev/cli/dist/cn.js"), "--config", config, "-p", "hello")
	catalog := strings.TrimPrefix(box.prompt("one of the available skills listed below:\n"), "\nname: ")
	listed := map[string]observation{}
	for entry := range strings.SplitSeq(catalog, "\n,\nname: ") {
		if name, description, ok := strings.Cut(entry, "\ndescription: "); ok {
			listed[name] = seen(name, description, true)
		}
	}
	return byName(box, ".claude/skills", folders, listed)
}

// askCommandCode sees only which skills load: a session needs an account, and the list cuts descriptions short.
func askCommandCode(box *sandbox, folders []string) map[string]observation {
	box.env = append(box.env, "COMMANDCODE_SKIP_UPDATES=1")
	out := box.run("", "node", box.module("command-code/dist/index.mjs"), "skills", "list", "--debug")
	project, _, complete := strings.Cut(out, "\nBundled (")
	if !complete {
		box.t.Fatalf("no list of skills in:\n%.2000s", out)
	}
	answers := map[string]observation{}
	for _, folder := range folders {
		answers[folder] = observation{}
		if strings.Contains(project, "\n  "+folder+" · ") {
			answers[folder] = observation{Loaded: true, Name: folder}
		}
	}
	return answers
}
