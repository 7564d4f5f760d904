package adapter

import (
	"encoding/json"
	"sync"
)

// A Handle is a producer, a consumer, a share member or an admin. It may also have a method Configuration() map[string]any,
// which gives the settings that it really uses, less secrets.
type Handle interface{ Close() error }

// A Command is one of this package's types for the commands of the protocol, whose result has the type R.
type Command[R any] interface{ command() (string, *R) }

type nothing struct{}

// A handler says whether the command's handle is of the type that it takes.
type handler func(request) (result any, isTaken bool, err error)

var (
	handlers = map[string][]handler{}
	// A closed handle stays here, so that a late call reaches the client.
	handles sync.Map
)

func init() {
	Perform(func(handle Handle, _ Close) error { return handle.Close() })
}

// An Opening is what the commands that open a handle have in common.
type Opening struct {
	Client         *Client `json:"-"`
	Handle         string
	ClientID       string        `json:"client_id"`
	RequestTimeout *Milliseconds `json:"request_timeout"`
	MetadataMaxAge *Milliseconds `json:"metadata_max_age"`
	// Native has the `options` of the subject's manifest for this kind of handle.
	Native map[string]any
}

// Open registers the function that makes a kind of handle.
func Open[C Command[Opened], H Handle](open func(C, Opening) (H, error)) {
	register[C](func(r request, command C) (any, bool, error) {
		var common struct {
			Opening
			ClientName string `json:"client"`
		}
		err := decode(r, &common)
		if err == nil {
			common.Client, err = Find[*Client](common.ClientName)
		}
		if err != nil {
			return nil, true, err
		}
		handle, err := open(command, common.Opening)
		if err != nil {
			return nil, true, err
		}
		handles.Store(r.Handle, handle)
		if configured, ok := any(handle).(interface{ Configuration() map[string]any }); ok {
			return Opened{configured.Configuration()}, true, nil
		}
		return nil, true, nil
	})
}

// Answer registers a command that has a result, for the handles of the type H. An error fails the command.
func Answer[H any, C Command[R], R any](answer func(H, C) (R, error)) {
	register[C](func(r request, command C) (any, bool, error) {
		handle, err := Find[H](r.Handle)
		if err != nil {
			return nil, false, nil
		}
		result, err := answer(handle, command)
		return result, true, err
	})
}

// Perform registers a command that has no result.
func Perform[H any, C Command[nothing]](perform func(H, C) error) {
	Answer(func(handle H, command C) (nothing, error) { return nothing{}, perform(handle, command) })
}

// Find gives the handle of this name.
func Find[H any](name string) (H, error) {
	found, _ := handles.Load(name)
	handle, ok := found.(H)
	if !ok {
		return handle, Refusal("there is no such handle as " + name)
	}
	return handle, nil
}

func register[C Command[R], R any](handle func(request, C) (any, bool, error)) {
	name, _ := (*new(C)).command()
	handlers[name] = append(handlers[name], func(r request) (any, bool, error) {
		var command C
		if err := decode(r, &command); err != nil {
			return nil, true, err
		}
		return handle(r, command)
	})
}

func decode(r request, into any) error {
	if err := json.Unmarshal(r.json, into); err != nil {
		return Refusal(err.Error())
	}
	return nil
}

func (r request) call() (any, error) {
	for _, handle := range handlers[r.Command] {
		if result, isTaken, err := handle(r); isTaken {
			return result, err
		}
	}
	return nil, Refusal("the adapter has no handler for it on " + r.Handle)
}
