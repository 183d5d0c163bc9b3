// Package lint runs rules over skills and collects what they find.
//
// It knows no rule itself: pass it rules.All(), or rules of your own.
package lint

import (
	"fmt"
	"slices"
)

// Severity is how much a finding matters.
type Severity uint8

// The severities, from the least.
const (
	Off Severity = iota
	Note
	Warning
	Error
)

var severityNames = []string{"off", "note", "warning", "error"}

func (s Severity) String() string { return severityNames[s] }

// ParseSeverity reads a severity's name.
func ParseSeverity(name string) (Severity, error) {
	if i := slices.Index(severityNames, name); i >= 0 {
		return Severity(i), nil
	}
	return Off, fmt.Errorf("unknown level %q; the levels are off, note, warning and error", name)
}

// Needs is what a rule must have in order to run.
type Needs uint8

// The needs.
const (
	// NeedsText is for rules on a SKILL.md that was read whole.
	NeedsText Needs = iota
	// NeedsFields is for rules on frontmatter that parses, at least after repair.
	NeedsFields
	// NeedsNothing is for rules that also run on a file that could not be read.
	NeedsNothing
	// NeedsOtherFindings is for rules that run last, on what the others have left or come across.
	NeedsOtherFindings
)

// Rule is one check, with its documentation.
type Rule struct {
	// ID is kebab-case, and stable.
	ID string
	// Summary says in a line what it finds, Why what follows from that, and Source how we know.
	Summary, Why, Source string
	// Severity is the default. A finding that makes a target client skip the skill or lose
	// its text is raised to an error, and a rule may set another level on single findings.
	Severity Severity
	// Spec marks breaches of the specification, which --strict makes errors.
	Spec bool
	// Rises marks a rule of notes that sets a higher level on some. Without it, the rule runs only where notes are wanted.
	Rises bool
	// Explains marks a rule whose findings say why a client skips a skill or loses its text. It runs even when it is off.
	Explains bool
	// Security marks findings for a security review.
	Security bool
	// Fixable is set when some of its findings carry a fix.
	Fixable bool
	// InUnshipped is the most that a finding weighs in a fixture, a template or a draft, if that is more than a note.
	InUnshipped Severity
	// CoveredBy is another rule for the same fault. Its entry in a baseline covers this rule's finding on the same text.
	CoveredBy *Rule
	// Bad and Good are examples, which run as tests: the text of skills/invoices/SKILL.md,
	// or a txtar archive of a repository.
	Bad, Good string

	Needs Needs
	// Run checks one skill, and RunAll everything that was found. A rule has one or both.
	Run    func(*Pass)
	RunAll func(*Survey)
}

// Group is rules on one subject.
type Group struct {
	Title string
	Rules []*Rule
}

// IDs returns the id of each rule.
func IDs(rules []*Rule) []string {
	ids := make([]string, len(rules))
	for i, rule := range rules {
		ids[i] = rule.ID
	}
	return ids
}

func (r *Rule) runsLast() bool { return r.Needs == NeedsOtherFindings }

// highest is the most that the rule itself makes of a finding.
func (r *Rule) highest() Severity {
	if r.Severity <= Note && !r.Rises {
		return r.Severity
	}
	return Error
}
