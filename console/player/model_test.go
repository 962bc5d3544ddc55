package player

// This file states the manual's rules for the list of games a second time, for
// the ladder and without the code under test, and compares the two.

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

type modelGame struct {
	savedGame
	dealt bool
}

func (g *modelGame) done() string { return g.moves[:len(g.moves)-g.undone] }

func (g *modelGame) rung() int {
	if strings.HasSuffix(g.done(), "p") {
		return topRung
	}
	return len(g.done())
}

type model struct {
	lingers      bool
	games        []*modelGame
	place, named *modelGame
	shown, best  int // shown is an index
}

func (m *model) game() *modelGame { return m.games[m.shown] }

func (m *model) finished() bool { return m.game().rung() == topRung }

func (r run) fits(g *modelGame) bool {
	return (g.standard || !r.standard) && (r.seed == 0 || r.seed == g.seed)
}

// open follows a run up to its first key, and reports whether it is accepted.
func (m *model) open(r run) bool {
	m.shown = slices.Index(m.games, m.place)
	if m.place != nil && !m.finished() {
		if r.fits(m.named) && (m.place.standard || !r.standard) {
			return true
		} else if r.fits(m.place) {
			m.named = m.place
			return true
		} else if r.pipe {
			return false
		}
	}
	m.place = nil
	for _, g := range m.games {
		if r.fits(g) {
			m.place = g
		}
	}
	if r.pipe || m.place == nil || m.place.rung() == topRung {
		m.place = &modelGame{savedGame: savedGame{seed: cmp.Or(r.seed, 99), standard: r.standard}}
		m.games = slices.Insert(m.games, m.shown+1, m.place)
		m.games = slices.DeleteFunc(m.games, func(g *modelGame) bool { return g.moves == "" && g != m.place })
	}
	m.named, m.shown = m.place, slices.Index(m.games, m.place)
	return true
}

// play follows the keys of a run, until one ends the program.
func (m *model) play(r run) {
	justFinished := false
	for _, key := range r.keys {
		g, isBracket := m.game(), key == '[' || key == ']'
		before, isPlace := *g, false
		switch {
		case m.finished() && (justFinished || r.pipe) && (key == 'p' || key == 'x'):
			return
		case m.finished() && r.pipe && (key == 'w' || isBracket):
			return
		case key == 'u':
			m.undo(r.pipe)
		case key == 'r':
			m.redo(r.pipe)
		case key == 'n':
			m.deal(r.pipe)
		case key == '[' && !r.pipe:
			m.shown = max(m.shown-1, 0)
		case key == ']' && !r.pipe:
			m.shown = min(m.shown+1, len(m.games)-1)
		case m.finished():
		case key == '?':
			g.helped, isPlace = true, true
		case key == 'w', key == 'p':
			g.helped = g.helped || strings.Contains(g.moves[len(g.done()):], "w")
			g.moves, g.undone = g.done()+string(key), 0
			if !g.helped && key == 'w' {
				m.best = max(m.best, 4*len(g.moves))
			}
		}
		if m.game() != g || g.done() != before.done() {
			isPlace, justFinished = !isBracket, m.finished() && (key == 'w' || key == 'p')
		}
		if isPlace {
			m.place = m.game()
			if !r.pipe && r.fits(m.place) {
				m.named = m.place
			}
		}
		if m.finished() && !m.lingers && (justFinished || r.pipe) {
			return
		}
	}
}

// isUndoable reports whether u takes back the start of a game, and r redoes it.
func (g *modelGame) isUndoable(pipe bool) bool { return pipe && g.dealt || !pipe && g.moves == "" }

func (m *model) undo(pipe bool) {
	if g := m.game(); g.done() != "" {
		g.undone++
	} else if m.shown > 0 && g.isUndoable(pipe) {
		m.shown--
	}
}

func (m *model) redo(pipe bool) {
	if g := m.game(); g.undone > 0 {
		g.undone--
	} else if m.shown+1 < len(m.games) && m.games[m.shown+1].isUndoable(pipe) {
		m.shown++
	}
}

func (m *model) deal(pipe bool) {
	deal := &modelGame{savedGame{seed: m.game().seed + 1, standard: m.game().standard}, true}
	same := func(g *modelGame) bool { return g.seed == deal.seed && g.standard == deal.standard }
	for !pipe && slices.ContainsFunc(m.games, func(g *modelGame) bool { return same(g) && g.moves != "" }) {
		deal.seed++
	}
	if m.shown++; m.shown == len(m.games) || !same(m.game()) || !m.game().dealt || m.game().moves != "" {
		m.games = slices.Insert(m.games, m.shown, deal)
	}
}

