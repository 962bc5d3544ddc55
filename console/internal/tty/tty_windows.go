package tty

import (
	"errors"
	"os"
	"syscall"
	"time"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Windows has no job control, and never sends these two signals.
const (
	hasJobControl = false
	sigResize     = syscall.Signal(-1)
	sigContinue   = syscall.Signal(-2)
)

var (
	kernel32         = windows.NewLazySystemDLL("kernel32.dll")
	readConsoleInput = kernel32.NewProc("ReadConsoleInputW")
	setTextAttribute = kernel32.NewProc("SetConsoleTextAttribute")
)

func (s *signals) stopJob() {}

func allowBackgroundWrites() {}

func dieOfInterrupt() {}

func watchedSignals() []os.Signal { return []os.Signal{syscall.SIGINT, syscall.SIGTERM} }

// IsBrokenPipe reports whether a write failed because its reader has gone.
func IsBrokenPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}

// enableANSI turns escape sequences on, and returns a function that undoes it.
// It fails on a legacy console, which is then drawn on without them.
func enableANSI(f *os.File) (ok bool, restore func()) {
	handle := windows.Handle(f.Fd())
	var mode uint32
	if windows.GetConsoleMode(handle, &mode) != nil {
		return false, func() {}
	}
	const ansi = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	colors := bufferInfo(handle).Attributes
	if windows.SetConsoleMode(handle, mode|ansi) == nil {
		ok = obeysANSI(f)
	}
	return ok, func() {
		windows.SetConsoleMode(handle, mode)
		// The sequence that ends a colored tile also resets the colors that the user
		// chose for the console, with "color 0a" for example. Put them back.
		if bufferInfo(handle).Attributes != colors {
			setTextAttribute.Call(uintptr(handle), uintptr(colors))
		}
	}
}

// obeysANSI tests that escape sequences really work: Wine accepts the mode, but
// prints them as text. The test sends a harmless one, "save the cursor's place".
// If the cursor has then moved, the sequence was printed.
func obeysANSI(f *os.File) bool {
	before := bufferInfo(windows.Handle(f.Fd()))
	f.WriteString("\x1b7")
	return bufferInfo(windows.Handle(f.Fd())).CursorPosition == before.CursorPosition
}

// scrollToCursor sets the cursor's position to what it already is. That is done
// for its side effect: the console scrolls until the cursor is in view.
func scrollToCursor(fd int) {
	windows.SetConsoleCursorPosition(windows.Handle(fd), bufferInfo(windows.Handle(fd)).CursorPosition)
}

func bufferInfo(handle windows.Handle) (info windows.ConsoleScreenBufferInfo) {
	windows.GetConsoleScreenBufferInfo(handle, &info)
	return info
}

// A keyboard is a console's input. It reads key events, as _getch does:
// reading bytes would turn Ctrl-Z into the end of input, and delay Esc.
type keyboard struct {
	handle   windows.Handle
	original uint32
	bell     windows.Handle // an event; wake sets it to end a waiting read
	events   [4096]inputRecord
}

func openKeyboard(f *os.File, _ bool) (k *keyboard, err error) {
	k = &keyboard{handle: windows.Handle(f.Fd())}
	if err := windows.GetConsoleMode(k.handle, &k.original); err != nil {
		return nil, err
	}
	k.bell, err = windows.CreateEvent(nil, 0, 0, nil)
	return k, err
}

func (k *keyboard) close() { windows.CloseHandle(k.bell) }

func (k *keyboard) inBackground() bool { return false }

func (k *keyboard) awaitForeground(*signals) {}

// makeRaw puts the console into raw mode: keys arrive one by one, and are not echoed.
func (k *keyboard) makeRaw() error {
	const cooked = windows.ENABLE_ECHO_INPUT | windows.ENABLE_LINE_INPUT |
		windows.ENABLE_PROCESSED_INPUT | windows.ENABLE_VIRTUAL_TERMINAL_INPUT
	if err := windows.SetConsoleMode(k.handle, k.original&^cooked|windows.ENABLE_WINDOW_INPUT); err != nil {
		return err
	}
	// Under Wine, waiting for a key never ends unless the number of events has been asked for once.
	var waiting uint32
	return windows.GetNumberOfConsoleInputEvents(k.handle, &waiting)
}

func (k *keyboard) restore() error {
	windows.FlushConsoleInputBuffer(k.handle)
	return windows.SetConsoleMode(k.handle, k.original)
}

func (k *keyboard) wake() { windows.SetEvent(k.bell) }

// inputRecord is INPUT_RECORD, with the fields of a key event.
type inputRecord struct {
	kind, _    uint16
	down       int32
	repeats    uint16
	virtualKey uint16
	_          uint16
	char       uint16
	held       uint32
}

// read returns the waiting keys as the bytes that a terminal would send, or none if it was woken
// or no event was a key. It takes them all at once, since the console puts off a frame only
// when it sees that more keys are waiting.
func (k *keyboard) read(deadline time.Time, s *signals) ([]byte, error) {
	timeout := uint32(windows.INFINITE)
	if !deadline.IsZero() {
		timeout = uint32(max(time.Until(deadline), 0).Milliseconds())
	}
	ready, err := windows.WaitForMultipleObjects([]windows.Handle{k.handle, k.bell}, false, timeout)
	if ready == uint32(windows.WAIT_TIMEOUT) {
		return nil, os.ErrDeadlineExceeded
	} else if err != nil || ready != windows.WAIT_OBJECT_0 {
		return nil, err
	}

	var count uint32
	ok, _, err := readConsoleInput.Call(uintptr(k.handle), uintptr(unsafe.Pointer(&k.events)), uintptr(len(k.events)), uintptr(unsafe.Pointer(&count)))
	if ok == 0 {
		return nil, err
	}
	var sent []byte
	for _, event := range k.events[:count] {
		if event.kind == windows.WINDOW_BUFFER_SIZE_EVENT {
			s.resized.Store(true)
		}
		if event.kind == windows.KEY_EVENT && event.down != 0 {
			for range max(event.repeats, 1) {
				sent = event.appendKey(sent)
			}
		}
	}
	return sent, nil
}

func (e inputRecord) appendKey(sent []byte) []byte {
	alt := e.held&(windows.LEFT_ALT_PRESSED|windows.RIGHT_ALT_PRESSED) != 0
	ctrl := e.held&(windows.LEFT_CTRL_PRESSED|windows.RIGHT_CTRL_PRESSED) != 0
	arrow := windows.VK_LEFT <= e.virtualKey && e.virtualKey <= windows.VK_DOWN
	switch {
	case alt && !ctrl: // Alt+key is dropped. Alt with Ctrl is AltGr, which types characters.
	case arrow && ctrl:
	case arrow:
		return append(sent, '\x1b', '[', "DACB"[e.virtualKey-windows.VK_LEFT])
	case e.char == '\x1b': // Send Esc as the kitty protocol does, so that the decoder need not wait for more.
		return append(sent, "\x1b[27u"...)
	case e.char != 0:
		return utf8.AppendRune(sent, rune(e.char))
	}
	return sent
}
