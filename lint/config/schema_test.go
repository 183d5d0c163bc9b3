package config_test

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/config"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/rules"
)

const schemaPath = "../../docs/skilllint.schema.json"

type object = map[string]any

func ref(name, description string) object {
	return object{"allOf": []object{{"$ref": "#/definitions/" + name}}, "description": description}
}

func oneOrMany(item object) object {
	return object{"anyOf": []object{item, {"type": []string{"array", "null"}, "items": item}}}
}

func closed(properties object) object {
	return object{"type": []string{"object", "null"}, "additionalProperties": false, "properties": properties}
}

func schema() object {
	levels := object{}
	for _, rule := range rules.All() {
		levels[rule.ID] = object{"$ref": "#/definitions/level", "description": rule.Summary}
	}
	settings := object{
		"rules":        ref("rules", "The level of each rule, by id."),
		"clients":      ref("clients", "The target clients, in place of those that a skill's place implies."),
		"strict":       object{"type": "boolean", "description": "Accept only the specification's six fields, in their exact shapes."},
		"max-tokens":   object{"type": "integer", "minimum": 1, "default": lint.DefaultMaxTokens, "description": "The budget of a body, in tokens."},
		"max-lines":    object{"type": "integer", "minimum": 1, "default": lint.DefaultMaxLines, "description": "The budget of a SKILL.md, in lines."},
		"extra-fields": ref("strings", "Frontmatter fields of your own."),
	}
	override, top := maps.Clone(settings), maps.Clone(settings)
	override["paths"] = ref("strings", "What the override applies to, in .gitignore's notation.")
	top["exclude"] = ref("strings", "What is not linted, in .gitignore's notation.")
	top["baseline"] = object{"type": "string", "description": "The file of findings that are accepted, from this file's folder."}
	top["fail-on"] = object{"enum": []string{"error", "warning", "note", "never"}, "description": "The least level that fails a run."}
	top["overrides"] = object{
		"type": []string{"array", "null"}, "description": "Settings for some paths. A later override wins.",
		"items": object{"type": "object", "additionalProperties": false, "properties": override, "required": []string{"paths"}},
	}
	whole := closed(top)
	whole["$schema"], whole["title"] = "http://json-schema.org/draft-07/schema#", ".skilllint.yaml"
	whole["definitions"] = object{
		"level": object{"enum": []any{"off", "note", "warning", "error", false}}, "rules": closed(levels),
		"clients": oneOrMany(object{"enum": client.IDs()}), "strings": oneOrMany(object{"type": "string"}),
	}
	return whole
}

func TestSchemaIsCurrent(t *testing.T) {
	data, err := json.MarshalIndent(schema(), "", "  ")
	linttest.Must(t, err)
	linttest.Golden(t, schemaPath, string(data)+"\n")
	keys := slices.Sorted(maps.Keys(schema()["properties"].(object)))
	if want := slices.Sorted(slices.Values(slices.Concat(config.TopKeys, config.SettingKeys))); !slices.Equal(keys, want) {
		t.Errorf("the schema has %v, and the reader %v", keys, want)
	}
}

func TestSchemaAgreesWithTheReader(t *testing.T) {
	compiled, err := jsonschema.NewCompiler().Compile(schemaPath)
	linttest.Must(t, err)
	for _, raw := range slices.AppendSeq([]string{everything, "", "rules:\nexclude:\n", "rules: {body-lines: false}\nclients: codex\n"}, maps.Keys(mistakes)) {
		var value any
		_, readerErr := parse(raw)
		schemaErr := yaml.Unmarshal([]byte(raw), &value)
		if schemaErr == nil {
			schemaErr = compiled.Validate(value)
		}
		if (readerErr == nil) != (schemaErr == nil) {
			t.Errorf("%q: the reader says %v, and the schema %v", raw, readerErr, schemaErr)
		}
	}
}
