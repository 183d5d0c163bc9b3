package agent

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestCommandsThatReadTheSkill(t *testing.T) {
	r := &run{Request: Request{Skill: Skill{Folder: "a"}}, agent: codex, project: "/t/project"}
	for command, want := range map[string]bool{
		`/bin/bash -lc "cat '/t/project/.agents/skills/a/SKILL.md'"`: true,
		`sed -n 1,99p ./.agents/skills/a/SKILL.md`:                   true,
		`bash -lc "cd \".agents/skills/a\" && cat SKILL.md"`:         true,
		`Get-Content .agents\skills\a\SKILL.md`:                      true,

		`cat /home/me/.agents/skills/a/SKILL.md`: false,
		`cat ~/.agents/skills/a/SKILL.md`:        false,
		`cat .agents/skills/ab/SKILL.md`:         false,
		`ls .agents/skills/a`:                    false,
		`find . -name SKILL.md`:                  false,
	} {
		if r.namesSkillFile(command) != want {
			t.Errorf("%s: want %t", command, want)
		}
	}
}

func TestWhichErrorsAreTheSignIn(t *testing.T) {
	for message, want := range map[string]bool{
		"Not logged in · Please run /login":                                           true,
		"unexpected status 401 from the server":                                       true,
		"Missing environment variable: `OPENAI_API_KEY`.":                             true,
		"When using Gemini API, you must specify the GEMINI_API_KEY variable.":        true,
		"No API key found for the selected model.":                                    true,
		"[API Error: API key not valid. Please pass a valid API key.]":                true,
		"Your access token could not be refreshed. Please log out and sign in again.": true,

		"429: slow down, or switch to another /auth method":     false,
		"429 Rate limit reached: limit 30000, requested 401, …": false,
		"500 at http://localhost:401/v1":                        false,
	} {
		if errors.Is(reason(0, message), ErrSignIn) != want {
			t.Errorf("%s: want %t", message, want)
		}
	}
}

func TestPatienceEndsOnlyAnUnbrokenRunOfRetries(t *testing.T) {
	var stopped error
	r := &run{stop: func(cause error) { stopped = cause }}
	r.retrying(429, "slow down")
	r.failingSince = r.failingSince.Add(-patience - time.Second)
	r.said("An answer after all.")
	if r.retrying(429, "slow down"); stopped != nil {
		t.Fatal("a retry from before an answer counted")
	}
	r.failingSince = r.failingSince.Add(-patience - time.Second)
	if r.retrying(429, "slow down"); stopped == nil {
		t.Fatal("it is still waiting")
	}
}

func TestTheOnlyInstalledClientIsChosen(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	if _, err := Choose(""); err == nil || !strings.Contains(err.Error(), "no client") {
		t.Fatalf("with none: %v", err)
	}
	name := "gemini"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	if err := os.WriteFile(filepath.Join(bin, name), nil, 0o777); err != nil {
		t.Fatal(err)
	}
	if chosen, err := Choose(""); chosen != geminiCLI {
		t.Fatalf("with one: %v", err)
	}
}

func TestInputsDoNotCountAsOutputs(t *testing.T) {
	r := &run{agent: codex, project: t.TempDir(), files: Files{"edited": {Data: []byte("old")}, "large": {Data: make([]byte, maxBytes)}}}
	written := Files{"edited": {Data: []byte("new")}, "made": {Data: []byte("total")}}
	if err := errors.Join(r.files.Write(r.project), written.Write(r.project)); err != nil {
		t.Fatal(err)
	}
	if got, err := r.outputs(); err != nil || !reflect.DeepEqual(got, written) {
		t.Errorf("got %d files, and %v", len(got), err)
	}
}
