package client

import (
	"cmp"

	"github.com/skilllint/skilllint/lint/frontmatter"
)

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

// named returns the verdict of a client that needs a name and a description: values that it accepts,
// and that are not empty once it has cleaned them.
func named(get lookup, accepts func(*frontmatter.Value) bool, clean func(string) string) Verdict {
	var texts [2]string
	for i, key := range []string{"name", "description"} {
		if !accepts(get(key)) {
			return skipType(get, key, "a string")
		}
		if texts[i] = clean(jsString(get(key))); texts[i] == "" {
			return skipField(key, "is empty")
		}
	}
	return loaded(texts[0], texts[1])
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
	if v.Loss != Whole || r.client.ShowsNamesOnly || r.conveys(v.Description) {
		return
	}
	cause := CauseField("description")
	if len(r.Frontmatter.Faults) > 0 {
		cause = CauseYAML
	}
	v.lose(Cut, cause, "part of the description is lost")
}
