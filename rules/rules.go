// Package rules holds skilllint's checks. Each is a plain value, documented where it is defined.
package rules

import (
	"github.com/skilllint/skilllint/lint"
)

// Group is rules on one subject.
type Group struct {
	Title string
	Rules []*lint.Rule
}

// Groups returns every rule, as the reference lists them.
func Groups() []Group {
	return []Group{
		{"The file", []*lint.Rule{fileName, fileUnreadable, fileEncoding, fileInvalidUTF8, fileLineEndings, inputLimit}},
		{"Fences", []*lint.Rule{frontmatterMissing, frontmatterPosition, frontmatterFence, frontmatterUnclosed, frontmatterLanguage, frontmatterDashes}},
		{"YAML", []*lint.Rule{
			yamlUnquotedColon, yamlCommentCut, yamlLeadingCharacter, yamlQuotes, yamlEscape, yamlIndentation,
			yamlKeySeparator, yamlControlCharacter, yamlDuplicateKey, yamlSyntax,
		}},
		{"Name and description", []*lint.Rule{
			nameMissing, nameFormat, nameLength, nameFolderMismatch, nameNotASCII,
			descriptionMissing, descriptionLength, descriptionThin, descriptionNoTrigger,
		}},
		{"Other fields", []*lint.Rule{
			fieldType, compatibilityLength, metadataValue, allowedToolsFormat, allowedToolsUnscoped, licenseFile,
			fieldMisspelled, fieldUnknown, fieldOutsideSpec,
		}},
		{"Clients", []*lint.Rule{clientField, invocationDisabled, invocationDiffers, codexConfig, claudeUpload, clientRefuses}},
		{"The body", []*lint.Rule{
			bodyEmpty, bodyLines, bodyTokens, resourceTokens, codeFenceUnclosed, templatePlaceholder, loadTimeCommand, argumentSubstitution,
		}},
		{"References", []*lint.Rule{
			linkMissing, linkSiteRoot, linkAnchor, pathMissing, pathCase, pathBackslash, pathFromRoot, pathOutsideSkill, referenceDepth, fileUnreferenced,
		}},
		{"Paths that do not travel", []*lint.Rule{pathHome, pathInstall, variableUndefined, fileIgnored, fileNameWindows, fileLink}},
		{"Scripts and commands", []*lint.Rule{scriptNotExecutable, scriptShebang, scriptCRLF, scriptInteractive, commandUnpinned, commandPipeToShell}},
		{"What a reviewer cannot see", []*lint.Rule{hiddenUnicode, hiddenInstruction, encodedBlob, credential}},
		{"Placement", []*lint.Rule{skillTooDeep, skillMisplaced, skillLooseFile, skillLink, pluginLink, skillNested, skillHidesOthers}},
		{"Collections", []*lint.Rule{
			nameDuplicate, descriptionDuplicate, nameCommandCollision, nameBuiltin, catalogBudget, manifestInvalid, manifestMissingPath, manifestOmitsSkill,
		}},
		{"Evaluations", []*lint.Rule{evalsFile, evalQueries}},
		{"Suppressions", []*lint.Rule{suppressionUnused}},
	}
}

// All returns every rule.
func All() []*lint.Rule {
	var all []*lint.Rule
	for _, group := range Groups() {
		all = append(all, group.Rules...)
	}
	return all
}

// The sources that most rules rest on.
const (
	fromSpec    = "The Agent Skills specification, https://agentskills.io/specification"
	fromGuide   = "The authoring guides at https://agentskills.io"
	fromYAML    = "The YAML 1.2 specification, and measured client behaviour (docs/clients.md)"
	fromClients = "Measured client behaviour (docs/clients.md)"
	fromUs      = "skilllint's own limits (docs/usage.md)"
)
