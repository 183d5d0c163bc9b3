//go:build !unix

package tree

// withoutWaiting is not needed where no folder holds a named pipe.
const withoutWaiting = 0
