package adapter

import "sync"

// A Send reports what becomes of one record. Call Admit once, and if the record was accepted, Acknowledge or Fail once.
type Send struct {
	OutgoingRecord
	mu         sync.Mutex
	isAccepted bool
	// The client may say how a send ended before its call has returned. That waits here.
	early []Terminal
}

func (command ProducerSend) Sends() []*Send {
	var sends []*Send
	for _, record := range command.Records {
		sends = append(sends, &Send{OutgoingRecord: record})
	}
	return sends
}

// Admit says that the client took the record, or with an error that it refused it at once.
func (s *Send) Admit(err error) {
	if err != nil {
		emit(Rejected{s.Operation, *Describe(err)})
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	emit(Accepted{s.Operation})
	s.isAccepted = true
	for _, terminal := range s.early {
		emit(terminal)
	}
}

// Acknowledge takes a negative number for what the client doesn't say.
func (s *Send) Acknowledge(partition int32, offset int64) {
	terminal := Terminal{Terminal: "acknowledged"}
	if partition >= 0 {
		terminal.Partition = &partition
	}
	if offset >= 0 {
		terminal.Offset = &offset
	}
	s.end(terminal)
}

// Fail leaves it open whether the record was stored.
func (s *Send) Fail(err error) { s.end(Terminal{Terminal: "possibly_sent", Error: Describe(err)}) }

// FailUnsent is only for an error with which the client promises that nothing was stored.
func (s *Send) FailUnsent(err error) {
	s.end(Terminal{Terminal: "definitely_not_sent", Error: Describe(err)})
}

func (s *Send) end(terminal Terminal) {
	terminal.Operation = s.Operation
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isAccepted {
		emit(terminal)
	} else {
		s.early = append(s.early, terminal)
	}
}
