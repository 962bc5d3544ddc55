package console_test

import (
	"fmt"
	"log"
	"strings"

	"tilegames/console"
)

// A real program passes os.Stdin and os.Stdout.
func Example() {
	var out strings.Builder
	c, err := console.Open(strings.NewReader("W\x1b[A\x1b"), &out)
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()
	for {
		key, err := c.Getch()
		if err != nil || key == console.Esc {
			break
		}
		c.Draw(fmt.Sprintln("key", key))
	}
	fmt.Printf("%q\n", out.String())
	// Output: "\fkey 119\n\fkey 72\n"
}
