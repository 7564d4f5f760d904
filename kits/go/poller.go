package adapter

import (
	"context"
	"sync"
)

// A Poller polls a client and runs its handle's commands in turn, so that all it says has one order.
type Poller struct {
	*Reader
	// While Paused is set, nothing is polled. Set it only in a poll or in a command.
	Paused   bool
	poll     func(context.Context)
	commands chan func()
	polling  sync.Once
}

// NewPoller takes a function that waits for records and delivers them. It must return soon once its context is cancelled,
// which is how a command gets its turn. Polling ends with Stopped.
func NewPoller(opening Opening, poll func(context.Context)) *Poller {
	return &Poller{Reader: NewReader(opening), poll: poll, commands: make(chan func())}
}

// BetweenPolls runs a function as a command is run. Don't call it from a poll or a command of the same handle.
func (p *Poller) BetweenPolls(command func()) {
	done := make(chan struct{})
	p.commands <- func() {
		defer close(done)
		command()
	}
	<-done
}

func (p *Poller) startOnce() {
	p.Reader.startOnce()
	p.polling.Do(func() { go p.run() })
}

func (p *Poller) run() {
	for {
		if p.Paused || p.IsHeld() || p.hasStopped.Load() {
			(<-p.commands)()
		} else {
			p.pollOnce()
		}
	}
}

func (p *Poller) pollOnce() {
	ctx, interrupt := context.WithCancel(context.Background())
	defer interrupt()
	done := make(chan struct{})
	go func() {
		defer close(done)
		p.poll(ctx)
	}()
	select {
	case <-done:
	case command := <-p.commands:
		interrupt()
		<-done
		command()
	}
}
