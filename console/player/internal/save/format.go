// Package save reads and writes save files. It knows no game's rules.
// The format is described in the player package's README.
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
	magic   = "tilegames save "
	version = 2

	// MaxSlots is for two games, and a third that has no move yet.
	MaxSlots = 3
	// MaxKeys is the most that a slot holds. A long game of 2048 has some 20,000.
	MaxKeys = 10_000_000
	// maxBytes holds full slots with room to spare for CRLF, so that all that is
	// written can be read.
	maxBytes    = 32 << 20
	keysPerLine = 64
)

var (
	errCutShort    = errors.New("it is cut short")
	errTooManyKeys = fmt.Errorf("the game is past the limit of %d keys", MaxKeys)
)

// Setup is how a game began.
type Setup struct {
	Seed     uint32
	Standard bool
	Board    *[16]int // nil if it was dealt
}

// A Slot is a setup, and the keys that were played from it.
type Slot struct {
	Setup
	Keys []byte
}

// A Record is what a file holds.
type Record struct {
	Game    string
	Best    int
	Slots   []Slot // oldest first
	Playing int    // an index into Slots
}

func (r Record) hasTooManyKeys() bool {
	return slices.ContainsFunc(r.Slots, func(s Slot) bool { return len(s.Keys) > MaxKeys })
}

// appendTo writes one slot in format 1, which every version reads.
func (r Record) appendTo(out []byte) []byte {
	start, best := len(out), ""
	if r.Best > 0 {
		best = fmt.Sprintf("best %d\n", r.Best)
	}
	if len(r.Slots) == 1 {
		out = fmt.Appendf(out, "%s1\ngame %s\n%s%s", magic, r.Game, r.Slots[0].lines(), best)
		out = appendKeys(out, r.Slots[0].Keys)
	} else {
		out = fmt.Appendf(out, "%s2\ngame %s\n%splaying %d\n", magic, r.Game, best, r.Playing+1)
		for i, slot := range r.Slots {
			out = appendKeys(fmt.Appendf(out, "slot %d\n%s", i+1, slot.lines()), slot.Keys)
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

// parse returns nil for a file with nothing in it.
func parse(data []byte) (*Record, error) {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return nil, errors.New("it is UTF-16 text, and a save is UTF-8")
	}
	text := tidy(data)
	if text == "" {
		return nil, nil
	}
	body, err := unwrap(text)
	if err != nil {
		return nil, err
	}
	r := Record{Slots: make([]Slot, 1)}
	for line := range strings.Lines(body) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		r.set(name, value)
	}
	if r.hasTooManyKeys() {
		return nil, errTooManyKeys
	}
	// This one comparison catches every field that is malformed, missing,
	// unknown, repeated or out of place.
	if r.Playing < 0 || r.Playing >= len(r.Slots) || string(r.appendTo(nil)) != text {
		return nil, errors.New("it is damaged: its lines do not follow the format")
	}
	return &r, nil
}

// tidy undoes what editors and other systems do to text.
func tidy(data []byte) string {
	var text strings.Builder
	isLineEnd := func(r rune) bool { return r == '\n' || r == '\r' }
	for line := range bytes.FieldsFuncSeq(bytes.TrimPrefix(data, []byte("\ufeff")), isLineEnd) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 {
			text.Write(line)
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// unwrap checks the first and last lines, and returns those between.
func unwrap(text string) (string, error) {
	first, _, _ := strings.Cut(text, "\n")
	if strings.HasPrefix(magic, first) {
		return "", errCutShort
	}
	number, isSave := strings.CutPrefix(first, magic)
	if !isSave {
		return "", errors.New("it is not a tilegames save")
	}
	if v, err := strconv.ParseUint(number, 10, 32); err == nil && v > version {
		return "", fmt.Errorf("it is from a later version: format %d, and this program reads up to %d", v, version)
	}
	end := strings.Index(text, "\nend ") + 1
	if end == 0 || len(text)-end < len("end 01234567\n") {
		return "", errCutShort
	}
	if !strings.HasPrefix(text[end:], fmt.Sprintf("end %08x\n", crc32.ChecksumIEEE([]byte(text[:end])))) {
		return "", errors.New("it is damaged: the checksum does not match")
	}
	return text[len(first)+1 : end], nil
}

// set leaves it to parse to find out whether the value made sense.
func (r *Record) set(name, value string) {
	slot := &r.Slots[len(r.Slots)-1]
	switch name {
	case "game":
		r.Game = value
	case "best":
		r.Best, _ = strconv.Atoi(value)
	case "playing":
		number, _ := strconv.Atoi(value)
		r.Playing = number - 1
	case "slot":
		if value != "1" && len(r.Slots) < MaxSlots {
			r.Slots = append(r.Slots, Slot{})
		}
	case "rules":
		slot.Standard = value == "standard"
	case "seed":
		seed, _ := strconv.ParseUint(value, 10, 32)
		slot.Seed = uint32(seed)
	case "board":
		slot.Board = new([16]int)
		for i, word := range strings.SplitN(value, " ", len(slot.Board)) {
			slot.Board[i], _ = strconv.Atoi(word)
		}
	case "keys":
		slot.Keys = append(slot.Keys, value...)
	}
}
