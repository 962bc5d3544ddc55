package player

import (
	"cmp"
	"fmt"
	"strings"

	"tilegames/console"
	"tilegames/console/player/internal/view"
)

func (u *ui[S]) draw() error { return u.console.DrawFitted(u.layOutFunc) }

// refresh redraws after a change to the status lines alone. Piped output has
// none, so it gets no frame.
func (u *ui[S]) refresh() error {
	if !u.onTerminal {
		return nil
	}
	return u.draw()
}

// layOut returns the frame for a window. The board's size depends only on the
// window, so a message never changes it. The status lines get the rows that are left.
func (u *ui[S]) layOut(w console.Window) string {
	board := u.kind.Frame(u.state, u.onTerminal)
	if !u.onTerminal {
		return board
	}
	var noColor string
	switch {
	case !u.color:
	case !w.Color:
		noColor = "No color: this terminal takes no ANSI sequences."
	case w.Columns < view.LeastColumns:
		noColor = fmt.Sprintf("Color needs %d columns.", view.LeastColumns)
	default:
		heading, tiles := u.kind.Tiles(u.state)
		board = view.Board(heading, tiles, w.Columns, w.Rows)
	}
	status := view.Status{Warning: u.saveError, Facts: u.facts(), Messages: u.messages(noColor), Keys: u.keysOnOffer()}
	if u.diskIsSlow {
		status = view.Status{Warning: stillWriting, Messages: []string{"Any unsaved moves then go to a rescued copy."}}
	}
	return board + status.Lines(w.Columns, w.Rows-strings.Count(board, "\n"))
}

// facts returns the first status line: the score, the seed and so on.
func (u *ui[S]) facts() (all []string) {
	game := u.games.Current()
	ownBoard := game.Board != nil
	if u.kind.Scored {
		all = append(all, fmt.Sprint("score ", u.status().Score))
	}
	if u.showsBest() {
		all = append(all, fmt.Sprint("best ", u.games.Best()))
		if ownBoard {
			all = append(all, "(not counted for best)")
		} else if !game.Counts() {
			all = append(all, "(helped: not counted for best)")
		}
	}
	if !ownBoard || !u.kind.SeedOnlyDeals {
		all = append(all, fmt.Sprint("seed ", game.Seed))
	}
	all = append(all, u.rulesInForce())
	if ownBoard {
		all = append(all, "own board")
	}
	if number, count := u.games.Position(); count > 1 {
		all = append(all, fmt.Sprintf("game %d of %d", number, count))
	}
	return all
}

func (u *ui[S]) showsBest() bool { return u.kind.Scored && u.file != noFile{} }

// rulesInForce names the rules, or returns "" for the original's, which are called classic.
// If they differ from the previous game's, it names both until the first move.
func (u *ui[S]) rulesInForce() string {
	game, previous := u.games.Current(), u.games.Previous()
	changed := previous != nil && !game.HasMoves() && previous.Standard != game.Standard
	switch {
	case changed && game.Standard:
		return "standard (the previous game was classic)"
	case changed:
		return "classic (the previous game was standard)"
	case game.Standard:
		return "standard"
	}
	return ""
}

// messages returns the messages to show, most urgent first, since a small window cuts off the last.
func (u *ui[S]) messages(noColor string) []string {
	game, status := u.games.Current(), u.status()
	ofTheGame := cmp.Or(u.epilogue, status.Message)
	var warning, tip string
	switch {
	case !u.showsBest(), game.Helped, game.Board != nil:
	case game.JustCheated():
		warning = "Undo the cheat before you move, and this game counts again."
	case game.MoveWouldBeHelp():
		warning = "A move here would stop this game counting for best."
	}
	switch {
	case u.leaving:
		return []string{ofTheGame}
	case u.auto && !status.Finished:
		tip = fmt.Sprintf("Autoplay at speed %d of %d.", u.pace+1, len(paces))
	case u.atKeyboard() && u.revisiting():
		return []string{u.note, noColor, warning, ofTheGame, "Waiting for one of the keys below."}
	case game.Undone > 1:
		tip = fmt.Sprintf("r can redo %d steps, until you move.", game.Undone)
	case u.atKeyboard() && !game.HasMoves() && u.games.Previous() != nil:
		tip = "New game: u goes back to the previous one."
	}
	return []string{u.note, u.hint, u.hintOffer(), noColor, warning, tip, ofTheGame}
}

func (u *ui[S]) nothingToUndo() string {
	if u.atKeyboard() && u.games.Previous() != nil {
		return "Nothing to undo. [ goes to the previous game."
	}
	return "Nothing to undo."
}

func (u *ui[S]) nothingToRedo() string {
	if u.atKeyboard() && u.games.Next() != nil {
		return "Nothing to redo. ] goes to the next game."
	}
	return "Nothing to redo."
}

// keysOnOffer returns the list of keys at the bottom of the frame. The view leaves out those that are "".
func (u *ui[S]) keysOnOffer() []string {
	var back, forward string
	if _, count := u.games.Position(); count > 1 && u.atKeyboard() {
		back, forward = "[ previous game", "] next game"
	}
	switch finished := u.status().Finished; {
	case u.leaving, finished && !u.followed && u.overAt.IsZero(): // In the second case, the loop may exit without asking for a key.
		return nil
	case u.atKeyboard() && u.revisiting():
		return []string{"u undo", "n new", back, forward, "Esc quit"}
	case finished:
		return []string{"u undo", "n new", back, forward, "Esc or other keys quit"}
	case u.auto && u.atKeyboard():
		return []string{"+ faster", "- slower", "other keys stop", "Esc quit"}
	case u.auto:
		return nil
	}
	return []string{"arrows/wasd/hjkl move", "u undo", "r redo", "n new", back, forward, "? hint", "g auto", "c color", "p cheat", "Esc quit"}
}
