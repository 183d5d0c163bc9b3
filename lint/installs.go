package lint

import (
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/plugin"
)

// Installs returns what each installer makes of the plugins and marketplaces that were found.
func (s *Survey) Installs() []*plugin.Install {
	if s.installs == nil {
		s.installs = s.Finder.Installs(s.Manifests)
	}
	return s.installs
}

// NamedClients returns the clients that the flags or the configuration ask for at an absolute path, if they ask for any.
func (s *Survey) NamedClients(path string) client.Set { return s.linter.Settings(path).Clients }
