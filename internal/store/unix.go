//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"
)

func hasOtherNames(info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 1 }

func keepOwner(file *os.File, old fs.FileInfo) error {
	owner := old.Sys().(*syscall.Stat_t)
	return file.Chown(int(owner.Uid), int(owner.Gid))
}

// hangUp is sent when the terminal closes.
const hangUp = syscall.SIGHUP
