//go:build record && linux

package client_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/linttest"
)

// TestRealHomes starts each agent on a made-up machine, and checks which skills reach its model. With -update it stores that.
func TestRealHomes(t *testing.T) {
	if !isolate(t) {
		return
	}
	for _, c := range agents() {
		t.Run(c.ID, func(t *testing.T) {
			var observed []homeObservation
			cache := t.TempDir()
			for _, s := range scenes {
				listed := marksIn(c, catalogIn(t, c, s, cache))
				observed = append(observed, homeObservation{s.name, listed})
				checkRoster(t, c, s, listed)
			}
			store(t, homeRecordingOf(c), observed)
		})
	}
}

// catalogIn returns a text that has the descriptions in the client's catalog.
func catalogIn(t *testing.T, c *client.Client, s scene, cache string) string {
	box := newSandbox(t, cache)
	if !s.inGit {
		linttest.Must(t, os.RemoveAll(filepath.Join(box.project, ".git")))
	}
	w := newWorld(t, c, s, box.home, box.project)
	box.project, box.inHome = w.work, w.inHome
	for name, value := range w.env {
		box.env = append(box.env, name+"="+value)
	}
	if start := starters[c.ID]; start != nil {
		return start(box)
	}
	probes[c.ID].ask(box, nil)
	return box.transcript()
}

// starters are for the clients whose probes start no session, or whose model gets no descriptions.
var starters = map[string]func(box *sandbox) string{
	"gemini-cli": func(box *sandbox) string {
		box.env = append(box.env, "GOOGLE_GEMINI_BASE_URL="+box.modelURL, "GEMINI_API_KEY=none", "GEMINI_CLI_TRUST_WORKSPACE=true")
		box.configure(".gemini/settings.json", `{"security": {"auth": {"selectedType": "gemini-api-key"}}, "model": {"name": "gemini-2.5-pro"},
"privacy": {"usageStatisticsEnabled": false}, "general": {"enableAutoUpdate": false}}`)
		box.run("", "node", box.module("@google/gemini-cli/bundle/gemini.js"), "-p", "hello")
		return box.transcript()
	},
	"opencode": func(box *sandbox) string {
		box.configure(".config/opencode/opencode.json", fmt.Sprintf(`{"model": "mock/mock", "provider": {"mock": {
"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "%s/v1", "apiKey": "none"}, "models": {"mock": {}}}}}`, box.modelURL))
		box.run("", openCode(box), "run", "--pure", "hello")
		return box.transcript()
	},
	"pi": func(box *sandbox) string {
		box.env = append(box.env, "PI_OFFLINE=1")
		box.configure(".pi/agent/settings.json", `{"defaultProvider": "mock", "defaultModel": "mock"}`)
		box.configure(".pi/agent/models.json", fmt.Sprintf(`{"providers": {"mock": {
"baseUrl": "%s/v1", "api": "openai-completions", "apiKey": "none", "models": [{"id": "mock"}]}}}`, box.modelURL))
		box.run("", "node", box.module(".bin/pi"), "--approve", "-p", "hello")
		return box.transcript()
	},
	"cline": func(box *sandbox) string { return box.run("", cline(box), "config", "skills", "--json") },
}

// transcript is all that the model has been sent.
func (box *sandbox) transcript() string {
	box.mutex.Lock()
	defer box.mutex.Unlock()
	text, err := json.Marshal(box.requests)
	linttest.Must(box.t, err)
	return string(text)
}
