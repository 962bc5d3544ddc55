package keys

import (
	"encoding/hex"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// decode reads to the end. Arrows come out as H, K, M and P, and Ctrl-C as ^C.
func decode(input string) string {
	var d Decoder
	var keys []byte
	keep := func(key Key, ok bool) {
		if ok {
			keys = append(keys, byte(key))
		}
	}
	for _, b := range []byte(input) {
		keep(d.Feed(b))
	}
	keep(d.Expire())
	return strings.ReplaceAll(string(keys), "\x03", "^C")
}

func TestTerminfoKeys(t *testing.T) {
	table, err := os.ReadFile("testdata/keys.tsv")
	require.NoError(t, err)
	codes := map[string]string{"none": "", "up": "H", "left": "K", "right": "M", "down": "P"}
	count := 0
	for line := range strings.Lines(string(table)) {
		if line[0] == '#' {
			continue
		}
		fields := strings.Split(line, "\t")
		sequence, err := hex.DecodeString(strings.ReplaceAll(fields[0], " ", ""))
		require.NoError(t, err)
		var allowed []string
		for _, name := range strings.Split(fields[1], "|") {
			allowed = append(allowed, codes[name]+"x")
		}
		assert.Contains(t, allowed, decode(string(sequence)+"x"), line)
		count++
	}
	assert.Equal(t, 273, count)
}

var decodeCases = []struct{ name, input, want string }{
	{"capitals are no arrows", "HKMPw\r", "hkmpw\r"},
	{"lone Esc", "w\x1b", "w\x1b"},
	{"double Esc", "\x1b\x1b", "\x1b"},
	{"held Esc", "\x1b\x1b\x1b", "\x1b"},
	{"Alt+key", "\x1bw\x1bｗ\x1b[1;3Ax", "x"},
	{"X10 mouse", "\x1b[M wa\x1b[M#\xef\xffx", "x"},
	{"SGR mouse", "\x1b[<0;1;1M\x1b[<0;1;1m\x1b[32;5;5Mx", "x"},
	{"focus", "\x1b[I\x1b[Ox", "x"},
	{"paste markers", "\x1b[200~w\x1b[201~x", "wx"},
	{"CSI replies", "\x1b[?62;4c\x1b[5;9R\x1b[?2026;2$y\x1b[4;2$y\x1b[?27ux", "x"},
	{"string replies", "\x1b]11;rgb:aaaa/dddd\a\x1bP>|was\x1b\\\x1b_Gp\x1b\\x", "x"},
	{"other scripts", "么ыé😀，\u00a0x", ",x"},
	{"invalid UTF-8", "\xe4w\x9ba\xefs\xef\xbdd\xff", "wasd"},
	{"its first and last", "\uff00！～", "!~"},
	{"full width", "ｗａｓｄＷ？｟", "wasdw?"},
	{"an input method's brackets", "【】「」", "[][]"},
	{"their neighbors, and one cut short", "》『』〒あ。\xe3\x80x\xe3【", "x["},
	{"kitty Esc", "\x1b[27u\x1b[27;129u", "\x1b\x1b"},
	{"kitty Ctrl-C", "\x1b[99;5u\x1b[99;69u", "^C^C"},
	{"modifyOtherKeys", "\x1b[27;5;99~\x1b[27;6;67~\x1b[27;5;122~\x1b[27;2;63~\x1b[27;2;87~", "^C^C\x1a?w"},
	{"modifyOtherKeys, but no keys", "\x1b[27;3;119~\x1b[27~\x1b[27;5~\x1b[28;5;99~\x1b[27;5;99Rx", "x"},
	{"kitty keypad", "\x1b[57417u\x1b[57418;129u\x1b[57419;2u\x1b[57420;1:2u", "KMHP"},
	{"kitty keypad's signs", "\x1b[57412u\x1b[57413;129u\x1b[57413;5u\x1b[57411u\x1b[57414u", "-+"},
	{"kitty Shift", "\x1b[47:63;2u\x1b[61:43;130u\x1b[119:87;2u\x1b[223:63;2u\x1b[119;2u", "?+w?w"},
	{"kitty alternates without Shift, or with Ctrl", "\x1b[47:63u\x1b[99:67;6u\x1b[47:63;2:3u", "/^C"},
	{"kitty keypad, but no arrows", "\x1b[57416u\x1b[57421u\x1b[57417;5u\x1b[57417;1:3u\x1b[57417~x", "x"},
	{"cut short by a control key or a keypad's space", "\x1b[1\rx\x1b[1\x7fx\x1bO x\x1b[ qx", "xxxx"},
	{"kitty Ctrl", "\x1b[97;5u\x1b[122;5u\x1b[96;5u\x1b[123;5u\x1b[97;3u", "\x01\x1a"},
	{"the ends of the alphabet", "@AZ[", "@az["},
	{"iTerm2's second ESC", "\x1b\x1b[A\x1b\x1bOB\x1b\x1bx", "HP\x1b"},
	{"kitty's text and further fields", "\x1b[97;1;5;5u\x1b[98:1:2:3u", "ab"},
	{"half a full-width letter", "\xef\xbd\x17\xef\xbdW", "\x17w"},
	{"a sequence cut short by another script", "\x1b[1\x80w\x1b[么w\x1b[1\x1b[A", "wwH"},
	{"reports that end as keys do", "\x1b[?1A\x1b[>u\x1b[ Ax", "x"},
	{"kitty keys", "\x1b[119u\x1b[1;129A\x1b[97:65;2u", "wHa"},
	{"kitty releases", "\x1b[27;1:3u\x1b[1;1:3A\x1b[57441;2ux", "x"},
	{"number that would wrap to 27", "\x1b[18446744073709551643ux", "x"},
	{"Ctrl-C inside", "\x1b\x03\x1b[1\x03\x1b]a\x03\x1b[M\x03\xef\x03x", "^C^C^C^C^Cx"},
	{"cut short by an arrow", "\x1b[1;\x1b[A\x1b]0\x1bOB\x1b[M\x1b[C", "HPM"},
	{"unfinished CSI", "\x1b[1;", ""},
	{"unfinished reply", "\x1b]11\x1b", ""},
	{"Ctrl-Z inside", "\x1b[1\x1ax", "\x1ax"},
	{"Ctrl+arrow", "\x1b[1;5Ax", "x"},
}

func TestDecode(t *testing.T) {
	for _, c := range decodeCases {
		assert.Equal(t, c.want, decode(c.input), c.name)
	}
}

func TestDeadlines(t *testing.T) {
	start := time.Unix(1000, 0)
	for _, input := range []string{"\x1b", "\x1b\x1b", "\x1b[", "\x1b]"} {
		var d Decoder
		for _, b := range []byte(input) {
			d.Feed(b)
		}
		wait := d.Deadline(start).Sub(start)
		if strings.HasSuffix(input, "\x1b") {
			assert.Equal(t, 200*time.Millisecond, wait, "as the manual says")
			continue
		}
		assert.Equal(t, time.Second, wait)
		d.Feed('1')
		assert.Equal(t, start.Add(time.Second), d.Deadline(start.Add(time.Second/2)), "typing does not prolong it")
		late := start.Add(time.Minute)
		wait = d.Deadline(late).Sub(late)
		assert.Positive(t, wait, "a steady flow does")
		assert.Equal(t, input == "\x1b[", wait >= 200*time.Millisecond, "a slow key survives, but quick typing ends Alt+]")
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range decodeCases {
		f.Add([]byte(c.input))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		var d Decoder
		for i, b := range input {
			key, ok := d.Feed(b)
			if Key(b) == CtrlC {
				require.True(t, ok && key == CtrlC, "Ctrl-C works anywhere")
			}
			if !ok {
				continue
			}
			require.Less(t, key, Key(0x80))
			if key == Esc || 'A' <= key && key <= 'Z' {
				require.Contains(t, []Key{Esc, Up, Down, Left, Right}, key)
				require.True(t, slices.Contains(input[:i], esc), "only a sequence gives an arrow or Esc")
			}
		}
		d.Expire()
		key, ok := d.Feed('w')
		require.True(t, ok && key == 'w', "the next key counts")
	})
}

func TestMidKey(t *testing.T) {
	var d Decoder
	for i, b := range []byte("\x1b[A") {
		assert.Equal(t, i > 0, d.MidKey())
		d.Feed(b)
	}
	assert.False(t, d.MidKey())
}
