package scene

// Facts is what the tags on boards and screens stand for.
type Facts struct {
	Clock  string // the viewer's time of day, such as "21:05"
	Room   string // its display name
	People int
	Names  string // of the people, parted by ", "
}
