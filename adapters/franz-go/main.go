// Testlab's adapter for franz-go. Each handle has a kgo.Client of its own.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
	"runtime"
	"sync"
)

const protocol = 2

// Each file adds its own in init, so a build without that file offers neither.
var (
	handlers     = map[string]func(request) (any, error){}
	capabilities []string
)

// The run's choice among the manifest's styles, by job. It is set at the handshake, before any other goroutine starts.
var style map[string]string

// A request is what every command has in common, with its JSON for the rest.
type request struct {
	Command, ID, Handle, Actor string
	Style                      map[string]string
	Barrier                    *struct {
		Name    string
		Parties int
	}
	json json.RawMessage
}

func main() {
	d := dispatcher{lanes: map[[2]string]chan struct{}{}, held: map[string][]request{}}
	input := json.NewDecoder(os.Stdin)
	for {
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
			style = r.Style
			compiler := object{"name": "Go", "version": runtime.Version()}
			reply(r.ID, object{"protocol": protocol, "capabilities": capabilities, "runtime": compiler}, nil)
		case "ping":
			reply(r.ID, nil, nil)
		case "finish":
			reply(r.ID, awaitClient(), nil)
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
	emit("released", object{"barrier": name})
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
		if polled, err := find[interface{ betweenPolls(func()) }](r.Handle); err == nil {
			polled.betweenPolls(r.perform)
		} else {
			r.perform()
		}
	}()
}

func (r request) perform() {
	handle, ok := handlers[r.Command]
	if !ok {
		reply(r.ID, nil, refusal("unknown command "+r.Command))
		return
	}
	result, err := handle(r)
	reply(r.ID, result, err)
	// A consumer starts only now, so that none of its events comes before the answer to its opening.
	if polled, err := find[interface{ startOnce() }](r.Handle); err == nil {
		polled.startOnce()
	}
}

func reply(id string, result any, err error) {
	var reason refusal
	switch {
	case errors.As(err, &reason):
		emit("refused", object{"id": id, "reason": reason})
	case err != nil:
		emit("failed", object{"id": id, "error": describe(err)})
	default:
		emit("completed", object{"id": id, "result": result})
	}
}

func offer(names ...string) {
	capabilities = append(capabilities, names...)
}

// answer registers a command whose fields are those of C.
func answer[C any](name string, handle func(C) (any, error)) {
	handlers[name] = func(r request) (any, error) { return withFields(r.json, handle) }
}

// answerOn registers a command for a handle of the kind H.
func answerOn[H, C any](name string, handle func(H, C) (any, error)) {
	handlers[name] = func(r request) (any, error) {
		found, err := find[H](r.Handle)
		if err != nil {
			return nil, err
		}
		return withFields(r.json, func(fields C) (any, error) { return handle(found, fields) })
	}
}

// performOn registers a command that has no fields of its own, and no result.
func performOn[H any](name string, perform func(H) error) {
	answerOn(name, func(handle H, _ struct{}) (any, error) { return nil, perform(handle) })
}

func withFields[C any](command json.RawMessage, handle func(C) (any, error)) (any, error) {
	var fields C
	if err := json.Unmarshal(command, &fields); err != nil {
		return nil, refusal(err.Error())
	}
	return handle(fields)
}

// A closed handle stays here, so that a late call reaches the client.
var handles sync.Map

func find[H any](name string) (H, error) {
	found, _ := handles.Load(name)
	handle, ok := found.(H)
	if !ok {
		return handle, refusal("there is no handle " + name + " that takes this command")
	}
	return handle, nil
}
