package tiled

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

type property struct {
	Name  string
	Value any
}

type properties []property

// UnmarshalJSON also takes the object of names and values written before Tiled 1.2.
func (p *properties) UnmarshalJSON(source []byte) error {
	var byName map[string]any
	if json.Unmarshal(source, &byName) != nil {
		return json.Unmarshal(source, (*[]property)(p))
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		*p = append(*p, property{name, byName[name]})
	}
	return nil
}

// named forgives the case and stray blanks of a name typed by hand.
func named(typed, name string) bool {
	return strings.EqualFold(strings.TrimSpace(typed), name)
}

func (p properties) find(name string) (any, bool) {
	for _, candidate := range p {
		if named(candidate.Name, name) {
			return candidate.Value, true
		}
	}
	return nil, false
}

func (p properties) text(name string) string {
	value, _ := p.find(name)
	text, _ := value.(string)
	return text
}

// collides takes texts and numbers too, since a new property in Tiled is a text
// unless its author picks another type.
func (p properties) collides() (bool, error) {
	value, given := p.find(collidesProperty)
	if !given {
		return false, nil
	}
	spelled := strings.TrimSpace(fmt.Sprint(value))
	collides, err := strconv.ParseBool(spelled)
	if err != nil {
		return false, fmt.Errorf("%q is %q, which is neither true nor false; make it a bool property", collidesProperty, spelled)
	}
	return collides, nil
}

// besides lists the names of all properties but those given.
func (p properties) besides(used ...string) []string {
	var names []string
	for _, candidate := range p {
		if !slices.ContainsFunc(used, func(name string) bool { return named(candidate.Name, name) }) {
			names = append(names, candidate.Name)
		}
	}
	return names
}
