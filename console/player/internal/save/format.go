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
	version = 1

	// MaxKeys is the most that a file holds. A long game of 2048 has some 20,000.
	MaxKeys = 10_000_000
	// maxBytes holds MaxKeys with room to spare for CRLF, so that all that is
	// written can be read.
	maxBytes    = 16 << 20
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

// A Record is what a file holds.
type Record struct {
	Game string
	Setup
	Best int
	Keys []byte
}

func (r Record) appendTo(out []byte) []byte {
	start := len(out)
	rules := "classic"
	if r.Standard {
		rules = "standard"
	}
	out = fmt.Appendf(out, "%s%d\ngame %s\nrules %s\nseed %d\n", magic, version, r.Game, rules, r.Seed)
	if r.Board != nil {
		out = fmt.Appendf(out, "board %s\n", strings.Trim(fmt.Sprint(*r.Board), "[]"))
	}
	if r.Best > 0 {
		out = fmt.Appendf(out, "best %d\n", r.Best)
	}
	for keys := range slices.Chunk(r.Keys, keysPerLine) {
		out = append(append(append(out, "keys "...), keys...), '\n')
	}
	return fmt.Appendf(out, "end %08x\n", crc32.ChecksumIEEE(out[start:]))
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
	var r Record
	for line := range strings.Lines(body) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		r.set(name, value)
	}
	if len(r.Keys) > MaxKeys {
		return nil, errTooManyKeys
	}
	// This one test catches every field that is malformed, missing, unknown,
	// repeated or out of place.
	if string(r.appendTo(nil)) != text {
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
		return "", fmt.Errorf("it is from a later version: format %d, and this program reads format %d", v, version)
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
	switch name {
	case "game":
		r.Game = value
	case "rules":
		r.Standard = value == "standard"
	case "seed":
		seed, _ := strconv.ParseUint(value, 10, 32)
		r.Seed = uint32(seed)
	case "board":
		r.Board = new([16]int)
		for i, word := range strings.SplitN(value, " ", len(r.Board)) {
			r.Board[i], _ = strconv.Atoi(word)
		}
	case "best":
		r.Best, _ = strconv.Atoi(value)
	case "keys":
		r.Keys = append(r.Keys, value...)
	}
}
