package tiled

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"maschinenraum/engine/world"
)

// readStartObjects makes spawns of an object layer.
func (s *survey) readStartObjects(l layer, name string) error {
	if s.source.TileWidth <= 0 || s.source.TileHeight <= 0 {
		return errors.New(`its objects cannot be placed without the map's "tilewidth" and "tileheight"; ` + saveAgain)
	}
	for _, o := range l.Objects {
		if o.Template != "" {
			s.report.leaveOut("objects made from templates (detach them in Tiled) on layers", name)
			continue
		}
		area, err := s.footprint(o)
		if err != nil {
			return err
		}
		if area.Dx() > world.MaxSide || area.Dy() > world.MaxSide {
			return fmt.Errorf("an object covers %d×%d tiles, which is more than a room; make it smaller", area.Dx(), area.Dy())
		}
		count := area.Dx() * area.Dy()
		if err := s.spend(count); err != nil {
			return err
		}
		for i := range count {
			if err := s.mark(area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx())), painted|start); err != nil {
				return err
			}
		}
	}
	return nil
}

// footprint returns the squares whose middles lie within an upright box, and for
// any other object the one square that it stands on.
func (s *survey) footprint(o object) (image.Rectangle, error) {
	origin := s.inTiles(vector{o.X, o.Y})
	if gid := o.GID &^ flipBits; gid != 0 {
		set, err := s.tilesets.owner(gid)
		if err != nil {
			return image.Rectangle{}, err
		}
		return squareUnder(origin.plus(s.foot(o, set.ObjectAlignment))), nil
	}
	far := origin.plus(s.inTiles(vector{o.Width, o.Height}))
	box := image.Rectangle{Min: origin.firstMiddle(), Max: far.firstMiddle()}
	if o.Rotation == 0 && !box.Empty() {
		return box, nil
	}
	return squareUnder(origin.plus(s.inTiles(o.middle().turned(o.Rotation)))), nil
}

// inTiles follows Tiled in measuring both axes of an isometric map in tile heights.
func (s *survey) inTiles(pixels vector) vector {
	if s.source.Orientation == isometric {
		return vector{pixels.X / s.source.TileHeight, pixels.Y / s.source.TileHeight}
	}
	return vector{pixels.X / s.source.TileWidth, pixels.Y / s.source.TileHeight}
}

// foot returns the way, in tiles, from a tile object's anchor to the middle of
// its lowest tile. Such an object is upright on the screen in either orientation.
func (s *survey) foot(o object, alignment string) vector {
	m := s.source
	if alignment == "" || alignment == "unspecified" {
		alignment = map[string]string{orthogonal: "bottomleft", isometric: "bottom"}[m.Orientation]
	}
	way := vector{0, (o.Height - m.TileHeight) / 2}
	if strings.HasSuffix(alignment, "left") {
		way.X += o.Width / 2
	} else if strings.HasSuffix(alignment, "right") {
		way.X -= o.Width / 2
	}
	if strings.HasPrefix(alignment, "top") {
		way.Y += o.Height / 2
	} else if strings.HasPrefix(alignment, "bottom") {
		way.Y -= o.Height / 2
	}
	way = way.turned(o.Rotation)
	across, down := way.X/m.TileWidth, way.Y/m.TileHeight
	if m.Orientation == isometric {
		return vector{down + across, down - across}
	}
	return vector{across, down}
}

// middle is in pixels from the object's origin, before it is turned.
func (o object) middle() vector {
	corners := slices.Concat(o.Polygon, o.Polyline)
	if len(corners) == 0 {
		return vector{o.Width / 2, o.Height / 2}
	}
	var sum vector
	for _, corner := range corners {
		sum = sum.plus(corner)
	}
	return vector{sum.X / float64(len(corners)), sum.Y / float64(len(corners))}
}

func (v vector) plus(other vector) vector {
	return vector{v.X + other.X, v.Y + other.Y}
}

func (v vector) turned(degrees float64) vector {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return vector{v.X*cos - v.Y*sin, v.X*sin + v.Y*cos}
}

// firstMiddle returns the first square whose middle is not before v on either axis.
func (v vector) firstMiddle() image.Point {
	return image.Pt(whole(math.Ceil(v.X-0.5)), whole(math.Ceil(v.Y-0.5)))
}

func squareUnder(v vector) image.Rectangle {
	x, y := whole(math.Floor(v.X)), whole(math.Floor(v.Y))
	return image.Rect(x, y, x+1, y+1)
}

// whole keeps absurd positions far away, without letting sums of them overflow.
func whole(tiles float64) int {
	if math.IsNaN(tiles) {
		return math.MaxInt32
	}
	return int(min(max(tiles, math.MinInt32), math.MaxInt32))
}
