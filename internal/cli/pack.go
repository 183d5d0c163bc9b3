package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/store"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/archive"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/report"
)

func (p *program) packCommand() *cli.Command {
	return &cli.Command{
		Name: "pack", Usage: "lint a skill for upload, and write it as a zip", ArgsUsage: "SKILL",
		Description: "The zip has the skill's folder at its top, and the same files give the same bytes. " +
			"It leaves out evals/, what git ignores, caches and .env files. With an error, nothing is written.",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write this `FILE`, and not NAME.zip in the working folder"},
		}, configFlags("")...),
		Action: p.withSession((*session).pack),
	}
}

func (s *session) pack() error {
	at, err := s.oneFolder()
	if err != nil {
		return err
	}
	sk := s.Load(at)
	folder := packedFolder(sk)
	output := cmp.Or(s.flags.String("output"), folder+".zip")
	destination := s.Finder.Absolute(output)
	if err := s.checkReplaceableZip(destination); err != nil {
		return fmt.Errorf("%s is not replaced: %w", output, err)
	}
	s.leaveOut(sk, destination)
	packed, count, err := s.packChecked(at, folder, destination)
	if errors.Is(err, errFindings) {
		s.say("%s is not written", output)
	}
	if err != nil {
		return err
	}
	if err := store.Uninterrupted(func() error { return store.Write(destination, packed) }); err != nil {
		return fmt.Errorf("%s: %w", output, tree.Reason(err))
	}
	_, err = fmt.Fprintf(s.Out, "Wrote %s: %s, %s.\n",
		report.Plain(output), phrase.Plural(count, "file"), phrase.Plural(len(packed), "byte"))
	return err
}

// packChecked returns the zip and how many files it has, if neither the skill nor the zip has an error.
func (s *session) packChecked(at discover.Location, folder, destination string) (packed []byte, count int, err error) {
	l, err := s.lintingForUpload()
	if err != nil {
		return nil, 0, err
	}
	found := &discover.Found{Skills: []discover.Location{at}}
	if err := l.loadBaselines(found.Skills); err != nil {
		return nil, 0, err
	}
	result := l.Run(found)
	if err := cmp.Or(s.configs.Err(), l.reportAny(result)); err != nil {
		return nil, 0, err
	}
	files, err := filesToPack(s.Load(at), folder)
	if err == nil {
		packed, err = archive.Zip(files)
	}
	var inZip *lint.Result
	if err == nil {
		inZip, err = s.lintPacked(at, packed, filepath.Join(filepath.Dir(destination), folder+".zip"))
	}
	if err != nil {
		return nil, 0, fmt.Errorf("%s cannot be packed: %w", s.Relative(at.Dir), err)
	}
	inZip.Findings = newErrors(result.Findings, inZip.Findings)
	return packed, len(files), l.reportAny(inZip)
}

// packedFolder is the skill's folder, unless that is a clone, which can have any name.
func packedFolder(sk *skill.Skill) string {
	if name := sk.Text("name"); sk.IsRepository() && filepath.IsLocal(name) && !strings.ContainsAny(name, `/\`) {
		return name
	}
	return sk.Folder()
}

// checkReplaceableZip lets only a zip be written over. Office files are zips too, so its name or content has to show more.
func (s *session) checkReplaceableZip(path string) error {
	errNotZip := errors.New("it is not a zip of a skill")
	target := s.Files().Follow(path)
	switch {
	case isStream(path):
		return errNotZip
	case target.Kind == tree.Missing:
		return nil
	case target.Kind != tree.File:
		return errNotZip
	}
	raw, _, err := s.Files().ReadUpTo(target.Path, archive.MaxSize)
	isOurKind := archive.IsNamed(target.Path) || strings.Contains(raw, discover.FileName)
	if !archive.IsZip(raw) || !isOurKind {
		return cmp.Or(err, errNotZip)
	}
	return nil
}

// leaveOut says what is not packed, and takes it from the linter's view, so that the skill is judged as it ships.
func (s *session) leaveOut(sk *skill.Skill, destination string) {
	gone := tree.Overlay{}
	if s.Files().Follow(destination).Kind != tree.Missing {
		gone[destination] = tree.Node{} // the last run's zip may lie in the skill
	}
	for _, left := range sk.Shipment().LeftOut {
		s.say("%s is left out: %s", left.Name, left.Reason)
		gone[s.Finder.Absolute(filepath.Join(sk.Dir, left.Name))] = tree.Node{}
	}
	s.Linter = s.With(gone)
}

// lintingForUpload lets only an error stop the packing, whatever `fail-on` says.
func (s *session) lintingForUpload() (*linting, error) {
	s.clients = client.Set{client.Upload}
	text, err := report.FormatNamed("text")
	return &linting{session: s, format: text, least: lint.Warning, failOn: new(lint.Error)}, err
}

// reportAny is report that says nothing of a clean result.
func (l *linting) reportAny(result *lint.Result) error {
	if len(l.shown(result.Findings)) == 0 {
		return nil
	}
	return l.report(l.Out, result)
}

// lintPacked lints the zip in memory, under the skill's settings. There the skill cannot lean on its repository.
func (s *session) lintPacked(at discover.Location, packed []byte, path string) (*lint.Result, error) {
	files, err := archive.Open(string(packed))
	if err != nil {
		return nil, err
	}
	linter, settings := s.On(s.Files().Mount(path, files)), s.settings(at.Path())
	settings.Excludes = nil
	linter.Settings = func(string) *lint.Settings { return settings }
	return linter.Lint(path)
}

// newErrors returns the errors of the zip that its skill did not have, where a baseline may have covered them.
func newErrors(ofSkill, ofZip []*lint.Finding) []*lint.Finding {
	known := map[string]bool{}
	for _, f := range ofSkill {
		known[f.Rule.ID+" "+f.Subject()] = true
	}
	return slices.DeleteFunc(ofZip, func(f *lint.Finding) bool {
		f.Fix = nil
		return f.Severity < lint.Error || known[f.Rule.ID+" "+f.Subject()]
	})
}

func filesToPack(sk *skill.Skill, folder string) (files []archive.File, err error) {
	shipment, room := sk.Shipment(), int64(archive.MaxSize)
	for _, file := range shipment.Files {
		if room -= file.Size; room < 0 {
			return nil, archive.ErrTooLarge
		}
		// Read knows the links that git has checked out as files.
		content, err := sk.Project.Read(file.Path)
		if errors.Is(err, tree.ErrTooLarge) {
			content.Raw, _, err = sk.Project.FS.ReadUpTo(content.Path, content.Size)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		executable, _ := sk.Project.IsExecutable(content.Path)
		files = append(files, archive.File{Name: folder + "/" + file.Name, Content: content.Raw, Executable: executable})
	}
	return files, shipment.Err
}
