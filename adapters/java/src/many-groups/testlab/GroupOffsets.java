package testlab;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;

/** From 3.3 one call takes every group. */
final class GroupOffsets {
  static Map<String, KafkaFuture<Map<TopicPartition, OffsetAndMetadata>>> list(Command command, List<TopicPartition> places) {
    var specs = Administrator.each(command.texts("groups"), group -> new ListConsumerGroupOffsetsSpec().topicPartitions(places));
    var result = Administrator.of(command).listConsumerGroupOffsets(specs, Administrator.timed(new ListConsumerGroupOffsetsOptions(), command));
    return Administrator.each(specs.keySet(), result::partitionsToOffsetAndMetadata);
  }
}
