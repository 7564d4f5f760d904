//go:build !before1.21

package main

import "github.com/twmb/franz-go/pkg/kgo"

func init() {
	enforceLimits = []kgo.Opt{kgo.AllowIdempotentProduceCancellation()}
}
