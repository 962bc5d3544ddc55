package save

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
)

const (
	magic        = "tilegames save "
	latestFormat = 3

	// maxBytes is the size of the largest file that is opened.
	maxBytes    = 32 << 20
	keysPerLine = 64
)

var (
	errCutShort    = errors.New("it is cut short")
	errTooManyKeys = fmt.Errorf("the game is past the limit of %d keys", MaxKeys)
)

// format returns the lowest format number that suits the record, so that older
// versions of the program can open the file whenever that is safe. Formats 2 and 3
// have the same lines. But a version that knows only format 2 keeps two slots with
// moves and one more without, and would lose or refuse any beyond that.
func (r Record) format() int {
	switch {
	case len(r.Slots) == 1:
		return 1
	case len(r.Slots) == 2, len(r.Slots) == 3 && r.Slots[2].hasNoMove():
		return 2
	}
	return 3
}

// sizeAtMost is an upper bound on the file's size in bytes. It holds even
// after an editor or Git has turned the line ends into CRLF.
func (r Record) sizeAtMost() int {
	const otherLines = 500 // ample for a slot's setup, or for the first and last lines
	size := len(r.Game) + otherLines
	for _, slot := range r.Slots {
		lines := len(slot.Keys)/keysPerLine + 1
		size += len(slot.Keys) + lines*len("keys \r\n") + otherLines
	}
	return size
}

// appendTo appends the text of the record's file.
func (r Record) appendTo(out []byte) []byte {
	start, best := len(out), ""
	if r.Best > 0 {
		best = fmt.Sprintf("best %d\n", r.Best)
	}
	out = fmt.Appendf(slices.Grow(out, r.sizeAtMost()), "%s%d\ngame %s\n", magic, r.format(), r.Game)
	if r.format() == 1 {
		out = fmt.Appendf(out, "%s%s", r.Slots[0].lines(), best)
		out = appendKeys(out, r.Slots[0].Keys)
	} else {
		out = fmt.Appendf(out, "%splaying %d\n", best, r.Playing+1)
		for i, slot := range r.Slots {
			out = fmt.Appendf(out, "slot %d\n%s", i+1, slot.lines())
			out = appendKeys(out, slot.Keys)
		}
	}
	return fmt.Appendf(out, "end %08x\n", crc32.ChecksumIEEE(out[start:]))
}

func (s Setup) lines() string {
	rules := "classic"
	if s.Standard {
		rules = "standard"
	}
	text := fmt.Sprintf("rules %s\nseed %d\n", rules, s.Seed)
	if s.Board != nil {
		text += fmt.Sprintf("board %s\n", strings.Trim(fmt.Sprint(*s.Board), "[]"))
	}
	return text
}

func appendKeys(out, keys []byte) []byte {
	for line := range slices.Chunk(keys, keysPerLine) {
		out = append(append(append(out, "keys "...), line...), '\n')
	}
	return out
}

// parse reads the text of a file. It returns nil if the text is blank.
func parse(data []byte) (*Record, error) {
	if len(data) > maxBytes {
		return nil, fmt.Errorf("it is too large: the limit is %d MiB", maxBytes>>20)
	}
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return nil, errors.New("it is UTF-16 text, and a save is UTF-8")
	}
	text := tidy(data)
	if len(text) == 0 {
		return nil, nil
	}
	body, err := unwrap(text)
	if err != nil {
		return nil, err
	}
	r := Record{Slots: make([]Slot, 1)}
	for line := range bytes.Lines(body) {
		name, value, _ := bytes.Cut(bytes.TrimSuffix(line, []byte("\n")), []byte(" "))
		r.set(name, value)
	}
	if r.hasTooManyKeys() {
		return nil, errTooManyKeys
	}
	// Writing the record must give the same text again. This one comparison
	// catches every field that is malformed, missing, unknown, repeated or out of place.
	if r.Playing < 0 || r.Playing >= len(r.Slots) || !bytes.Equal(r.appendTo(nil), text) {
		return nil, errors.New("it is damaged: its lines do not follow the format")
	}
	return &r, nil
}

// tidy undoes what editors and other systems do to text: it removes a
// byte-order mark, blank lines and spaces around lines, and ends each line in LF.
func tidy(data []byte) []byte {
	text := make([]byte, 0, len(data)+1)
	isLineEnd := func(r rune) bool { return r == '\n' || r == '\r' }
	for line := range bytes.FieldsFuncSeq(bytes.TrimPrefix(data, []byte("\ufeff")), isLineEnd) {
		if line = bytes.TrimSpace(line); len(line) > 0 {
			text = append(append(text, line...), '\n')
		}
	}
	return text
}

// unwrap checks the format's number on the first line and the checksum on the
// last, and returns the lines between.
func unwrap(text []byte) ([]byte, error) {
	first, _, _ := bytes.Cut(text, []byte("\n"))
	if bytes.HasPrefix([]byte(magic), first) {
		return nil, errCutShort
	}
	number, isSave := bytes.CutPrefix(first, []byte(magic))
	if !isSave {
		return nil, errors.New("it is not a tilegames save")
	}
	if format, err := strconv.ParseUint(string(number), 10, 32); err == nil && format > latestFormat {
		return nil, fmt.Errorf("it is from a later version: format %d, and this program reads up to %d", format, latestFormat)
	}
	end := bytes.Index(text, []byte("\nend ")) + 1
	if end == 0 || len(text)-end < len("end 01234567\n") {
		return nil, errCutShort
	}
	if !bytes.HasPrefix(text[end:], fmt.Appendf(nil, "end %08x\n", crc32.ChecksumIEEE(text[:end]))) {
		return nil, errors.New("it is damaged: the checksum does not match")
	}
	return text[len(first)+1 : end], nil
}

// set stores the value of one line. It ignores errors, because parse finds
// them all by writing the record again.
func (r *Record) set(name, value []byte) {
	slot := &r.Slots[len(r.Slots)-1]
	switch string(name) {
	case "game":
		r.Game = string(value)
	case "best":
		r.Best, _ = strconv.Atoi(string(value))
	case "playing":
		number, _ := strconv.Atoi(string(value))
		r.Playing = number - 1
	case "slot":
		if string(value) != "1" && len(r.Slots) < MaxSlots {
			r.Slots = append(r.Slots, Slot{})
		}
	case "rules":
		slot.Standard = string(value) == "standard"
	case "seed":
		seed, _ := strconv.ParseUint(string(value), 10, 32)
		slot.Seed = uint32(seed)
	case "board":
		slot.Board = new([16]int)
		for i, word := range strings.SplitN(string(value), " ", len(slot.Board)) {
			slot.Board[i], _ = strconv.Atoi(word)
		}
	case "keys":
		slot.Keys = append(slot.Keys, value...)
	}
}
