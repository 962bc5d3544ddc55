package tty

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestClosingWindowLeavesTimeForTwoTriesAtASave(t *testing.T) {
	assert.Greater(t, closeGrace, 2*2*time.Second)
	assert.Less(t, closeGrace+lastWordsGrace, 5*time.Second, "then Windows ends the process")
}
