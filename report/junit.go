package report

import (
	"bufio"
	"encoding/xml"
	"fmt"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
	Output   string      `xml:"system-out,omitempty"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// write counts the cases, and writes a document of this one suite.
func (s junitSuite) write(w *bufio.Writer) {
	s.Tests = len(s.Cases)
	for _, test := range s.Cases {
		switch {
		case test.Failure != nil:
			s.Failures++
		case test.Error != nil:
			s.Errors++
		}
	}
	fmt.Fprint(w, xml.Header)
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	_ = encoder.Encode(struct { // it can fail only to write, which w reports
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: s})
	fmt.Fprintln(w)
}

// writeJUnit makes a test case of each finding, and a passing one of each skill that has none.
// A finding fails its case if it fails the run.
func writeJUnit(w *bufio.Writer, r *Report) {
	suite := junitSuite{Name: "skilllint"}
	reported, uses := map[string]bool{}, map[string]int{}
	for _, f := range r.shown() {
		path := Plain(f.Path)
		test := junitCase{Name: fmt.Sprintf("%s:%d:%d %s", path, f.Start.Line, f.Start.Column, f.Rule.ID), Class: path, File: path}
		// GitLab keeps one case of each name.
		if uses[test.Name]++; uses[test.Name] > 1 {
			test.Name += fmt.Sprintf(" (%d)", uses[test.Name])
		}
		if text := Plain(f.Text()); r.fails(f) {
			test.Failure = &junitProblem{f.Severity.String(), text, text}
		} else {
			test.Output = f.Severity.String() + ": " + text
		}
		suite.Cases = append(suite.Cases, test)
		reported[f.Skill] = true
	}
	for _, s := range r.Skills {
		if path := Plain(s.RelativePath); !reported[s.Path()] {
			suite.Cases = append(suite.Cases, junitCase{Name: path, Class: path, File: path})
		}
	}
	suite.write(w)
}
