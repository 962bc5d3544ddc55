package save

import "golang.org/x/sys/windows"

// lock holds the file at path by sharing it with nobody. The system deletes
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
