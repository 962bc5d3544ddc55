package g2048_test

import (
	"fmt"
	"log"
	"strings"

	"tilegames/console/player"
	"tilegames/g2048"
)

// With no options, Play uses the terminal. Here it reads one key from a string.
func ExamplePlay() {
	var frames strings.Builder
	seed := uint32(1)
	if err := g2048.Play(player.Options{Seed: &seed, In: strings.NewReader("w"), Out: &frames}); err != nil {
		log.Fatal(err)
	}
	for _, frame := range strings.Split(frames.String(), "\f")[1:] {
		fmt.Println(strings.Fields(frame))
	}
	// Output:
	// [0 2 0 0 0 0 0 2 0 0 0 0 0 0 0 0]
	// [0 2 0 2 0 0 0 0 0 0 2 0 0 0 0 0]
}
