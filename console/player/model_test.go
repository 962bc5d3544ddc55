package player

// This file states the manual's rules for undo, saves and the best score a second
// time, for the ladder and without the code under test, and compares the two.

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tilegames/console/player/internal/save"
)

type modelGame struct {
	boards []ladder // the deal, and the board after each move
	undone int      // how many of those moves are undone
	helped bool
}

func (g *modelGame) board() ladder { return g.boards[len(g.boards)-1-g.undone] }

type modelSlot struct {
	save.Setup
	games   []*modelGame
	playing int
	moved   bool
}

func (s *modelSlot) game() *modelGame { return s.games[s.playing] }

// dropUndone drops all that r could have redone.
func (s *modelSlot) dropUndone() {
	g := s.game()
	g.helped = g.helped || g.undone > 0
	g.boards, g.undone = g.boards[:len(g.boards)-g.undone], 0
	s.games = s.games[:s.playing+1]
}

func (s *modelSlot) deal(seed uint32) {
	s.games = append(s.games, &modelGame{boards: []ladder{{seed: seed, standard: s.Standard}}})
	s.playing = len(s.games) - 1
}

// sealUndos is the effect of a piped r or ?: the moves that are undone can no longer be redone for free.
func (s *modelSlot) sealUndos() {
	for _, g := range s.games {
		g.helped = g.helped || g.undone > 0
	}
}

type model struct {
	lingers   bool
	slots     []*modelSlot
	playing   int
	best      int
	pushedOut int // how many slots the limit of ten has cost
}

func (m *model) slot() *modelSlot { return m.slots[m.playing] }

func (m *model) finished() bool { return m.slot().game().board().rung == topRung }

// open follows a run up to its first key, and reports whether it is accepted.
func (m *model) open(r run) bool {
	fits := func(s *modelSlot, shownSeed uint32) bool {
		return (s.Standard || !r.standard) && slices.Contains([]uint32{0, s.Seed, shownSeed}, r.seed)
	}
	if len(m.slots) > 0 && !m.finished() {
		left := m.slot()
		if fits(left, left.game().board().seed) {
			return true
		} else if r.pipe {
			return false
		} else if fits(m.slots[len(m.slots)-1], 0) {
			return true
		}
		m.slots = slices.Concat(m.slots[:m.playing], m.slots[m.playing+1:], []*modelSlot{left})
	}
	fresh := &modelSlot{Setup: save.Setup{Seed: cmp.Or(r.seed, 99), Standard: r.standard}}
	fresh.deal(fresh.Seed)
	m.slots = append(slices.DeleteFunc(m.slots, func(s *modelSlot) bool { return !s.moved }), fresh)
	if len(m.slots) > 10 {
		m.slots, m.pushedOut = m.slots[1:], m.pushedOut+1
	}
	m.playing = len(m.slots) - 1
	return true
}

// play follows the keys of a run, until one ends the program.
func (m *model) play(r run) {
	for _, key := range r.keys {
		s, g := m.slot(), m.slot().game()
		switch {
		case m.finished() && (!m.lingers || key == 'p' || key == 'x' || key == 'w' && r.pipe):
			return
		case key == 'u':
			m.undo(r.pipe)
		case key == 'r':
			m.redo(r.pipe)
		case key == 'n':
			s.dropUndone()
			s.deal(g.board().seed + 1)
		case m.finished():
		case key == 'w', key == 'p':
			m.move(key == 'p')
		case key != '?' && key != 'g':
		case !r.pipe:
			g.helped = true
		case !g.helped && g.undone == 0:
			g.helped = true
			s.sealUndos()
		}
	}
}

func (m *model) move(cheat bool) {
	s, g := m.slot(), m.slot().game()
	s.dropUndone()
	next := g.board()
	if cheat {
		next.rung, g.helped = topRung, true
	} else {
		next.rung, next.score = next.rung+1, next.score+4
	}
	g.boards, s.moved = append(g.boards, next), true
	if !g.helped {
		m.best = max(m.best, next.score)
	}
}

