package console

import "strings"

const (
	tabStop = 8
	// firstWide is the first rune that takes two columns. Counting all later
	// ones as wide can cut a line early, but never lets it wrap.
	firstWide = 0x1100
)

// A line is one row of the screen, ready to be written.
type line struct {
	text  string
	width int
}

// layOut clips text to columns, and reports whether all of it fitted.
// Tabs become spaces, because a tab erases nothing that it passes over.
func layOut(text string, columns int) (l line, whole bool) {
	text = strings.TrimRight(text, " \t\n")
	special := func(r rune) bool { return r < ' ' || r > '~' }
	if len(text) <= columns && !strings.ContainsFunc(text, special) {
		return line{text, len(text)}, true
	}

	var out strings.Builder
	out.Grow(len(text) + 3*tabStop)
	whole, inColor := true, false
	for _, r := range text {
		if inColor || r == esc {
			out.WriteRune(r)
			inColor = r != 'm'
			continue
		}
		width := 1
		if r == '\t' {
			width = tabStop - l.width%tabStop
		} else if r >= firstWide {
			width = 2
		}
		if whole = whole && l.width+width <= columns; !whole {
			continue
		}
		if l.width += width; r == '\t' {
			out.WriteString("        "[:width])
		} else {
			out.WriteRune(r)
		}
	}
	l.text = out.String()
	return l, whole
}
