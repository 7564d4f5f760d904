package main

import (
	"errors"
	"sync"

	"github.com/IBM/sarama"
	"testlab/adapter"
)

func init() {
	adapter.Perform((*direct).assign)
	adapter.Perform((*direct).commit)
}

type direct struct {
	*consumer
	kafka sarama.Consumer
	// For each partition, the function that closes it and waits for its channels to end.
	closers map[adapter.Place]func()
}

func openDirect(c *consumer) (*direct, error) {
	if c.open.AutoCommit != nil {
		return nil, adapter.Refusal("only a member of a group commits on its own")
	}
	kafka, err := sarama.NewConsumerFromClient(c.client)
	return &direct{c, kafka, map[adapter.Place]func(){}}, err
}

func (d *direct) assign(command adapter.ConsumerAssign) (err error) {
	if command.Change == "replace" {
		d.dropAll()
	}
	for _, each := range command.Partitions {
		place := adapter.Place{Topic: each.Topic, Partition: each.Partition}
		if d.drop(place); command.Change != "remove" {
			err = errors.Join(err, d.add(place, offsetOrEnd(each.Start)))
		}
	}
	return err
}

func (d *direct) add(place adapter.Place, start int64) error {
	partition, err := d.kafka.ConsumePartition(place.Topic, place.Partition, start)
	if err != nil {
		return err
	}
	var reading sync.WaitGroup
	reading.Go(func() {
		for message := range partition.Messages() {
			d.deliver(message, func() {})
		}
	})
	reading.Go(func() {
		for err := range partition.Errors() {
			d.Report(err)
		}
	})
	d.closers[place] = func() {
		partition.AsyncClose()
		reading.Wait()
	}
	return nil
}

func (d *direct) drop(place adapter.Place) {
	if closePartition, ok := d.closers[place]; ok {
		delete(d.closers, place)
		closePartition()
	}
}

func (d *direct) dropAll() {
	for place := range d.closers {
		d.drop(place)
	}
}

// A commit has no result. Its errors are in each partition's channel, which ends once the manager has closed.
func (d *direct) commit(command adapter.ConsumerCommit) error {
	if command.Offsets == nil {
		return adapter.Refusal("only a member of a group commits its own position")
	}
	manager, err := sarama.NewOffsetManagerFromClient(d.open.Group, d.client)
	if err != nil {
		return err
	}
	var managed []sarama.PartitionOffsetManager
	for _, each := range command.Offsets {
		partition, err := manager.ManagePartition(each.Topic, each.Partition)
		if err != nil {
			return errors.Join(err, manager.Close())
		}
		// One of these moves only forwards, and the other only back.
		partition.MarkOffset(each.Offset, "")
		partition.ResetOffset(each.Offset, "")
		managed = append(managed, partition)
	}
	manager.Commit()
	err = manager.Close()
	for _, partition := range managed {
		for failed := range partition.Errors() {
			err = errors.Join(err, failed)
		}
	}
	return err
}

func (d *direct) Close() error {
	defer d.Stopped()
	d.dropAll()
	return errors.Join(d.kafka.Close(), d.client.Close())
}
