package slide15

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tilegames/console/player"
)

// A transcript is a seed and keys on one line, then what the original printed.
func TestTranscriptsOfTheOriginal(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.transcript")
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		head, want, _ := strings.Cut(string(text), "\n")
		seed, keys, _ := strings.Cut(head, " ")
		var got strings.Builder
		options := player.Options{Seed: new(uint32), In: strings.NewReader(keys), Out: &got}
		fmt.Sscan(seed, options.Seed)
		require.NoError(t, Play(options))
		require.Equal(t, want, got.String(), path)
	}
}
