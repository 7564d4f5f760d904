// Testlab's adapter for IBM's Sarama. Each handle has a sarama.Client of its own, and each file registers its own commands.
package main

import (
	"crypto/tls"
	"errors"
	"io"
	"log"
	"net"
	"os"
	"slices"
	"strings"

	"github.com/IBM/sarama"
	"testlab/adapter"
)

func main() {
	if os.Getenv("SARAMA_DEBUG") != "" {
		sarama.Logger = log.Default()
	}
	adapter.Serve(adapter.Options{Describe: describe, Package: "github.com/IBM/sarama"})
}

func describe(err error) adapter.Failure {
	described := adapter.Failure{Kind: kindOf(err), Message: err.Error()}
	if code, ok := adapter.As[sarama.KError](err); ok {
		described.Code = adapter.Pointer(int32(code))
	}
	return described
}

// failureOf is for the client's results, in which a code of 0 means no error.
func failureOf(code sarama.KError) *adapter.Failure {
	if code == sarama.ErrNoError {
		return nil
	}
	return adapter.Describe(code)
}

func kindOf(err error) string {
	_, isTLS := adapter.As[*tls.CertificateVerificationError](err)
	_, isNetwork := adapter.As[*net.OpError](err)
	_, isSetting := adapter.As[sarama.ConfigurationError](err)
	isAny := func(targets ...error) bool {
		return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
	}
	switch {
	case isTLS:
		return "tls"
	case isAny(sarama.ErrSASLAuthenticationFailed):
		return "authentication"
	case isSetting && strings.Contains(err.Error(), "larger than configured"): // The client has no error of its own for this.
		return "too_large"
	case isSetting, isAny(sarama.ErrInvalidPartition):
		return "invalid_argument"
	case isAny(os.ErrDeadlineExceeded):
		return "timeout"
	case isAny(errNoSession):
		return "rebalance"
	case isAny(sarama.ErrClosedClient, sarama.ErrClosedConsumerGroup, sarama.ErrShuttingDown, sarama.ErrTransactionNotReady, sarama.ErrTransitionNotAllowed):
		return "invalid_state"
	case isNetwork, isAny(sarama.ErrOutOfBrokers, sarama.ErrNotConnected, io.EOF, io.ErrUnexpectedEOF):
		return "network"
	}
	return "other"
}
