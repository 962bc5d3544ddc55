// Package keys turns the bytes that a terminal sends into keys. It does no I/O.
//
// A letter is one byte, but an arrow is an escape sequence: the byte ESC and a few
// more, such as ESC [ A for up. Other sequences are function keys, mouse reports,
// or the terminal's replies to a query from some earlier program. Each must be
// skipped to its end, or its letters would be taken for keys.
package keys

import (
	"time"
	"unicode/utf8"
)

// A Key is an ASCII character in lower case, or an arrow.
type Key byte

// The arrows have the codes that getch gives on Windows.
const (
	CtrlC Key = 3
	CtrlL Key = 12
	CtrlZ Key = 26
	Esc   Key = 27
	Up    Key = 72
	Left  Key = 75
	Right Key = 77
	Down  Key = 80
)

const (
	// keyGap is the longest pause between two bytes of one key. A slow link needs
	// it long, but the Esc key is only recognized after this much silence. The tcell
	// library waits as long, and vim and fzf half as long.
	keyGap = 200 * time.Millisecond
	// sequenceLife is how long an unfinished sequence is waited for.
	sequenceLife = time.Second
	// typingGap is longer than any pause inside a terminal's reply, but shorter
	// than the pause between two typed keys.
	typingGap = 60 * time.Millisecond
)

const (
	bel = 0x07
	esc = 0x1b
)

// A state says what has been read of the current sequence.
type state uint8

const (
	ground       state = iota // nothing
	escape                    // ESC
	doubleEscape              // ESC ESC
	csi                       // ESC [
	ss3                       // ESC O
	skip                      // a sequence with toSkip more bytes to ignore
	reply                     // ESC ], ESC P or ESC _, which run until BEL or ESC \
	replyEscape               // ESC inside a reply
	wideLead                  // the first byte of a full-width character
	wideMiddle                // its first two bytes
)

// A Decoder takes one byte at a time, in constant memory.
// Its zero value is ready for use.
type Decoder struct {
	state  state
	began  time.Time // when the current sequence first had to be waited for
	toSkip int
	wide   [2]byte // the first bytes of a full-width character
	params params
}

// Feed takes a byte, and reports the key that it completes.
func (d *Decoder) Feed(b byte) (Key, bool) {
	if key := Key(b); key == CtrlC || key == CtrlZ {
		*d = Decoder{}
		return key, true
	}
	was := d.state
	d.state = ground
	switch was {
	case escape, replyEscape:
		d.afterEscape(b)
	case doubleEscape:
		// iTerm2 sends Alt as a second ESC before a sequence.
		if b != '[' && b != 'O' {
			return Esc, true
		}
		d.afterEscape(b)
	case csi, ss3:
		return d.inSequence(was, b)
	case skip:
		d.toSkip--
		if b == esc {
			return d.begin(b)
		} else if d.toSkip > 0 {
			d.state = skip
		}
	case reply:
		if b == esc {
			d.state = replyEscape
		} else if b != bel {
			d.state = reply
		}
	case wideLead, wideMiddle:
		if utf8.RuneStart(b) { // The character was cut short.
			return d.begin(b)
		}
		if was == wideMiddle {
			r, _ := utf8.DecodeRune([]byte{d.wide[0], d.wide[1], b})
			return narrow(r)
		}
		d.state, d.wide[1] = wideMiddle, b
	default:
		return d.begin(b)
	}
	return 0, false
}

// begin reads b as the first byte of a key. Characters that are neither ASCII nor
// full-width need no decoding: all their bytes are above 0x7f, and each is dropped here.
func (d *Decoder) begin(b byte) (Key, bool) {
	switch {
	case b == esc:
		*d = Decoder{state: escape}
	case b == 0xe3, b == 0xef: // All the characters that narrow knows begin with these, and have three bytes.
		*d = Decoder{state: wideLead, wide: [2]byte{b}}
	case b < 0x80:
		return fold(b), true
	}
	return 0, false
}

// afterEscape reads the byte after an ESC. If that opens no sequence it is
// dropped, being either Alt+key or the \ that closes a reply.
func (d *Decoder) afterEscape(b byte) {
	*d = Decoder{}
	switch b {
	case esc:
		d.state = doubleEscape
	case '[':
		d.state = csi
	case 'O':
		d.state = ss3
	case ']', 'P', '_':
		d.state = reply
	}
}

// inSequence reads a byte of a sequence that began with ESC [ or ESC O.
func (d *Decoder) inSequence(kind state, b byte) (Key, bool) {
	bare := kind == csi && !d.params.seen
	switch {
	case b == esc || b >= 0x80: // The sequence was cut short.
		return d.begin(b)
	case b < ' ' || b == 0x7f: // A control key ends the sequence, and both are dropped.
	case bare && b == '[': // The Linux console's F1 to F5.
		d.state, d.toSkip = skip, 1
	case bare && b == 'M': // A mouse report: button, column, row.
		d.state, d.toSkip = skip, 3
	case b == '$' && d.params.isOneNumber(): // rxvt's shifted keys.
	case kind == ss3 && b == ' ': // A VT keypad's space.
	case b < '@': // A parameter, such as a digit or a semicolon.
		d.state = kind
		d.params.add(b)
	default:
		return d.params.key(b)
	}
	return 0, false
}

// MidKey reports whether a sequence has begun and not ended.
func (d *Decoder) MidKey() bool { return d.state != ground }

// Deadline returns when to call Expire if no more bytes come. A lone ESC gets
// keyGap. A longer sequence gets sequenceLife from its start, and after that lasts
// for as long as its bytes keep coming, so that the end of a long reply is not read as keys.
func (d *Decoder) Deadline(now time.Time) time.Time {
	if d.began.IsZero() {
		d.began = now
	}
	left := sequenceLife - now.Sub(d.began)
	switch d.state {
	case escape, doubleEscape:
		return now.Add(keyGap)
	case reply:
		// This may be Alt+], which has no terminator, so typed keys would keep it going.
		// Once sequenceLife is over, let even the short pause between two typed keys end it.
		return now.Add(max(typingGap, left))
	}
	return now.Add(max(keyGap, left))
}

// Expire ends the current sequence, after silence or the end of input. A lone ESC
// was the Esc key. So was ESC ESC, which is how tmux delivers two quick presses.
func (d *Decoder) Expire() (Key, bool) {
	wasEsc := d.state == escape || d.state == doubleEscape
	*d = Decoder{}
	return Esc, wasEsc
}

// narrow returns the key that a Chinese or Japanese input method has turned into a full-width character.
func narrow(r rune) (Key, bool) {
	switch {
	case '！' <= r && r <= '～': // These are in the same order as ASCII.
		return fold(byte(r - '！' + '!')), true
	case r == '【', r == '「':
		return '[', true
	case r == '】', r == '」':
		return ']', true
	}
	return 0, false
}

// fold turns a letter into lower case.
func fold(b byte) Key {
	if 'A' <= b && b <= 'Z' {
		b += 'a' - 'A'
	}
	return Key(b)
}
