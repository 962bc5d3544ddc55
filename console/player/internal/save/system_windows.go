package save

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// isHeld reports whether an error may mean that another program holds the file open.
// A held file cannot be deleted, so creating a new one in its place says that it exists.
func isHeld(err error) bool {
	return errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION) ||
		errors.Is(err, windows.ERROR_FILE_EXISTS)
}

// isUnsupported reports whether syncing failed only because the file system cannot do that.
func isUnsupported(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, windows.ERROR_INVALID_FUNCTION)
}

// keepOwner does nothing: on Windows a new file takes its permissions from its folder.
func keepOwner(*os.File, fs.FileInfo) {}

// lock opens the file at path so that nobody else can, or returns errInUse. The system deletes
// it when the process ends, however it ends.
func lock(path string) (unlock func(), err error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, 0, nil,
		windows.OPEN_ALWAYS, windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
	if err == windows.ERROR_SHARING_VIOLATION {
		return nil, errInUse
	} else if err != nil {
		return nil, err
	}
	return func() { windows.CloseHandle(handle) }, nil
}
