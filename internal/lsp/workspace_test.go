package lsp

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skilllint/skilllint/lint/linttest"
)

const (
	invoices = "skills/invoices/SKILL.md"
	columns  = "skills/invoices/references/columns.md"
	// withSkill starts an archive. What follows it is on line 6, counting from zero.
	withSkill   = "-- " + invoices + " --\n" + saved
	withColumns = "-- " + columns + " --\n# Columns\n\n## Order\n"
)

func TestAnEditReachesOtherOpenFiles(t *testing.T) {
	const mail = "skills/mail/SKILL.md"
	const mailText = "---\nname: mail\ndescription: Drafts replies. Use when a letter needs an answer.\n---\n\nKeep it short.\n"
	s := start(t, withSkill+"See [it](references/columns.md#order).\n"+withColumns+"-- "+mail+" --\n"+mailText, invoices, columns, mail)
	s.expect(invoices)
	s.write(columns, "# Columns\n")
	s.expect(invoices, "link-anchor")
	s.tell("textDocument/didClose", columns, object{})
	s.expect(invoices)
	s.write(mail, strings.Replace(mailText, "name: mail", "name: invoices", 1))
	s.expect(invoices, "name-duplicate")
}

func TestASaveReadsTheDiskAgain(t *testing.T) {
	const mail = "skills/mail/SKILL.md"
	mailText := strings.NewReplacer("invoices", "mail", "invoice", "letter").Replace(saved)
	s := start(t, withSkill+"See [it](references/columns.md).\n"+withColumns+"-- "+mail+" --\n"+mailText, invoices)
	linttest.Must(t, os.Remove(filepath.Join(s.root, columns)))
	linttest.Must(t, os.WriteFile(filepath.Join(s.root, mail), []byte(strings.Replace(mailText, "name: mail", "name: invoices", 1)), 0o666))
	s.tell("textDocument/didSave", invoices, object{})
	s.expect(invoices, "name-duplicate", "link-missing")
}

// age makes every file and folder look as if it was written long ago.
func (s *session) age() {
	long := time.Now().Add(-time.Hour)
	linttest.Must(s, filepath.WalkDir(s.root, func(path string, _ fs.DirEntry, _ error) error { return os.Chtimes(path, long, long) }))
}

func TestASaveReadsOnlyTheSiblingsThatHaveChanged(t *testing.T) {
	const mail, elsewhere = "skills/mail/SKILL.md", "kit/skills/mail/SKILL.md"
	mailText := strings.NewReplacer("invoices", "mail", "invoice", "letter").Replace(saved)
	rival := []byte(strings.Replace(mailText, "name: mail", "name: invoices", 1))
	for name, c := range map[string]struct {
		change func(s *session, path string)
		isSeen bool
	}{
		"untouched, by its time": {func(s *session, path string) {
			linttest.Must(s, os.WriteFile(path, rival, 0o666))
			s.age()
		}, false},
		"written": {func(s *session, path string) { linttest.Must(s, os.WriteFile(path, rival, 0o666)) }, true},
		"replaced by an old file": {func(s *session, path string) {
			linttest.Must(s, os.WriteFile(path+".old", rival, 0o666))
			s.age()
			linttest.Must(s, os.Rename(path+".old", path))
		}, true},
		"written while only another folder's skill was open": {func(s *session, path string) {
			s.tell("textDocument/didClose", invoices, object{})
			s.open(elsewhere)
			linttest.Must(s, os.WriteFile(path, rival, 0o666))
			s.age()
			s.tell("textDocument/didSave", elsewhere, object{})
			s.open(invoices)
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, withSkill+"-- "+mail+" --\n"+mailText+"-- "+elsewhere+" --\n"+mailText, elsewhere, invoices)
			s.age()
			c.change(s, filepath.Join(s.root, mail))
			s.tell("textDocument/didSave", invoices, object{})
			if got := slices.Contains(s.shown[invoices], "name-duplicate"); got != c.isSeen {
				t.Errorf("got %v", s.shown[invoices])
			}
		})
	}
}

