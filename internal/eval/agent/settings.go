package agent

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/tidwall/jsonc"

	"github.com/skilllint/skilllint/lint/source"
)

// object is JSON that is given to a client. Its keys are written in order, with "*" first.
type object map[string]any

func encode(value any) []byte {
	data, _ := json.Marshal(value) // only strings, booleans and collections of them get here
	return data
}

// userFolder is the folder that a variable names, or else one in the user's home.
func userFolder(variable, inHome string) string {
	home, _ := os.UserHomeDir()
	return cmp.Or(os.Getenv(variable), filepath.Join(home, inHome))
}

// userFile is the text of one of the user's settings files. One that is missing or broken is for the client to report.
func userFile(elements ...string) string {
	data, _ := os.ReadFile(filepath.Join(elements...))
	return source.Decode("", string(data)).Content()
}

// userJSON decodes a settings file, which may have comments.
func userJSON[T any](elements ...string) T {
	return decode[T](jsonc.ToJSON([]byte(userFile(elements...))))
}
