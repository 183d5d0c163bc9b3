package client

import "github.com/skilllint/skilllint/lint/source"

// Sidecar is a file in a skill's folder that holds settings for one client.
type Sidecar struct {
	// Path starts from the skill's folder. NearMisses are names that authors give the file by mistake.
	Path       string
	NearMisses []string
	// HideSetting is the setting in it that keeps the skill from the model.
	HideSetting string
	// Read judges the file. exists says whether a path from the skill's folder leads anywhere.
	Read func(file *source.File, exists func(path string) bool) *SidecarReading
}

// SidecarReading is what a client makes of its sidecar.
type SidecarReading struct {
	File     *source.File
	Mistakes []Mistake
	// Hidden is set when it keeps the skill from the model, and Unloaded when it keeps it from the client.
	Hidden, Unloaded bool
}

// Mistake is one fault in the settings for a client, with what the client does because of it.
type Mistake struct {
	At      source.Span
	Message string
}
