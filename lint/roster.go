package lint

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/plugin"
	"github.com/skilllint/skilllint/lint/tree"
)

// Standing is what becomes of a skill in a client that has been started. For one that it misses, it is the kind of miss.
type Standing string

// The standings of a skill that the client finds.
const (
	Listed     Standing = "loaded"
	OverBudget Standing = "over budget"
	Hidden     Standing = "hidden"
	TurnedOff  Standing = "turned off"
	Shadowed   Standing = "shadowed"
	Skipped    Standing = "skipped"
)

// Sighting is a skill that a client comes across, or would if it looked there.
type Sighting struct {
	discover.Installed
	// Verdict has the name that the client gives the skill where it stands.
	client.Verdict
	Standing Standing
	// Why explains the standing, and Remedy says what to do. Both may be empty for a listed skill.
	Why, Remedy string
	// Winner is the skill that shadows it, if one does.
	Winner *Sighting
	// Names holds all that an author may call it: the client's name for it, its `name`, and its folder.
	Names []string
}

// InCatalog reports whether the model is told of the skill, at least by name.
func (s *Sighting) InCatalog() bool { return s.Standing == Listed || s.Standing == OverBudget }

// IsUsable reports whether the model or the user can invoke the skill.
func (s *Sighting) IsUsable() bool { return s.InCatalog() || s.Standing == Hidden }

func (s *Sighting) set(standing Standing, why, remedy string) {
	s.Standing, s.Why, s.Remedy = standing, why, remedy
}

// remark adds to Why without changing the standing.
func (s *Sighting) remark(text string) {
	if s.Why != "" {
		text = s.Why + "; " + text
	}
	s.Why = text
}

// Roster is the one answer to which skills a client has, and why not the rest.
type Roster struct {
	Client  *client.Client
	Machine *client.Machine
	Setup   *client.Setup
	Roots   []discover.Root
	// Skills come strongest first.
	Skills []*Sighting
	// Budgets holds those that the listed skills exceed.
	Budgets []BudgetUse
}

// Roster works out what a client has when it is started on a machine.
func (l *Linter) Roster(c *client.Client, m *client.Machine) *Roster {
	r := &Roster{Client: c, Machine: m, Setup: plugin.SetupOn(c, m)}
	r.Roots = discover.Roots(c, m, r.Setup)
	r.Skills = Parallel(l.Finder.Installed(c, m, r.Roots), func(at discover.Installed) *Sighting {
		return r.Sight(at, l.sibling(at.Location))
	})
	r.settle()
	return r
}

// RosterOf is Roster for skills that are taken to be installed together, with no settings.
func RosterOf(c *client.Client, m *client.Machine, skills []*Summary) *Roster {
	r := &Roster{Client: c, Machine: m, Setup: &client.Setup{Budgets: c.Budgets}}
	for _, s := range skills {
		r.Skills = append(r.Skills, r.Sight(discover.Installed{Location: s.Location, Seen: s.Path()}, s))
	}
	r.settle()
	return r
}

// Sight judges one skill, without regard to the others. s is nil for something that is no skill.
func (r *Roster) Sight(at discover.Installed, s *Summary) *Sighting {
	sighting := &Sighting{Installed: at, Standing: Listed}
	if s != nil {
		r.name(sighting, s)
	}
	dir := filepath.Dir(at.Seen)
	if tree.Within(r.Machine.Project(), dir) {
		dir = tree.Relative(r.Machine.WorkDir, dir)
	}
	lintIt := "run `skilllint " + phrase.Argument(filepath.ToSlash(dir)) + "`"
	switch {
	case at.Miss != nil:
		sighting.set(Standing(at.Miss.Kind), at.Miss.Reason, cmp.Or(at.Miss.Remedy, r.installAdvice(at)))
	case at.Root.Plugin != nil && at.Root.Plugin.Off != nil:
		sighting.set(TurnedOff, "its plugin is not on in "+r.setting(at.Root.Plugin.Off), "enable the plugin `"+at.Root.Plugin.Name+"`")
	case sighting.Cause == client.CauseFileName:
		sighting.set(Standing(discover.WrongName), sighting.Reason, "rename it")
	case sighting.Cause == client.CauseOptOut:
		sighting.set(TurnedOff, sighting.Reason, "take that out of the skill")
	case !sighting.Loaded:
		sighting.set(Skipped, sighting.Reason, lintIt)
	case sighting.Reserved:
		sighting.set(Shadowed, sighting.Reason, "rename the skill and its folder")
	case sighting.Hidden:
		sighting.set(Hidden, sighting.Reason, "change that if the model is to pick it")
	case sighting.Loss != client.Whole:
		sighting.set(Listed, sighting.Reason, lintIt)
	case sighting.Gated:
		sighting.remark(sighting.Reason)
	}
	return sighting
}

