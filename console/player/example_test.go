package player_test

import (
	"fmt"
	"log"
	"strings"

	"tilegames/console"
	"tilegames/console/player"
)

// A game of counting to three gets undo and autoplay, with no code of its own for them.
func Example() {
	count := player.Game[int]{
		Name: "count",
		Deal: func(uint32, bool) int { return 0 },
		Loop: func(n *int, p *player.Player[int]) {
			for p.Show(); *n < 3; p.Show() {
				if p.Getch() != console.Up {
					return
				}
				*n++
			}
		},
		Frame:  func(n int, _ bool) string { return fmt.Sprint(n) },
		Status: func(n int) player.Status { return player.Status{Finished: n == 3} },
		Hint:   func(n int) (console.Key, int) { return console.Up, 3 - n },

		Place:    func(cells [16]int, _ uint32, _ bool) (int, error) { return cells[0], nil },
		NextSeed: func(int) uint32 { return 0 },
		Tiles: func(n int) (string, [16]player.Tile) {
			return "", [16]player.Tile{{Label: fmt.Sprint(n), Ink: 16, Paper: 231}}
		},
	}
	var out strings.Builder
	if err := count.Run(player.Options{In: strings.NewReader("wwug"), Out: &out}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Fields(out.String()))
	// Output: [0 1 2 1 2 3]
}
