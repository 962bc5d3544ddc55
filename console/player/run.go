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
	setup, err := options.setup()
	if err != nil {
		return err
	}
	m, err := newMatch(&g, setup, options.Save != "")
	if err != nil {
		return err
	}
	var file *save.File
	if options.Save != "" {
		file, m, err = openSave(options, m)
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
		match: m, console: c, now: time.Now,
		keyboard: console.IsTerminal(in), onTerminal: console.IsTerminal(out),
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

// openSave returns the file and the match to play. It writes the file once,
// to fail before play.
func openSave[S comparable](options Options, fresh *match[S]) (*save.File, *match[S], error) {
	file, saved, err := save.Open(options.Save)
	if err != nil {
		return nil, nil, err
	}
	m := fresh
	if saved != nil {
		m, err = resume(*saved, fresh, options.Seed != nil)
		if err != nil {
			file.Close()
			return nil, nil, fmt.Errorf("save %q: %w", options.Save, err)
		}
	}
	file.Update(m.record())
	if err := file.Flush(); err != nil {
		file.Close()
		return nil, nil, err
	}
	return file, m, nil
}
