package bot_test

import (
	"context"
	"fmt"
	"time"

	"maschinenraum/bot"
)

// A host greets whoever comes in, and builds them a chair.
func Example() {
	url, stop := startServer() // or your own, such as "http://127.0.0.1:8080"
	defer stop()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	host, err := bot.Join(ctx, bot.Options{URL: url, Nick: "Host", Events: 64})
	if err != nil {
		panic(err)
	}
	defer host.Close()
	go func() {
		for event := range host.Events() {
			if event.Kind != bot.Entered {
				continue
			}
			if err := host.Say(ctx, "Have a seat, "+event.Nick+"."); err != nil {
				fmt.Println(err)
			}
			if _, err := host.Place(ctx, bot.Object{Kind: "chair", At: bot.Tile{X: 3, Y: 1}}); err != nil {
				fmt.Println(err)
			}
		}
	}()

	guest, err := bot.Join(ctx, bot.Options{URL: url, Nick: "Guest", Events: 64})
	if err != nil {
		panic(err)
	}
	defer guest.Close()
	for event := range guest.Events() {
		if event.Kind == bot.Said {
			fmt.Printf("%s: %s\n", event.Nick, event.Line.Text)
		}
		if event.Kind == bot.Placed {
			if err := guest.Use(ctx, event.Object.ID); err != nil { // walks there, and sits
				panic(err)
			}
			me := guest.Me()
			fmt.Println(me.Nick, "sits on the", event.Object.Kind, "at", me.At.X, me.At.Y)
			break
		}
	}
	// Output:
	// Host: Have a seat, Guest.
	// Guest sits on the chair at 3 1
}
