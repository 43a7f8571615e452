package wire

// Role is someone's standing in a room. Each has the rights of those before it.
type Role uint8

// The roles.
const (
	Guest Role = iota
	Builder
	Moderator
	Admin
	RoleCount
)

var roleNames = [RoleCount]string{"guest", "builder", "moderator", "admin"}

func (r Role) String() string { return roleNames[min(r, Admin)] }

// RoleNamed finds a role by the name that forms and the log use.
func RoleNamed(name string) (Role, bool) {
	for role := range RoleCount {
		if roleNames[role] == name {
			return role, true
		}
	}
	return Guest, false
}

// Badge is what the server says of someone, beside their nick.
type Badge struct {
	Role    Role
	Claimed bool // the nick is theirs alone
}

func badge(c *codec, b *Badge) {
	raw(c, &b.Role)
	flag(c, &b.Claimed)
}

// Scope is who hears a line.
type Scope uint8

// The scopes.
const (
	ToRoom Scope = iota
	ToNearby
	ToOne
)

// Murmur is a line for one person, or with no nick for those who are near and in sight.
type Murmur struct {
	Req  Req
	To   string
	Text string
}

func (*Murmur) variant() uint32 { return 20 }
func (m *Murmur) fields(c *codec) {
	unsigned(c, &m.Req)
	text(c, &m.To)
	text(c, &m.Text)
}

// Unsaid takes back the line that was said at a time.
type Unsaid struct {
	Micros int64
}

func (*Unsaid) variant() uint32   { return 20 }
func (m *Unsaid) fields(c *codec) { signed(c, &m.Micros) }

// Granted is what a client may do, and the room's rules. It follows a Welcome, and each change.
type Granted struct {
	NoBuilding string // why they may not build, or ""
	MutedUntil int64  // in Unix microseconds
	Unread     uint32 // letters
	Slow       uint16 // seconds between their lines
	Pinned     string // an announcement
}

func (*Granted) variant() uint32 { return 21 }
func (m *Granted) fields(c *codec) {
	text(c, &m.NoBuilding)
	signed(c, &m.MutedUntil)
	unsigned(c, &m.Unread)
	unsigned(c, &m.Slow)
	text(c, &m.Pinned)
}

// Queued says how far someone is from getting into a full room. The next in is number 1.
type Queued struct {
	Place uint16
}

func (*Queued) variant() uint32   { return 22 }
func (m *Queued) fields(c *codec) { unsigned(c, &m.Place) }
