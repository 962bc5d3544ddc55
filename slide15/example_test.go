package slide15_test

import (
	"context"
	"fmt"
	"log"

	"tilegames/console/player"
	"tilegames/slide15"
)

func ExampleSolve() {
	options := player.Options{Board: "1 2 3 4 / 5 6 7 8 / 9 _ 10 12 / 13 14 11 15"}
	moves, err := slide15.Solve(context.Background(), options, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(moves)
	// Output: awa
}
