// Package g2048 is 2048 as the C program in the post 《c语言学习之小游戏2048》
// plays it. With the same seed, the original's keys (the arrows) give the same frames, byte for byte.
package g2048

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"tilegames/console"
	"tilegames/console/crt"
	"tilegames/console/player"
	"tilegames/g2048/internal/rules"
)

const (
	// largestTile is the largest that can be made on a 4x4 board.
	largestTile = 131072
	// newsMoves is for how many moves "You made 2048!" shows, so that a fast player sees it.
	newsMoves = 10
)

// game is the whole state of a game.
type game struct {
	board rules.Board
	rand  crt.Rand
	score uint32
	fresh uint16 // a bit for each cell whose tile is new, which the color view marks
	rules rules.Rules
	news  uint8 // moves left to show "You made 2048!"
}

// Play runs a game. Its errors are those of [player.Game.Run].
func Play(options player.Options) error { return describe().Run(options) }

// describe tells package player how this game is dealt, played and drawn.
func describe() player.Game[game] {
	return player.Game[game]{
		Name: "2048", Scored: true, EveryKeyDraws: true,
		Deal: deal, Place: place, NextSeed: game.nextSeed, Loop: (*game).loop,
		Frame: game.frame, Tiles: game.tiles, Status: game.status, Hint: newHinter(),
	}
}

// deal places the first two tiles, as the C program's main does before its loop.
func deal(seed uint32, standard bool) game {
	g := game{rand: crt.Rand(seed), rules: rules.Rules(standard)}
	g.spawn()
	g.spawn()
	return g
}

// loop is the while loop in the C program's main: show the board, read a key, move.
func (g *game) loop(p *player.Player[game]) {
	for {
		p.Show()
		key := p.Getch()
		if key == console.Esc || !g.board.CanMove() {
			return
		}
		switch key {
		case console.Up:
			g.move(rules.Up)
		case console.Down:
			g.move(rules.Down)
		case console.Left:
			g.move(rules.Left)
		case console.Right:
			g.move(rules.Right)
		case 'p':
			g.cheat()
		}
	}
}

// move slides the tiles, and adds a new one if any of them moved.
func (g *game) move(d rules.Direction) {
	after, points := g.rules.Move(g.board, d)
	if after == g.board {
		return
	}
	g.replaceBoard(after)
	g.fresh = 0
	g.score += uint32(points)
	g.spawn()
}

// spawn adds a new tile, as the C program's SandSeat does.
func (g *game) spawn() {
	cell, tile := g.rules.Spawn(g.board, g.rand.Intn)
	g.board[cell] = tile
	g.fresh |= 1 << cell
}

// cheat turns the largest tile into 2048. The C program has no cheat. It takes
// no random number, so it does not disturb the tiles to come.
func (g *game) cheat() {
	if after, largest := g.board, g.board.Largest(); largest < rules.Rank2048 {
		after[slices.Index(after[:], largest)] = rules.Rank2048
		g.replaceBoard(after)
	}
}

// replaceBoard sets the board, and starts or counts down "You made 2048!".
func (g *game) replaceBoard(after rules.Board) {
	if rules.Wins(g.board, after) {
		g.news = newsMoves
	} else if g.news > 0 {
		g.news--
	}
	g.board = after
}

func (g game) nextSeed() uint32 { return g.rand.NextSeed() }

// SampleBoard is a good board, to show to someone whose own was refused.
const SampleBoard = "2 0 0 4 / 0 8 0 0 / 0 0 16 0 / 0 0 2 32"

// place starts a game from the player's own board, or says what is wrong with it.
func place(cells [16]int, seed uint32, standard bool) (game, error) {
	g := game{rand: crt.Rand(seed), rules: rules.Rules(standard)}
	for i, value := range cells {
		if value == 0 {
			continue
		}
		if value < 2 || value > largestTile || bits.OnesCount(uint(value)) != 1 {
			return g, fmt.Errorf("tile %d is not a power of two from 2 to %d", value, largestTile)
		}
		g.board[i] = rules.Rank(bits.TrailingZeros(uint(value)))
	}
	if g.board.Largest() == 0 {
		return g, errors.New("it is empty, so nothing could move")
	}
	return g, nil
}
