package player

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tilegames/console"
	"tilegames/console/player/internal/save"
)

// A ladder is a game of climbing to the top rung. Up climbs one and scores 4,
// and p jumps there.
type ladder struct {
	rung, score int
	seed        uint32
	standard    bool
}

const topRung = 20

// ladderGame ends as 2048 does if it lingers, and otherwise as the slide does.
func ladderGame(lingers bool) *Game[ladder] {
	return &Game[ladder]{
		Name: "ladder", Scored: true, EveryKeyDraws: lingers,
		Deal: func(seed uint32, standard bool) ladder { return ladder{seed: seed, standard: standard} },
		Place: func(cells [16]int, seed uint32, standard bool) (ladder, error) {
			return ladder{rung: cells[0], seed: seed, standard: standard}, nil
		},
		NextSeed: func(l ladder) uint32 { return l.seed + 1 },
		Loop: func(l *ladder, p *Player[ladder]) {
			for p.Show(); lingers || l.rung < topRung; p.Show() {
				switch key := p.Getch(); {
				case key == console.Esc || l.rung == topRung:
					return
				case key == console.Up:
					l.rung, l.score = l.rung+1, l.score+4
				case key == 'p':
					l.rung = topRung
				}
			}
		},
		Frame: func(l ladder, _ bool) string { return fmt.Sprintf("rung %d\n.\n.\n.\n", l.rung) },
		Tiles: func(l ladder) (string, [16]Tile) {
			return "", [16]Tile{{Label: fmt.Sprint("<", l.rung, ">"), Ink: 16, Paper: 231}}
		},
		Status: func(l ladder) Status {
			if l.rung == topRung {
				return Status{Score: l.score, Finished: true, Message: "At the top."}
			}
			return Status{Score: l.score}
		},
		Hint: func(l ladder) (console.Key, int) { return console.Up, topRung - l.rung },
	}
}

// A fake is a terminal, a clock and a save file. Its clock moves only when
// the game waits, so no test depends on the machine's speed.
type fake struct {
	keys    string // a ~ is a second without a key, and a last $ the end of a pipe
	clock   time.Duration
	lastKey time.Duration

	window  console.Window
	frames  []string
	drawnAt []time.Duration
	waiting string // what was on the screen at the last wait
	drawErr error  // for the second frame

	saved     save.Record
	writes    int
	saveErr   error // the outcome of a write that lasts until writtenAt
	writtenAt time.Duration
	closeErr  error
}

func (f *fake) now() time.Time { return time.Unix(1, 0).Add(f.clock) }

func (f *fake) sleep(d time.Duration) { f.clock += max(d, 0) }

func (f *fake) last() string { return f.frames[len(f.frames)-1] }

func (f *fake) DrawFitted(layOut func(console.Window) string) error {
	f.frames, f.drawnAt = append(f.frames, layOut(f.window)), append(f.drawnAt, f.clock)
	if len(f.frames) == 2 {
		return f.drawErr
	}
	return nil
}

// GetchBefore presses Esc once the keys have run out.
func (f *fake) GetchBefore(deadline time.Time) (console.Key, error) {
	f.waiting = f.last()
	rest := strings.TrimLeft(f.keys, "~")
	untilKey := f.lastKey + time.Duration(len(f.keys)-len(rest))*time.Second - f.clock
	if left := deadline.Sub(f.now()); !deadline.IsZero() && untilKey > 0 && left <= untilKey {
		f.clock += max(left, 0)
		return 0, os.ErrDeadlineExceeded
	}
	f.clock += untilKey
	if rest == "" {
		return console.Esc, nil
	}
	if rest == "$" {
		return 0, io.EOF
	}
	f.keys, f.lastKey = rest[1:], f.clock
	return console.Key(rest[0]), nil
}

func (f *fake) Update(r save.Record) {
	r.Slots = slices.Clone(r.Slots)
	f.saved = r
	f.writes++
}

func (f *fake) Status() (bool, error) {
	if f.clock < f.writtenAt {
		return true, nil
	}
	return false, f.saveErr
}

func (f *fake) Flush() error { return nil }

func (f *fake) Close() error {
	f.saveErr = f.closeErr
	return f.closeErr
}

func (f *fake) savedKeys() string { return string(f.saved.Slots[f.saved.Playing].Keys) }

// seated has a keyboard, a terminal and a save.
func seated(m *match[ladder], keys string) (*ui[ladder], *fake) {
	f := &fake{keys: keys, window: console.Window{Columns: 80, Rows: 24, Color: true}}
	u := newUI(m, true, true)
	u.console, u.file, u.now, u.sleep = f, f, f.now, f.sleep
	return u, f
}

func begun(t *testing.T, lingers bool, setup save.Setup) *match[ladder] {
	m, err := newMatch(ladderGame(lingers), setup, true)
	require.NoError(t, err)
	return m
}

// played is the fake after the keys, in a lingering game from seed 7.
func played(t *testing.T, keys string) *fake {
	s, f := seated(begun(t, true, save.Setup{Seed: 7}), keys)
	require.NoError(t, s.play(false))
	return f
}