// name gives a sighting its verdict and names, which depend on where the client finds it.
func (r *Roster) name(sighting *Sighting, s *Summary) {
	v, folder := s.Verdicts.Of(r.Client), filepath.Base(filepath.Dir(sighting.Seen))
	if v.Loaded && r.Client.NamesByFolder {
		v.Name = folder // it may be a link under another name
	}
	if v.Reserved && sighting.Root.Origin != discover.FromProject {
		v.Hidden, v.Reserved = false, false
	}
	if plugin := sighting.Root.Plugin; plugin != nil && r.Client.PrefixesPlugins && v.Loaded {
		v.Name = plugin.Name + ":" + v.Name
	}
	sighting.Verdict = v
	sighting.Names = slices.DeleteFunc([]string{v.Name, s.SkillName, folder}, func(name string) bool { return name == "" })
}

// installAdvice names the client's root that is most like the place where a skill is.
func (r *Roster) installAdvice(at discover.Installed) string {
	if len(r.Roots) == 0 {
		return ""
	}
	root := r.Roots[0]
	// A shared root serves other clients too, and one at the top of the project serves every folder in it.
	for _, candidate := range slices.Backward(r.Roots) {
		isShared := filepath.Base(filepath.Dir(candidate.Dir)) == filepath.Dir(client.SharedRoot)
		if candidate.Origin == at.Root.Origin && (isShared || root.Origin != at.Root.Origin) {
			root = candidate
		}
	}
	verb := "link"
	isConfined := r.Client.ConfinesProjectLinks && root.Origin == discover.FromProject
	if r.Client.SkipsLinkedFolder || isConfined {
		verb = "copy"
	}
	return verb + " its folder into " + r.Machine.Short(root.Dir)
}

func (r *Roster) setting(o *client.Override) string {
	return "`" + o.Setting + "` of " + r.Machine.Short(o.File)
}

// settle applies what depends on the other skills and on the settings.
func (r *Roster) settle() {
	winners := map[string]*Sighting{}
	for _, s := range r.Skills {
		if !s.IsUsable() {
			continue
		}
		if winner := winners[s.Name]; winner != nil {
			r.clash(s, winner)
		} else {
			winners[s.Name] = s
		}
		if s.Standing != Shadowed {
			r.override(s)
		}
		if s.Standing == Listed && s.Root.Origin == discover.FromProject && r.Client.NeedsTrust {
			s.remark("only once you trust the folder")
		}
	}
	r.measure()
}

func (r *Roster) clash(s, winner *Sighting) {
	other := r.Machine.Short(winner.Seen)
	if r.Client.KeepsDuplicates {
		s.remark(other + " is listed under the same name")
		return
	}
	s.Winner = winner
	s.set(Shadowed, other+" has the same name", "rename or remove one of them")
	if r.Client.PicksAnyDuplicate {
		s.remark("it is chance which of the two is kept")
	}
}

func (r *Roster) override(s *Sighting) {
	o := r.Setup.Override(s.Name, s.Seen, s.Path())
	if o == nil {
		return
	}
	const remedy = "take it out there"
	switch where := r.setting(o); {
	case o.Exposure == client.Off:
		s.set(TurnedOff, "it is off in "+where, remedy)
	case o.Exposure == client.UserOnly:
		s.set(Hidden, "it is for the user alone in "+where, remedy)
	case s.Standing == Listed:
		s.Description = ""
		s.set(Listed, "the model gets only its name, because of "+where, remedy)
	}
}

func (r *Roster) measure() {
	listed := slices.DeleteFunc(slices.Clone(r.Skills), func(s *Sighting) bool { return s.Standing != Listed })
	var verdicts []client.Verdict
	for _, s := range listed {
		verdicts = append(verdicts, s.Verdict)
	}
	for _, budget := range r.Setup.Budgets {
		use := measure(r.Client, budget, verdicts)
		if !use.IsExceeded() {
			continue
		}
		r.Budgets = append(r.Budgets, use)
		loses := map[string]bool{}
		for _, name := range use.Losers {
			loses[name] = true
		}
		for _, s := range listed {
			if loses[s.Name] && s.Standing == Listed {
				s.loseDescription(use)
			}
		}
	}
}

func (s *Sighting) loseDescription(use BudgetUse) {
	if use.Unusual {
		s.remark("with " + use.Case + " its description does not fit the catalog")
		return
	}
	s.set(OverBudget, use.Label()+" "+use.Effect+", and the skills take "+use.Amount(), "shorten descriptions, or turn other skills off")
}
