package tiled

import (
	"fmt"
	"image"

	"maschinenraum/engine/world"
)

// use is what the layers together make of one square. Zero is an unpainted square.
type use uint8

const (
	painted use = 1 << iota
	wall
	start
)

// survey flattens a map's layers into squares, in the map's own coordinates.
type survey struct {
	source   *tileMap
	tilesets shelf
	known    map[uint32]use // by global tile id
	squares  map[image.Point]use
	bounds   image.Rectangle
	unpacked int // tiles so far
	report   report
}

func surveyMap(source *tileMap, folder string) (*survey, error) {
	s := &survey{
		source:   source,
		tilesets: newShelf(source.Tilesets, folder),
		known:    map[uint32]use{},
		squares:  map[image.Point]use{},
	}
	if !source.Infinite {
		s.bounds = image.Rect(0, 0, source.Width, source.Height)
	}
	s.report.leaveOut("map properties", source.Properties.besides(titleProperty, creditProperty)...)
	return s, s.readLayers(source.Layers, "", painted)
}

// readLayers reads hidden layers too: authors hide collisions to see their map.
func (s *survey) readLayers(layers []layer, group string, inherited use) error {
	for _, l := range layers {
		name := group + l.Name
		role, err := l.role()
		if err != nil {
			return fmt.Errorf("layer %q: %w", name, err)
		}
		role |= inherited
		s.report.leaveOut("layer properties", l.Properties.besides(collidesProperty)...)
		if l.OffsetX != 0 || l.OffsetY != 0 {
			s.report.leaveOut("pixel offsets of layers", name)
		}
		if l.Type == "group" {
			if err := s.readLayers(l.Layers, name+"/", role); err != nil {
				return err
			}
		} else if err := s.readLayer(l, name, role); err != nil {
			return fmt.Errorf("layer %q: %w", name, err)
		}
	}
	return nil
}

// role returns what a layer makes of every tile on it.
func (l layer) role() (use, error) {
	var role use
	collides, err := l.Properties.collides()
	if collides {
		role |= wall
	}
	if named(l.Name, startLayer) {
		role |= start
	}
	return role, err
}

func (s *survey) readLayer(l layer, name string, role use) error {
	switch {
	case l.Type == "tilelayer":
		return s.readTiles(l, name, role)
	case l.Type == "objectgroup" && role&start != 0:
		return s.readStartObjects(l, name)
	case l.Type == "objectgroup":
		if len(l.Objects) > 0 {
			s.report.leaveOutAll(fmt.Sprintf("the objects of layer %q, %d in all", name, len(l.Objects)))
		}
	case l.Type == "imagelayer":
		s.report.leaveOut("image layers", name)
	default:
		// Passing over it could lose walls.
		return fmt.Errorf("its type is %q; make it tilelayer, objectgroup, imagelayer or group", l.Type)
	}
	return nil
}

func (s *survey) readTiles(l layer, name string, role use) error {
	chunks := l.Chunks
	if chunks == nil && (l.Data != nil || !s.source.Infinite) {
		chunks = []chunk{{Width: l.Width, Height: l.Height, Data: l.Data}}
	}
	for _, c := range chunks {
		ids, err := c.tiles(l.Encoding, l.Compression)
		if err != nil {
			return fmt.Errorf("%w; export the map from Tiled again", err)
		}
		if err := s.spend(len(ids)); err != nil {
			return err
		}
		corner := image.Pt(int(c.X), int(c.Y))
		for i, id := range ids {
			if err := s.paint(corner.Add(image.Pt(i%c.Width, i/c.Width)), id&^flipBits, name, role); err != nil {
				return err
			}
		}
	}
	return nil
}

// spend bounds the work that a small file of well-packed layers can ask for.
func (s *survey) spend(tiles int) error {
	s.unpacked += tiles
	if s.unpacked > mostTiles {
		return fmt.Errorf("the layers hold more than %d tiles together; merge or delete some", mostTiles)
	}
	return nil
}

func (s *survey) paint(at image.Point, gid uint32, layerName string, role use) error {
	if gid == 0 {
		return nil
	}
	own, err := s.useOf(gid)
	if err != nil {
		return err
	}
	if own|role == painted {
		s.report.leaveOut("the pictures on tile layers", layerName)
	}
	return s.mark(at, own|role)
}

func (s *survey) useOf(gid uint32) (use, error) {
	if own, seen := s.known[gid]; seen {
		return own, nil
	}
	set, err := s.tilesets.owner(gid)
	if err != nil {
		return 0, err
	}
	t := set.tile(gid)
	collides, err := t.Properties.collides()
	if err != nil {
		return 0, fmt.Errorf("tile %d of tileset %q: %w", t.ID, set.Name, err)
	}
	own := painted
	if collides {
		own |= wall
	} else if t.Shapes != nil {
		s.report.leaveOut("collision shapes in tilesets", set.Name)
	}
	s.report.leaveOut("tileset properties", set.Properties.besides()...)
	s.report.leaveOut("tile properties", t.Properties.besides(collidesProperty)...)
	if len(s.known) < mostKnownTiles {
		s.known[gid] = own
	}
	return own, nil
}

// mark lets an infinite map grow as far as a room can, and no further.
func (s *survey) mark(at image.Point, role use) error {
	if s.source.Infinite {
		s.bounds = s.bounds.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
	}
	if s.bounds.Dx() > world.MaxSide || s.bounds.Dy() > world.MaxSide {
		return tooLarge(s.bounds.Dx(), s.bounds.Dy())
	}
	if at.In(s.bounds) {
		s.squares[at] |= role
	} else {
		s.report.leaveOutAll("what lies beyond the map's edge")
	}
	return nil
}
