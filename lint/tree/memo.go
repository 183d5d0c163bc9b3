package tree

import "sync"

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

// Forget drops the value for path.
func (m *Memo[T]) Forget(path string) { m.slots.Delete(path) }
