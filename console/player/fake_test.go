package player

import (
	"cmp"
	"encoding"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tilegames/console"
	"tilegames/console/player/internal/games"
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
		Name: "ladder", Scored: true, EveryKeyDraws: lingers, ExitsAtFinish: !lingers,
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

	written   []string // the body of each write
	seenAt    []string // for each write, the frame that was on the screen, or "" before the first
	saveErr   error    // the outcome of a write that lasts until writtenAt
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

func (f *fake) DropKeys() bool { return false }

func (f *fake) Away() bool { return false }

func (f *fake) Update(body encoding.TextAppender) {
	text, _ := body.AppendText(nil)
	f.written, f.seenAt = append(f.written, string(text)), append(f.seenAt, f.waiting)
}

func (f *fake) Status() (bool, error) {
	if f.clock < f.writtenAt {
		return true, nil
	}
	return false, f.saveErr
}

func (f *fake) Flush() error { return nil }

func (f *fake) GiveUp() {}

func (f *fake) Rescues() []save.Rescue { return nil }

func (f *fake) Close() error {
	f.saveErr = f.closeErr
	return f.closeErr
}

// seated has a keyboard, a terminal and a save.
func seated(t *testing.T, lingers bool, setup games.Setup, keys string) (*ui[ladder], *fake) {
	return started(t, lingers, games.Command{Setup: setup, AtKeyboard: true}, keys)
}

// started has a terminal and a save.
func started(t *testing.T, lingers bool, command games.Command, keys string) (*ui[ladder], *fake) {
	game := ladderGame(lingers)
	list, err := games.New(game.rules(), command)
	require.NoError(t, err)
	f := &fake{keys: keys, window: console.Window{Columns: 80, Rows: 24, Color: true}}
	u := newUI(game, list, true)
	u.console, u.file, u.now, u.sleep = f, f, f.now, f.sleep
	return u, f
}

// played is the fake after the keys, in a lingering game from seed 7.
func played(t *testing.T, keys string) *fake {
	s, f := seated(t, true, games.Setup{Seed: 7}, keys)
	require.NoError(t, s.play(false))
	return f
}

// A run is one start of the ladder on a save.
type run struct {
	seed           uint32 // 0 leaves the flag out, and deals seed 99
	standard, pipe bool
	keys           string
}

// on plays the run on a save's body, which is "" for a new file, and brings that up to date.
func (r run) on(t *testing.T, lingers bool, body *string) (*fake, error) {
	setup := games.Setup{Seed: cmp.Or(r.seed, 99), Standard: r.standard}
	u, f := started(t, lingers, games.Command{Setup: setup, SeedGiven: r.seed != 0, AtKeyboard: !r.pipe}, r.keys)
	u.onTerminal = !r.pipe
	if err := u.useSave(f, contents(*body)); err != nil {
		return nil, err
	}
	require.NoError(t, u.play(false))
	if len(f.written) > 0 {
		*body = f.written[len(f.written)-1]
	}
	return f, nil
}

// contents is what opening a file with the body gives.
func contents(body string) *save.Contents {
	if body == "" {
		return nil
	}
	return &save.Contents{Format: save.Format, Body: []byte(body)}
}

// A savedGame is a game as a save's lines give it.
type savedGame struct {
	seed             uint32
	standard, helped bool
	moves            string
	undone           int
}

// A savedList is what a save holds.
type savedList struct {
	games         []savedGame
	playing, best int // playing is an index
}

// parse reads a save's body without the code under test.
func parse(body string) (list savedList) {
	game := &savedGame{}
	for line := range strings.Lines(body) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		n, _ := strconv.Atoi(value)
		switch name {
		case "best":
			list.best = n
		case "playing":
			list.playing = n - 1
		case "number":
			list.games = append(list.games, savedGame{})
			game = &list.games[n-1]
		case "rules":
			game.standard = value == "standard"
		case "seed":
			game.seed = uint32(n)
		case "helped":
			game.helped = true
		case "moves":
			game.moves += value
		case "undone":
			game.undone = n
		}
	}
	return list
}

// String gives each game's seed and moves, such as "7:ww *8:w(w)?". The star is on
// the place, undone moves are in brackets, and ? marks a helped game.
func (list savedList) String() string {
	var all []string
	for i, g := range list.games {
		done := len(g.moves) - g.undone
		text := strings.TrimSuffix(fmt.Sprintf("%d:%s(%s)", g.seed, g.moves[:done], g.moves[done:]), "()")
		if i == list.playing {
			text = "*" + text
		}
		if g.helped {
			text += "?"
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

// saved is the last that was written.
func (f *fake) saved() string { return parse(f.written[len(f.written)-1]).String() }
