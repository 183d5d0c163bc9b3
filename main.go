// Skilllint lints Agent Skills. Run it with --help, or see README.md.
package main

import (
	"os"

	"github.com/skilllint/skilllint/internal/cli"
)

// version is set by release builds.
var version string

func main() {
	os.Exit(cli.Main(version, os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
