package tiled

import (
	"encoding/xml"
	"fmt"
)

type tsxProperties struct {
	List []struct {
		Name  string `xml:"name,attr"`
		Value string `xml:"value,attr"`
	} `xml:"property"`
}

func (x tsxProperties) properties() properties {
	var list properties
	for _, entry := range x.List {
		list = append(list, property{entry.Name, entry.Value})
	}
	return list
}

// decodeTSX reads the XML that Tiled saves tilesets in by default, even for JSON maps.
func decodeTSX(source []byte) (tileset, error) {
	var file struct {
		XMLName    xml.Name      `xml:"tileset"`
		Name       string        `xml:"name,attr"`
		Alignment  string        `xml:"objectalignment,attr"`
		Properties tsxProperties `xml:"properties"`
		Tiles      []struct {
			ID         uint32        `xml:"id,attr"`
			Properties tsxProperties `xml:"properties"`
			Shapes     *struct{}     `xml:"objectgroup"`
		} `xml:"tile"`
	}
	if err := xml.Unmarshal(source, &file); err != nil {
		return tileset{}, fmt.Errorf("is not a valid TSX file: %w", err)
	}
	set := tileset{Name: file.Name, ObjectAlignment: file.Alignment, Properties: file.Properties.properties(), Tiles: tileTable{}}
	for _, entry := range file.Tiles {
		set.Tiles[entry.ID] = tile{entry.ID, entry.Properties.properties(), entry.Shapes}
	}
	return set, nil
}
