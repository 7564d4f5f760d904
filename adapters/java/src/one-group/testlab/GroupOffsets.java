package testlab;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;

/** Before 3.3 a call takes one group. */
final class GroupOffsets {
  static Map<String, KafkaFuture<Map<TopicPartition, OffsetAndMetadata>>> list(Command command, List<TopicPartition> places) {
    var options = Administrator.timed(new ListConsumerGroupOffsetsOptions(), command).topicPartitions(places);
    return Administrator.each(command.texts("groups"), group ->
        Administrator.of(command).listConsumerGroupOffsets(group, options).partitionsToOffsetAndMetadata());
  }
}
