package adapter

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

// awaitClient waits for the goroutines that a package has started to end, and lists those that don't.
func awaitClient(clientPackage string) []Leftover {
	// In a dump of all stacks, this is the line that says which function started a goroutine.
	startedByClient := regexp.MustCompile(`(?m)^created by ` + regexp.QuoteMeta(clientPackage) + `[./](\S+)`)
	for deadline := time.Now().Add(closingTime); ; time.Sleep(lookingInterval) {
		var stacks strings.Builder
		// Writing to a Builder cannot fail.
		_ = pprof.Lookup("goroutine").WriteTo(&stacks, 2)
		active := []Leftover{}
		for _, match := range startedByClient.FindAllStringSubmatch(stacks.String(), -1) {
			active = append(active, Leftover{"thread", match[1]})
		}
		if len(active) == 0 || time.Now().After(deadline) {
			return active
		}
	}
}
