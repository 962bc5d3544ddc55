package view

import (
	"slices"
	"strings"
)

// Status is the text under the board. The phrases in each list share a line
// if they fit, and empty phrases are left out.
type Status struct {
	Warning  string
	Facts    []string
	Messages []string
	Keys     []string // the key that quits must be last, as the last line is kept longest
}

// A need is a line's importance. In a short window, the lowest are dropped first.
type need int

const (
	spacing need = iota
	otherKeys
	laterFacts
	laterMessages
	wayOut // the last line of keys, which says how to quit
	firstFacts
	firstMessage
	warning
)

// Lines wraps the status to the columns, and leaves out the lines that are
// needed least until it fits the rows.
func (s Status) Lines(columns, rows int) string {
	texts, needs := make([]string, 1, 8), append(make([]need, 0, 8), spacing)
	add := func(phrases []string, columns int, first, later need) {
		for _, text := range wrap(phrases, columns) {
			texts, needs = append(texts, text), append(needs, first)
			first = later
		}
	}
	add([]string{s.Warning}, columns, warning, laterMessages)
	add(s.Facts, columns, firstFacts, laterFacts)
	withoutMessages := len(texts)
	add(s.Messages, columns, firstMessage, laterMessages)
	if len(texts) == withoutMessages && s.Keys != nil {
		// Keep a blank line for messages, so that the keys do not jump when one appears.
		texts, needs = append(texts, ""), append(needs, spacing)
	}
	add(s.Keys, min(columns, largeColumns), otherKeys, otherKeys)
	if s.Keys != nil {
		needs[len(needs)-1] = wayOut
	}

	for n := spacing; n <= warning; n++ {
		for i := len(texts) - 1; i >= 0 && len(texts) > rows; i-- {
			if needs[i] == n {
				texts, needs = slices.Delete(texts, i, i+1), slices.Delete(needs, i, i+1)
			}
		}
	}
	return strings.Join(append(texts, ""), "\n")
}

// wrap fills lines with phrases, two spaces apart. It breaks a phrase between
// words only if it is longer than a line.
func wrap(phrases []string, columns int) (lines []string) {
	line := make([]byte, 0, 80)
	place := func(gap, text string) {
		if len(line) > 0 && len(line)+len(gap)+len(text) > columns {
			lines, line = append(lines, string(line)), line[:0]
		} else if len(line) > 0 {
			line = append(line, gap...)
		}
		line = append(line, text...)
	}
	for _, phrase := range phrases {
		pieces := []string{phrase}
		if phrase == "" || len(phrase) > columns {
			pieces = strings.Fields(phrase)
		}
		gap := "  "
		for _, piece := range pieces {
			place(gap, piece)
			gap = " "
		}
	}
	if len(line) > 0 {
		lines = append(lines, string(line))
	}
	return lines
}
