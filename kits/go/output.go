package adapter

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"sync"
)

var (
	output sync.Mutex
	stdout = os.Stdout
)

func emit(event interface{ event() string }) { write(event.event(), event) }

// write takes the fields of an event, of which there is at least one.
func write(name string, fields any) {
	object, err := json.Marshal(fields)
	if err == nil {
		output.Lock()
		defer output.Unlock()
		_, err = fmt.Fprintf(stdout, "{\"event\":%q,%s\n", name, object[1:])
	}
	if err != nil {
		log.Fatalf("writing the event %s: %v", name, err)
	}
}

// A Refusal says that the adapter can't honour a command or a field. The run is then invalid, and the client isn't blamed.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Describe translates an error of the client, and gives nil for none.
func Describe(err error) *Failure {
	switch {
	case err == nil:
		return nil
	case options.Describe == nil:
		return &Failure{Kind: "other", Message: err.Error()}
	}
	return Pointer(options.Describe(err))
}

// As finds an error of one type among the causes of another.
func As[E error](err error) (found E, ok bool) {
	ok = errors.As(err, &found)
	return found, ok
}
