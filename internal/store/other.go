//go:build !unix

package store

import (
	"io/fs"
	"os"
)

func hasOtherNames(fs.FileInfo) bool { return false }

// keepOwner has nothing to do where a new file takes its rights from its folder.
func keepOwner(*os.File, fs.FileInfo) error { return nil }

// hangUp has no signal of its own here.
var hangUp = os.Interrupt
