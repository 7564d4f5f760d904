// Testlab's adapter for franz-go. Each handle has a kgo.Client of its own, and each file registers its own commands.
package main

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"os"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"testlab/adapter"
)

func main() {
	adapter.Serve(adapter.Options{Describe: describe, Package: "github.com/twmb/franz-go/pkg"})
}

func describe(err error) adapter.Failure {
	described := adapter.Failure{Message: err.Error()}
	if shards, ok := adapter.As[*kadm.ShardErrors](err); ok && len(shards.Errs) > 0 {
		err = shards.Errs[0].Err
	}
	if known, ok := adapter.As[*kerr.Error](err); ok {
		described.Code = adapter.Pointer(int32(known.Code))
	}
	described.Kind = kindOf(err)
	return described
}

func kindOf(err error) string {
	_, isTLS := adapter.As[*tls.CertificateVerificationError](err)
	_, isNetwork := adapter.As[*net.OpError](err)
	switch {
	case isTLS:
		return "tls"
	case errors.Is(err, kgo.ErrRecordTimeout), errors.Is(err, context.DeadlineExceeded), errors.Is(err, os.ErrDeadlineExceeded):
		return "timeout"
	case errors.Is(err, kgo.ErrAborting), errors.Is(err, context.Canceled):
		return "cancelled"
	case errors.Is(err, kgo.ErrClientClosed):
		return "invalid_state"
	case err.Error() == "partition has no prior committed offset": // The client does not export this error.
		return "no_offset"
	case isNetwork:
		return "network"
	}
	return "other"
}
