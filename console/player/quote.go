package player

// These functions quote a path so that it can be pasted into a shell. Go's %q
// cannot do that: a shell acts on $ and ! inside its quotes, and keeps its backslashes.

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func quotePath(path string) string {
	if runtime.GOOS == "windows" {
		return quoteForWindows(path)
	}
	return quoteForUnix(path)
}

// quoteForUnix quotes for bash and zsh, and for any other sh unless the path needs escapes.
func quoteForUnix(path string) string {
	if !needsEscapes(path) {
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	// Escape single bytes: a shell reads \u only in a UTF-8 locale, if at all.
	quoted := "$'"
	for _, b := range []byte(path) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			quoted += fmt.Sprintf(`\x%02x`, b)
		} else {
			quoted += string(b)
		}
	}
	return quoted + "'"
}

// quoteForWindows quotes for PowerShell, and for cmd too where one form serves both.
func quoteForWindows(path string) string {
	switch {
	case needsEscapes(path):
		return strconv.QuoteToGraphic(path) // This cannot be pasted, but is safe to print.
	case !strings.ContainsAny(path, "$`“”„"):
		return `"` + path + `"`
	}
	// PowerShell takes curly quotes for straight ones.
	return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(path) + "'"
}

// needsEscapes reports whether a text has a character that a terminal would obey, or could not show.
func needsEscapes(text string) bool {
	return !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) })
}
