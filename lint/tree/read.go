package tree

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"unsafe"
)

// MaxFileSize is the most that Read takes of a file. It is the size past which Claude Code skips a skill.
const MaxFileSize = 1_000_000

// The reasons for not reading a file.
var (
	ErrTooLarge   = errors.New("it is over the limit of 1,000,000 bytes")
	ErrNotRegular = errors.New("it is not a regular file")
)

// Read returns the bytes of a regular file, and its size. With ErrTooLarge it returns the start of the file.
func (t *Tree) Read(path string) (data string, size int64, err error) {
	data, size, err = t.ReadUpTo(path, MaxFileSize)
	if err == nil && size > MaxFileSize {
		err = ErrTooLarge
	}
	return data, size, err
}

// ReadUpTo returns at most limit bytes of a regular file, and its whole size.
func (t *Tree) ReadUpTo(path string, limit int64) (data string, size int64, err error) {
	t.trace.Add(path, Content)
	data, size, err = t.backend.read(path, limit)
	return data, size, Reason(err)
}

// readAndClose reads a file that a backend has opened.
func readAndClose(file fs.File, limit int64) (data string, size int64, err error) {
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return "", 0, err
	}
	if !info.Mode().IsRegular() {
		return "", 0, ErrNotRegular
	}
	buffer := make([]byte, min(info.Size(), limit))
	n, err := io.ReadFull(file, buffer)
	size = info.Size()
	if hasShrunk := errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF); hasShrunk {
		size = int64(n)
	} else if err != nil {
		return "", 0, err
	}
	// Nothing else refers to buffer, so it can become the string without a copy.
	return unsafe.String(unsafe.SliceData(buffer), n), size, nil
}

// Reason strips the operation and the absolute path from a file system error.
func Reason(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}
