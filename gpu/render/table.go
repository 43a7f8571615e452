package render

// Table gives out handles for a Device's resources, and uses freed ones again.
type Table[T any] struct {
	items []T
	free  []Handle
}

// Add stores an item and returns its handle.
func (t *Table[T]) Add(item T) Handle {
	if last := len(t.free) - 1; last >= 0 {
		handle := t.free[last]
		t.free = t.free[:last]
		*t.At(handle) = item
		return handle
	}
	t.items = append(t.items, item)
	return Handle(len(t.items))
}

// At returns an item. The pointer is valid until the next Add.
func (t *Table[T]) At(handle Handle) *T { return &t.items[handle-1] }

// Remove frees a handle.
func (t *Table[T]) Remove(handle Handle) {
	var none T
	*t.At(handle) = none
	t.free = append(t.free, handle)
}

// Last returns the highest handle ever given out.
func (t *Table[T]) Last() Handle { return Handle(len(t.items)) }
