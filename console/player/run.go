package player

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"tilegames/console"
	"tilegames/console/player/internal/save"
)

// Run plays the game until it ends, Esc is pressed or the input runs out,
// none of which is an error. Ctrl-C and fatal signals give a
// [console.Interrupt]. However it ends, even in a panic, the game is saved
// and the terminal given back.
func (g Game[S]) Run(options Options) (err error) {
	in, out := options.ends()
	setup, err := g.setup(options)
	if err != nil {
		return err
	}
	m, err := newMatch(&g, setup, options.Save != "")
	if err != nil {
		return err
	}
	start, keyboard := opening[S]{match: m}, console.IsTerminal(in)
	var file *save.File
	if options.Save != "" {
		file, start, err = openSave(options.Save, m, request{setup, options.Seed != nil, keyboard})
		if err != nil {
			return err
		}
		defer file.Close()
	}
	c, err := console.Open(in, out)
	if err != nil {
		return err
	}

	s := &sitting[S]{
		opening: start, console: c, now: time.Now, sleep: time.Sleep,
		keyboard: keyboard, onTerminal: console.IsTerminal(out),
		color: options.Color,
	}
	if file != nil {
		s.file = file
		c.BeforeSuspend = func() { file.Flush() } // The status line shows a failure.
	}
	defer func() {
		// The save comes first, while signals are still held off.
		if file != nil {
			err = cmp.Or(file.Close(), err)
		}
		err = cmp.Or(err, c.Close())
	}()
	return s.play(options.Auto)
}

// ends returns where the keys come from and where the frames go.
func (o Options) ends() (in io.Reader, out io.Writer) {
	in, out = o.In, o.Out
	if in == nil {
		in = os.Stdin
	}
	if out == nil {
		out = os.Stdout
	}
	if o.Auto && !console.IsTerminal(out) {
		in = strings.NewReader("")
	}
	return in, out
}

// openSave returns the file and what to play. It writes the file once,
// to fail before play.
func openSave[S comparable](path string, fresh *match[S], asked request) (*save.File, opening[S], error) {
	start := opening[S]{match: fresh}
	file, saved, err := save.Open(path)
	if err != nil {
		return nil, start, err
	}
	if saved != nil {
		start, err = resume(*saved, fresh, asked)
		if err != nil {
			file.Close()
			return nil, start, fmt.Errorf("save %q: %w", path, err)
		}
	}
	file.Update(start.record())
	if err := file.Flush(); err != nil {
		file.Close()
		return nil, start, err
	}
	return file, start, nil
}
