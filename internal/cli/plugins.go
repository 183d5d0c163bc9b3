package cli

import (
	"cmp"
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/plugin"
	"github.com/skilllint/skilllint/report"
)

// writeDelivery adds to the clients' view how the skills reach a user: through plugins, or as uploads.
func (s *session) writeDelivery(skills []*lint.Summary) error {
	var uploaded []*lint.Summary
	for _, sk := range skills {
		if sk.Targets.Has(client.Upload) {
			uploaded = append(uploaded, s.Check(sk.Location))
		}
	}
	t := terminalOf(s.Out)
	return cmp.Or(report.Plugins(s.Out, t, s.installs()), report.Uploads(s.Out, t, uploaded))
}

// installs returns what each client installs from the plugins and marketplaces that the arguments name.
func (s *session) installs() report.Installs {
	installs := report.Installs{WorkDir: s.Finder.WorkDir}
	found, err := s.Finder.Find(s.paths()...)
	if err != nil {
		return installs // the search for skills has said why
	}
	manifests := slices.DeleteFunc(slices.Clone(found.Manifests), func(m *discover.Manifest) bool {
		return s.settings(m.Path()).Excluded || s.Finder.IsUnshipped(found, m.Location)
	})
	installs.All = slices.DeleteFunc(s.Finder.Installs(manifests), func(i *plugin.Install) bool {
		isShownWithMarketplace := i.IsPartOfAnother() && !found.Named[i.Dir]
		isUnasked := s.clients != nil && !s.clients.Has(i.Installer.Client)
		return isShownWithMarketplace || isUnasked
	})
	return installs
}
