package console

import (
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows"
)

// inOwnConsole runs the test again in a process with a hidden console, so that
// no real key disturbs it, and none that it presses reaches the user's shell.
func inOwnConsole(t *testing.T, test func(t *testing.T, in, out *os.File)) {
	if os.Getenv("OWN_CONSOLE") == "" {
		self, err := os.Executable()
		require.NoError(t, err)
		cmd := exec.Command(self, "-test.v", "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "OWN_CONSOLE=1", "TERM=")
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
		report, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", report)
		require.Contains(t, string(report), "--- PASS: "+t.Name())
		return
	}
	device := func(name string) *os.File {
		f, err := os.OpenFile(name, os.O_RDWR, 0)
		require.NoError(t, err)
		t.Cleanup(func() { f.Close() })
		return f
	}
	test(t, device("CONIN$"), device("CONOUT$"))
}

var writeConsoleInput = windows.NewLazySystemDLL("kernel32.dll").NewProc("WriteConsoleInputW")

// A keyEvent is INPUT_RECORD.
type keyEvent struct {
	kind, _                      uint16
	down                         int32
	repeats, virtualKey, _, char uint16
	held                         uint32
}

// press injects a key's going down and coming up.
func press(t *testing.T, in *os.File, e keyEvent) {
	e.kind = windows.KEY_EVENT
	events := [2]keyEvent{e, e}
	events[0].down = 1
	var written uint32
	ok, _, err := writeConsoleInput.Call(in.Fd(), uintptr(unsafe.Pointer(&events)), 2, uintptr(unsafe.Pointer(&written)))
	require.NotZero(t, ok, err)
}

func mode(t *testing.T, f *os.File) (mode uint32) {
	require.NoError(t, windows.GetConsoleMode(windows.Handle(f.Fd()), &mode))
	return mode
}

func TestKeyEvents(t *testing.T) { inOwnConsole(t, keyEvents) }

func keyEvents(t *testing.T, in, _ *os.File) {
	c := open(t, in, io.Discard)
	const altGr = windows.RIGHT_ALT_PRESSED | windows.LEFT_CTRL_PRESSED
	for name, test := range map[string]struct {
		event keyEvent
		want  []Key
	}{
		"capital":     {keyEvent{char: 'H', held: windows.SHIFT_PRESSED}, []Key{'h'}},
		"full width":  {keyEvent{char: 'ｗ'}, []Key{'w'}},
		"bracket":     {keyEvent{char: '【'}, []Key{'['}},
		"Esc":         {keyEvent{virtualKey: windows.VK_ESCAPE, char: 27}, []Key{Esc}},
		"up":          {keyEvent{virtualKey: windows.VK_UP}, []Key{Up}},
		"left":        {keyEvent{virtualKey: windows.VK_LEFT}, []Key{Left}},
		"right, held": {keyEvent{virtualKey: windows.VK_RIGHT, repeats: 3}, []Key{Right, Right, Right}},
		"Shift+down":  {keyEvent{virtualKey: windows.VK_DOWN, held: windows.SHIFT_PRESSED}, []Key{Down}},
		"AltGr":       {keyEvent{char: '?', held: altGr}, []Key{'?'}},
		"Ctrl-Z":      {keyEvent{char: 26, held: windows.LEFT_CTRL_PRESSED}, []Key{26}},
		"Ctrl+arrow":  {keyEvent{virtualKey: windows.VK_UP, held: windows.RIGHT_CTRL_PRESSED}, nil},
		"Alt+arrow":   {keyEvent{virtualKey: windows.VK_UP, held: windows.LEFT_ALT_PRESSED}, nil},
		"Alt+letter":  {keyEvent{char: 'p', held: windows.LEFT_ALT_PRESSED}, nil},
		"F5":          {keyEvent{virtualKey: windows.VK_F5}, nil},
	} {
		press(t, in, test.event)
		press(t, in, keyEvent{char: 'x'})
		for _, want := range append(test.want, 'x') {
			key, err := c.GetchBefore(time.Now().Add(time.Minute))
			require.NoError(t, err, name)
			require.Equal(t, want, key, name)
		}
	}
	_, err := c.GetchBefore(time.Now())
	assert.ErrorIs(t, err, os.ErrDeadlineExceeded)
	press(t, in, keyEvent{char: 3, held: windows.LEFT_CTRL_PRESSED})
	_, err = c.Getch()
	assert.Equal(t, Interrupt{syscall.SIGINT}, err)
}

func TestFrameIsPutOffWhileKeysWait(t *testing.T) { inOwnConsole(t, framePutOff) }

func framePutOff(t *testing.T, in, out *os.File) {
	c := open(t, in, out)
	cursorRow := func() int16 {
		var info windows.ConsoleScreenBufferInfo
		require.NoError(t, windows.GetConsoleScreenBufferInfo(windows.Handle(out.Fd()), &info))
		return info.CursorPosition.Y
	}
	require.NoError(t, c.Draw("first\n"))
	const held = 300 // ten seconds of a held key
	for range held {
		press(t, in, keyEvent{char: 'x'})
	}
	first := cursorRow()
	for n := range held {
		require.Equal(t, first, cursorRow(), "after %d keys", n)
		key, err := c.GetchBefore(time.Now().Add(time.Minute))
		require.NoError(t, err)
		require.Equal(t, Key('x'), key)
		require.NoError(t, c.Draw("a\ntaller\nframe\n"))
	}
	assert.Greater(t, cursorRow(), first)
}

func TestModesAreRestoredAndUnreadKeysDropped(t *testing.T) { inOwnConsole(t, givenBack) }

func givenBack(t *testing.T, in, out *os.File) {
	require.NoError(t, windows.SetConsoleMode(windows.Handle(out.Fd()), windows.ENABLE_PROCESSED_OUTPUT))
	inBefore := mode(t, in)
	c := open(t, in, out)
	assert.Zero(t, mode(t, in)&(windows.ENABLE_ECHO_INPUT|windows.ENABLE_LINE_INPUT|windows.ENABLE_PROCESSED_INPUT))
	assert.NotZero(t, mode(t, out)&windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	press(t, in, keyEvent{char: 'x'})

	require.NoError(t, c.Close())
	assert.Equal(t, inBefore, mode(t, in))
	assert.EqualValues(t, windows.ENABLE_PROCESSED_OUTPUT, mode(t, out))
	var waiting uint32
	require.NoError(t, windows.GetNumberOfConsoleInputEvents(windows.Handle(in.Fd()), &waiting))
	assert.Zero(t, waiting)
}

func TestUsersColorsAreKept(t *testing.T) { inOwnConsole(t, colorsKept) }

func colorsKept(t *testing.T, in, out *os.File) {
	const greenOnBlack, usual = 0x0a, 0x07
	setColors := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetConsoleTextAttribute")
	colors := func() int {
		var info windows.ConsoleScreenBufferInfo
		require.NoError(t, windows.GetConsoleScreenBufferInfo(windows.Handle(out.Fd()), &info))
		return int(info.Attributes)
	}
	setColors.Call(out.Fd(), greenOnBlack)
	c := open(t, in, out)
	assert.Equal(t, greenOnBlack, colors())
	setColors.Call(out.Fd(), usual) // as ESC[m does
	require.NoError(t, c.Close())
	assert.Equal(t, greenOnBlack, colors())
}
