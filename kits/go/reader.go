package adapter

import (
	"sync"
	"sync/atomic"
	"time"
)

// PauseAfterError is how long to wait before the next poll. Some errors come from every one at once, which would otherwise spin.
const PauseAfterError = 100 * time.Millisecond

// A Reader reports what a consumer or a share member says as it runs. A handle that embeds one also takes the commands
// `consumer.hold` and `consumer.release`. Each report waits until the handle's opening has been answered.
type Reader struct {
	name       string
	starting   sync.Once
	running    chan struct{}
	hasStopped atomic.Bool

	mu sync.Mutex
	// The record at which the application's handler is to stop, and once it has, a channel that closes at its release.
	holdAt   *Position
	released chan struct{}
}

func init() {
	type handle interface{ reader() *Reader }
	Perform(func(h handle, command ConsumerHold) error {
		h.reader().setHold(&Position{command.Topic, command.Partition, command.Offset})
		return nil
	})
	Perform(func(h handle, _ ConsumerRelease) error {
		h.reader().setHold(nil)
		return nil
	})
}

// NewReader is for a client that calls the application. One that is polled needs a Poller.
func NewReader(opening Opening) *Reader {
	return &Reader{name: opening.Handle, running: make(chan struct{})}
}

func (r *Reader) Deliver(records ...DeliveredRecord) {
	if len(records) == 0 {
		return
	}
	r.mu.Lock()
	for _, each := range records {
		if r.holdAt != nil && *r.holdAt == (Position{each.Topic, each.Partition, each.Offset}) {
			r.holdAt, r.released = nil, make(chan struct{})
		}
	}
	r.mu.Unlock()
	r.emit(Records{Handle: r.name, Records: records})
}

// IsHeld says whether the application's handler has stopped at a record that was delivered.
func (r *Reader) IsHeld() bool { return r.hold() != nil }

// AwaitRelease returns once the handler may go on.
func (r *Reader) AwaitRelease() {
	if released := r.hold(); released != nil {
		<-released
	}
}

func (r *Reader) Assigned(event Assigned) {
	event.Handle = r.name
	r.emit(event)
}

func (r *Reader) Revoked(partitions []Place) { r.emit(Revoked{r.name, partitions}) }

func (r *Reader) Lost(partitions []Place) { r.emit(Lost{r.name, partitions}) }

// Report does nothing if there is no error.
func (r *Reader) Report(err error) {
	if err != nil {
		r.emit(Error{r.name, *Describe(err)})
	}
}

// Stopped says that the stream of records has ended. A later call says nothing more.
func (r *Reader) Stopped() {
	if !r.hasStopped.Swap(true) {
		r.emit(Stopped{r.name})
	}
}

func (r *Reader) reader() *Reader { return r }

func (r *Reader) startOnce() { r.starting.Do(func() { close(r.running) }) }

func (r *Reader) emit(event interface{ event() string }) {
	<-r.running
	emit(event)
}

func (r *Reader) hold() chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.released
}

func (r *Reader) setHold(at *Position) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.holdAt = at; at == nil && r.released != nil {
		close(r.released)
		r.released = nil
	}
}
