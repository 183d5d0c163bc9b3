package eval_test

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skilllint/skilllint/internal/eval/agent"
)

const (
	recordingsVariable = "RECORDINGS"
	// runsLog gets a line for each run, in the script's folder.
	runsLog = "runs.log"
	// skillMark is in the body of the skill under test, and followedMark in the answer of an agent that has read it.
	skillMark    = "File by the book."
	followedMark = "Filed by the book."
)

// scene finds the word in a prompt that says what the model will do, such as #use.
// One that starts with x- is written out in a script, and not recorded.
var scene = regexp.MustCompile(`#(use|ignore|work|grade|refuse|limit|hang|x-[a-z]+)\b`)

// standIn is the program of every client. It records the real one if that is asked for, and otherwise replays it.
func standIn(a *agent.Agent) {
	data, err := io.ReadAll(os.Stdin)
	check(err)
	prompt, files := string(data), projectFiles()
	name := scene.FindString(prompt)
	hasSkill := strings.Contains(prompt, followedMark) || strings.Contains(files, skillMark)
	if isScriptsOwn := strings.HasPrefix(name, "#x-"); hasSkill && !isScriptsOwn {
		name += " with the skill"
	}
	if record != nil && os.Getenv(captureVariable) != "" {
		record(name, prompt)
		return
	}
	work := os.Getenv("WORK")
	appendTo(filepath.Join(work, "seen.log"), fmt.Sprintf("arguments: %s\nprompt: %s\n%s", strings.Join(os.Args[1:], " "), prompt, files))
	appendTo(filepath.Join(work, runsLog), name+"\n")
	replay(findRecording(name, filepath.Join(work, "streams.txt"), filepath.Join(os.Getenv(recordingsVariable), a.Client.ID+".txtar")))
}

// record is set in a build that has the real clients, and captureVariable then names the folder to record in.
var record func(name, prompt string)

const captureVariable = "CAPTURE"

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func appendTo(path, text string) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	check(err)
	_, err = file.WriteString(text)
	check(err)
	check(file.Close())
}

// projectFiles returns the name and text of each file that the run was given.
func projectFiles() string {
	var all strings.Builder
	check(filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		fmt.Fprintf(&all, "file: %s\n%s\n", path, data)
		return err
	}))
	return all.String()
}

// findRecording looks in a script's own streams.txt first. There `== NAME ==` starts a stream, as that is inside an archive.
func findRecording(name string, paths ...string) string {
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		for _, file := range txtar.Parse(regexp.MustCompile(`(?m)^== (.*) ==$`).ReplaceAll(data, []byte("-- $1 --"))).Files {
			if file.Name == name {
				return string(file.Data)
			}
		}
	}
	log.Fatalf("no recording of %q", name)
	return ""
}

// replay prints the events of a recording, and acts on its other lines. One with no exit was stopped, so it waits to be.
func replay(recording string) {
	project, err := os.Getwd()
	check(err)
	for line := range strings.Lines(strings.ReplaceAll(recording, "$PROJECT", project)) {
		switch verb, rest, _ := strings.Cut(strings.TrimSpace(line), ": "); verb {
		case "stderr":
			fmt.Fprintln(os.Stderr, rest)
		case "usage":
			check(os.WriteFile(usageFile(), []byte(rest), 0o666))
		case "wrote":
			check(os.WriteFile(rest, []byte("total,12\n"), 0o666))
		case "shell":
			check(exec.CommandContext(context.Background(), "sh", "-c", rest).Run())
		case "exit":
			code, _ := strconv.Atoi(rest)
			os.Exit(code)
		default:
			fmt.Print(line)
		}
	}
	time.Sleep(time.Minute)
}

// usageFile is where Copilot is told to count its tokens, or "" for another client.
func usageFile() string {
	if i := slices.Index(os.Args, "--usage-output-file"); i >= 0 {
		return os.Args[i+1]
	}
	return ""
}
