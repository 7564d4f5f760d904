package testlab;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonArray;
import com.eclipsesource.json.JsonObject;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A member of a share group. It is compiled only against a client that has them. */
final class ShareMember extends Poller {
  private record Place(String topic, int partition, long offset) {}

  private final KafkaShareConsumer<byte[], byte[]> kafka;
  private final Map<Place, ConsumerRecord<byte[], byte[]>> held = new HashMap<>();
  /** A poll would send the decisions that are meant for the close. */
  private boolean awaitsClose;
  private Exception failureOnClose;

  static void register(Registry registry) {
    registry.answer("share.open", command -> {
      Settings settings = settingsOf(command);
      Handles.add(command, new ShareMember(command, settings));
      return settings.result(ConsumerConfig.configDef());
    });
    registry.answer("share.acknowledge", command -> Handles.get(command.handle(), ShareMember.class).acknowledge(command));
  }

  private ShareMember(Command open, Settings settings) {
    super(open);
    kafka = new KafkaShareConsumer<>(settings.properties(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    kafka.subscribe(open.texts("topics"));
  }

  private static Settings settingsOf(Command open) {
    if (open.text("acquire_mode").equals("record_limit") && !Registry.clientIsAtLeast(4, 2)) {
      throw new Refusal("record_limit needs kafka-clients 4.2");
    }
    return new Settings(open)
        .set("share.acknowledgement.mode", "explicit")
        .set("allow.auto.create.topics", false)
        .copy("acquire_mode", "share.acquire.mode")
        .copy("group", "group.id")
        .copy("max_records", "max.poll.records")
        .copy("fetch_max_wait", "fetch.max.wait.ms");
  }

  private JsonObject acknowledge(Command command) {
    for (Fields each : command.objects("decisions")) {
      var record = held.remove(new Place(each.text("topic"), each.integer("partition"), each.int64("offset")));
      if (record == null) throw new Refusal("the member does not hold " + each.json);
      kafka.acknowledge(record, AcknowledgeType.valueOf(each.text("decision").toUpperCase(Locale.ROOT)));
    }
    var outcomes = new JsonArray();
    if (command.flag("commit")) {
      kafka.commitSync().forEach((place, error) ->
          outcomes.add(Output.partition(place.topicPartition()).add("error", error.isPresent() ? Failures.describe(error.get()) : Json.NULL)));
    } else {
      awaitsClose = true;
      // This callback is the client's only way to say that its close could not deliver a decision.
      kafka.setAcknowledgementCommitCallback((offsets, error) -> {
        if (error != null) failureOnClose = error;
      });
    }
    return Json.object().add("partitions", outcomes);
  }

  @Override
  boolean canPoll() {
    return held.isEmpty() && !awaitsClose;
  }

  @Override
  boolean poll(Duration timeout) {
    var records = new JsonArray();
    for (var record : kafka.poll(timeout)) {
      held.put(new Place(record.topic(), record.partition(), record.offset()), record);
      records.add(Output.record(record).add("delivery_count", record.deliveryCount().orElse((short) 0)));
    }
    if (!records.isEmpty()) Output.emit(event("records").add("records", records));
    return !records.isEmpty();
  }

  @Override
  void closeClient() {
    failureOnClose = null;
    kafka.close();
    if (failureOnClose != null) throw new KafkaException("an acknowledgement failed during the close", failureOnClose);
  }
}
