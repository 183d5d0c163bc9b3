package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// eachReference visits the references in the skill's instructions, until the rule has reported enough.
func eachReference(p *lint.Pass, visit func(skill.Reference)) {
	for _, d := range p.Instructions() {
		for _, ref := range d.References() {
			if p.Full() {
				return
			}
			visit(ref)
		}
	}
}

func reportReference(p *lint.Pass, ref skill.Reference, format string, args ...any) *lint.Finding {
	return p.ReportIn(ref.Document.File, ref.Span, format, args...)
}

var (
	placeholderStem = search.Pattern(`(?i)^(?:file_?-?name|file|name|path|url|link|foo|bar|baz|x{1,3}|xyz|your[-_].*|some[-_].*|topic)\d?$|YYYY|NNN|XXX`)
	genericStem     = search.Pattern(`(?i)^(?:my[-_].*|other[-_]?.*|example|image|screenshot|script)\d?$`)
)

// isPlaceholder reports whether a path stands for any file, rather than for one.
func isPlaceholder(ref skill.Reference) bool {
	after := ref.Document.Text[ref.End:]
	stem := strings.TrimSuffix(path.Base(ref.Path), path.Ext(ref.Path))
	// assets/screenshot.png is a common name for a real file, and a link outside code is rarely just for show.
	meant := ref.LooksLikeLink && conventionalFolder(ref) != ""
	return strings.ContainsAny(ref.Path, "<>{}[]*$%|…") || strings.HasPrefix(ref.Path, "~") || search.ContainsAny(ref.Path, "...", "path/to/", "YYYY") ||
		!ref.LooksLikeLink && after != "" && strings.ContainsAny(after[:1], "<[") || strings.HasPrefix(after, "*.") ||
		placeholderStem().MatchString(stem) || genericStem().MatchString(stem) && !meant
}

func hasExtension(name string) bool {
	extension := strings.TrimPrefix(path.Ext(name), ".")
	return extension != "" && len(extension) <= 10 && !chars.IsDigit(extension[0])
}

var (
	exampleCue   = search.Pattern(`(?i)\bexamples?\**:|\b(?:for|an|as) example|\be\.g\.|such as|for instance|例如|比如|例[:：]|예[:시]|\b(?:like|bad|good|wrong|correct|incorrect|instead of)\b\**:? *[\x60"]?$|[❌✅]`)
	outputCue    = search.Pattern(`(?i)\b(?:creat|generat|sav|produc|stor|emit|mov|extract|export|download|append|add|put|plac|updat|regist)(?:e|es|ed|ing|s)?\b|\bwrit(?:e|es|ten|ing)\b|\boutputs?\b|\bif\b.{0,60}\b(?:exists?|present|available|missing|absent)|\boptional|\bTODO\b|planned|\s-o\s|guard[ae]|speicher|erstell|enregistr|sauvegard|\bsalv[ae]|сохран|созда|保存|生成|创建|写入|作成|出力|存在|저장|생성`)
	pointerCue   = search.Pattern(`(?i)\b(?:see|read|consult|refer to)\b|参[照见考阅]|참[고조]`)
	exampleTitle = search.Pattern(`(?i)example|sample|template|output|示例|例`)
)

// textBefore returns the prose that leads up to a reference: its sentence, as far as that can be told.
func textBefore(ref skill.Reference) string {
	d := ref.Document
	start := d.LineAround(ref.Start).Start
	if paragraph, ok := markdown.Find(d.Outline().Paragraphs, ref.Start); ok && !strings.HasPrefix(strings.TrimSpace(d.Text[start:ref.Start]), "|") {
		start = max(paragraph.Start, ref.Start-300)
	}
	before := d.Text[start:ref.Start]
	for at := range search.Occurrences(before, ". ") {
		if !strings.HasSuffix(before[:at], "e.g") && at+2 < len(before) && before[at+2] >= 'A' && before[at+2] <= 'Z' {
			start = ref.Start - len(before) + at + 2
		}
	}
	return d.Text[start:ref.Start]
}

// isExample reports whether the prose around a reference shows it off rather than points at it.
func isExample(ref skill.Reference) bool {
	before := strings.TrimSuffix(textBefore(ref), `="`) // an HTML attribute is no quotation
	// "For an example, see x" points at x.
	return strings.Count(before, `"`)%2 == 1 || exampleCue().MatchString(before) && !pointerCue().MatchString(lastWords(before, 8))
}

var (
	samplesFollow = search.Pattern(`(?i)(?:like (?:this|so)|this (?:format|form|shape|pattern)|as follows)\W*:\s*(?:[-*>]\s*)?!?\[[^\]]*\]\($`)
	tellsToWrite  = search.Pattern(`(?i)^\W*(?:add|insert|embed|append)\b`)
)

// isLinkToWrite reports whether a link is one that the agent is told to put in its output.
func isLinkToWrite(ref skill.Reference) bool {
	d, before := ref.Document, textBefore(ref)
	return conventionalFolder(ref) == "" && !pointerCue().MatchString(before) &&
		(tellsToWrite().MatchString(before) && strings.Contains(before, ":") || samplesFollow().MatchString(d.Text[max(d.Body.Start, ref.Start-200):ref.Start]))
}

// suggestion names a file that a missing path was probably meant to be, as a clause for a message.
func suggestion(p *lint.Pass, ref skill.Reference) string {
	if near := nearMiss(p, ref); near != "" {
		return "; did you mean " + phrase.Quote(near) + "?"
	}
	return ""
}

func nearMiss(p *lint.Pass, ref skill.Reference) string {
	from := path.Dir(ref.Document.Name)
	exists := func(candidate string) bool {
		target := p.Resolve(from + "/" + candidate)
		return target.Exists() && (tree.Within(p.Project.Root, target.Path) || !p.Project.IsRepository)
	}
	plain := strings.TrimPrefix(ref.Path, "./")
	for _, candidate := range []string{strings.TrimPrefix(plain, "../"), "../" + plain, "../../" + plain} {
		if ref.Anchor == skill.Relative && exists(candidate) {
			return candidate
		}
	}
	if strings.HasPrefix(plain, "../") && ref.Document == p.Main {
		return ""
	}
	names := p.Bundle().Names
	near := ""
	if i := slices.IndexFunc(names, func(name string) bool { return path.Base(name) == path.Base(plain) }); i >= 0 {
		near = names[i]
	} else if len(plain) < 200 && len(names) < 1000 {
		near = search.Nearest(path.Join(from, plain), names, min(2, len(path.Base(plain))/5))
	}
	if near == "" || from == "." {
		return near
	}
	return tree.Relative(p.Resolve(from).Path, p.Resolve(near).Path)
}
