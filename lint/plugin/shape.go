package plugin

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
)

// shape checks a field that is there.
type shape func(c *checker, f field)

// schema is what an installer demands of an object. Every client passes over the keys that it does not know.
type schema struct {
	required []string
	shapes   map[string]shape
	// allowsNull is set when null stands for an absent field.
	allowsNull bool
	// refusesRepeats is set when a key that it knows may stand only once. Otherwise the last one counts.
	refusesRepeats bool
}

// hints show what a field that is missing looks like.
var hints = map[string]string{
	"owner": `, such as {"name": "Your Name"}`, "source": `, such as "./plugins/NAME"`,
	"plugins": " list", "version": `, such as "1.0.0"`,
}

// check holds an object to the schema. what names the object in a message.
func (s schema) check(c *checker, object *value, what string) {
	if object == nil {
		return
	}
	for _, key := range s.required {
		if object.Get(key) == nil {
			c.reportAbsent(object, what, key)
		}
	}
	for _, f := range object.Fields {
		isUnset := s.allowsNull && f.Value.Is(frontmatter.Null) && !slices.Contains(s.required, f.Key)
		switch shape, isLast := s.shapes[f.Key], object.Get(f.Key) == f.Value; {
		case shape == nil:
		case !isLast && s.refusesRepeats:
			c.report(BadField, f.KeySpan, "`%s` stands twice; keep one", f.Key)
		case isLast && !isUnset:
			shape(c, f)
		}
	}
}

// mistakenKeys holds the keys that authors write in place of one that is required.
var mistakenKeys = map[string][]string{"source": {"path", "type"}, "owner": {"author"}, "name": {"id"}}

func (c *checker) reportAbsent(object *value, what, key string) {
	for _, mistaken := range mistakenKeys[key] {
		if f := object.Field(mistaken); f.Value != nil {
			c.report(BadField, f.KeySpan, "%s has `%s`, where it needs `%s`", what, mistaken, key).
				withFix("rename the key to `"+key+"`", false, source.Replace(f.KeySpan, jsonfile.Encode(key)))
			return
		}
	}
	c.report(BadField, opening(object), "%s needs %s `%s`%s", what, article(key), key, hints[key])
}

func article(word string) string {
	if strings.ContainsAny(word[:1], "aeio") {
		return "an"
	}
	return "a"
}

// describe names the type of a value in JSON's terms.
func describe(v *value) string {
	switch v.Type() {
	case frontmatter.Map:
		return "an object"
	case frontmatter.Null:
		return "null"
	}
	return v.Type().String()
}

func (c *checker) mistyped(f field, wanted string) *Problem {
	return c.report(BadField, f.Value.Span, "%s is %s, and has to be %s", phrase.Quote(f.Key), describe(f.Value), wanted)
}

func text(c *checker, f field) {
	if isString(f.Value) {
		return
	}
	problem := c.mistyped(f, "a string")
	// As in package.json, where `repository` is {"type": "git", "url": …}.
	switch address := f.Value.Get("url"); {
	case f.Value.Is(frontmatter.Number):
		problem.rewrite(f.Value, jsonfile.Encode(f.Value.Text), true)
	case isString(address):
		problem.rewrite(f.Value, address.Span.In(c.doc.Text), false)
	}
}

func address(c *checker, f field) {
	if text(c, f); !isString(f.Value) {
		return
	}
	if parsed, err := url.Parse(strings.TrimSpace(f.Value.Text)); err == nil && parsed.Scheme == "" {
		c.report(BadField, f.Value.Span, "`%s` has to be a whole URL, with its https://", f.Key)
	}
}

func boolean(c *checker, f field) {
	if f.Value.Is(frontmatter.Bool) {
		return
	}
	if problem, word := c.mistyped(f, "true or false"), f.Value.Scalar(); word == "true" || word == "false" {
		problem.rewrite(f.Value, word, true)
	}
}

func texts(c *checker, f field) {
	if f.Value.Is(frontmatter.List) {
		if i := slices.IndexFunc(f.Value.Items, isNotString); i >= 0 {
			c.report(BadField, f.Value.Items[i].Span, "`%s` holds %s, and may hold only strings", f.Key, describe(f.Value.Items[i]))
		}
		return
	}
	problem := c.mistyped(f, "a list of strings")
	if !isString(f.Value) {
		return
	}
	var words []string
	for word := range strings.SplitSeq(f.Value.Text, ",") {
		words = append(words, jsonfile.Encode(strings.TrimSpace(word)))
	}
	problem.rewrite(f.Value, "["+strings.Join(words, ", ")+"]", len(words) == 1)
}

// object is the shape of an object with fields of its own.
func object(fields schema) shape {
	return func(c *checker, f field) {
		if !f.Value.Is(frontmatter.Map) {
			c.mistyped(f, "an object")
			return
		}
		fields.check(c, f.Value, phrase.Quote(f.Key))
	}
}

func person(c *checker, f field) {
	if isString(f.Value) {
		c.mistyped(f, "an object with a `name`").rewrite(f.Value, `{"name": `+f.Value.Span.In(c.doc.Text)+"}", true)
		return
	}
	object(schema{required: []string{"name"}, shapes: map[string]shape{"name": text, "email": text, "url": text}})(c, f)
}

// matching is the shape of a string that follows a rule, which the message states.
func matching(pattern func() *regexp.Regexp, rule string) shape {
	return func(c *checker, f field) {
		if text(c, f); isString(f.Value) && !pattern().MatchString(f.Value.Text) {
			c.report(BadField, f.Value.Span, "the %s %s has to be %s", f.Key, phrase.Quote(f.Value.Text), rule)
		}
	}
}

func oneOf(words ...string) shape {
	return func(c *checker, f field) {
		if isString(f.Value) && slices.Contains(words, f.Value.Text) {
			return
		}
		problem := c.report(BadField, f.Value.Span, "`%s` is %s, and has to be %s",
			f.Key, phrase.Quote(f.Value.Span.In(c.doc.Text)), phrase.List(words, "or"))
		for _, word := range words {
			if strings.EqualFold(word, strings.ReplaceAll(f.Value.Scalar(), "-", "_")) {
				problem.rewrite(f.Value, jsonfile.Encode(word), true)
			}
		}
	}
}

func anything(*checker, field) {}

// tolerated is a shape that the installer does not insist on.
func tolerated(s shape) shape {
	return func(c *checker, f field) { s(c.leadingTo(Tolerates), f) }
}

// metadata returns the shapes of what describes a plugin, with more added or put in their place.
func metadata(more map[string]shape) map[string]shape {
	shapes := map[string]shape{
		"description": text, "version": text, "author": person, "homepage": text,
		"repository": text, "license": text, "keywords": texts,
	}
	maps.Copy(shapes, more)
	return shapes
}

func marketplaceMetadata(c *checker, f field) {
	if !f.Value.Is(frontmatter.Map) {
		c.report(Unreadable, source.At(f.Value.Span.Start), "`metadata` is %s, and has to be an object", describe(f.Value))
		return
	}
	schema{shapes: map[string]shape{"version": text, "description": text, "pluginRoot": text}}.check(c, f.Value, "")
}