func TestAMistakeThatComesBackIsShownAgain(t *testing.T) {
	var out strings.Builder
	s, mistake := newServer(&out, "test", nil), errors.New("the configuration is broken")
	for _, err := range []error{mistake, mistake, nil, mistake} {
		s.showError(err)
	}
	if got := strings.Count(out.String(), mistake.Error()); got != 2 {
		t.Errorf("it is shown %d times", got)
	}
}

func TestAnEditAfterAPauseReadsItsSkillAgain(t *testing.T) {
	s := start(t, withSkill+"See [it](references/columns.md#order), then `scripts/total.py`.\n"+withColumns+
		"[a](../scripts/total.py)\n-- skills/invoices/scripts/total.py --\n", invoices, columns)
	linttest.Must(t, os.Remove(filepath.Join(s.root, "skills/invoices/scripts/total.py")))
	s.server.view.readAt = time.Time{}
	s.write(columns, "[a](../scripts/total.py)\n")
	s.expect(columns, "link-missing")
	if !slices.Contains(s.shown[invoices], "link-anchor") {
		t.Errorf("got %v", s.shown)
	}
}

func TestNothingIsAnsweredBeforeInitialize(t *testing.T) {
	s := connect(t, withSkill)
	s.open(invoices)
	failure := s.exchange(json.RawMessage("1"), "textDocument/hover", invoices, object{}, nil)
	if failure == nil || failure.Code != -32002 || len(s.shown) > 0 {
		t.Errorf("got %+v and %v", failure, s.shown)
	}
}

func TestAURIWithAHost(t *testing.T) {
	const uri = "file://wsl.localhost/Ubuntu/skills/invoices/SKILL.md"
	want := ""
	if runtime.GOOS == "windows" {
		want = `\\wsl.localhost\Ubuntu\skills\invoices\SKILL.md`
	}
	if got := pathOf(uri); got != want || fileURI("//wsl.localhost/Ubuntu/skills/invoices/SKILL.md") != uri {
		t.Errorf("got %q, want %q", got, want)
	}
	s := start(t, withSkill)
	local := strings.Replace(s.uri(invoices), "file://", "file://localhost", 1)
	s.tell("textDocument/didOpen", "", object{"textDocument": object{"uri": local, "text": saved + "[a](gone.md)\n"}})
	s.expect(invoices, "link-missing")
}

// BenchmarkWorkspace has 50 skills open among 1,000.
func BenchmarkWorkspace(b *testing.B) {
	body := "«20×Read [the columns](references/columns.md#order), and compare the sum of the rows with the total.\n\n»"
	s := start(b, "-- skills/s«1000#»/SKILL.md --\n---\nname: s«#»\ndescription: Files the «#» forms. Use when the user shares form «#».\n---\n\n"+
		body+"[a](gone.md)\n[b](columns.md)\n-- skills/s«1000#»/references/columns.md --\n## Order\n")
	s.age()
	for i := range 50 {
		s.open(fmt.Sprintf("skills/s%d/SKILL.md", i+1))
	}
	const name = "skills/s1/SKILL.md"
	text, n := s.text(name), 0
	for _, c := range []struct {
		name string
		do   func()
	}{
		{"keystroke", func() { n++; s.write(name, fmt.Sprint(text, n)) }},
		{"keystroke-after-pause", func() { n++; s.server.view.readAt = time.Time{}; s.write(name, fmt.Sprint(text, n)) }},
		{"save", func() { s.tell("textDocument/didSave", name, object{}) }},
		{"close-and-open", func() { s.tell("textDocument/didClose", name, object{}); s.open(name) }},
		{"actions", func() { s.actions(name, 45) }},
		{"quick-fix", func() { s.actions(name, 46) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.do()
			}
		})
	}
}
