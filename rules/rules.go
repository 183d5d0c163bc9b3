// Package rules holds skilllint's checks. Each is a plain value, documented where it is defined.
package rules

import (
	"github.com/skilllint/skilllint/lint"
)

// Groups returns every rule, as the reference lists them.
func Groups() []lint.Group {
	return []lint.Group{
		{Title: "The file", Rules: []*lint.Rule{
			fileName, fileUnreadable, fileEncoding, fileInvalidUTF8, fileLineEndings, inputLimit,
		}},
		{Title: "Fences", Rules: []*lint.Rule{
			frontmatterMissing, frontmatterPosition, frontmatterFence, frontmatterUnclosed, frontmatterLanguage, frontmatterDashes,
		}},
		{Title: "YAML", Rules: []*lint.Rule{
			yamlUnquotedColon, yamlCommentCut, yamlLeadingCharacter, yamlQuotes, yamlEscape, yamlIndentation,
			yamlKeySeparator, yamlControlCharacter, yamlDuplicateKey, yamlSyntax,
		}},
		{Title: "Name and description", Rules: []*lint.Rule{
			nameMissing, nameFormat, nameLength, nameFolderMismatch, nameNotASCII,
			descriptionMissing, descriptionLength, descriptionThin, descriptionNoTrigger,
		}},
		{Title: "Other fields", Rules: []*lint.Rule{
			fieldType, compatibilityLength, metadataValue, allowedToolsFormat, allowedToolsUnscoped, licenseFile,
			fieldMisspelled, fieldUnknown, fieldOutsideSpec,
		}},
		{Title: "Clients", Rules: []*lint.Rule{
			clientField, invocationDisabled, invocationDiffers, codexConfig, openClawMetadata, clientRefuses,
		}},
		{Title: "The body", Rules: []*lint.Rule{
			bodyEmpty, bodyLines, bodyTokens, resourceTokens, codeFenceUnclosed, templatePlaceholder, loadTimeCommand, argumentSubstitution,
		}},
		{Title: "References", Rules: []*lint.Rule{
			linkMissing, linkSiteRoot, linkAnchor, pathMissing, pathCase, pathBackslash, pathFromRoot, pathOutsideSkill,
			referenceDepth, fileUnreferenced,
		}},
		{Title: "Paths that do not travel", Rules: []*lint.Rule{
			pathHome, pathInstall, variableUndefined, fileIgnored, fileNameWindows, fileLink,
		}},
		{Title: "Scripts and commands", Rules: []*lint.Rule{
			scriptNotExecutable, scriptShebang, scriptCRLF, scriptInteractive, commandUnpinned, commandPipeToShell,
		}},
		{Title: "At run time", Rules: []*lint.Rule{
			scriptFlagUnknown, scriptSyntax, scriptBashVersion, scriptImportMissing, scriptOutsideSkill, commandContinuation,
			commandOwnFolder, conflictMarker, pluginFileMissing, skillReferenceMissing,
			allowedToolsSyntax, toolMisspelled, toolPluginServer, modelMisspelled, pathsHidesCommand, hookShape, hookCommand,
		}},
		{Title: "What a reviewer cannot see", Rules: []*lint.Rule{hiddenUnicode, hiddenInstruction, encodedBlob, credential}},
		{Title: "Placement", Rules: []*lint.Rule{
			skillTooDeep, skillMisplaced, skillLooseFile, skillFileMissing, skillLink, pluginLink, skillNested, skillHidesOthers,
		}},
		{Title: "Collections", Rules: []*lint.Rule{
			nameDuplicate, descriptionDuplicate, descriptionSimilar, nameCommandCollision, nameBuiltin, catalogBudget,
		}},
		{Title: "Plugins and uploads", Rules: []*lint.Rule{
			manifestInvalid, manifestField, manifestPath, manifestMissingPath, manifestMisplaced, manifestOmitsSkill,
			pluginSkillLost, pluginHooks, pluginServers, pluginOtherClient, claudeUpload, archiveLayout,
		}},
		{Title: "Evaluations", Rules: []*lint.Rule{evalsFile, evalQueries}},
		{Title: "Suppressions", Rules: []*lint.Rule{suppressionUnused}},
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
