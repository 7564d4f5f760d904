// Package adapter is the kit for Testlab's adapters in Go. It speaks the protocol, so that an adapter is only its client's calls.
//
// Register a function for each command with Open, Answer and Perform, and then call Serve. The type of a function's command
// says which command it is for. A handle is any value with a Close method.
package adapter

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
	"runtime"
)

const newestProtocol = 2

// Options is what the kit must know of the client.
type Options struct {
	// Describe translates an error of the client. Without it, every error is of the kind `other`.
	Describe func(error) Failure
	// Package is how the import paths of the client begin. A goroutine that it has started and left running is a leak.
	Package string
	// Only protocol 1 needs the Capabilities here as well as in the manifest.
	Capabilities []string
}

var (
	options Options
	// Style has the run's choice among the manifest's styles, by job. It is set at the handshake.
	Style map[string]string
)

// A request is what every command has in common, with its JSON for the rest.
type request struct {
	Command, ID, Handle, Actor string
	Barrier                    *struct {
		Name    string
		Parties int
	}
	json json.RawMessage
}

// Serve speaks the protocol on stdin and stdout until `finish`. From now on, what is printed to os.Stdout goes to stderr.
func Serve(given Options) {
	options, os.Stdout = given, os.Stderr
	d := dispatcher{lanes: map[[2]string]chan struct{}{}, held: map[string][]request{}}
	input := json.NewDecoder(os.Stdin)
	for protocol := int32(newestProtocol); ; {
		var r request
		err := input.Decode(&r.json)
		if err == io.EOF {
			return
		}
		if err = errors.Join(err, json.Unmarshal(r.json, &r)); err != nil {
			log.Fatalf("reading a command: %v", err)
		}
		switch r.Command {
		case "hello":
			var hello Hello
			if err := json.Unmarshal(r.json, &hello); err != nil {
				log.Fatalf("reading the handshake: %v", err)
			}
			protocol, Style = min(protocol, hello.Protocol), hello.Style
			result := map[string]any{"protocol": protocol, "runtime": Product{"Go", runtime.Version()}}
			if protocol == 1 {
				result = map[string]any{"protocol": protocol, "capabilities": options.Capabilities}
			}
			reply(r.ID, result, nil)
		case "ping":
			reply(r.ID, nil, nil)
		case "finish":
			if protocol == 1 || options.Package == "" {
				reply(r.ID, nil, nil)
			} else {
				reply(r.ID, FinishResult{awaitClient(options.Package)}, nil)
			}
			output.Lock() // The exit must not cut another goroutine's line short.
			return
		default:
			d.accept(r)
		}
	}
}

// A dispatcher gives each command its goroutine, and never blocks.
type dispatcher struct {
	// By handle and actor, a channel that closes when the latest command is done.
	lanes map[[2]string]chan struct{}
	held  map[string][]request
}

func (d dispatcher) accept(r request) {
	gate := make(chan struct{})
	defer close(gate)
	if r.Barrier == nil {
		d.start(r, gate)
		return
	}
	name := r.Barrier.Name
	if d.held[name] = append(d.held[name], r); len(d.held[name]) < r.Barrier.Parties {
		return
	}
	for _, party := range d.held[name] {
		d.start(party, gate)
	}
	delete(d.held, name)
	emit(Released{name})
}

func (d dispatcher) start(r request, gate <-chan struct{}) {
	lane := [2]string{r.Handle, r.Actor}
	previous, done := d.lanes[lane], make(chan struct{})
	d.lanes[lane] = done
	go func() {
		defer close(done)
		<-gate
		if previous != nil {
			<-previous
		}
		if polled, err := Find[interface{ BetweenPolls(func()) }](r.Handle); err == nil {
			polled.BetweenPolls(r.perform)
		} else {
			r.perform()
		}
	}()
}

func (r request) perform() {
	result, err := r.call()
	reply(r.ID, result, err)
	// A consumer starts only now, so that none of its events comes before the answer to its opening.
	if reader, err := Find[interface{ startOnce() }](r.Handle); err == nil {
		reader.startOnce()
	}
}

func reply(id string, result any, err error) {
	var reason Refusal
	switch {
	case errors.As(err, &reason):
		emit(Refused{id, string(reason)})
	case err != nil:
		emit(Failed{id, *Describe(err)})
	default:
		write("completed", map[string]any{"id": id, "result": result})
	}
}
