package games

// This file writes and reads a list as the body of a save. The player package's README describes the lines.

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tilegames/console/player/internal/save"
)

const movesPerLine = 64

var errUnplayable = errors.New("it is damaged: its moves cannot be played")

// AppendText appends the list as the body of a save.
func (l *List[S]) AppendText(text []byte) ([]byte, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.forgotten {
		return nil, save.ErrFull
	}
	text = fmt.Appendln(text, "game", l.rules.Name)
	text = appendCount(text, "best", l.best)
	all := l.all()
	text = appendCount(text, "playing", slices.Index(all, l.place)+1)
	for i, g := range all {
		text = appendCount(text, "number", i+1)
		text = appendSetup(text, g.Setup)
		text = appendMark(text, "dealt", g.Dealt)
		text = appendMark(text, "named", g == l.named)
		text = appendMark(text, "helped", g.Helped)
		for line := range slices.Chunk(g.moves, movesPerLine) {
			text = append(append(append(text, "moves "...), line...), '\n')
		}
		text = appendCount(text, "undone", g.Undone)
	}
	return text, nil
}

func appendSetup(text []byte, s Setup) []byte {
	rules := "rules classic\n"
	if s.Standard {
		rules = "rules standard\n"
	}
	text = appendNumber(append(text, rules...), "seed", int64(s.Seed))
	if s.Board != nil {
		text = fmt.Appendln(text, "board", strings.Trim(fmt.Sprint(*s.Board), "[]"))
	}
	return text
}

func appendCount(text []byte, name string, count int) []byte {
	if count == 0 {
		return text
	}
	return appendNumber(text, name, int64(count))
}

// appendNumber avoids package fmt, which is slower: a key may be waiting for the list's lock.
func appendNumber(text []byte, name string, number int64) []byte {
	return append(strconv.AppendInt(append(append(text, name...), ' '), number, 10), '\n')
}

func appendMark(text []byte, name string, set bool) []byte {
	if !set {
		return text
	}
	return append(append(text, name...), '\n')
}

// Read returns the list that a save holds. It plays every game's moves again, since a save has no boards.
func Read[S comparable](rules *Rules[S], saved save.Contents) (*List[S], error) {
	r := &lineReader{rest: saved.Body}
	if name := r.text("game"); name != rules.Name && !r.failed {
		return nil, fmt.Errorf("it holds the game %.40q, not %q", name, rules.Name)
	}
	l := &List[S]{rules: rules}
	read := l.read
	if saved.Format < save.Format {
		read = func(r *lineReader) (int, error) { return l.migrate(r, saved.Format) }
	}
	playing, err := read(r)
	if err != nil {
		return nil, err
	}
	if r.failed || l.named == nil || playing < 1 || playing > len(l.before)+1 {
		return nil, save.ErrMalformed
	}
	l.goTo(playing - 1)
	l.place = l.current
	return l, nil
}

// read fills an empty list, and returns the number of its place.
func (l *List[S]) read(r *lineReader) (playing int, err error) {
	l.best, playing = r.count("best"), r.count("playing")
	for number := 1; len(r.rest) > 0; number++ {
		r.require(r.count("number") == number)
		g, err := l.rules.readGame(r)
		if err != nil {
			return 0, err
		}
		g.Dealt = r.mark("dealt")
		if r.mark("named") {
			r.require(l.named == nil)
			l.named = g
		}
		g.Helped, g.moves = r.mark("helped"), r.letters("moves", "wasdp")
		undone := r.count("undone")
		if !g.replay(l.rules) || undone > 0 && !g.undo(l.rules, undone) {
			return 0, errUnplayable
		}
		l.insert(g)
	}
	return playing, nil
}

// readGame reads a setup, and returns the game that begins with it.
func (rules *Rules[S]) readGame(r *lineReader) (*Game[S], error) {
	setup := r.setup()
	if r.failed {
		return nil, save.ErrMalformed
	}
	g, err := rules.newGame(setup)
	if err != nil {
		// Use %v, not %w: main reports an error that wraps a bad board as a bad command line.
		return nil, fmt.Errorf("it is damaged: %v", err)
	}
	return g, nil
}
