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
	board := u.game.Frame(u.state, u.onTerminal)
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
		heading, tiles := u.tiles()
		board = view.Board(heading, tiles, w.Columns, w.Rows)
	}
	status := view.Status{Warning: u.saveError, Facts: u.facts(), Messages: u.messages(noColor), Keys: u.keysOnOffer()}
	return board + status.Lines(w.Columns, w.Rows-strings.Count(board, "\n"))
}

func (u *ui[S]) tiles() (heading string, tiles [16]view.Tile) {
	heading, given := u.game.Tiles(u.state)
	for i, tile := range given {
		tiles[i] = view.Tile(tile)
	}
	return heading, tiles
}

// facts returns the first status line: the score, the seed and so on.
func (u *ui[S]) facts() (all []string) {
	step := u.step()
	if u.game.Scored {
		all = append(all, fmt.Sprint("score ", u.status().Score))
	}
	if u.showsBest() {
		all = append(all, fmt.Sprint("best ", u.best))
		if step.ownBoard {
			all = append(all, "(not counted for best)")
		} else if step.aided {
			all = append(all, "(helped: not counted for best)")
		}
	}
	if !step.ownBoard || !u.game.SeedOnlyDeals {
		all = append(all, fmt.Sprint("seed ", step.seed))
	}
	all = append(all, u.rulesInForce())
	if step.ownBoard {
		all = append(all, "own board")
	}
	return all
}

// messages returns the messages to show, most urgent first, since a small window cuts off the last.
func (u *ui[S]) messages(noColor string) []string {
	status := u.status()
	standing := cmp.Or(u.epilogue, status.Message)
	var passing string
	switch redos := u.history.Newest - u.history.Cursor; {
	case u.leaving:
		return []string{standing}
	case u.auto && !status.Finished:
		passing = fmt.Sprintf("Autoplay at speed %d of %d.", u.pace+1, len(paces))
	case redos > 1:
		passing = fmt.Sprintf("r can redo %d steps, until you move.", redos)
	}
	return []string{u.note, u.hint, u.hintOffer(), noColor, u.nextGame(), u.previousGame(), u.costOfAMove(), passing, standing}
}

// costOfAMove warns that a game which still counts for the best score has moves undone.
func (u *ui[S]) costOfAMove() string {
	if u.showsBest() && !u.step().aided && u.hasUndoneMoves() {
		return "A move here would stop this game counting for best."
	}
	return ""
}

func (u *ui[S]) showsBest() bool { return u.game.Scored && u.recorded }

// keysOnOffer returns the list of keys at the bottom of the frame.
func (u *ui[S]) keysOnOffer() []string {
	switch finished := u.status().Finished; {
	case u.leaving, finished && u.overAt.IsZero():
		return nil
	case finished:
		return []string{"u undo", "n new", "Esc or other keys quit"}
	case u.auto && u.keyboard:
		return []string{"+ faster", "- slower", "other keys stop", "Esc quit"}
	case u.auto:
		return nil
	}
	return []string{"arrows/wasd/hjkl move", "u undo", "r redo", "n new", "? hint", "g auto", "c color", "p cheat", "Esc quit"}
}
