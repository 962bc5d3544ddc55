// Package ptytest holds the tests and benchmarks that drive the built program
// on a bare pseudo-terminal, where no shell can hide what it leaves behind.
// They run on Linux.
package ptytest