func (m *model) undo(pipe bool) {
	switch s, g := m.slot(), m.slot().game(); {
	case g.undone < len(g.boards)-1:
		g.undone++
	case s.playing > 0:
		s.playing--
	case !pipe && m.playing > 0:
		m.playing--
		if m.finished() && !m.lingers {
			m.slot().game().undone++
		}
	}
}

func (m *model) redo(pipe bool) {
	s, g := m.slot(), m.slot().game()
	atTheEnd := g.undone == 0 && s.playing == len(s.games)-1
	if pipe {
		s.sealUndos()
	}
	if g.undone > 0 {
		g.undone--
	} else if !atTheEnd {
		s.playing++
	}
	if (atTheEnd || m.finished() && !m.lingers) && !pipe && m.playing < len(m.slots)-1 {
		m.playing++
	}
}

// check compares a record with the model, slot by slot.
func (m *model) check(t *testing.T, saved save.Record, story string) {
	require.Equal(t, [3]int{len(m.slots), m.playing, m.best}, [3]int{len(saved.Slots), saved.Playing, saved.Best}, story)
	for i, want := range m.slots {
		got, err := replay(ladderGame(m.lingers), saved.Slots[i])
		require.NoError(t, err, story)
		var boards, steps []ladder
		for _, g := range want.games {
			boards = append(boards, g.boards...)
		}
		for n := range got.history.Newest + 1 {
			steps = append(steps, got.history.At(n).state)
		}
		require.Equal(t, boards, steps, story)
		require.Equal(t, want.game().board(), got.state, story)
		require.Equal(t, want.game().helped, got.step().aided, story)
	}
}

// throughAFile returns what a file gives back.
func throughAFile(t *testing.T, path string, r save.Record) save.Record {
	file, _, err := save.Open(path)
	require.NoError(t, err)
	file.Update(r)
	require.NoError(t, file.Close())
	file, read, err := save.Open(path)
	require.NoError(t, err)
	require.NoError(t, file.Close())
	return *read
}

// randomRun is mostly without flags, so that games last for several runs.
func randomRun(random *rand.Rand, pipesInFive int) run {
	r := run{seed: uint32(max(random.IntN(8)-4, 0)), standard: random.IntN(8) == 0, pipe: random.IntN(5) < pipesInFive}
	presses := strings.Fields("w w w w www www u u u uuu uuuuuu r r r rrr rrrrrr n n p ? ?? gx x")
	for range random.IntN(8) {
		r.keys += presses[random.IntN(len(presses))]
	}
	r.keys += "~" // Wait, so that a hint appears if they are kept on.
	return r
}

func TestManyRunsOnOneSave(t *testing.T) {
	random, path := rand.New(rand.NewPCG(15, 15)), filepath.Join(t.TempDir(), "game")
	for i := range 48 {
		want, saved := model{lingers: i%2 == 0}, save.Record{}
		for range 125 {
			r := randomRun(random, []int{0, 1, 4}[i%3])
			story := fmt.Sprintf("a new file, then %+v", r)
			if saved.Slots != nil {
				story = fmt.Sprintf("%s, then %+v", summary(saved), r)
			}
			f, u, err := r.on(t, want.lingers, &saved)
			if !want.open(r) {
				require.ErrorContains(t, err, "contradicts", story)
				continue
			}
			require.NoError(t, err, story)
			want.play(r)
			want.check(t, saved, story)
			require.Equal(t, want.slot().game().board(), u.state, story)
			require.Equal(t, want.slot().game().helped, u.step().aided, story)
			for _, frame := range f.frames {
				require.True(t, !strings.Contains(frame, "Hint:") || standing(frame) == helped, "a hint did not count: "+story)
			}

			if again := saved; !want.finished() {
				f, _, err := run{pipe: r.pipe}.on(t, want.lingers, &again)
				require.NoError(t, err, story)
				require.Zero(t, f.writes, story)
			}
			if random.IntN(40) == 0 {
				saved = throughAFile(t, path, saved)
			}
		}
		require.Positive(t, want.pushedOut, "the limit was never reached")
	}
}
