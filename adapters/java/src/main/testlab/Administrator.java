package testlab;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonArray;
import com.eclipsesource.json.JsonObject;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;

/** An admin handle, with its calls on the cluster, topics and logs. */
record Administrator(Admin kafka) implements Handle {
  static void register(Registry registry) {
    registry.answer("admin.open", command -> {
      var settings = new Settings(command);
      Handles.add(command, new Administrator(Admin.create(settings.properties())));
      return settings.result(AdminClientConfig.configDef());
    });
    registry.answer("admin.describe_cluster", Administrator::describeCluster);
    registry.answer("admin.create_topics", Administrator::createTopics);
    registry.answer("admin.add_partitions", Administrator::addPartitions);
    registry.answer("admin.delete_topics", command -> outcomes(
        of(command).deleteTopics(command.texts("topics"), timed(new DeleteTopicsOptions(), command)).topicNameValues(), Administrator::topic));
    registry.answer("admin.describe_topics", Administrator::describeTopics);
    registry.answer("admin.list_topics", command -> Json.object()
        .add("topics", Output.array(of(command).listTopics(timed(new ListTopicsOptions(), command)).names().get(), Json::value)));
    registry.answer("admin.list_offsets", command ->
        listOffsets(command, command.text("at").equals("earliest") ? OffsetSpec.earliest() : OffsetSpec.latest()));
    registry.answer("admin.offsets_by_time", command -> listOffsets(command, OffsetSpec.forTimestamp(command.int64("timestamp"))));
    registry.answer("admin.delete_records", Administrator::deleteRecords);
    SettingAdministration.register(registry);
    ReplicaAdministration.register(registry);
    GroupAdministration.register(registry);
    AclAdministration.register(registry);
  }

  static Admin of(Command command) {
    return Handles.get(command.handle(), Administrator.class).kafka;
  }

  static <T extends AbstractOptions<T>> T timed(T options, Command command) {
    return options.timeoutMs(command.integer("timeout"));
  }

  static <K> JsonObject outcomes(Map<K, KafkaFuture<Void>> futures, Function<K, JsonObject> name) throws InterruptedException {
    return outcomes(futures, name, (outcome, nothing) -> {});
  }

  /** Waits for each resource's future, and gives its value or its error under the resource's name. */
  static <K, V> JsonObject outcomes(Map<K, KafkaFuture<V>> futures, Function<K, JsonObject> name, BiConsumer<JsonObject, V> fill)
      throws InterruptedException {
    var outcomes = new JsonArray();
    for (var entry : futures.entrySet()) {
      JsonObject outcome = name.apply(entry.getKey());
      try {
        fill.accept(outcome, entry.getValue().get());
      } catch (ExecutionException error) {
        outcome.add("error", Failures.describe(error));
      }
      outcomes.add(outcome);
    }
    return Json.object().add("outcomes", outcomes);
  }

  @Override
  public void close() {
    kafka.close();
  }

  private static JsonObject describeCluster(Command command) throws ExecutionException, InterruptedException {
    var cluster = of(command).describeCluster(timed(new DescribeClusterOptions(), command));
    JsonObject result = Json.object().add("cluster_id", cluster.clusterId().get()).add("brokers", ids(cluster.nodes().get()));
    Node controller = cluster.controller().get();
    return controller == null ? result : result.add("controller", controller.id());
  }

  private static JsonObject createTopics(Command command) throws InterruptedException {
    List<NewTopic> topics = command.objects("topics").stream()
        .map(each -> new NewTopic(each.text("topic"), each.integer("partitions"), (short) each.integer("replicas")).configs(SettingAdministration.settingsOf(each)))
        .toList();
    var options = timed(new CreateTopicsOptions(), command).validateOnly(command.flag("validate_only"));
    return outcomes(of(command).createTopics(topics, options).values(), Administrator::topic);
  }

  private static JsonObject addPartitions(Command command) throws InterruptedException {
    var counts = command.objects("topics").stream()
        .collect(Collectors.toMap(each -> each.text("topic"), each -> NewPartitions.increaseTo(each.integer("partitions"))));
    var options = timed(new CreatePartitionsOptions(), command).validateOnly(command.flag("validate_only"));
    return outcomes(of(command).createPartitions(counts, options).values(), Administrator::topic);
  }

  private static JsonObject describeTopics(Command command) throws InterruptedException {
    var futures = of(command).describeTopics(command.texts("topics"), timed(new DescribeTopicsOptions(), command)).topicNameValues();
    return outcomes(futures, Administrator::topic, (outcome, description) ->
        outcome.add("partitions", Output.array(description.partitions(), each -> Json.object()
            .add("partition", each.partition())
            .add("leader", each.leader() == null ? -1 : each.leader().id())
            .add("replicas", ids(each.replicas()))
            .add("isr", ids(each.isr())))));
  }

  private static JsonObject listOffsets(Command command, OffsetSpec wanted) throws InterruptedException {
    var options = command.has("isolation")
        ? new ListOffsetsOptions(command.text("isolation").equals("read_committed") ? IsolationLevel.READ_COMMITTED : IsolationLevel.READ_UNCOMMITTED)
        : new ListOffsetsOptions();
    List<TopicPartition> places = command.topicPartitions("partitions");
    var result = of(command).listOffsets(each(places, place -> wanted), timed(options, command));
    return outcomes(each(places, result::partitionResult), Output::partition, (outcome, found) -> outcome.add("offset", Long.toString(found.offset())));
  }

  private static JsonObject deleteRecords(Command command) throws InterruptedException {
    var offsets = command.objects("offsets").stream()
        .collect(Collectors.toMap(Fields::topicPartition, each -> RecordsToDelete.beforeOffset(each.int64("offset"))));
    var futures = of(command).deleteRecords(offsets, timed(new DeleteRecordsOptions(), command)).lowWatermarks();
    return outcomes(futures, Output::partition, (outcome, deleted) -> outcome.add("low", Long.toString(deleted.lowWatermark())));
  }

  static <K, V> Map<K, V> each(Collection<K> keys, Function<K, V> value) {
    var map = new HashMap<K, V>();
    for (K key : keys) map.put(key, value.apply(key));
    return map;
  }

  private static JsonObject topic(String name) {
    return Json.object().add("topic", name);
  }

  private static JsonArray ids(Iterable<Node> nodes) {
    return Output.array(nodes, node -> Json.value(node.id()));
  }
}
