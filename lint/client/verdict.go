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

func skip(cause Cause, reason string) Verdict { return Verdict{Cause: cause, Reason: reason} }

// The skips that several clients have.
var (
	noFrontmatter = skip(CauseFence, "it finds no frontmatter")
	brokenYAML    = skip(CauseYAML, "the YAML does not parse")
	emptyBody     = skip(CauseBody, "the body is empty")
)

func turnedOff(key string) Verdict { return skip(CauseOptOut, "`"+key+"` turns it off") }

func skipField(key, problem string) Verdict { return skip(CauseField(key), "`"+key+"` "+problem) }

// skipType skips a skill for a field that is not of the type the client wants.
func skipType(get lookup, key, want string) Verdict {
	v := get(key)
	if !isSet(v) {
		return skipField(key, "is "+v.Type().String())
	}
	return skipField(key, "is "+v.Type().String()+", not "+want)
}

func loaded(name, description string) Verdict {
	return Verdict{Loaded: true, Name: name, Description: description}
}

// The reasons that several clients have for hiding a skill or cutting its text.
const (
	firstCharactersOnly = "the model sees only the first 250 characters of the description"
	modelInvocationOff  = "`disable-model-invocation` is on"
	waitingForPaths     = "it is listed only once a file that matches `paths` is read"
)

// lacking returns the verdict of a client that needs a name and a description: strings that trim does not leave empty.
func lacking(get lookup, isString func(*frontmatter.Value) bool, trim func(string) string) (Verdict, bool) {
	for _, key := range []string{"name", "description"} {
		if !isString(get(key)) {
			return skipType(get, key, "a string"), true
		}
		if trim(get(key).Text) == "" {
			return skipField(key, "is empty"), true
		}
	}
	return Verdict{}, false
}

func (v *Verdict) hide(reason string) { v.Hidden, v.Reason = true, cmp.Or(v.Reason, reason) }

func (v *Verdict) lose(loss Loss, cause Cause, reason string) {
	if loss > v.Loss {
		v.Loss, v.Cause, v.Reason = loss, cause, reason
	}
}

// shorten puts the start of the description in its place. A loss that came before the cut is the one to report.
func (v *Verdict) shorten(r *reading, start string, cause Cause, reason string) {
	v.noteLoss(r)
	v.Description = start
	v.lose(Cut, cause, reason)
}

// noteLoss compares the description with the one the author meant.
func (v *Verdict) noteLoss(r *reading) {
	if v.Loss != Whole || r.client.ShowsNamesOnly {
		return
	}
	meant := strings.TrimSpace(r.Frontmatter.Fields.Get("description").Scalar())
	if strings.Contains(v.Description, meant) || strings.Contains(legible(v.Description), legible(meant)) {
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
