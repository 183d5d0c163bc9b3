package tree

import (
	"iter"
	"maps"
	"sync"
)

// Memo computes one value for each path, once. The zero value is ready, and safe for concurrent use.
type Memo[T any] struct {
	mutex sync.RWMutex
	slots map[string]*slot[T]
}

type slot[T any] struct {
	once  sync.Once
	value T
}

// Get returns the value for path, calling compute if there is none yet.
func (m *Memo[T]) Get(path string, compute func() T) T {
	s := m.find(path)
	if s == nil {
		s = m.add(path)
	}
	s.once.Do(func() { s.value = compute() })
	return s.value
}

func (m *Memo[T]) find(path string) *slot[T] {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	return m.slots[path]
}

func (m *Memo[T]) add(path string) *slot[T] {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.slots == nil {
		m.slots = map[string]*slot[T]{}
	}
	if m.slots[path] == nil {
		m.slots[path] = new(slot[T])
	}
	return m.slots[path]
}

// Has reports whether Get has been called for path.
func (m *Memo[T]) Has(path string) bool { return m.find(path) != nil }

// All yields each path with its value. No call of Get may be under way.
func (m *Memo[T]) All() iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for path, s := range maps.Clone(m.slots) {
			if !yield(path, s.value) {
				return
			}
		}
	}
}

// Clear drops every value.
func (m *Memo[T]) Clear() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.slots = nil
}
