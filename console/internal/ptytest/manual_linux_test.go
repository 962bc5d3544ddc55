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
	path := filepath.Join(t.TempDir(), "game")
	bot := strings.Replace(codeInReadme(t, "python"), `"tilegames"`, `"`+program+`", "--save", "`+path+`"`, 1)
	out, err := exec.Command("python3", "-c", bot).CombinedOutput()
	require.NoError(t, err, "%s", out)

	p := play(t, "2048", "--save", path)
	p.send("u")
	p.await("Game over")
	assert.Contains(t, p.screen().String(), strings.TrimSpace(string(out))+"  best")
}

func TestManualShowsTheRealFirstFrame(t *testing.T) {
	p := play(t, "slide", "--seed", "1")
	p.await("Esc quit")
	assert.Equal(t, codeInReadme(t, "text"), strings.TrimSpace(p.screen().String())+"\n")
}

// codeInReadme returns the README's first block of code in a language.
func codeInReadme(t *testing.T, language string) string {
	manual, err := os.ReadFile("../../../README.md")
	require.NoError(t, err)
	return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(string(manual))[1]
}
