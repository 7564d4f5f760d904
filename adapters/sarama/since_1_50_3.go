//go:build !before1.50.3

package main

import "github.com/IBM/sarama"

func init() {
	// The client now keeps to the versions that a broker offers, whatever it is told to assume.
	versions["newest"] = sarama.MaxVersion
	blocksOf = func(response *sarama.OffsetFetchResponse) map[string]map[int32]*sarama.OffsetFetchResponseBlock {
		if len(response.Groups) > 0 {
			return response.Groups[0].Blocks
		}
		return response.Blocks
	}
	newPartitioner = sarama.NewMurmur2Partitioner
	addOffsets = func(p sarama.AsyncProducer, offsets map[string][]*sarama.PartitionOffsetMetadata, m *member, session sarama.ConsumerGroupSession) error {
		return p.AddOffsetsToTxnWithGroupMetadata(offsets, sarama.NewConsumerGroupMetadataFromSession(session, m.open.Group, m.open.InstanceID))
	}
}
