package save

import (
	"bytes"
	"encoding"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
)

const (
	// Format is the number of the format that is written.
	Format = 4
	// MaxBytes is the size of the largest file that is read or written.
	MaxBytes = 32 << 20

	magic = "tilegames save "
)

var (
	// ErrFull is the error of a write that would make the file larger than MaxBytes.
	ErrFull = fmt.Errorf("the file is full, at %d MiB: keep it, and give --save another name to play on", MaxBytes>>20)
	// ErrMalformed is the error about a file whose checksum is right, but whose lines are not.
	ErrMalformed = errors.New("it is damaged: its lines do not follow the format")

	errCutShort = errors.New("it is cut short")
)

// Contents are what a file holds between its first line and its checksum.
type Contents struct {
	Format int    // from 1 to the constant Format
	Body   []byte // lines that are not blank, each ending in LF
}

// wrap returns the text of a file: the first line, the body and the checksum.
// It overwrites buffer, to reuse its memory.
func wrap(buffer []byte, body encoding.TextAppender) ([]byte, error) {
	text, err := body.AppendText(fmt.Appendln(buffer[:0], magic+strconv.Itoa(Format)))
	if err != nil {
		return nil, err
	}
	text = append(text, lastLine(text)...)
	// The file must still open after an editor or Git has turned its line ends into CRLF.
	if len(text)+bytes.Count(text, []byte("\n")) > MaxBytes {
		return text, ErrFull
	}
	return text, nil
}

func lastLine(above []byte) string { return fmt.Sprintf("end %08x\n", crc32.ChecksumIEEE(above)) }

// unwrap checks the first and last lines of a file, and returns what is between
// them. It returns nil if the file is blank.
func unwrap(data []byte) (*Contents, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("it is too large: the limit is %d MiB", MaxBytes>>20)
	}
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return nil, errors.New("it is UTF-16 text, and a save is UTF-8")
	}
	text := tidy(data)
	if len(text) == 0 {
		return nil, nil
	}
	first, _, _ := bytes.Cut(text, []byte("\n"))
	if bytes.HasPrefix([]byte(magic), first) { // The file ends partway through its first line.
		return nil, errCutShort
	}
	number, isSave := bytes.CutPrefix(first, []byte(magic))
	if !isSave {
		return nil, errors.New("it is not a tilegames save")
	}
	format, _ := strconv.Atoi(string(number)) // This gives 0 for what is no number.
	if format > Format {
		return nil, fmt.Errorf("it is from a later version: format %d, and this program reads up to %d", format, Format)
	}
	end := bytes.Index(text, []byte("\nend ")) + 1
	want := lastLine(text[:end])
	switch {
	case end == 0 || len(text)-end < len(want):
		return nil, errCutShort
	case !bytes.HasPrefix(text[end:], []byte(want)):
		return nil, errors.New("it is damaged: the checksum does not match")
	case format < 1 || len(text)-end > len(want):
		return nil, ErrMalformed
	}
	return &Contents{format, text[len(first)+1 : end]}, nil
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
