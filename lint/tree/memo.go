package tree

import (
	"iter"
	"sync"
)

// Memo computes one value for each path, once. The zero value is ready, and safe for concurrent use.
type Memo[T any] struct{ slots sync.Map }

type slot[T any] struct {
	once  sync.Once
	value T
}

// Get returns the value for path, calling compute if there is none yet.
func (m *Memo[T]) Get(path string, compute func() T) T {
	stored, ok := m.slots.Load(path)
	if !ok {
		stored, _ = m.slots.LoadOrStore(path, new(slot[T]))
	}
	s := stored.(*slot[T])
	s.once.Do(func() { s.value = compute() })
	return s.value
}

// Has reports whether Get has been called for path.
func (m *Memo[T]) Has(path string) bool {
	_, ok := m.slots.Load(path)
	return ok
}

// All yields each path with its value. No call of Get may be under way.
func (m *Memo[T]) All() iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		m.slots.Range(func(path, stored any) bool { return yield(path.(string), stored.(*slot[T]).value) })
	}
}

// Clear drops every value.
func (m *Memo[T]) Clear() { m.slots.Clear() }
