package tree

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
	"unsafe"
)

// MaxFileSize is the most that is read of any file. It is the size past which Claude Code skips a skill.
const MaxFileSize = 1_000_000

// The reasons for not reading a file.
var (
	ErrTooLarge   = errors.New("it is over the limit of 1,000,000 bytes")
	ErrNotRegular = errors.New("it is not a regular file")
	ErrOutside    = errors.New("it is a link that leaves the repository or tree being linted")
	ErrDangling   = errors.New("it is a link that leads nowhere")
)

// Read returns the bytes of a regular file. With ErrTooLarge it returns the start of the file.
func Read(path string) (data string, size int64, err error) {
	// Without O_NONBLOCK, opening a named pipe waits for a writer.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", 0, Reason(err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return "", 0, Reason(err)
	}
	if !info.Mode().IsRegular() {
		return "", 0, ErrNotRegular
	}
	buffer := make([]byte, min(info.Size(), MaxFileSize))
	n, err := io.ReadFull(file, buffer)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return "", 0, Reason(err)
	}
	// Nothing else refers to buffer, so it can become the string without a copy.
	data = unsafe.String(unsafe.SliceData(buffer), n)
	if info.Size() > MaxFileSize {
		return data, info.Size(), ErrTooLarge
	}
	return data, int64(n), nil
}

// ReadWithin is Read for a path that may be a link, which must not lead out of root.
func ReadWithin(root, path string, kind Kind) (data string, size int64, err error) {
	if kind == Link {
		target, err := FollowWithin(root, path)
		if err != nil {
			return "", 0, err
		}
		path, kind = target.Path, target.Kind
	}
	if kind != File {
		return "", 0, ErrNotRegular
	}
	return Read(path)
}

// FollowWithin is Follow for a link that must lead somewhere in root.
func FollowWithin(root, path string) (Target, error) {
	target := Follow(path)
	switch {
	case target.Kind == Missing:
		return target, ErrDangling
	case !Within(root, target.Path):
		return target, ErrOutside
	}
	return target, nil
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
