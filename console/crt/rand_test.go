package crt_test

import (
	"fmt"

	"tilegames/console/crt"
)

// These are the first numbers that rand gives on Windows after srand(1).
func ExampleRand() {
	r := crt.Rand(1)
	fmt.Println(r.Intn(32768), r.Intn(32768), r.Intn(32768))
	// Output: 41 18467 6334
}
