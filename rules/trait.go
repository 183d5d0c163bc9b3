package rules

import (
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
)

// having returns the clients to name in a finding about a trait, and the most that the finding can weigh.
// They are the targets that have it. If there are none they are the other clients, and then it is a note.
func having(targets client.Set, trait func(*client.Client) bool) (clients client.Set, ceiling lint.Severity) {
	if clients = targets.Where(trait); len(clients) > 0 {
		return clients, lint.Error
	}
	return client.All.Where(trait), lint.Note
}
