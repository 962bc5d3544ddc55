package tty

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestClosingWindowLeavesTimeToWaitForASave(t *testing.T) {
	assert.Greater(t, CloseGrace, 2*time.Second)
	assert.Less(t, CloseGrace+tidyGrace, 5*time.Second, "the last act must begin before Windows ends the process")
}
