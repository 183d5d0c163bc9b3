package rules

import (
	"slices"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

// reportFaults makes a rule of one kind of mistake that the frontmatter reader finds.
func reportFaults(kind frontmatter.FaultKind, cause client.Cause) func(*lint.Pass) {
	return func(p *lint.Pass) {
		for _, fault := range faultsOf(p.Frontmatter, kind) {
			f := p.Report(fault.Span, "%s", fault.Message).WithFix(repairOf(p, fault))
			if kind == frontmatter.BadFence && fault.Silent {
				f.At(lint.Warning)
			}
			explainFault(p, f, fault, cause)
		}
	}
}

func explainFault(p *lint.Pass, f *lint.Finding, fault frontmatter.Fault, cause client.Cause) {
	// A value that parses and drops words is no cause of a syntax error on another line.
	mayDropWords := fault.Kind == frontmatter.CommentCut || fault.Kind == frontmatter.LeadingCharacter
	if dropsWords := mayDropWords && fault.Silent; !dropsWords || len(p.Frontmatter.Faults) == 1 {
		f.Explains(cause)
		return
	}
	if description := p.Fields.Get("description"); description != nil && description.Span.Contains(fault.Span.Start) {
		f.Explains(client.CauseField("description"))
	}
}

func repairOf(p *lint.Pass, fault frontmatter.Fault) lint.Fix {
	fix := lint.Fix{Title: fault.Remedy, Safe: fault.Safe, Changes: lint.Edit(p.File, fault.Edits...)}
	if !fault.Safe {
		fix.Replaces = replacedBy(p.File, fault.Edits)
	}
	return fix
}

// faultsOf returns the faults of a kind. A habit that repeats on each fence or key is one fault.
func faultsOf(block *frontmatter.Block, kind frontmatter.FaultKind) (faults []frontmatter.Fault) {
	mayBeHabit := kind == frontmatter.BadFence || kind == frontmatter.BadSeparator
	repeats := 0
	for _, fault := range block.Faults {
		switch {
		case fault.Kind != kind:
		case faults != nil && mayBeHabit && fault.Remedy == faults[0].Remedy:
			faults[0].Edits = append(faults[0].Edits, fault.Edits...)
			repeats++
		default:
			fault.Edits = slices.Clone(fault.Edits)
			faults = append(faults, fault)
		}
	}
	if repeats > 0 {
		faults[0].Message += phrase.AndMore(repeats, "like it")
	}
	return faults
}
