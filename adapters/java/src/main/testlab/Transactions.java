package testlab;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonObject;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

final class Transactions {
  private record Progress(Map<TopicPartition, OffsetAndMetadata> offsets, ConsumerGroupMetadata group) {}

  static void register(Registry registry) {
    registry.perform("transaction.begin", command -> Producer.of(command).beginTransaction());
    registry.answer("transaction.offsets", Transactions::sendOffsets);
    registry.perform("transaction.commit", command -> Producer.of(command).commitTransaction());
    registry.perform("transaction.abort", command -> Producer.of(command).abortTransaction());
  }

  private static JsonObject sendOffsets(Command command) throws ExecutionException, InterruptedException {
    Consumer consumer = Handles.get(command.text("consumer"), Consumer.class);
    Progress progress = consumer.call(() ->
        new Progress(command.has("offsets") ? Consumer.offsetsOf(command) : consumer.positions(), consumer.kafka.groupMetadata()));
    Producer.of(command).sendOffsetsToTransaction(progress.offsets, progress.group);
    JsonObject result = Json.object()
        .add("offsets", Output.array(progress.offsets.entrySet(), entry -> Output.offset(entry.getKey(), entry.getValue().offset())));
    return consumer.isMember ? result.merge(Consumer.membership(progress.group)) : result;
  }
}
