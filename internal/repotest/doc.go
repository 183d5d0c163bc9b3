// Package repotest holds the tests of the repository as a whole: its import graph, and the docs that are made from the code.
package repotest
