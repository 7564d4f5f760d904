package testlab;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;

/** What a consumer can be asked about offsets. */
final class Questions {
  static void register(Registry registry) {
    registry.answer("consumer.position", command -> answer(command, place -> found(place, Consumer.of(command).position(place))));
    registry.answer("consumer.committed", Questions::committed);
    registry.answer("consumer.list_offsets", Questions::listOffsets);
  }

  private static JsonObject committed(Command command) {
    var offsets = Consumer.of(command).committed(new HashSet<>(command.topicPartitions("partitions")));
    return answer(command, place -> {
      var committed = offsets.get(place);
      return committed == null ? found(place, null) : found(place, committed.offset()).add("metadata", committed.metadata());
    });
  }

  private static JsonObject listOffsets(Command command) {
    var kafka = Consumer.of(command);
    List<TopicPartition> places = command.topicPartitions("partitions");
    Map<TopicPartition, Long> offsets = new HashMap<>();
    switch (command.text("at")) {
      case "earliest" -> offsets.putAll(kafka.beginningOffsets(places));
      case "latest" -> offsets.putAll(kafka.endOffsets(places));
      default -> {
        Map<TopicPartition, Long> times = new HashMap<>();
        for (TopicPartition place : places) times.put(place, command.int64("at"));
        kafka.offsetsForTimes(times).forEach((place, first) -> offsets.put(place, first == null ? null : first.offset()));
      }
    }
    return answer(command, place -> found(place, offsets.get(place)));
  }

  private static JsonObject answer(Command command, Function<TopicPartition, JsonObject> find) {
    return Json.object().add("offsets", Output.array(command.topicPartitions("partitions"), find::apply));
  }

  private static JsonObject found(TopicPartition place, Long offset) {
    return offset == null ? Output.partition(place).add("offset", Json.NULL) : Output.offset(place, offset);
  }
}
