package ptytest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestManualsBotPlaysToTheEndAndKnowsItsScore(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("the bot needs python3")
	}
	manual, err := os.ReadFile("../../../README.md")
	require.NoError(t, err)
	bot := regexp.MustCompile("(?s)```python\n(.*?)```").FindStringSubmatch(string(manual))[1]
	path := filepath.Join(t.TempDir(), "game")
	bot = strings.Replace(bot, `"tilegames"`, `"`+program+`", "--save", "`+path+`"`, 1)
	out, err := exec.Command("python3", "-c", bot).CombinedOutput()
	require.NoError(t, err, "%s", out)

	p := play(t, "2048", "--save", path)
	p.send("u")
	p.await("Game over")
	assert.Contains(t, p.screen().String(), strings.TrimSpace(string(out))+"  best")
}
