// Testlab's adapter for kafka-go. Each file registers its own commands.
package main

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"os"

	"github.com/segmentio/kafka-go"
	"testlab/adapter"
)

func main() {
	adapter.Serve(adapter.Options{Describe: describe, Package: "github.com/segmentio/kafka-go"})
}

func describe(err error) adapter.Failure {
	described := adapter.Failure{Kind: kindOf(err), Message: err.Error()}
	if code, ok := adapter.As[kafka.Error](err); ok {
		described.Code = adapter.Pointer(int32(code))
	}
	return described
}

func kindOf(err error) string {
	_, isTLS := adapter.As[*tls.CertificateVerificationError](err)
	_, isNetwork := adapter.As[*net.OpError](err)
	_, isTooLarge := adapter.As[kafka.MessageTooLargeError](err)
	switch {
	case isTLS:
		return "tls"
	case isTooLarge:
		return "too_large"
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, os.ErrDeadlineExceeded):
		return "timeout"
	case errors.Is(err, io.ErrClosedPipe):
		return "invalid_state"
	case isNetwork, errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return "network"
	}
	return "other"
}
