// Package slide15 is the 15-puzzle as the C program in the post
// 《滑动拼图小游戏（C语言）》 plays it. With the same seed, the original's
// keys (w, a, s, d and p) give the same frames, byte for byte.
package slide15

import (
	"slices"
	"sync"

	"tilegames/console"
	"tilegames/console/crt"
	"tilegames/console/player"
	"tilegames/slide15/internal/solver"
)

// board is the cells in reading order, with 0 for the gap.
type board [16]uint8

func solved() board { return board{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0} }

// game is the whole state of a game.
type game struct {
	board    board
	steps    uint32
	rand     crt.Rand
	standard bool
	swapped  bool // this board can only be won with 13 15 14 as its last row
}

// Play runs a game. Its errors are those of [player.Game.Run].
func Play(options player.Options) error { return describe().Run(options) }

// describe tells package player how this game is dealt, played and drawn.
func describe() player.Game[game] {
	tables := sync.OnceValue(solver.New)
	return player.Game[game]{
		Name: "slide", SeedOnlyDeals: true, ExitsAtFinish: true,
		Deal: deal, Place: place, NextSeed: game.nextSeed, Loop: (*game).loop,
		Frame: game.frame, Tiles: game.tiles, Status: game.status,
		Hint: newHinter(tables), Piece: game.piece,
		Epilogue: func(first, last game) string { return epilogue(tables(), first, last) },
	}
}

// deal shuffles the tiles, as the C program's initData does. Half of all shuffles
// cannot be put in order, so the standard rules then swap 14 and 15 in those.
func deal(seed uint32, standard bool) game {
	g := game{rand: crt.Rand(seed), standard: standard}
	for i := range g.board {
		g.board[i] = uint8(i)
	}
	for i := range g.board {
		r := g.rand.Intn(16)
		g.board[i], g.board[r] = g.board[r], g.board[i]
	}
	if standard {
		g.board = g.board.solvable()
	}
	g.swapped = !solver.Solvable(g.board)
	return g
}

// loop is the C program's startGame: read a key, move, show the board. The C
// exits from inside initPrint at a win, and here the loop's condition does that.
func (g *game) loop(p *player.Player[game]) {
	p.Show()
	for !g.won() {
		moved := false
		switch p.Getch() {
		case console.Up:
			moved = g.slideFrom(+1, 0)
		case console.Down:
			moved = g.slideFrom(-1, 0)
		case console.Left:
			moved = g.slideFrom(0, +1)
		case console.Right:
			moved = g.slideFrom(0, -1)
		case 'p':
			g.board, moved = solved(), true
		case console.Esc:
			return
		}
		if moved {
			p.Show()
		}
	}
}

// slideFrom moves a neighboring tile into the gap, and reports whether there was
// one. The offsets lead from the gap to the tile: (+1, 0) is the tile below it.
func (g *game) slideFrom(rows, columns int) bool {
	gap := g.board.find(0)
	row, column := gap/4+rows, gap%4+columns
	if row < 0 || row > 3 || column < 0 || column > 3 {
		return false
	}
	g.board[gap], g.board[4*row+column] = g.board[4*row+column], 0
	g.steps++
	return true
}

// won is the C program's victory. Half of all deals can only end with 14 and 15
// swapped, so the original counts that as a win too.
func (g game) won() bool {
	return g.board == solved() || !g.standard && g.board == board{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14, 0}
}

func (g game) nextSeed() uint32 { return g.rand.NextSeed() }

func (b board) find(tile uint8) int { return slices.Index(b[:], tile) }

func (b board) swapLastTwo() board {
	i, j := b.find(14), b.find(15)
	b[i], b[j] = b[j], b[i]
	return b
}

// solvable returns b, with 14 and 15 swapped if it could not be put in order.
// The moves that solve the result also win b under the original's rule.
func (b board) solvable() board {
	if solver.Solvable(b) {
		return b
	}
	return b.swapLastTwo()
}
