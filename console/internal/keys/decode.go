// Package keys turns the bytes that a terminal sends into keys. It does no I/O.
package keys

import "time"

// A Key is an ASCII character in lower case, or an arrow.
type Key byte

// The arrows have getch's codes.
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
	// keyGap is the longest pause between two bytes of one key. A slow link
	// may take 150 ms; much more than this, and Esc feels stuck.
	keyGap = 200 * time.Millisecond
	// sequenceLife is how long an unfinished sequence is waited for.
	sequenceLife = time.Second
	// typingGap is a pause that fingers make and a terminal's reply does not.
	typingGap = 60 * time.Millisecond
)

const (
	bel = 0x07
	esc = 0x1b
)

type state uint8

const (
	ground       state = iota
	escape             // ESC
	doubleEscape       // ESC ESC
	csi                // ESC [
	ss3                // ESC O
	skip               // a known number of bytes that mean nothing
	reply              // ESC ], ESC P or ESC _
	replyEscape        // ESC inside a reply
	wideLead           // the first byte of a full-width character
	wideMiddle         // its first two
)

// A Decoder takes one byte at a time, in constant memory.
// Its zero value is ready for use.
type Decoder struct {
	state  state
	began  time.Time // when the current sequence first had to be waited for
	toSkip int
	middle byte // the second byte of a full-width character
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
	case wideLead:
		if b != 0xbc && b != 0xbd {
			return d.begin(b)
		}
		d.state, d.middle = wideMiddle, b
	case wideMiddle:
		// U+FF01 to U+FF5E, from a Chinese input method, mirror ASCII.
		r := 0xf000 | rune(d.middle&0x3f)<<6 | rune(b&0x3f)
		if b&0xc0 != 0x80 || r < 0xff01 || r > 0xff5e {
			return d.begin(b)
		}
		return fold(byte(r - 0xfee0)), true
	default:
		return d.begin(b)
	}
	return 0, false
}

// begin reads b as the first byte of a key. No other UTF-8 needs decoding:
// all its bytes are above 0x7f, and each is dropped here.
func (d *Decoder) begin(b byte) (Key, bool) {
	switch {
	case b == esc:
		*d = Decoder{state: escape}
	case b == 0xef:
		*d = Decoder{state: wideLead}
	case b < 0x80:
		return fold(b), true
	}
	return 0, false
}

// afterEscape drops what opens no sequence: Alt+key, or a reply's closing \.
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

func (d *Decoder) inSequence(kind state, b byte) (Key, bool) {
	bare := kind == csi && !d.params.seen
	switch {
	case b == esc || b >= 0x80: // The sequence was cut short.
		return d.begin(b)
	case b < ' ' || b == 0x7f:
	case bare && b == '[': // The Linux console's F1 to F5.
		d.state, d.toSkip = skip, 1
	case bare && b == 'M': // A mouse report: button, column, row.
		d.state, d.toSkip = skip, 3
	case b == '$' && d.params.isOneNumber(): // rxvt's shifted keys.
	case kind == ss3 && b == ' ': // A VT keypad's space.
	case b < '@':
		d.state = kind
		d.params.add(b)
	default:
		return d.params.key(b)
	}
	return 0, false
}

// MidKey reports whether a sequence has begun and not ended.
func (d *Decoder) MidKey() bool { return d.state != ground }

// Deadline is when to call Expire if no more bytes come. A sequence lives on
// while its bytes flow, or the tail of a long reply would be read as keys.
func (d *Decoder) Deadline(now time.Time) time.Time {
	if d.began.IsZero() {
		d.began = now
	}
	left := sequenceLife - now.Sub(d.began)
	switch d.state {
	case escape, doubleEscape:
		return now.Add(keyGap)
	case reply: // Or Alt+], and no letter that is typed would end it.
		return now.Add(max(typingGap, left))
	}
	return now.Add(max(keyGap, left))
}

// Expire ends the current sequence, after silence or the end of input.
// tmux delivers two quick presses of Esc as ESC ESC.
func (d *Decoder) Expire() (Key, bool) {
	wasEsc := d.state == escape || d.state == doubleEscape
	*d = Decoder{}
	return Esc, wasEsc
}

func fold(b byte) Key {
	if 'A' <= b && b <= 'Z' {
		b += 'a' - 'A'
	}
	return Key(b)
}
