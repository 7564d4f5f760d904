package main

import (
	"regexp"
	"runtime/pprof"
	"strings"
	"time"
)

const (
	// How long the protocol gives a client to wind down.
	closingTime = 3 * time.Second
	// How often to look for goroutines meanwhile.
	lookingInterval = 5 * time.Millisecond
)

// In a dump of all stacks, this is the line that says which of the client's functions started a goroutine.
var startedByClient = regexp.MustCompile(`(?m)^created by github\.com/twmb/franz-go/pkg/(\S+)`)

// awaitClient waits for the client's goroutines to end, and gives the result of `finish`.
func awaitClient() object {
	deadline := time.Now().Add(closingTime)
	active := clientGoroutines()
	for ; len(active) > 0 && time.Now().Before(deadline); active = clientGoroutines() {
		time.Sleep(lookingInterval)
	}
	return object{"active": active}
}

func clientGoroutines() []object {
	var stacks strings.Builder
	// Writing to a Builder cannot fail.
	_ = pprof.Lookup("goroutine").WriteTo(&stacks, 2)
	active := []object{}
	for _, match := range startedByClient.FindAllStringSubmatch(stacks.String(), -1) {
		active = append(active, object{"kind": "thread", "name": match[1]})
	}
	return active
}
