package client

// Named returns the clients with these ids, each once. With no ids it returns nil.
func Named(ids []string) (clients Set, err error) {
	for _, id := range ids {
		c, err := ByID(id)
		if err != nil {
			return nil, err
		}
		if !clients.Has(c) {
			clients = append(clients, c)
		}
	}
	return clients, nil
}
