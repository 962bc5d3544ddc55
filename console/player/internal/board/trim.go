package board

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

var (
	// A comment is a line that starts with #, // or ```, or words after a # at the end of a line.
	// A line that starts with "#(" is none: that is a vector in Lisp.
	comment = lazy(`(?m)^[ \t]*(#(?:$|[^(\n])|//|` + "```" + `).*\n?|[ \t]#.*\pL\pL.*`)
	// A counter is text like "step: 12". It is removed, so that its number is not taken for a tile.
	counter = lazy(`(?i)"?\b(steps?|moves?|score|best|seed)"?:? *\d+`)
	quoted  = lazy(`"[^"\n]*"|'[^'\n]*'`)
	hollow  = lazy(`\[ *\]|\( *\)`)
	dtype   = lazy(`,\s*dtype=[\w.]+`)
	// A size is text like "4x4" at the very start.
	size = lazy(`^\s*([1-9]\d*)(?:[xX×](\d+)\b *[:,]?| [xX×] (\d+) *(?::|\n))`)
	// A label is what a program has before the cells: "board =", "array(" or "[16]int{".
	label = lazy(`^[^=]*\pL[^=]*=|^[\s{,]*\pL\pL[\pL\d_.! ]*[:(\[{]|^\s*(['#]\(|(\[\d*\])+\w+\{)`)
	// Prose starts with something other than a digit, or has three letters in a row.
	prose = lazy(`^\D|\pL{3}`)
	// A rule is a horizontal border, such as "+----+" or "=====".
	rule = lazy(`\+|[-=_~]{3}|:-|-:|\*{5}`)
	// An underline is the line between a table's header and its rows.
	underline = lazy(`^[|:+ ]*-[-|:+ ]*$`)
)

// trim returns the lines that hold cells, without what stands around them:
// comments, captions, a label, the size, quotes and borders.
func trim(text string) ([]string, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n", "\ufeff", "", `\n`, "\n", `\t`, "\t").Replace(text)
	text = strings.Map(plain, text)
	text = comment().ReplaceAllString(text, "")
	text = counter().ReplaceAllString(text, "\n")
	text = dtype().ReplaceAllString(text, "")
	text = hollow().ReplaceAllString(text, "[0]")
	text = quoted().ReplaceAllStringFunc(text, unquote)
	if match := size().FindStringSubmatch(text); match != nil {
		if height := match[2] + match[3]; match[1] != "4" || height != "4" {
			return nil, fmt.Errorf("it is a %.9sx%.9s board, and only 4x4 is played", match[1], height)
		}
		text = text[len(match[0]):]
	}

	lines := slices.DeleteFunc(trimEmptyHeader(strings.Split(text, "\n")), func(line string) bool {
		isRule := rule().MatchString(line) && !strings.ContainsFunc(line, isAlphanumeric)
		isRowOfTabs := strings.Contains(line, "\t") && strings.TrimSpace(line) == ""
		return isRule || !isRowOfTabs && strings.Trim(line, " \t[]{}()") == ""
	})
	if fromHex(words(strings.Join(lines, " "))) == nil { // Rows of hex digits look like prose.
		lines = trimCaptions(lines)
	}
	// Drop a first line that only gives the size, "4" or "4 4", if one line or four follow it.
	if (len(lines) == 1+1 || len(lines) == 1+side) && !strings.ContainsAny(lines[0], ",;|\t") {
		if first := strings.Join(words(lines[0]), " "); first == "4" || first == "4 4" {
			lines = lines[1:]
		}
	}
	return lines, nil
}

// trimEmptyHeader drops the empty header of a Markdown table, and the line of dashes
// under it. Otherwise the header could pass for an empty row, and a row of dashes for that line.
func trimEmptyHeader(lines []string) []string {
	header := slices.IndexFunc(lines, hasBar)
	first, end := header+2, header+2+side
	if header < 0 || end > len(lines) || !isEmpty(lines[header]) || !underline().MatchString(lines[header+1]) {
		return lines
	}
	// Unless just four full rows follow, the empty line may be the board's first row.
	if wordCount(lines[first:end]) != count || slices.ContainsFunc(lines[end:], hasBar) {
		return lines
	}
	return slices.Delete(lines, header, first)
}

// plain maps box-drawing characters and unusual separators to usual ones.
func plain(r rune) rune {
	switch {
	case strings.ContainsRune("│┃║┆┇┊┋╎╏¦", r):
		return '|'
	case '─' <= r && r <= '╿':
		return '+'
	case r == '<' || r == '>':
		return ' '
	case r == '、':
		return ','
	case r > unicode.MaxASCII && unicode.IsSpace(r):
		return ' '
	}
	return r
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// unquote removes the quotes around a field. An empty one becomes 0.
func unquote(field string) string {
	inside := field[1 : len(field)-1]
	if strings.TrimSpace(inside) == "" {
		return "0"
	}
	return inside
}

// trimCaptions drops the lines of prose above and below the cells, and a label
// before them. If every line is prose it drops none, so that an error can quote them.
func trimCaptions(lines []string) []string {
	for first, line := range lines {
		// Remove a label only if a whole row follows it. "Time: 12" is a caption, not a label and a tile.
		rest := strings.TrimPrefix(line, label().FindString(line))
		if rest != line && (len(words(rest)) >= side || fromHex(words(rest)) != nil) {
			line = rest
		}
		if isCaption(line) {
			continue
		}
		lines[first] = line
		for isCaption(lines[len(lines)-1]) {
			lines = lines[:len(lines)-1]
		}
		return lines[first:]
	}
	return lines
}

// isCaption reports whether a line is prose: it does not begin with a cell, and at
// most half of its words are cells. So a row with one typing error is not dropped.
func isCaption(line string) bool {
	all := words(line)
	if len(all) == 0 || isCell(all[0]) || !prose().MatchString(strings.TrimSpace(line)) || fromHex(all) != nil {
		return false
	}
	cells := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return !isCell(word) })
	return 2*len(cells) <= len(all)
}
