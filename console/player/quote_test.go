package player

import (
	"os/exec"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBashReadsAQuotedPathBack(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("this test needs bash on Unix")
	}
	for _, path := range []string{"a  b", "it's $HOME!x `id` \"q\" \\n *", "游戏\u3000存档", "\x1bc\n'1 \\ \" $HOME", "\xff1", "游戏\u200b\u0085\x7f~"} {
		quoted := quoteForUnix(path)
		assert.NotRegexp(t, "[\x00-\x1f\x7f-\u009f\ufffd]", quoted)
		bash := exec.Command("bash", "-c", "printf %s "+quoted)
		bash.Env = []string{"LC_ALL=C"}
		out, err := bash.Output()
		assert.NoError(t, err, quoted)
		assert.Equal(t, path, string(out), quoted)
	}
	assert.Equal(t, "'游戏\u3000$a'", quoteForUnix("游戏\u3000$a"), "any sh reads this")
}

func TestQuotingForWindows(t *testing.T) {
	for path, want := range map[string]string{
		`C:\Users\Li Na\it's`: `"C:\Users\Li Na\it's"`,
		`\\nas\c$\it's ‘x’`:   `'\\nas\c$\it''s ‘‘x’’'`,
		"a`b":                 "'a`b'",
		"“a”":                 "'“a”'",
		"a\u009bb":            `"a\u009bb"`,
	} {
		assert.Equal(t, want, quoteForWindows(path))
	}
}
