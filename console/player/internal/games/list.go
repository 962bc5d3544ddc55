// Package games is the list of games that a run holds and a save stores: the
// rules for undo, new deals and the best score, and the list's text in a save.
// Nothing done in one game changes another. The package does no I/O.
package games

import (
	"slices"
	"sync"
)

// Rules are what a list needs to know of the slide or of 2048, whose whole state is an S.
type Rules[S comparable] struct {
	Name string
	// Begin returns a game's first state. It can fail only for a setup with a Board.
	Begin func(Setup) (S, error)
	// Play returns the state after some moves, and whether each of them changed it.
	Play     func(from S, moves []byte) (S, bool)
	NextSeed func(S) uint32
	Score    func(S) int
	Finished func(S) bool
}

// A List is games in order, one of which is in play. It is for one goroutine,
// except that another may call AppendText.
type List[S comparable] struct {
	rules   *Rules[S]
	command Command    // the one that started this run
	mu      sync.Mutex // held while the list changes, and while AppendText reads it

	current *Game[S]
	// The other games are on two stacks, each with the nearest game on top. So going
	// to a neighbor or inserting one takes the same time however long the list is.
	before, after []*Game[S]
	best          int

	// place is the game that a key or a command last changed or chose. [ and ] leave it alone.
	place *Game[S]
	// named is the game that the last command's flags asked for. A save stores no flags, so
	// comparing the next command with this game is how Resume knows that it is the same command.
	named *Game[S]

	size      int  // the sum of the games' sizes; see limit.go
	forgotten bool // something was dropped to stay within maxSize
}

// New returns a list with one game, which the command begins.
func New[S comparable](rules *Rules[S], command Command) (*List[S], error) {
	l := &List[S]{rules: rules, command: command}
	return l, l.start()
}

func (rules *Rules[S]) newGame(setup Setup) (*Game[S], error) {
	state, err := rules.Begin(setup)
	return &Game[S]{Setup: setup, State: state}, err
}

// dealAfter returns the game that n deals from g.
func (rules *Rules[S]) dealAfter(g *Game[S]) *Game[S] {
	next, _ := rules.newGame(Setup{Seed: rules.NextSeed(g.State), Standard: g.Standard})
	next.Dealt = true
	return next
}

// Command returns the command that started this run.
func (l *List[S]) Command() Command { return l.command }

// Current returns the game in play.
func (l *List[S]) Current() *Game[S] { return l.current }

// Previous returns the game before the one in play, or nil.
func (l *List[S]) Previous() *Game[S] { return top(l.before) }

// Next returns the game after the one in play, or nil.
func (l *List[S]) Next() *Game[S] { return top(l.after) }

// Position returns the number of the game in play, from 1, and how many games there are.
func (l *List[S]) Position() (number, count int) {
	return len(l.before) + 1, len(l.before) + 1 + len(l.after)
}

// Best returns the highest score that a game has had while it counted.
func (l *List[S]) Best() int { return l.best }

// Move records a move in the game in play, and the state that it led to.
// That game's undone moves are dropped.
func (l *List[S]) Move(move byte, after S) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.size += 1 - l.current.Undone
	l.add(move, after)
	l.keepPlace()
	l.forgetExcess()
}

func (l *List[S]) add(move byte, after S) {
	l.current.add(move, after)
	if l.current.Counts() {
		l.best = max(l.best, l.rules.Score(after))
	}
}

// Help marks the game in play as helped by a hint or autoplay, and reports whether a save would change.
func (l *List[S]) Help() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.current.Helped && l.current == l.place || l.rules.Finished(l.current.State) {
		return false
	}
	l.current.Helped = true
	l.keepPlace()
	return true
}

// Undo takes back a move or a deal, and reports whether it did.
func (l *List[S]) Undo() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	undone := l.current.undo(l.rules, 1) || l.undoCanLeave(l.current) && l.back()
	if undone {
		l.keepPlace()
	}
	return undone
}

// Redo makes an undone move or deal again, and reports whether it did.
func (l *List[S]) Redo() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	redone := l.current.redo(l.rules) || l.Next() != nil && l.undoCanLeave(l.Next()) && l.forward()
	if redone {
		l.keepPlace()
	}
	return redone
}

// undoCanLeave reports whether u and r pass between a game's start and the game before.
// At a keyboard they do so only for a game with no move, so that a held key stays
// in its game. Piped keys can go back from a game that n began, but not from one that a command began.
func (l *List[S]) undoCanLeave(g *Game[S]) bool {
	if l.command.AtKeyboard {
		return !g.HasMoves()
	}
	return g.Dealt
}

// Back goes to the game before, and reports whether there was one. It changes nothing that a save holds.
func (l *List[S]) Back() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.back()
}

// Forward is Back for the game after.
func (l *List[S]) Forward() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.forward()
}

func (l *List[S]) back() bool    { return l.shift(&l.before, &l.after) }
func (l *List[S]) forward() bool { return l.shift(&l.after, &l.before) }

// goTo puts the game with an index, from 0, in play.
func (l *List[S]) goTo(index int) {
	for len(l.before) > index {
		l.back()
	}
	for len(l.before) < index {
		l.forward()
	}
}

// shift puts the top game of one stack in play, and the game that was in play on the other.
func (l *List[S]) shift(from, to *[]*Game[S]) bool {
	if len(*from) == 0 {
		return false
	}
	*to = append(*to, l.current)
	l.current, *from = top(*from), (*from)[:len(*from)-1]
	return true
}

// Deal starts a game directly after the one in play.
func (l *List[S]) Deal() {
	l.mu.Lock()
	defer l.mu.Unlock()
	deal := l.rules.dealAfter(l.current)
	if l.command.AtKeyboard {
		deal = l.passOverPlayed(deal)
	}
	if next := l.Next(); next != nil && next.Dealt && next.Setup == deal.Setup && !next.HasMoves() {
		l.forward() // After n and u, the same deal is there already.
	} else {
		l.insert(deal)
	}
	l.keepPlace()
	l.forgetExcess()
}

// passOverPlayed deals on until it comes to a game that has not been played. A slide
// draws no random number after its deal, so its n would always bring the same game.
func (l *List[S]) passOverPlayed(deal *Game[S]) *Game[S] {
	played := map[Setup]bool{}
	for _, g := range l.all() {
		if g.HasMoves() {
			played[g.Setup] = true
		}
	}
	for played[deal.Setup] {
		delete(played, deal.Setup) // Then the loop ends even if the seeds go round in a circle.
		deal = l.rules.dealAfter(deal)
	}
	return deal
}

// insert puts a game in play, directly after the one that was.
func (l *List[S]) insert(g *Game[S]) {
	if l.current != nil {
		l.before = append(l.before, l.current)
	}
	l.current = g
	l.size += g.size()
}

// all returns the games in order.
func (l *List[S]) all() []*Game[S] {
	all := slices.Concat(l.before, []*Game[S]{l.current}, l.after)
	slices.Reverse(all[len(l.before)+1:])
	return all
}

func top[T any](stack []*T) *T {
	if len(stack) == 0 {
		return nil
	}
	return stack[len(stack)-1]
}
