//go:build js

// Command house is the wasm module of the house.
package main

import "maschinenraum/client/browser"

func main() {
	browser.Run()
}
