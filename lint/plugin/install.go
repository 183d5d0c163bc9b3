package plugin

import (
	"maps"
	"slices"
)

// Install is what comes of pointing one installer at a folder.
type Install struct {
	Installer *Installer
	Dir       string
	// Marketplace is nil when the folder is installed as one plugin.
	Marketplace *Marketplace
	Plugins     []*Plugin
	// IsMeant is set when the marketplace or one of its plugins has a manifest for this installer.
	IsMeant bool
	// Problems holds those of the marketplace, its entries and its plugins.
	Problems []Judged
}

// Judged is a problem, and whether the part that has it is meant for the installer.
type Judged struct {
	*Problem
	IsMeant bool
}

func (i *Install) add(problems []*Problem, isMeant bool) {
	for _, problem := range problems {
		i.Problems = append(i.Problems, Judged{problem, isMeant})
	}
}

// Installs returns what each installer makes of the folder. listed returns a folder that an entry leads to.
func (f *Folder) Installs(listed func(dir string) *Folder) (all []*Install) {
	for _, m := range f.Marketplaces() {
		all = append(all, m.install(listed))
	}
	for _, p := range f.Plugins() {
		if slices.ContainsFunc(p.Entries, func(e *Entry) bool { return e.Marketplace.folder == f }) {
			continue
		}
		i := &Install{Installer: p.Installer, Dir: f.Dir, Plugins: []*Plugin{p}, IsMeant: p.IsMeant}
		i.add(p.Problems(), p.IsMeant)
		all = append(all, i)
	}
	for _, problem := range f.misplaced() {
		all = append(all, &Install{Installer: problem.Installer, Dir: f.Dir, IsMeant: true, Problems: []Judged{{problem, true}}})
	}
	return all
}

func (m *Marketplace) install(listed func(dir string) *Folder) *Install {
	i := &Install{Installer: m.Installer, Dir: m.folder.Dir, Marketplace: m, IsMeant: m.IsOwn}
	byDir := map[string]*Plugin{}
	for _, e := range m.Entries {
		if _, isKnown := byDir[e.Dir]; !isKnown && e.Dir != "" {
			byDir[e.Dir] = listed(e.Dir).pluginFor(m.Installer)
			i.addPlugin(byDir[e.Dir])
		}
		p := byDir[e.Dir]
		isPluginMeant := p != nil && p.IsMeant
		i.add(e.Problems, m.IsOwn || isPluginMeant)
	}
	// A marketplace that cannot be read leads to no plugin, so the folder has to tell.
	i.IsMeant = i.IsMeant || m.folder.isMeantFor(m.Installer)
	i.add(m.Problems, i.IsMeant)
	return i
}

func (i *Install) addPlugin(p *Plugin) {
	if p != nil {
		i.Plugins, i.IsMeant = append(i.Plugins, p), i.IsMeant || p.IsMeant
		i.add(p.Problems(), p.IsMeant)
	}
}

func (f *Folder) pluginFor(in *Installer) *Plugin {
	if i := slices.IndexFunc(f.Plugins(), func(p *Plugin) bool { return p.Installer == in }); i >= 0 {
		return f.Plugins()[i]
	}
	return nil
}

// IsPartOfAnother reports whether it is one plugin of a marketplace further up.
func (i *Install) IsPartOfAnother() bool {
	return i.Marketplace == nil && len(i.Plugins) > 0 && len(i.Plugins[0].Entries) > 0
}

// Outcome is what a user has after installing all that is offered.
type Outcome struct {
	// IsRefused is set when the marketplace cannot be added.
	IsRefused bool
	// Plugins holds each entry, or the one plugin.
	Plugins []Offer
	// Skills holds the folder of each skill that arrives, sorted.
	Skills []string
}

// Offer is one plugin that a user can ask for.
type Offer struct {
	Name string
	// Dir is "" for a plugin that is fetched from elsewhere, of which only the entry is judged.
	Dir   string
	Loads bool
}

// Outcome works out what the user gets.
func (i *Install) Outcome() (o Outcome) {
	loads := map[*Entry]bool{}
	for _, p := range i.Plugins {
		d := p.deliver()
		o.Skills = append(o.Skills, d.skills...)
		for _, e := range d.loaded {
			loads[e] = true
		}
		if i.Marketplace == nil {
			o.Plugins = append(o.Plugins, Offer{p.Name(), p.Dir, d.loads})
		}
	}
	o.Skills = slices.Compact(slices.Sorted(slices.Values(o.Skills)))
	if i.Marketplace == nil {
		return o
	}
	o.IsRefused = i.Marketplace.isRefused()
	for _, e := range i.Marketplace.Entries {
		isFetched := e.Dir == "" && e.isOffered() && !o.IsRefused
		o.Plugins = append(o.Plugins, Offer{e.Name, e.Dir, loads[e] || isFetched})
	}
	return o
}

// delivery is what a user gets of a plugin.
type delivery struct {
	// loaded holds the entries whose plugin installs and loads. loads is set if one does, or the plugin does directly.
	loaded []*Entry
	loads  bool
	// skills holds the folder of each skill, sorted.
	skills []string
}

// deliver installs every entry that leads to the plugin, or the plugin itself if none does.
func (p *Plugin) deliver() (d delivery) {
	if max(worst(p.problems), worst(p.ofDelivery())) >= LoadsNothing {
		return d
	}
	isRefused, loads := map[*Marketplace]bool{}, map[*Entry]bool{}
	for _, e := range p.Entries {
		if _, isKnown := isRefused[e.Marketplace]; !isKnown {
			isRefused[e.Marketplace] = e.Marketplace.isRefused()
		}
		if !isRefused[e.Marketplace] && e.isOffered() && !e.isStopped {
			d.loaded, loads[e] = append(d.loaded, e), true
		}
	}
	d.loads = len(d.loaded) > 0 || len(p.Entries) == 0
	d.skills = slices.Sorted(maps.Keys(p.skillsIn(p.rootsThrough(func(e *Entry) bool { return loads[e] }))))
	return d
}

// isOffered reports whether the installer takes the entry itself, if it takes the marketplace.
func (e *Entry) isOffered() bool { return worst(e.Problems) < LoadsNothing }
