package tty

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestClosingWindowLeavesTimeToWaitForASave(t *testing.T) {
	assert.Greater(t, CloseGrace, 2*time.Second)
	assert.Less(t, CloseGrace+lastWordsGrace, 5*time.Second, "then Windows ends the process")
}
