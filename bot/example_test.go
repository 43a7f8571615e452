package bot_test

import (
	"context"
	"log"

	"maschinenraum/bot"
)

func Example() {
	ctx := context.Background()
	b, err := bot.Join(ctx, bot.Options{URL: "http://127.0.0.1:8080", Nick: "Joiner"})
	if err != nil {
		log.Print(err)
		return
	}
	defer b.Close()

	chair, err := b.Place(ctx, bot.Object{Kind: "chair", At: bot.Tile{X: 12, Y: 18}})
	if err == nil {
		err = b.Use(ctx, chair)
	}
	if err != nil {
		log.Print(err)
	}
}
