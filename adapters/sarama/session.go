package main

import (
	"github.com/IBM/sarama"
	"testlab/adapter"
)

// A member's handler. An eager member has a session for each generation. A cooperative one keeps its session, and learns of a
// rebalance only as its claims begin and end.

func (m *member) Setup(session sarama.ConsumerGroupSession) error {
	m.mu.Lock()
	m.session = session
	m.mu.Unlock()
	m.assigned(session, adapter.PlacesOf(session.Claims()))
	return nil
}

func (m *member) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	place := adapter.Place{Topic: claim.Topic(), Partition: claim.Partition()}
	if m.open.Cooperative {
		m.assigned(session, []adapter.Place{place})
		defer m.revoked(session, []adapter.Place{place})
	}
	for {
		select {
		case <-session.Context().Done():
			return nil
		case message, isOpen := <-claim.Messages():
			if !isOpen {
				return nil
			}
			m.deliver(message, func() {
				m.mu.Lock()
				defer m.mu.Unlock()
				m.next[place] = message.Offset + 1
			})
			if m.open.AutoCommit != nil {
				session.MarkMessage(message, "")
			}
		}
	}
}

func (m *member) Cleanup(session sarama.ConsumerGroupSession) error {
	m.revoked(session, adapter.PlacesOf(session.Claims()))
	m.mu.Lock()
	defer m.mu.Unlock()
	m.session = nil
	return nil
}

func (m *member) assigned(session sarama.ConsumerGroupSession, places []adapter.Place) {
	m.Assigned(adapter.Assigned{Partitions: places, MemberID: adapter.Pointer(session.MemberID()), Epoch: adapter.Pointer(session.GenerationID())})
}

func (m *member) revoked(session sarama.ConsumerGroupSession, places []adapter.Place) {
	var positions []adapter.Position
	m.mu.Lock()
	for _, place := range places {
		if offset, ok := m.next[place]; ok {
			positions = append(positions, adapter.Position{Topic: place.Topic, Partition: place.Partition, Offset: offset})
		}
		delete(m.next, place)
	}
	m.mu.Unlock()
	if m.open.CommitOnRevoke {
		commitIn(session, positions)
	}
	m.Revoked(places)
}
