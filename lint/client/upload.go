package client

// Upload is the opt-in target for claude.ai and the Claude API. It has limits, and no loader model.
var Upload = &Client{
	ID: "claude-upload", Name: "claude.ai", OptIn: true, IsInstaller: true,
	// The size is documented, and the count is from users' error reports.
	Upload: &UploadLimits{MaxFiles: 200, MaxBytes: 30 << 20, ReservedWords: []string{"claude", "anthropic"}},
}

// UploadLimits is what a service demands of a skill that is sent to it as an archive.
type UploadLimits struct {
	MaxFiles int
	MaxBytes int64
	// ReservedWords may not be part of a name.
	ReservedWords []string
}
