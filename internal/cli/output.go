package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/internal/store"
	"github.com/skilllint/skilllint/lint/baseline"
	"github.com/skilllint/skilllint/lint/config"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/report"
)

// output is a report to write to a file.
type output struct {
	format report.Format
	file   string
}

func parseOutput(spec string) (output, error) {
	name, file, _ := strings.Cut(spec, "=")
	if file == "" {
		return output{}, fmt.Errorf("--output takes FORMAT=FILE, not %q", spec)
	}
	format, err := report.FormatNamed(name)
	return output{format, file}, err
}

// checkDestinations refuses, before any work, to write over a file that someone may miss.
func (l *linting) checkDestinations() error {
	taken := map[string]bool{}
	check := func(name, kind string, isSuch func(start string) bool) error {
		if name == "" || isStream(name) {
			return nil
		}
		path := l.follow(name).Path
		if taken[path] {
			return fmt.Errorf("%s is named for two outputs", name)
		}
		taken[path] = true
		if err := l.checkReplaceable(path, kind, isSuch); err != nil {
			return fmt.Errorf("%s is left as it was: %w", name, err)
		}
		return nil
	}
	err := check(l.flags.String("write-baseline"), "a baseline", baseline.IsBaseline)
	for _, o := range l.outputs {
		err = cmp.Or(err, check(o.file, "a report of skilllint's", report.IsReport))
	}
	return err
}

func (l *linting) checkReplaceable(path, kind string, isSuch func(start string) bool) error {
	if l.isInput(path) {
		return errors.New("it is an input of this run")
	}
	const enough = 1 << 20
	start, _, err := l.Files().ReadUpTo(path, enough)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if text := source.Decode(path, start).Content(); strings.TrimSpace(text) != "" && !isSuch(text) {
		return fmt.Errorf("it is not %s; remove it first if it may go", kind)
	}
	return nil
}

func (l *linting) isInput(path string) bool {
	name := filepath.Base(path)
	if discover.IsSkillFile(name) || slices.Contains(config.FileNames, name) {
		return true
	}
	inputs := append(l.flags.Args().Slice(), l.flags.String("config"))
	if !l.flags.IsSet("write-baseline") {
		inputs = append(inputs, l.flags.String("baseline"))
	}
	return slices.ContainsFunc(inputs, func(input string) bool { return input != "" && l.follow(input).Path == path })
}

// isStream reports whether a path is a pipe, a device or an open descriptor, which is written to and never replaced.
func isStream(name string) bool {
	info, err := os.Stat(name)
	if err != nil || info.IsDir() {
		return false
	}
	return !info.Mode().IsRegular() || search.HasAnyPrefix(filepath.Clean(name), "/dev/std", "/dev/fd/", "/proc/")
}

// writeFile writes a report or a baseline, once checkDestinations has allowed it.
func (p *program) writeFile(name string, data []byte) error {
	if !isStream(name) {
		return tree.Reason(store.Write(name, data))
	}
	// Opening a standard stream again would give it a second position in the file that it is redirected to.
	for _, stream := range []io.Writer{p.Out, p.Err} {
		if isSameFile(stream, name) {
			_, err := stream.Write(data)
			return err
		}
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return tree.Reason(err)
	}
	_, err = file.Write(data)
	return tree.Reason(cmp.Or(err, file.Close()))
}

func isSameFile(stream io.Writer, name string) bool {
	file, isFile := stream.(*os.File)
	if !isFile {
		return false
	}
	open, errOpen := file.Stat()
	named, errNamed := os.Stat(name)
	return errOpen == nil && errNamed == nil && os.SameFile(open, named)
}

// writeOutputs writes each report that --output asks for.
func (l *linting) writeOutputs(r *report.Report) (err error) {
	for _, o := range l.outputs {
		var data bytes.Buffer
		if failure := cmp.Or(l.write(&data, o.format, r), l.writeFile(o.file, data.Bytes())); failure != nil {
			err = cmp.Or(err, fmt.Errorf("%s: %w", o.file, failure))
		}
	}
	return err
}

func (l *linting) write(w io.Writer, format report.Format, r *report.Report) error {
	r.Root, r.Terminal = l.root(), terminalOf(w)
	if workspace := os.Getenv("GITHUB_WORKSPACE"); format.Name == "github" && workspace != "" && r.Root == "" {
		r.Root = l.Files().Follow(workspace).Path
	}
	return format.Write(w, r)
}
