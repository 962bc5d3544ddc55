package save

import (
	"bytes"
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
	sample     = Record{Game: "2048", Best: 12, Slots: []Slot{{
		Setup{Seed: 4294967295, Standard: true, Board: &[16]int{0: 2, 15: 131072}},
		[]byte(strings.Repeat("wasd", 16) + "u?"),
	}}}

	threeBody = "tilegames save 2\ngame 2048\nbest 12\nplaying 2\n" +
		"slot 1\nrules classic\nseed 7\nkeys wa\n" +
		"slot 2\nrules standard\nseed 8\nboard 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0\nkeys sn\n" +
		"slot 3\nrules classic\nseed 9\n"
	threeText = sealed(threeBody)
	three     = Record{Game: "2048", Best: 12, Playing: 1, Slots: []Slot{
		{Setup{Seed: 7}, []byte("wa")},
		{Setup{Seed: 8, Standard: true, Board: &[16]int{2}}, []byte("sn")},
		{Setup: Setup{Seed: 9}},
	}}
)

func TestFormats(t *testing.T) {
	for whole, want := range map[string]Record{sampleText: sample, threeText: three} {
		assert.Equal(t, whole, string(want.appendTo(nil)))
		for _, text := range []string{
			whole,
			"\ufeff" + whole,
			strings.TrimSuffix(whole, "\n"),
			strings.ReplaceAll(whole, "\n", "\r\n"),
			strings.ReplaceAll(whole, "\n", "\r"),
			"\n" + strings.ReplaceAll(whole, "\n", " \t\n\n"),
			" " + strings.ReplaceAll(whole, "\n", "\n\t  "),
		} {
			record, err := parse([]byte(text))
			require.NoError(t, err, "%q", text)
			assert.Equal(t, &want, record)
		}
	}
}

// body has a slot for each list of keys.
func body(format int, keys ...string) string {
	text := fmt.Sprintf("tilegames save %d\ngame g\nplaying 1\n", format)
	for i := range keys {
		text += fmt.Sprintf("slot %d\nrules classic\nseed 0\nkeys %s\n", i+1, keys[i])
	}
	return text
}

// A program that knows only format 2 has room for two games with moves, and a third with none.
func TestFormat3IsOnlyForWhatFormat2CannotHold(t *testing.T) {
	for keys, format := range map[string]int{
		"w a": 2, "w a n?u": 2, "w w w": 3, "w w a": 3, "w w su": 3, "w w d": 3, "w w np": 3, "w w w n": 3, "w w w w w w w w w w": 3,
	} {
		text := sealed(body(format, strings.Fields(keys)...))
		record, err := parse([]byte(text))
		require.NoError(t, err, keys)
		assert.Equal(t, text, string(record.appendTo(nil)))
	}
}

func TestSlotsThatMakeNoSenseAreRefused(t *testing.T) {
	for _, body := range []string{
		strings.Replace(threeBody, "playing 2", "playing 0", 1),
		strings.Replace(threeBody, "playing 2", "playing 4", 1),
		strings.Replace(threeBody, "playing 2\n", "", 1),
		strings.Replace(threeBody, "slot 3", "slot 2", 1),
		strings.Replace(threeBody, "save 2", "save 1", 1),
		strings.Replace(sampleBody, "save 1", "save 2", 1),
		threeBody + "slot 4\nrules classic\nseed 9\n",
		body(3, strings.Fields("w w w w w w w w w w w")...),
	} {
		_, err := parse([]byte(sealed(body)))
		assert.ErrorContains(t, err, "do not follow the format", body)
	}
}

func TestSlotHoldsNoMoreThanItsLimit(t *testing.T) {
	for extra, want := range []error{nil, errTooManyKeys} {
		_, err := parse(Record{Game: "g", Slots: []Slot{{}, {Keys: bytes.Repeat([]byte("w"), MaxKeys+extra)}}}.appendTo(nil))
		assert.Equal(t, want, err)
	}
}

func TestBlankFileIsNoGame(t *testing.T) {
	for _, text := range []string{"", "\ufeff\r\n "} {
		record, err := parse([]byte(text))
		assert.NoError(t, err)
		assert.Nil(t, record)
	}
}

func TestEveryCutAndChangedByteIsNoticed(t *testing.T) {
	for _, text := range []string{sampleText, threeText} {
		for i := range len(text) - 2 {
			_, err := parse([]byte(text[:i+1]))
			assert.ErrorIs(t, err, errCutShort, "%q", text[:i+1])

			data := []byte(text)
			data[i] ^= 1
			_, err = parse(data)
			assert.Error(t, err, "%q", data)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"package main\n":                                        "not a tilegames save",
		"\xff\xfet\x00":                                         "UTF-16",
		"tilegames save 4\nanything":                            "later version",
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
	f.Add(threeBody)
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
