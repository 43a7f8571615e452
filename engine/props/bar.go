package props

import "maschinenraum/engine/world"

// Drink is what is in a glass from the bar. The zero value is no glass at all.
type Drink struct {
	Colour world.Colour
	Fill   uint8
}

var menu = [...]struct{ colour, name string }{
	{"amber", "Boiler Brew"},
	{"cyan", "Coolant"},
	{"lime", "Battery Acid"},
	{"pink", "Neon Fizz"},
	{"violet", "Ultraviolet"},
	{"red", "Red Alert"},
	{"yellow", "Spark Plug"},
	{"white", "Steam"},
}

// Name returns what the bar calls the drink, or "" if it has none of that colour.
func (d Drink) Name() string {
	for _, row := range menu {
		if row.colour == d.Colour.String() {
			return row.name
		}
	}
	return ""
}

var glassKind, _ = world.KindNamed("glass")

const (
	errNoBar      world.Refusal = "That does not serve drinks."
	errStillFull  world.Refusal = "Your glass is still full."
	errNoGlasses  world.Refusal = "Every glass is in someone's hand. Try again in a moment."
	errNoDrink    world.Refusal = "You have nothing to drink."
	errEmptyGlass world.Refusal = "Your glass is empty."
)

// Serve hands someone beside a bar a drink, or refills the one they hold. A tap
// in the colour of a drink pours that one, and any other pours what it likes.
func (h *Host) Serve(who uint16, bar world.ID) (Drink, error) {
	s, err := h.stance(who)
	tap, exists := h.layout.Object(bar)
	b := h.held(who)
	switch {
	case err != nil:
		return Drink{}, err
	case !exists:
		return Drink{}, world.ErrGone
	case !tap.Kind.Is(world.Serves):
		return Drink{}, errNoBar
	case !h.layout.AreaOf(tap).Grown(1, 0).Holds(s.tile):
		return Drink{}, ErrOutOfReach
	case b != nil && !b.IsDrink():
		return Drink{}, errHandsFull
	case b != nil && b.Fill == FullGlass:
		return Drink{}, errStillFull
	}
	drink := Drink{tap.Colour, FullGlass}
	if drink.Name() == "" {
		drink.Colour, _ = world.ColourNamed(menu[h.rand.Below(len(menu))].colour)
	}
	if b == nil {
		if err := h.Give(who, drink); err != nil {
			return Drink{}, err
		}
		b = h.held(who)
	}
	h.change()
	b.Colour, b.Fill, b.At = drink.Colour, drink.Fill, middle(h.layout, tap.At)
	b.did(Poured)
	return drink, nil
}

// Give puts a drink from another room into someone's hand. The zero Drink does nothing.
func (h *Host) Give(who uint16, drink Drink) error {
	if drink == (Drink{}) {
		return nil
	}
	s, err := h.stance(who)
	if err != nil {
		return err
	}
	if h.held(who) != nil {
		return errHandsFull
	}
	if !h.freeGlass() {
		return errNoGlasses
	}
	h.change()
	h.now.put(Body{
		ID: FirstDrink + h.drinks%FirstDrink, Kind: glassKind, Colour: drink.Colour, Fill: min(drink.Fill, FullGlass),
		State: Held, Holder: who, At: s.foot,
	})
	h.drinks++
	return nil
}

// freeGlass makes room for one more drink. It clears the oldest that nobody
// holds, or failing that the oldest empty one.
func (h *Host) freeGlass() bool {
	first, _ := h.now.search(FirstDrink)
	drinks := h.now.bodies()[first:]
	if len(drinks) < MaxDrinks {
		return true
	}
	for _, fromHands := range [2]bool{false, true} {
		for _, b := range drinks {
			if b.State != Held || fromHands && b.Fill == 0 {
				h.change()
				h.now.remove(b.ID)
				return true
			}
		}
	}
	return false
}

// Sip drinks a little from the glass that someone holds.
func (h *Host) Sip(who uint16) error {
	b := h.held(who)
	switch {
	case b == nil || !b.Kind.Is(world.Breaks):
		return errNoDrink
	case b.Fill == 0:
		return errEmptyGlass
	}
	h.change()
	b.Fill--
	b.did(Sipped)
	return nil
}
