package player

// This file states the manual's rules for the list of games a second time, for
// the ladder and without the code under test, and compares the two.

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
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
	lingers       bool
	games         []*modelGame
	named         *modelGame
	playing, best int
}

func (m *model) game() *modelGame { return m.games[m.playing] }

func (m *model) finished() bool { return m.game().rung() == topRung }

// open follows a run up to its first key, and reports whether it is accepted.
func (m *model) open(r run) bool {
	fits := func(g *modelGame) bool { return (g.standard || !r.standard) && (r.seed == 0 || r.seed == g.seed) }
	if len(m.games) > 0 && !m.finished() {
		if fits(m.named) {
			return true
		} else if fits(m.game()) {
			m.named = m.game()
			return true
		} else if r.pipe {
			return false
		}
	}
	m.named = &modelGame{savedGame: savedGame{seed: cmp.Or(r.seed, 99), standard: r.standard}}
	m.games = slices.Insert(m.games, min(m.playing+1, len(m.games)), m.named)
	m.games = slices.DeleteFunc(m.games, func(g *modelGame) bool { return g.moves == "" && g != m.named })
	m.playing = slices.Index(m.games, m.named)
	return true
}

// play follows the keys of a run, until one ends the program.
func (m *model) play(r run) {
	for _, key := range r.keys {
		g, isBracket := m.game(), key == '[' || key == ']'
		switch {
		case m.finished() && (key == 'p' || key == 'x' || r.pipe && (key == 'w' || isBracket)):
			return
		case key == 'u':
			m.undo(r.pipe)
		case key == 'r':
			m.redo(r.pipe)
		case key == 'n':
			m.deal(r.pipe)
		case key == '[' && !r.pipe:
			m.playing = max(m.playing-1, 0)
		case key == ']' && !r.pipe:
			m.playing = min(m.playing+1, len(m.games)-1)
		case m.finished():
		case key == '?', key == 'g':
			g.helped = true
		case key == 'w', key == 'p':
			g.helped = g.helped || key == 'p' || g.undone > 0
			g.moves, g.undone = g.done()+string(key), 0
			if !g.helped {
				m.best = max(m.best, 4*len(g.moves))
			}
			if m.finished() && !m.lingers {
				return
			}
		}
		if m.finished() && !m.lingers && r.pipe {
			return
		}
	}
}

// isUndoable reports whether u takes back the start of a game, and r redoes it.
func (g *modelGame) isUndoable(pipe bool) bool { return pipe && g.dealt || !pipe && g.moves == "" }

func (m *model) undo(pipe bool) {
	if g := m.game(); g.done() != "" {
		g.undone++
	} else if m.playing > 0 && g.isUndoable(pipe) {
		if m.playing--; m.finished() && !m.lingers {
			m.game().undone++
		}
	}
}

func (m *model) redo(pipe bool) {
	if g := m.game(); g.undone > 0 {
		g.undone--
	} else if m.playing+1 < len(m.games) && m.games[m.playing+1].isUndoable(pipe) {
		m.playing++
	}
}

func (m *model) deal(pipe bool) {
	deal := &modelGame{savedGame{seed: m.game().seed + 1, standard: m.game().standard}, true}
	same := func(g *modelGame) bool { return g.seed == deal.seed && g.standard == deal.standard }
	for !pipe && slices.ContainsFunc(m.games, func(g *modelGame) bool { return same(g) && g.moves != "" }) {
		deal.seed++
	}
	if m.playing++; m.playing == len(m.games) || !same(m.game()) || !m.game().dealt || m.game().moves != "" {
		m.games = slices.Insert(m.games, m.playing, deal)
	}
}

func (m *model) list() savedList {
	list := savedList{playing: m.playing, best: m.best}
	for _, g := range m.games {
		list.games = append(list.games, g.savedGame)
	}
	return list
}

// losesAMove compares two saves that were written one after the other. It does not use the
// model. Every game with moves must still have them, except those that a move has replaced.
func losesAMove(before, after savedList) bool {
	later := after.games
	for i, g := range before.games {
		if g.moves == "" {
			continue
		}
		done := g.moves[:len(g.moves)-g.undone]
		kept := slices.IndexFunc(later, func(now savedGame) bool {
			movedOn := i == before.playing && now.undone == 0 && (now.moves == done+"w" || now.moves == done+"p")
			return now.seed == g.seed && now.standard == g.standard && (now.moves == g.moves || movedOn)
		})
		if kept < 0 {
			return true
		}
		later = later[kept+1:]
	}
	return false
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
			for _, text := range f.written {
				after := parse(text)
				require.False(t, losesAMove(before, after), "%s: a move was lost in %v", story, after)
				before = after
			}
			for _, frame := range f.frames {
				require.True(t, !strings.Contains(frame, "Hint:") || standing(frame) == helped, "a hint did not count: "+story)
			}

			if r.keys = ""; !want.finished() {
				f, err := r.on(t, want.lingers, &body)
				require.NoError(t, err, story)
				require.Empty(t, f.written, "the same command did not just continue: "+story)
			}
		}
	}
}
