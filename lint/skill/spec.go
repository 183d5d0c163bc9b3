package skill

import (
	"slices"

	"github.com/skilllint/skilllint/lint/client"
)

// SpecFields are the six fields of the specification.
var SpecFields = []client.Field{
	{Key: "name", Help: "Required. Up to 64 lowercase letters, digits and single hyphens, equal to the folder's name."},
	{Key: "description", Help: "Required. Up to 1,024 characters on what the skill does and when to use it."},
	{Key: "license", Help: "The name of a licence, or of a bundled licence file."},
	{Key: "compatibility", Help: "Up to 500 characters on what the environment needs."},
	{Key: "metadata", Shape: client.Mapping, Help: "Your own data, as a map from strings to strings."},
	{Key: "allowed-tools", Help: "Tools that may run without asking, separated by spaces, such as `Bash(git:*) Read`."},
}

// IsSpecField reports whether key is one of SpecFields.
func IsSpecField(key string) bool {
	return slices.ContainsFunc(SpecFields, func(f client.Field) bool { return f.Key == key })
}
