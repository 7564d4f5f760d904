package testlab;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonObject;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.apache.kafka.clients.consumer.StickyAssignor;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A direct consumer, or a member of a classic or KIP-848 group. */
final class Consumer extends Poller implements ConsumerRebalanceListener {
  final KafkaConsumer<byte[], byte[]> kafka;
  final boolean isMember;
  private final boolean commitsOnRevoke;
  private final boolean unsubscribesFirst;
  private boolean isSubscribed;
  /** The record at which the handler is to stop, and whether it has. */
  private Fields holdAt;
  private boolean isHeld;

  static void register(Registry registry) {
    registry.answer("consumer.open", command -> {
      Settings settings = settingsOf(command);
      Handles.add(command, new Consumer(command, settings));
      return settings.result(ConsumerConfig.configDef());
    });
    registry.perform("consumer.assign", Consumer::assign);
    registry.perform("consumer.seek", command -> {
      for (Fields place : command.objects("offsets")) of(command).seek(place.topicPartition(), place.int64("offset"));
    });
    registry.perform("consumer.pause", command -> of(command).pause(command.topicPartitions("partitions")));
    registry.perform("consumer.resume", command -> of(command).resume(command.topicPartitions("partitions")));
    registry.perform("consumer.commit", command -> {
      if (command.has("offsets")) of(command).commitSync(offsetsOf(command));
      else of(command).commitSync();
    });
    registry.perform("consumer.subscribe", command -> named(command).subscribe(command.texts("topics")));
    registry.perform("consumer.hold", command -> named(command).holdAt = command);
    registry.perform("consumer.release", command -> {
      named(command).holdAt = null;
      named(command).isHeld = false;
    });
  }

