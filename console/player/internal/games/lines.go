package games

import (
	"bytes"
	"math"
	"strconv"
	"strings"
)

// A lineReader reads the body of a save. Each line is a name, and perhaps a space and
// a value. A mistake only sets failed, so that the caller can check once for several lines.
type lineReader struct {
	rest   []byte
	failed bool
}

// optional reads the next line if it has the name.
func (r *lineReader) optional(name string) (value []byte, found bool) {
	line, rest, _ := bytes.Cut(r.rest, []byte("\n"))
	got, value, _ := bytes.Cut(line, []byte(" "))
	if string(got) != name {
		return nil, false
	}
	r.rest = rest
	return value, true
}

func (r *lineReader) require(ok bool) { r.failed = r.failed || !ok }

// text reads the next line, which must have the name.
func (r *lineReader) text(name string) string {
	value, found := r.optional(name)
	r.require(found)
	return string(value)
}

// mark reads a line that is only a name, and reports whether it was there.
func (r *lineReader) mark(name string) bool {
	value, found := r.optional(name)
	r.require(len(value) == 0)
	return found
}

// count reads a line with a number. If the line is left out, the number is 0.
func (r *lineReader) count(name string) int {
	if value, found := r.optional(name); found {
		return int(r.number(string(value), math.MaxInt))
	}
	return 0
}

func (r *lineReader) number(digits string, most uint64) uint64 {
	n, err := strconv.ParseUint(digits, 10, 64)
	r.require(err == nil && n <= most)
	return n
}

// letters joins the values of all the next lines that have the name. They may hold only the allowed letters.
func (r *lineReader) letters(name, allowed string) (all []byte) {
	for value, found := r.optional(name); found; value, found = r.optional(name) {
		all = append(all, value...)
	}
	r.require(len(bytes.TrimLeft(all, allowed)) == 0)
	return all
}

// setup reads the lines "rules", "seed" and, if it is there, "board".
func (r *lineReader) setup() Setup {
	rules := r.text("rules")
	r.require(rules == "classic" || rules == "standard")
	setup := Setup{Standard: rules == "standard", Seed: uint32(r.number(r.text("seed"), math.MaxUint32))}
	if value, found := r.optional("board"); found {
		setup.Board = new([16]int)
		cells := strings.SplitN(string(value), " ", len(setup.Board))
		r.require(len(cells) == len(setup.Board))
		for i, cell := range cells {
			setup.Board[i] = int(r.number(cell, math.MaxInt))
		}
	}
	return setup
}
