// Package ptytest holds the tests and benchmarks that drive the built program
// on a pseudo-terminal. Only those of job control use an interactive shell,
// since one can hide what the program leaves behind. They run on Linux.
package ptytest
