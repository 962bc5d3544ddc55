// Package crt reproduces rand from the Microsoft C runtime, so that a seed
// deals here what it dealt on Windows.
package crt

// Rand is the generator's whole state. Rand(n) is the state after srand(n),
// and a copy goes on to give the same numbers as its source.
type Rand uint32

// Intn advances the generator and returns rand() % n, for n above zero.
func (r *Rand) Intn(n int) int {
	*r = *r*214013 + 2531011
	return int(*r>>16&0x7fff) % n
}

// NextSeed returns the seed for the next game, which the key n starts: the state that the
// generator would have after one more number. It does not advance r.
func (r Rand) NextSeed() uint32 {
	r.Intn(1)
	return uint32(r)
}
