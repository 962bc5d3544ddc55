package save

import (
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sealed(body string) string {
	return body + fmt.Sprintf("end %08x\n", crc32.ChecksumIEEE([]byte(body)))
}

var (
	sampleBody = "tilegames save 1\ngame 2048\nrules standard\nseed 4294967295\n" +
		"board 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 131072\nbest 12\nkeys " + strings.Repeat("wasd", 16) + "\nkeys u?\n"
	sampleText = sealed(sampleBody)
	sample     = Record{
		Game:  "2048",
		Setup: Setup{Seed: 4294967295, Standard: true, Board: &[16]int{0: 2, 15: 131072}},
		Best:  12,
		Keys:  []byte(strings.Repeat("wasd", 16) + "u?"),
	}
)

func TestFormat(t *testing.T) {
	assert.Equal(t, sampleText, string(sample.appendTo(nil)))
	for _, text := range []string{
		sampleText,
		"\ufeff" + sampleText,
		strings.TrimSuffix(sampleText, "\n"),
		strings.ReplaceAll(sampleText, "\n", "\r\n"),
		strings.ReplaceAll(sampleText, "\n", "\r"),
		"\n" + strings.ReplaceAll(sampleText, "\n", " \t\n\n"),
	} {
		record, err := parse([]byte(text))
		require.NoError(t, err, "%q", text)
		assert.Equal(t, &sample, record)
	}
}

func TestBlankFileIsNoGame(t *testing.T) {
	for _, text := range []string{"", "\ufeff\r\n "} {
		record, err := parse([]byte(text))
		assert.NoError(t, err)
		assert.Nil(t, record)
	}
}

func TestEveryCutIsNoticed(t *testing.T) {
	for length := 1; length < len(sampleText)-1; length++ {
		_, err := parse([]byte(sampleText[:length]))
		assert.ErrorIs(t, err, errCutShort, "%q", sampleText[:length])
	}
}

func TestEveryChangedByteIsNoticed(t *testing.T) {
	for i := range len(sampleText) - 1 {
		data := []byte(sampleText)
		data[i] ^= 1
		_, err := parse(data)
		assert.Error(t, err, "%q", data)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"package main\n":                                        "not a tilegames save",
		"\xff\xfet\x00":                                         "UTF-16",
		"tilegames save 2\nanything":                            "later version",
		strings.Replace(sampleText, "12", "13", 1):              "checksum",
		sampleText + "keys w\n":                                 "do not follow the format",
		sealed("tilegames save 1\n"):                            "do not follow the format",
		sealed(strings.Replace(sampleBody, "295", "296", 1)):    "do not follow the format",
		sealed(strings.Replace(sampleBody, "standard", "x", 1)): "do not follow the format",
	} {
		_, err := parse([]byte(text))
		assert.ErrorContains(t, err, want, "%q", text)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sampleBody)
	f.Add(sampleText)
	f.Fuzz(func(t *testing.T, text string) {
		// A true checksum lets the fuzzer reach the fields.
		for _, data := range []string{text, sealed(text)} {
			record, err := parse([]byte(data))
			if err != nil {
				require.NotContains(t, err.Error(), "\x1b")
			} else if record != nil {
				again, err := parse(record.appendTo(nil))
				require.NoError(t, err)
				require.Equal(t, record, again)
			}
		}
	})
}
