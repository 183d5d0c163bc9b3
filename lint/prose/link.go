package prose

import (
	"path"
	"strings"

	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// linkMeaning needs little: a link is there to be followed, unless the agent is to write its file, or put it in its output.
func (r *Reader) linkMeaning(ref skill.Reference, c *Context) Meaning {
	switch {
	case ref.ConventionalFolder() != "":
		return Own
	case r.outputsOf(ref.Document)[path.Clean(ref.Path)]:
		return Output
	case pointers.in(c.before):
		return Own
	case c.isLinkToCopy():
		return Output
	}
	return Own
}

func (c *Context) isLinkToCopy() bool {
	sentence := strings.TrimLeft(c.before, "-+>0123456789. ")
	isOrdered := writeOrders.starts(sentence) && strings.Contains(sentence, ":")
	d := c.document
	lead := normal(d.Text[max(d.Body.Start, c.span.Start-reachAfter):c.span.Start])
	lead, endsInColon := strings.CutSuffix(strings.TrimRight(beforeLabel(lead), "!-> "), ":")
	isSample := endsInColon && samplesFollow.ends(lead)
	return isOrdered || isSample
}

func beforeLabel(text string) string { return text[:max(0, strings.LastIndexByte(text, '['))] }

// outputsOf returns the paths of the files that a document has the agent write. Once is enough to say so.
func (r *Reader) outputsOf(d *skill.Document) map[string]bool {
	if r.outputs[d] != nil {
		return r.outputs[d]
	}
	r.outputs[d] = map[string]bool{}
	for _, ref := range d.References() {
		isNamedAsFile := ref.LooksLikeLink && ref.Target.Kind == tree.Missing && strings.Contains(ref.Label(), path.Base(ref.Path))
		if isNamedAsFile && Around(d, ref.Span).isLinkToOutput() {
			r.outputs[d][path.Clean(ref.Path)] = true
		}
	}
	return r.outputs[d]
}

// isLinkToOutput knows "save it to [x]", and a list under "files created:".
func (c *Context) isLinkToOutput() bool {
	sentence := strings.TrimRight(beforeLabel(c.before), "` ")
	if pointers.in(sentence) {
		return false
	}
	isDestination := cues{"into", "to"}.ends(sentence) && !cues{"according to"}.ends(sentence)
	leadIn, leadsList := strings.CutSuffix(c.leadIn(), ":")
	isWrittenTo := isDestination && hasVerb(sentence, writingVerbs)
	isListedAsMade := leadsList && madeFiles.ends(leadIn)
	return isWrittenTo || isListedAsMade
}
