package keys

// params holds what matters of a sequence's parameters. At their fullest, in
// the kitty protocol, they are code:alternates;modifiers:event;text.
type params struct {
	numbers     [2][2]int
	field, part int  // count the semicolons, and the colons since the last
	seen        bool // there was a parameter byte
	private     bool // a byte such as ? or < marks a report
}

const (
	shiftHeld    = 1
	ctrlHeld     = 4
	locksOn      = 64 | 128 // Caps Lock and Num Lock
	releaseEvent = 3
	keypadLeft   = 57417 // then right, up and down
	// numberLimit is above every code point, and keeps numbers from wrapping.
	numberLimit = 1 << 21
)

func (p *params) add(b byte) {
	p.seen = true
	switch {
	case b == ';':
		p.field, p.part = min(p.field+1, 2), 0
	case b == ':':
		p.part = min(p.part+1, 2)
	case b < '0' || b > '9':
		p.private = true
	case p.field < 2 && p.part < 2:
		n := &p.numbers[p.field][p.part]
		*n = min(*n*10+int(b-'0'), numberLimit)
	}
}

func (p *params) isOneNumber() bool {
	return p.seen && !p.private && p.field == 0
}

// key reports the key of the sequence that ends in final, if it is one.
func (p *params) key(final byte) (Key, bool) {
	code, event := p.numbers[0][0], p.numbers[1][1]
	held := max(p.numbers[1][0]-1, 0) &^ (shiftHeld | locksOn)
	switch {
	case p.private || event == releaseEvent:
	case 'A' <= final && final <= 'D' && code <= 1 && held == 0:
		return [...]Key{Up, Down, Right, Left}[final-'A'], true
	case final == 'u' && keypadLeft <= code && code < keypadLeft+4 && held == 0:
		return [...]Key{Left, Right, Up, Down}[code-keypadLeft], true
	case final != 'u' || code == 0 || code > 0x7f:
	case held == 0:
		return fold(byte(code)), true
	case held == ctrlHeld && 'a' <= code && code <= 'z':
		return Key(code - 'a' + 1), true
	}
	return 0, false
}
