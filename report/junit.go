package report

import (
	"bufio"
	"encoding/xml"
	"fmt"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Failure *junitFailure `xml:"failure"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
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
			test.Failure = &junitFailure{f.Severity.String(), text, text}
			suite.Failures++
		} else {
			test.Output = f.Severity.String() + ": " + text
		}
		suite.Cases, reported[f.Skill] = append(suite.Cases, test), true
	}
	for _, s := range r.Skills {
		if path := Plain(s.RelativePath); !reported[s.Path()] {
			suite.Cases = append(suite.Cases, junitCase{Name: path, Class: path, File: path})
		}
	}
	suite.Tests = len(suite.Cases)
	fmt.Fprint(w, xml.Header, "<testsuites>\n")
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	_ = encoder.Encode(suite) // it can fail only to write, which w reports
	fmt.Fprint(w, "\n</testsuites>\n")
}
