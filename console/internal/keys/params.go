package keys

import "unicode"

// params holds the numbers in a sequence, such as the 1 and 2 of ESC [ 1 ; 2 A.
// Semicolons divide them into fields, and colons divide a field into parts. The
// longest form is that of the kitty keyboard protocol:
//
//	ESC [ code:shiftedCode ; modifiers:event ; text u
//
// An editor that dies can leave that protocol on, or xterm's modifyOtherKeys:
//
//	ESC [ 27 ; modifiers ; code ~
type params struct {
	numbers     [3][2]int // the first two parts of the first three fields
	field, part int       // where the next digit belongs
	seen        bool      // there was a parameter byte
	private     bool      // there was a byte such as ? or <, so this is a terminal's report and no key
}

const (
	// The modifiers are sent as 1 plus a sum of bits, such as these three.
	shiftHeld = 1
	ctrlHeld  = 4
	locksOn   = 64 | 128 // Caps Lock and Num Lock

	releaseEvent = 3 // the key was let go, not pressed
	// numberLimit is above every code point, and keeps numbers from overflowing.
	numberLimit = 1 << 21
)

// keypad has the kitty protocol's codes for the keypad's keys that the games use.
var keypad = map[int]Key{57412: '-', 57413: '+', 57417: Left, 57418: Right, 57419: Up, 57420: Down}

func (p *params) add(b byte) {
	p.seen = true
	switch {
	case b == ';':
		p.field, p.part = min(p.field+1, 3), 0
	case b == ':':
		p.part = min(p.part+1, 2)
	case b < '0' || b > '9':
		p.private = true
	case p.field < 3 && p.part < 2:
		n := &p.numbers[p.field][p.part]
		*n = min(*n*10+int(b-'0'), numberLimit)
	}
}

func (p *params) isOneNumber() bool {
	return p.seen && !p.private && p.field == 0
}

// key reports the key of the sequence that ends in the byte final, if it is one.
func (p *params) key(final byte) (Key, bool) {
	code, shiftedCode := p.numbers[0][0], p.numbers[0][1]
	modifiers, event := max(p.numbers[1][0]-1, 0)&^locksOn, p.numbers[1][1]
	if modifiers == shiftHeld && shiftedCode != 0 {
		code = shiftedCode // '?' comes with the code for '/', and '?' as its shifted code.
	}
	if final == '~' && code == 27 { // This is xterm's form, so read it as kitty's.
		final, code = 'u', int(unicode.ToLower(rune(p.numbers[2][0])))
	}
	held := modifiers &^ shiftHeld
	switch {
	case p.private || event == releaseEvent:
	case 'A' <= final && final <= 'D' && code <= 1 && held == 0:
		return [...]Key{Up, Down, Right, Left}[final-'A'], true
	case final != 'u' || code == 0: // Not a kitty key, so drop it. The cases below are kitty keys.
	case held == 0 && code > unicode.MaxASCII:
		key, ok := keypad[code]
		return key, ok
	case held == 0:
		return fold(byte(code)), true
	case held == ctrlHeld && 'a' <= code && code <= 'z':
		return Key(code - 'a' + 1), true
	}
	return 0, false
}
