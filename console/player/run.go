package player

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"tilegames/console"
	"tilegames/console/player/internal/games"
	"tilegames/console/player/internal/save"
)

// Run plays the game until it ends, Esc is pressed or the input runs out,
// none of which is an error. Ctrl-C and fatal signals give a
// [console.Interrupt]. However it ends, even in a panic, the game is saved
// and the terminal given back. If the player gives up waiting for a hung disk,
// Run returns an error, and the save may stay locked until the process ends.
// If the save has rescued copies, the error names them. If there is no
// error, or only an Interrupt, Run names them on standard error. A job that is killed
// while [console.Console.Away] names them only if it has just written one.
//
// For a signal to be heard on a hung disk, a program must keep its main thread idle:
// call runtime.LockOSThread in an init function, and Run on another goroutine.
//
// It is an error if the Game lacks a function, has a Name that cannot be saved, or
// changes its state on a key other than an arrow or p. None of these damages the save.
func (g Game[S]) Run(options Options) (err error) {
	if err := g.check(options.Save != ""); err != nil {
		return err
	}
	setup, err := g.setup(options)
	if err != nil {
		return err
	}
	in, out := options.streams()
	list, err := games.New(g.rules(), games.Command{Setup: setup, SeedGiven: options.Seed != nil, AtKeyboard: console.IsTerminal(in)})
	if err != nil {
		return err
	}
	u := newUI(&g, list, console.IsTerminal(out))
	u.color = options.Color
	defer func() { err = u.nameRescue(err) }() // This runs last, when the terminal has been given back.
	if options.Save != "" {
		if u.earlierRescues = save.FindRescues(options.Save); u.earlierRescues != nil {
			u.note = rescuedGamesExist
		}
		file, saved, err := save.Open(options.Save)
		if err != nil {
			return err
		}
		defer func() {
			if !u.gaveUp { // Unlocking needs the disk too.
				file.Unlock()
			}
		}()
		if err := u.useSave(file, saved); err != nil {
			return fmt.Errorf("save %q: %w", options.Save, err)
		}
		if err := file.Flush(); err != nil { // A file that cannot be written fails before play.
			return err
		}
	}

	c, err := console.Open(in, out)
	if err != nil {
		return err
	}
	defer func() {
		consoleErr := c.Close()
		err = cmp.Or(err, consoleErr)
	}()
	// The save is finished first: once the console is closed, a signal would kill the process.
	defer func() { err = cmp.Or(u.awaitDisk(u.file.Close), err) }()
	u.console, c.BeforeSuspend = c, u.beforeSuspend
	c.BeforeForcedExit(u.beforeForcedExit)
	return u.play(options.Auto)
}

// streams returns where the keys come from and where the frames go.
func (o Options) streams() (in io.Reader, out io.Writer) {
	in, out = o.In, o.Out
	if in == nil {
		in = os.Stdin
	}
	if out == nil {
		out = os.Stdout
	}
	if o.Auto && !console.IsTerminal(out) {
		in = strings.NewReader("") // Nobody is watching, so read no keys and play to the end.
	}
	return in, out
}
