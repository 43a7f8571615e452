package tiled

import (
	"encoding/json"
	"errors"
	"fmt"

	"maschinenraum/engine/world"
)

const (
	orthogonal = "orthogonal"
	isometric  = "isometric"
)

// tileMap and the types below hold the fields of Tiled's JSON that an import needs.
type tileMap struct {
	Type                  string
	Orientation           string
	Infinite              bool
	Width, Height         int
	TileWidth, TileHeight float64
	Layers                []layer
	Tilesets              []*tileset
	Properties            properties
}

type layer struct {
	Type, Name            string
	Width, Height         int
	OffsetX, OffsetY      float64
	Encoding, Compression string
	Data                  json.RawMessage
	Chunks                []chunk
	Layers                []layer
	Objects               []object
	Properties            properties
}

// chunk is a rectangle of a layer's tiles. A finite map's layer is read as one.
type chunk struct {
	X, Y          int32
	Width, Height int
	Data          json.RawMessage
}

// object is measured in pixels, and its rotation in degrees clockwise about X, Y.
type object struct {
	X, Y, Width, Height float64
	Rotation            float64
	GID                 uint32
	Template            string
	Polygon, Polyline   []vector
}

type vector struct {
	X, Y float64
}

func readMap(path string) (*tileMap, error) {
	source, err := readFile(path)
	if err != nil {
		return nil, err
	}
	if isXML(source) {
		return nil, errors.New("is XML, and only JSON maps are read; " + exportAsJSON)
	}
	var m tileMap
	if err := decodeJSON(source, &m); err != nil {
		return nil, err
	}
	return &m, m.check()
}

func (m *tileMap) check() error {
	switch {
	case m.Type != "" && m.Type != "map":
		return fmt.Errorf("is of type %q and not a map; import the map's own .tmj file", m.Type)
	case m.Orientation == "" || m.Layers == nil:
		return errors.New(`is not a Tiled map, which has "orientation" and "layers"; ` + exportAsJSON)
	case m.Orientation != orthogonal && m.Orientation != isometric:
		return fmt.Errorf("the orientation %q does not fit a room's square grid; redraw the map as orthogonal or isometric", m.Orientation)
	case m.Infinite:
		return nil
	case m.Width < 1 || m.Height < 1:
		return fmt.Errorf("the map measures %d×%d tiles; give it a size with Map > Resize Map", m.Width, m.Height)
	case m.Width > world.MaxSide || m.Height > world.MaxSide:
		return tooLarge(m.Width, m.Height)
	}
	return nil
}

func tooLarge(width, height int) error {
	return fmt.Errorf("the map reaches over %d×%d tiles, and a room holds at most %d×%[3]d; crop it in Tiled, or split it into several maps",
		width, height, world.MaxSide)
}
