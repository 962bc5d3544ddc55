package board

// Sixteen numbers are not always the 16 cells: a table with a blank cell has
// only 15, and a size or a score beside it makes up the count. This file spots
// such a table, so that it is not read as a plain list.

import (
	"cmp"
	"slices"
	"strings"
)

// showsBlank reports whether a text of 16 words is really a table with a blank
// cell. That is so if some of its rows form a table, unless the whole text is just
// a wrapped list. For any other number of words, the answer means nothing.
func showsBlank(lines []string) bool {
	rows := strings.Split(strings.ReplaceAll(strings.Join(rowsOf(lines), "\n"), "/", "\n"), "\n")
	if isWrappedList(rows) {
		return false
	}
	for i := range rows {
		isTableOnOneLine := !isEmpty(rows[i]) && fromFields(rows[i:i+1], false) != nil
		if isTableOnOneLine || i+side <= len(rows) && isTable(rows[i:i+side]) {
			return true
		}
	}
	return false
}

// isWrappedList reports whether the rows are one list of 16 words, broken into lines
// that all look alike. A blank cell would make its row look different. Empty rows
// are ignored, and the last row may stop early.
func isWrappedList(rows []string) bool {
	if wordCount(rows) != count || hasGapInColumns(rows) {
		return false
	}
	text := strings.Join(rows, "\n")
	delimiter := cmp.Or(delimiterOf(text), "\n") // With none, each row is one field.
	var outlines []string                        // such as "x,x,,x" for the row "1, 2, , 3,"
	for _, row := range rows {
		outline := ""
		for _, field := range strings.Split(row, delimiter) {
			outline += strings.Repeat("x", len(words(field))) + ","
		}
		if outline = strings.TrimRight(outline, ","); outline != "" {
			outlines = append(outlines, outline)
		}
	}
	// Leave a short last row out of the comparison, but only if two or more rows are
	// above it. A single long row could be a whole table, with a score on the next line.
	if last := len(outlines) - 1; last >= 2 && strings.HasPrefix(outlines[0], outlines[last]) {
		outlines = outlines[:last]
	}
	return len(slices.Compact(outlines)) == 1
}

// hasGapInColumns reports whether spaces line up four of the rows in four columns, with
// a cell missing. Such rows may hold three numbers each, and still are no list.
func hasGapInColumns(rows []string) bool {
	for i := range len(rows) - side + 1 {
		four := rows[i : i+side]
		lacksCell := wordCount(four) < count
		if lacksCell && !slices.ContainsFunc(four, isEmpty) && fromColumns(four) != nil {
			return true
		}
	}
	return false
}

// isTable reports whether four rows are divided or padded like a table's.
func isTable(rows []string) bool {
	// An empty row is usually just spacing. Take it for four blank cells only if
	// the other three rows are full.
	if slices.ContainsFunc(rows, isEmpty) && wordCount(rows) != count-side {
		return false
	}
	return fromFields(rows, false) != nil || fromColumns(rows) != nil || blanksDiffer(rows) || isPadded(rows)
}

func isEmpty(text string) bool { return len(words(text)) == 0 }

func wordCount(rows []string) int { return len(words(strings.Join(rows, " "))) }

// blanksDiffer reports whether the rows have equally many fields, but blank ones
// in different places. Borders and doubled commas make blank fields too, but in
// the same places in every row, so they do not count.
func blanksDiffer(rows []string) (differ bool) {
	delimiter := delimiterOf(strings.Join(rows, ""))
	first := strings.Split(rows[0], delimiter)
	for _, row := range rows {
		fields := strings.Split(row, delimiter)
		if delimiter == "" || len(fields) < side || len(fields) != len(first) {
			return false
		}
		differ = differ || !slices.EqualFunc(first, fields, func(a, b string) bool { return isEmpty(a) == isEmpty(b) })
	}
	return differ
}

// isPadded reports whether spaces make the rows equally long, though one has
// only three numbers. Lengths may differ by one, since a wide number can overflow its column.
func isPadded(rows []string) bool {
	otherLength := func(row string) bool { return len(row) < len(rows[0])-1 || len(row) > len(rows[0])+1 }
	lacksNumber := func(row string) bool { return len(words(row)) == side-1 && strings.Contains(row, "   ") }
	isShort := wordCount(rows) < count
	return isShort && !slices.ContainsFunc(rows, otherLength) && slices.ContainsFunc(rows, lacksNumber)
}
