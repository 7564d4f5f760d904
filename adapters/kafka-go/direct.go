package main

import (
	"context"
	"errors"
	"strconv"

	"github.com/segmentio/kafka-go"
	"testlab/adapter"
)

// A direct consumer's own questions and commits have this long.
const callTimeout = 20_000

func init() {
	adapter.Perform((*direct).assign)
	adapter.Perform((*direct).commit)
}

// A direct consumer has a reader for each partition. It uses a kafka.Client for what a reader can't do without a group.
type direct struct {
	*consumer
	group   string
	admin   admin
	streams map[adapter.Place]stream
}

func openDirect(c *consumer, open adapter.ConsumerOpen, opening adapter.Opening) (*direct, error) {
	if open.AutoCommit != nil {
		return nil, adapter.Refusal("only a member of a group commits on its own")
	}
	calls, err := openAdmin(adapter.AdminOpen{}, opening)
	return &direct{c, open.Group, calls, map[adapter.Place]stream{}}, err
}

func (d *direct) assign(command adapter.ConsumerAssign) (err error) {
	if command.Change == "replace" {
		err = d.dropAll()
	}
	for _, each := range command.Partitions {
		place := adapter.Place{Topic: each.Topic, Partition: each.Partition}
		if err = errors.Join(err, d.drop(place)); command.Change != "remove" {
			err = errors.Join(err, d.add(place, each.Start))
		}
	}
	return err
}

func (d *direct) add(place adapter.Place, start string) error {
	offset, err := d.offsetOf(place, start)
	if err != nil {
		return err
	}
	config := d.config
	config.Topic, config.Partition = place.Topic, int(place.Partition)
	reader := kafka.NewReader(config)
	err = reader.SetOffset(offset)
	d.streams[place] = d.read(reader, func(_ context.Context, message kafka.Message) { d.deliver(message) })
	return err
}

func (d *direct) offsetOf(place adapter.Place, start string) (int64, error) {
	if start == "earliest" {
		return kafka.FirstOffset, nil
	}
	if start != "latest" {
		return strconv.ParseInt(start, 10, 64)
	}
	// LastOffset is looked up at some later time that nothing reports, and the command must end with a position.
	found, err := d.admin.within(callTimeout).ListOffsets(context.Background(), &kafka.ListOffsetsRequest{
		Topics:         map[string][]kafka.OffsetRequest{place.Topic: {kafka.LastOffsetOf(int(place.Partition))}},
		IsolationLevel: d.config.IsolationLevel,
	})
	if err != nil {
		return 0, err
	}
	return found.Topics[place.Topic][0].LastOffset, found.Topics[place.Topic][0].Error
}

func (d *direct) drop(place adapter.Place) error {
	dropped, ok := d.streams[place]
	if !ok {
		return nil
	}
	delete(d.streams, place)
	return dropped.close()
}

func (d *direct) dropAll() (err error) {
	for place := range d.streams {
		err = errors.Join(err, d.drop(place))
	}
	return err
}

func (d *direct) commit(command adapter.ConsumerCommit) error {
	if command.Offsets == nil {
		return adapter.Refusal("only a member of a group commits its own position")
	}
	committed, err := commitWithoutMember(d.admin.within(callTimeout), d.group, command.Offsets)
	for _, partitions := range committed {
		for _, partition := range partitions {
			err = errors.Join(err, partition.Error)
		}
	}
	return err
}

func (d *direct) Close() error {
	defer d.Stopped()
	return errors.Join(d.dropAll(), d.admin.Close())
}