func (m *model) list() savedList {
	list := savedList{playing: slices.Index(m.games, m.place), best: m.best}
	for _, g := range m.games {
		list.games = append(list.games, g.savedGame)
	}
	return list
}

// losesAMove compares two saves that were written one after the other. It does not use the
// model. Every game with moves must still have them, except those that a move has replaced.
func losesAMove(before, after savedList) bool {
	later := after.games
	for _, g := range before.games {
		if g.moves == "" {
			continue
		}
		done := g.moves[:len(g.moves)-g.undone]
		kept := slices.IndexFunc(later, func(now savedGame) bool {
			movedOn := now.undone == 0 && (now.moves == done+"w" || now.moves == done+"p")
			return now.seed == g.seed && now.standard == g.standard && (now.moves == g.moves || movedOn)
		})
		if kept < 0 {
			return true
		}
		later = later[kept+1:]
	}
	return false
}

// changesAHiddenGame compares two saves, one from before a key and one from after. It does not
// use the model. Apart from a new deal, only the game that the frame showed may differ.
func changesAHiddenGame(before, after savedList, frame string) bool {
	shown, others := 0, after.games
	if position := regexp.MustCompile(`game (\d+) of`).FindStringSubmatch(frame); position != nil {
		shown, _ = strconv.Atoi(position[1])
		shown--
	}
	if len(others) > len(before.games) {
		others = slices.Delete(slices.Clone(others), shown+1, shown+2)
	}
	return !slices.Equal(before.games[:shown], others[:shown]) || !slices.Equal(before.games[shown+1:], others[shown+1:])
}

// randomRun is mostly without flags, so that games last for several runs.
func randomRun(random *rand.Rand, pipesInFive int) run {
	r := run{seed: uint32(max(random.IntN(8)-4, 0)), standard: random.IntN(8) == 0, pipe: random.IntN(5) < pipesInFive}
	presses := strings.Fields("w w w w www wwwwwwwww u u u uuu uuuuuu r r r rrr rrrrrr n n [ [ [[[ ] ] p ? ?? gx x")
	for range random.IntN(8) {
		r.keys += presses[random.IntN(len(presses))]
	}
	r.keys += "~" // Wait, so that a hint appears if they are kept on.
	return r
}

func TestManyRunsOnOneSave(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 15))
	for i := range 120 {
		want, body := model{lingers: i%2 == 0}, ""
		for range 50 {
			r, before, named := randomRun(random, []int{0, 1, 4}[i%3]), parse(body), want.named
			story := fmt.Sprintf("%v, then %+v", before, r)
			f, err := r.on(t, want.lingers, &body)
			if !want.open(r) {
				require.ErrorContains(t, err, "contradicts", story)
				continue
			}
			require.NoError(t, err, story)
			want.play(r)
			if f.written == nil {
				want.named = named // A run that changes nothing leaves the file as it is.
			}
			require.Equal(t, want.list(), parse(body), story)
			require.Contains(t, f.last(), fmt.Sprintf("rung %d\n", want.game().rung()), story)
			for write, text := range f.written {
				after, frame := parse(text), f.seenAt[write]
				if frame != "" && !r.pipe { // Piped frames do not say which game they show.
					require.False(t, changesAHiddenGame(before, after, frame), "%s: a hidden game changed in %v", story, after)
				}
				require.False(t, losesAMove(before, after), "%s: a move was lost in %v", story, after)
				before = after
			}
			for _, frame := range f.frames {
				require.True(t, !strings.Contains(frame, "Hint:") || standing(frame) == helped, "a hint did not count: "+story)
			}

			if r.standard && !want.place.standard {
				continue // The same command would now leave the place.
			}
			if r.keys = "[[]]][~"; !r.pipe && want.place.rung() != topRung {
				f, err := r.on(t, want.lingers, &body)
				require.NoError(t, err, story)
				require.Empty(t, f.written, "[ or ] changed the file: "+story)
			}
			if r.keys = ""; want.place.rung() != topRung {
				f, err := r.on(t, want.lingers, &body)
				require.NoError(t, err, story)
				require.Empty(t, f.written, "the same command did not just continue: "+story)
			}
		}
	}
}
