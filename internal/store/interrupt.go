package store

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// ErrInterrupted says that the program was told to stop, and did so once its files were whole.
var ErrInterrupted = errors.New("interrupted")

// Uninterrupted keeps Ctrl-C and a request to terminate from ending the program in the middle of a write,
// which would leave a temporary file. If one came, it returns ErrInterrupted after the write.
func Uninterrupted(write func() error) error {
	held := make(chan os.Signal, 1)
	signal.Notify(held, os.Interrupt, syscall.SIGTERM, hangUp)
	err := write()
	signal.Stop(held)
	if len(held) > 0 {
		return errors.Join(err, ErrInterrupted)
	}
	return err
}
