package save

import (
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A body is the lines between a file's first and last.
type body string

func (b body) AppendText(text []byte) ([]byte, error) { return append(text, b...), nil }

func sealed(text string) string {
	return text + fmt.Sprintf("end %08x\n", crc32.ChecksumIEEE([]byte(text)))
}

const (
	sample body = "game 2048\nbest 12\n"
	other  body = "game 2048\nbest 20\n"
)

var (
	sampleText = sealed("tilegames save 4\n" + string(sample))
	otherText  = sealed("tilegames save 4\n" + string(other))
)

func TestWhatEditorsDoMakesNoDifference(t *testing.T) {
	for _, text := range []string{
		sampleText,
		"\ufeff" + sampleText,
		strings.TrimSuffix(sampleText, "\n"),
		strings.ReplaceAll(sampleText, "\n", "\r\n"),
		strings.ReplaceAll(sampleText, "\n", "\r"),
		"\n" + strings.ReplaceAll(sampleText, "\n", " \t\n\n"),
		" " + strings.ReplaceAll(sampleText, "\n", "\n\t  "),
	} {
		contents, err := unwrap([]byte(text))
		require.NoError(t, err, "%q", text)
		assert.Equal(t, &Contents{4, []byte(sample)}, contents)
	}
}

func TestLargestFileStillOpensWithCRLF(t *testing.T) {
	room := MaxBytes - len("tilegames save 4\r\n\r\nend 01234567\r\n")
	text, err := wrap(nil, body(strings.Repeat("w", room)+"\n"))
	require.NoError(t, err)
	_, err = unwrap([]byte(strings.ReplaceAll(string(text), "\n", "\r\n")))
	assert.NoError(t, err)

	_, err = wrap(nil, body(strings.Repeat("w", room+1)+"\n"))
	assert.Equal(t, ErrFull, err)
}

func TestBlankFileHasNoContents(t *testing.T) {
	for _, text := range []string{"", "\ufeff\r\n "} {
		contents, err := unwrap([]byte(text))
		assert.NoError(t, err)
		assert.Nil(t, contents)
	}
}

func TestEveryCutAndChangedByteIsNoticed(t *testing.T) {
	for i := range len(sampleText) - 2 {
		_, err := unwrap([]byte(sampleText[:i+1]))
		assert.ErrorIs(t, err, errCutShort, "%q", sampleText[:i+1])

		data := []byte(sampleText)
		data[i] ^= 1
		_, err = unwrap(data)
		assert.Error(t, err, "%q", data)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"package main\n":                           "not a tilegames save",
		"\xff\xfet\x00":                            "UTF-16",
		"tilegames save 5\nanything":               "later version",
		strings.Replace(sampleText, "12", "13", 1): "checksum",
		sampleText + "w":                           "do not follow the format",
		sealed("tilegames save 0\n"):               "do not follow the format",
		sealed("tilegames save x\n"):               "do not follow the format",
	} {
		_, err := unwrap([]byte(text))
		assert.ErrorContains(t, err, want, "%q", text)
	}
}
