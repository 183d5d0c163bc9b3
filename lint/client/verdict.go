package client

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/lint/frontmatter"
)

// Cause is the part of a skill that a client tripped over.
type Cause string

// The causes, besides those from CauseField.
const (
	CauseUnreadable Cause = "unreadable"
	CauseFileName   Cause = "file name"
	CauseFolderName Cause = "folder name"
	CauseSize       Cause = "size"
	CauseEncoding   Cause = "encoding"
	CauseFence      Cause = "fence"
	CauseYAML       Cause = "yaml"
	// CauseOptOut marks a skill that its author keeps from the client on purpose.
	CauseOptOut Cause = "opt-out"
)

// CauseField blames the value of a top-level field.
func CauseField(key string) Cause { return Cause("field " + key) }

// Loss says how much of the author's description the model misses.
type Loss uint8

// The losses, from none to the worst.
const (
	Whole Loss = iota
	// Cut means that part of the text is gone.
	Cut
	// Replaced means that the client shows something else, such as a line of the body.
	Replaced
)

// Verdict is what one client makes of a skill.
type Verdict struct {
	Loaded bool
	// Name and Description are what the model sees.
	Name, Description string
	// Hidden is set when the skill loads but is not in the model's catalog.
	Hidden bool
	// Repaired is set when the skill loads only through the client's own fallback.
	Repaired bool
	Loss     Loss
	// Reason says why the skill is skipped, altered or hidden.
	Reason string
	// Cause is set when it is skipped or altered.
	Cause Cause
}

// Status is a verdict in one word.
type Status string

// The statuses, from the worst.
const (
	Skipped  Status = "skipped"
	Altered  Status = "altered"
	Hidden   Status = "hidden"
	Repaired Status = "repaired"
	Loads    Status = "loads"
)

// Status returns the worst that is true of the verdict.
func (v Verdict) Status() Status {
	switch {
	case !v.Loaded:
		return Skipped
	case v.Loss != Whole:
		return Altered
	case v.Hidden:
		return Hidden
	case v.Repaired:
		return Repaired
	}
	return Loads
}

// Harm ranks verdicts: zero when the skill arrives whole, and highest when it is skipped.
func (v Verdict) Harm() int {
	if !v.Loaded {
		return int(Replaced) + 1
	}
	return int(v.Loss)
}

func skip(cause Cause, reason string) Verdict { return Verdict{Cause: cause, Reason: reason} }

func skipField(key, problem string) Verdict { return skip(CauseField(key), "`"+key+"` "+problem) }

// skipType skips a skill for a field that is not of the type the client wants.
func skipType(r *reading, key, want string) Verdict {
	v := r.fields.Get(key)
	if v.Is(frontmatter.Absent, frontmatter.Null) {
		return skipField(key, "is "+v.Type().String())
	}
	return skipField(key, "is "+v.Type().String()+", not "+want)
}

func loaded(name, description string) Verdict {
	return Verdict{Loaded: true, Name: name, Description: description}
}

func (v *Verdict) hide(reason string) { v.Hidden, v.Reason = true, cmp.Or(v.Reason, reason) }

func (v *Verdict) lose(loss Loss, cause Cause, reason string) {
	if loss > v.Loss {
		v.Loss, v.Cause, v.Reason = loss, cause, reason
	}
}

// noteLoss compares the description with the one the author meant.
func (v *Verdict) noteLoss(r *reading) {
	meant := r.Frontmatter.Fields.Get("description")
	if v.Loss != Whole || strings.Contains(v.Description, strings.TrimSpace(meant.Scalar())) ||
		strings.Contains(legible(v.Description), legible(meant.Scalar())) {
		return
	}
	cause := CauseField("description")
	if len(r.Frontmatter.Faults) > 0 {
		cause = CauseYAML
	}
	v.lose(Cut, cause, "part of the description is lost")
}

var unescaper = strings.NewReplacer("&lt;", "<", "&gt;", ">")

// legible drops what clients may change without losing anything: spacing, escaping and invisible characters.
func legible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || isInvisible(r) {
			return -1
		}
		return r
	}, unescaper.Replace(text))
}
