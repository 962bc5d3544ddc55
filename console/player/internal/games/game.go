package games

import "slices"

// Cheat is the move that the key p makes. The other moves are w, a, s and d.
const Cheat = 'p'

// checkpointGap is the number of moves from one stored state to the next. Undo finds
// the states between by playing the moves again, which takes a microsecond or two.
const checkpointGap = 16

// Setup is how a game began.
type Setup struct {
	Seed     uint32
	Standard bool
	Board    *[16]int // nil if it was dealt from the seed
}

// A Game is one game of a [List]. Callers may read its fields, but only the list changes them.
type Game[S comparable] struct {
	Setup
	State  S    // the state after the moves that are not undone
	Dealt  bool // the key n began it, not a command line
	Helped bool // the player has gained from a hint, autoplay, the cheat or undo, which is for good
	Undone int  // how many of the last moves are undone

	moves       []byte
	checkpoints []S // the states before move 0, move checkpointGap, and so on
}

// HasMoves reports whether a move has been made, even one that is now undone.
func (g *Game[S]) HasMoves() bool { return len(g.moves) > 0 }

// Counts reports whether State can set the best score.
func (g *Game[S]) Counts() bool { return !g.Helped && !g.JustCheated() && g.Board == nil }

// MoveWouldBeHelp reports whether a move from State would build on the cheat, or replace an
// undone arrow, whose new tile the player has seen. An undone cheat has shown nothing of
// what is to come, since it draws no random number.
func (g *Game[S]) MoveWouldBeHelp() bool {
	return g.JustCheated() || g.Undone > 0 && g.moves[g.done()] != Cheat
}

// JustCheated reports whether the cheat led to State.
func (g *Game[S]) JustCheated() bool { return g.done() > 0 && g.moves[g.done()-1] == Cheat }

// done returns the number of moves that are not undone.
func (g *Game[S]) done() int { return len(g.moves) - g.Undone }

// add records a move from State, and the state that it led to.
func (g *Game[S]) add(move byte, after S) {
	g.Helped = g.Helped || g.MoveWouldBeHelp()
	g.dropUndone()
	if len(g.moves)%checkpointGap == 0 {
		g.checkpoints = append(g.checkpoints, g.State)
	}
	g.moves, g.State = append(g.moves, move), after
}

func (g *Game[S]) dropUndone() {
	g.moves, g.Undone = g.moves[:g.done()], 0
	g.checkpoints = g.checkpoints[:(len(g.moves)+checkpointGap-1)/checkpointGap]
}

// undo takes back count moves, and reports whether there were that many. The
// state includes the random generator, so the same move will bring the same new tile.
func (g *Game[S]) undo(rules *Rules[S], count int) bool {
	if count > g.done() {
		return false
	}
	g.Undone += count
	nearest := g.done() / checkpointGap
	g.State, _ = rules.Play(g.checkpoints[nearest], g.moves[nearest*checkpointGap:g.done()])
	return true
}

// redo makes the first undone move again, and reports whether there was one.
func (g *Game[S]) redo(rules *Rules[S]) bool {
	if g.Undone == 0 {
		return false
	}
	g.State, _ = rules.Play(g.State, g.moves[g.done():][:1])
	g.Undone--
	return true
}

// replay plays the moves that were read from a save, starting from the game's
// first state. It reports whether they could all be played.
func (g *Game[S]) replay(rules *Rules[S]) bool {
	for moves := range slices.Chunk(g.moves, checkpointGap) {
		after, ok := rules.Play(g.State, moves)
		if !ok {
			return false
		}
		g.checkpoints, g.State = append(g.checkpoints, g.State), after
	}
	return true
}
