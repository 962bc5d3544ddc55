package player

import (
	"cmp"
	"io"
	"os"
	"strings"

	"tilegames/console"
	"tilegames/console/player/internal/save"
)

// Run plays the game until it ends, Esc is pressed or the input runs out,
// none of which is an error. Ctrl-C and fatal signals give a
// [console.Interrupt]. However it ends, even in a panic, the game is saved
// and the terminal given back.
func (g Game[S]) Run(options Options) (err error) {
	setup, err := options.setup()
	if err != nil {
		return err
	}
	p, err := newPlayer(g, setup)
	if err != nil {
		return err
	}
	if options.Save != "" {
		if p, err = p.openSave(options); err != nil {
			return err
		}
	}
	defer func() {
		// The save comes first, while signals are still held off.
		if p.file != nil {
			err = cmp.Or(p.file.Close(), err)
		}
		if p.console != nil {
			err = cmp.Or(err, p.console.Close())
		}
	}()
	if err := p.openConsole(options); err != nil {
		return err
	}

	p.color = options.Color
	if options.Auto {
		p.startAutoplay()
	}
	g.Loop(&p.state, p)
	if p.err == io.EOF {
		return nil
	}
	return p.err
}

func newPlayer[S comparable](g Game[S], setup save.Setup) (*Player[S], error) {
	state, err := g.begin(setup)
	if err != nil {
		return nil, err
	}
	return &Player[S]{
		game:    g,
		state:   state,
		history: newHistory(state, deal{seed: setup.Seed, aided: setup.Board != nil}),
		record:  save.Record{Game: g.Name, Setup: setup},
	}, nil
}

func (p *Player[S]) openConsole(options Options) (err error) {
	in, out := options.In, options.Out
	if in == nil {
		in = os.Stdin
	}
	if out == nil {
		out = os.Stdout
	}
	p.onTerminal = console.IsTerminal(out)
	if options.Auto && !p.onTerminal {
		in = strings.NewReader("")
	}
	p.paced = p.onTerminal || console.IsTerminal(in)
	if p.console, err = console.Open(in, out); err == nil && p.file != nil {
		p.console.BeforeSuspend = func() { p.file.Flush() }
	}
	return err
}