  private Consumer(Command open, Settings settings) {
    super(open);
    kafka = new KafkaConsumer<>(settings.properties(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    List<String> topics = open.texts("topics");
    isMember = !open.text("protocol").equals("direct") && (open.has("pattern") || !topics.isEmpty());
    isSubscribed = isMember;
    commitsOnRevoke = open.has("commit_on_revoke") && open.flag("commit_on_revoke");
    // To unsubscribe is to leave the group with no automatic commit, which is not what every member's close must do.
    unsubscribesFirst = Style.is("close", "unsubscribe_first") && !open.has("auto_commit") && !open.has("instance_id");
    if (!isMember) return;
    if (open.has("pattern")) {
      // The client takes names or a pattern, and not both.
      var choices = new StringJoiner("|").add(open.text("pattern"));
      for (String topic : topics) choices.add(Pattern.quote(topic));
      kafka.subscribe(Pattern.compile(choices.toString()), this);
    } else {
      kafka.subscribe(topics, this);
    }
  }

  private static Settings settingsOf(Command open) {
    Settings settings = new Settings(open)
        .set("allow.auto.create.topics", false)
        .set("enable.auto.commit", open.has("auto_commit"))
        .copy("auto_commit", "auto.commit.interval.ms")
        .copy("group", "group.id")
        .copy("instance_id", "group.instance.id")
        .copy("rack", "client.rack")
        .copy("reset", "auto.offset.reset")
        .copy("isolation", "isolation.level")
        .copy("fetch_max_wait", "fetch.max.wait.ms")
        .copy("fetch_max_bytes", "fetch.max.bytes")
        .copy("partition_max_bytes", "max.partition.fetch.bytes")
        .copy("max_poll_interval", "max.poll.interval.ms");
    if (Style.is("poll", "single")) settings.set("max.poll.records", 1);
    settings.copy("max_records", "max.poll.records");
    if (open.text("protocol").equals("kip848")) {
      if (!Registry.clientIsAtLeast(4, 0)) throw new Refusal("KIP-848 needs kafka-clients 4.0");
      return settings.set("group.protocol", "consumer");
    }
    Class<?> assignor = switch (open.has("assignor") ? open.text("assignor") : "range") {
      case "roundrobin" -> RoundRobinAssignor.class;
      case "sticky" -> StickyAssignor.class;
      default -> RangeAssignor.class;
    };
    var assignors = new StringJoiner(",");
    if (open.flag("cooperative")) assignors.add(CooperativeStickyAssignor.class.getName());
    if (!open.flag("cooperative") || open.has("assignor")) assignors.add(assignor.getName());
    return settings
        .set("group.protocol", "classic")
        .set("partition.assignment.strategy", assignors)
        .copy("session_timeout", "session.timeout.ms")
        .copy("heartbeat_interval", "heartbeat.interval.ms");
  }

  private static Consumer named(Command command) {
    return Handles.get(command.handle(), Consumer.class);
  }

  static KafkaConsumer<byte[], byte[]> of(Command command) {
    return named(command).kafka;
  }

  private void subscribe(List<String> topics) {
    isSubscribed = !topics.isEmpty();
    if (isSubscribed) kafka.subscribe(topics, this);
    else kafka.unsubscribe();
  }

  private static void assign(Command command) {
    var kafka = of(command);
    String change = command.text("change");
    List<TopicPartition> named = command.topicPartitions("partitions");
    var assignment = new LinkedHashSet<>(change.equals("replace") ? named : kafka.assignment());
    if (change.equals("add")) assignment.addAll(named);
    if (change.equals("remove")) assignment.removeAll(named);
    kafka.assign(assignment);
    if (change.equals("remove")) return;
    for (Fields place : command.objects("partitions")) {
      switch (place.text("start")) {
        case "earliest" -> kafka.seekToBeginning(List.of(place.topicPartition()));
        case "latest" -> kafka.seekToEnd(List.of(place.topicPartition()));
        default -> kafka.seek(place.topicPartition(), place.int64("start"));
      }
    }
    // Those seeks are lazy: asking for the position resolves them.
    named.forEach(kafka::position);
  }

  static Map<TopicPartition, OffsetAndMetadata> offsetsOf(Command command) {
    var offsets = new LinkedHashMap<TopicPartition, OffsetAndMetadata>();
    String metadata = command.has("metadata") ? command.text("metadata") : "";
    for (Fields place : command.objects("offsets")) offsets.put(place.topicPartition(), new OffsetAndMetadata(place.int64("offset"), metadata));
    return offsets;
  }

  Map<TopicPartition, OffsetAndMetadata> positions() {
    var offsets = new LinkedHashMap<TopicPartition, OffsetAndMetadata>();
    for (TopicPartition place : kafka.assignment()) offsets.put(place, new OffsetAndMetadata(kafka.position(place)));
    return offsets;
  }

  static JsonObject membership(ConsumerGroupMetadata group) {
    return Json.object().add("member_id", group.memberId()).add("epoch", group.generationId());
  }

  @Override
  boolean canPoll() {
    return !isHeld && (isSubscribed || !kafka.assignment().isEmpty());
  }

  @Override
  boolean poll(Duration timeout) {
    var records = kafka.poll(timeout);
    if (records.count() > 0) Output.emit(event("records").add("records", Output.array(records, Output::record)));
    isHeld = holdAt != null && records.records(holdAt.topicPartition()).stream().anyMatch(record -> record.offset() == holdAt.int64("offset"));
    return records.count() > 0;
  }

  @Override
  void closeClient() {
    if (unsubscribesFirst && isSubscribed) subscribe(List.of());
    kafka.close();
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    Output.emit(change("assigned", partitions).merge(membership(kafka.groupMetadata())));
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    try {
      if (commitsOnRevoke) kafka.commitSync();
    } catch (RuntimeException error) {
      Output.emit(event("error").add("error", Failures.describe(error)));
    }
    Output.emit(change("revoked", partitions));
  }

  @Override
  public void onPartitionsLost(Collection<TopicPartition> partitions) {
    Output.emit(change("lost", partitions));
  }

  private JsonObject change(String kind, Collection<TopicPartition> partitions) {
    return event(kind).add("partitions", Output.array(partitions, Output::partition));
  }
}
