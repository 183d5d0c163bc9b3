package client

import (
	"slices"
	"strings"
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
	CauseBody       Cause = "body"
	// CauseMismatch is a name that differs from the folder's.
	CauseMismatch Cause = "name and folder"
	// CauseLength is a description that the specification allows, and a catalog has no room for.
	CauseLength Cause = "length"
	// CauseOptOut marks a skill that its author keeps from the client on purpose.
	CauseOptOut Cause = "opt-out"
)

// CauseField blames the value of a top-level field.
func CauseField(key string) Cause { return Cause("field " + key) }

// Key returns the top-level field that is to blame, or "".
func (c Cause) Key() string {
	switch key, isField := strings.CutPrefix(string(c), "field "); {
	case isField:
		return key
	case c == CauseLength:
		return "description"
	case c == CauseMismatch:
		return "name"
	}
	return ""
}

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
	// Reserved is set when it is hidden only as a project's skill, for having the name of a built-in.
	Reserved bool
	// Gated is set when it is in the catalog only on some machines, and Reason then says which.
	Gated bool
	Loss  Loss
	// Reason says why the skill is skipped, altered or hidden.
	Reason string
	// Cause is set when it is skipped or altered, or repaired in anything but its YAML.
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

// Outcome words the verdict for the clients that share it: "skipped by pi: the YAML does not parse".
func (v Verdict) Outcome(clients string) string {
	text := string(v.Status()) + " " + prepositions[v.Status()] + " " + clients
	if v.Reason == "" {
		return text
	}
	return text + ": " + v.Reason
}

var prepositions = map[Status]string{Skipped: "by", Altered: "by", Hidden: "in", Repaired: "by", Loads: "in"}

// Verdicts holds the verdict of each client in All, in that order, and then Lenient's.
type Verdicts []Verdict

// Of returns the verdict of a client in All, or of Lenient.
func (vs Verdicts) Of(c *Client) Verdict {
	if c == Lenient {
		return vs[len(All)]
	}
	return vs[slices.Index(All, c)]
}
