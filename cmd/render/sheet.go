package main

import (
	"image"
	"image/color"
	"image/jpeg"
	"os"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"maschinenraum/gpu/looks"
	"maschinenraum/gpu/render"
	"maschinenraum/gpu/webgpu"
	"maschinenraum/internal/studio"
)

// writeSheet draws the frame in every look, each larger than its cell and then reduced.
func writeSheet(name string, device *webgpu.Device, renderer *render.Renderer, frame *render.Frame) error {
	typeface, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 13, DPI: 72})
	if err != nil {
		return err
	}
	sheet := image.NewRGBA(image.Rect(0, 0, looks.SheetColumns*looks.SheetCellWidth, looks.SheetRows()*looks.SheetCellHeight))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color.Gray{Y: 14}), image.Point{}, draw.Src)
	frame.Camera.Height = frame.Camera.Width * looks.SheetImageHeight / looks.SheetCellWidth
	for i := range looks.Profiles {
		frame.Look = &looks.Profiles[i]
		picture, err := studio.Shoot(device, renderer, frame)
		if err != nil {
			return err
		}
		x, y := i%looks.SheetColumns*looks.SheetCellWidth, i/looks.SheetColumns*looks.SheetCellHeight
		cell := image.Rect(x, y, x+looks.SheetCellWidth, y+looks.SheetImageHeight)
		draw.CatmullRom.Scale(sheet, cell, picture, picture.Rect, draw.Src, nil)
		label := font.Drawer{Dst: sheet, Src: image.NewUniform(color.Gray{Y: 225}), Face: face, Dot: fixed.P(x+6, cell.Max.Y+14)}
		label.DrawString(frame.Look.Name)
	}
	return write(name, func(file *os.File) error { return jpeg.Encode(file, sheet, &jpeg.Options{Quality: 68}) })
}
