package player

import "strconv"

const keyHelp = "arrows/wasd/hjkl move  u undo  r redo  n new\n" +
	"? hint  g auto  c color  p cheat  Esc quit\n"

func (p *Player[S]) draw() {
	if p.console == nil || p.err != nil {
		return
	}
	frame := p.game.Frame(p.state, p.onTerminal)
	if !p.onTerminal {
		p.err = p.console.Draw(frame)
		return
	}
	status := p.statusLines()
	plain := frame + status
	if p.color {
		p.err = p.console.Draw(paintTiles(p.game.Tiles(p.state))+status, plain)
	} else {
		p.err = p.console.Draw(plain)
	}
}

// statusLines are what a terminal shows under the board. The most important
// come first, since a small window cuts off the rest.
func (p *Player[S]) statusLines() string {
	status, deal := p.game.Status(p.state), p.history.deal()
	text := append(make([]byte, 0, 256), '\n')
	add := func(label string, n int64) {
		text = append(strconv.AppendInt(append(text, label...), n, 10), "  "...)
	}
	if p.saveError != "" {
		text = append(text, p.saveError+"\n"...)
	}
	if p.game.Scored {
		add("score ", int64(status.Score))
		if p.file != nil {
			add("best ", int64(p.bestScore()))
		}
	}
	add("seed ", int64(deal.seed))
	if p.record.Standard {
		text = append(text, "standard  "...)
	}
	if deal.first == 0 && p.record.Board != nil {
		text = append(text, "own board"...)
	}

	message := status.Message
	switch {
	case status.Finished:
	case p.auto:
		message = "Autoplay. Any key stops it."
	case p.note != "":
		message = p.note
	}
	text = append(append(append(text, '\n'), message...), '\n')
	if !status.Finished {
		text = append(text, keyHelp...)
	}
	return string(text)
}
