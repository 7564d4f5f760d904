package main

import (
	"context"
	"errors"
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"
	"testlab/adapter"
)

// By transactional ID, the sessions that a consumer has opened and no producer has yet taken.
var sessions sync.Map

func init() {
	adapter.Perform((*session).begin)
	adapter.Perform((*session).commit)
	adapter.Perform((*session).abort)
	adapter.Perform((*session).send)
}

// A session is the producer's side of a member that is also a transactional producer.
type session struct {
	member   *consumer
	transact *kgo.GroupTransactSession
	isOpen   bool
}

func (c *consumer) openSession(id string, opening adapter.Opening, own []kgo.Opt) error {
	options, err := optionsOf(opening, append(own, kgo.TransactionalID(id), kgo.RecordPartitioner(choosingPartitioner())))
	if err != nil {
		return err
	}
	transact, err := kgo.NewGroupTransactSession(options...)
	if err != nil {
		return adapter.Refusal(err.Error())
	}
	c.kafka = transact.Client()
	sessions.Store(id, &session{member: c, transact: transact})
	return nil
}

// BetweenPolls gives the session's commands their turn among the member's, as the client forbids a poll during Begin or End.
func (s *session) BetweenPolls(command func()) { s.member.BetweenPolls(command) }

func (s *session) send(command adapter.ProducerSend) error {
	return producer{s.member.connection, true}.send(command)
}

func (s *session) begin(adapter.TransactionBegin) error {
	s.isOpen = true
	return s.transact.Begin()
}

func (s *session) commit(adapter.TransactionCommit) error {
	s.isOpen = false
	isCommitted, err := s.transact.End(context.Background(), kgo.TryCommit)
	if err == nil && !isCommitted {
		return errors.New("the session aborted the transaction")
	}
	return err
}

// An application calls End once for each transaction, since End aborts what it can't commit.
func (s *session) abort(adapter.TransactionAbort) (err error) {
	if s.isOpen {
		s.isOpen = false
		_, err = s.transact.End(context.Background(), kgo.TryAbort)
	}
	return err
}

// Close leaves the client to the member.
func (s *session) Close() error { return nil }
