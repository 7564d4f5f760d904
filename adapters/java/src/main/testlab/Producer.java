package testlab;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonObject;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

record Producer(KafkaProducer<byte[], byte[]> kafka) implements Handle {
  /** The protocol's counter for each of the client's metrics. It has none for records in flight. */
  private static final Map<String, String> COUNTERS = Map.of(
      "record-send-total", "records_sent",
      "record-error-total", "records_failed",
      "request-total", "requests",
      "response-total", "responses",
      "request-latency-avg", "latency_mean",
      "request-latency-max", "latency_max");

  static void register(Registry registry) {
    registry.answer("producer.open", Producer::open);
    registry.perform("producer.send", command -> {
      var kafka = of(command);
      for (Fields record : command.objects("records")) new Send(record).start(kafka);
    });
    registry.perform("producer.flush", command -> of(command).flush());
    registry.answer("producer.metrics", Producer::metrics);
  }

  static KafkaProducer<byte[], byte[]> of(Command command) {
    return Handles.get(command.handle(), Producer.class).kafka;
  }

  @Override
  public void close() {
    kafka.close();
  }

  private static JsonObject open(Command command) {
    boolean isTransactional = command.has("transactional_id");
    Settings settings = new Settings(command)
        .set("enable.idempotence", isTransactional || command.flag("idempotent"))
        .copy("acks", "acks")
        .copy("compression", "compression.type")
        .copy("transactional_id", "transactional.id")
        .copy("transaction_timeout", "transaction.timeout.ms")
        // The client bounds a send in two parts: its wait for metadata, and its delivery.
        .copy("delivery_timeout", "max.block.ms")
        .copy("delivery_timeout", "delivery.timeout.ms")
        .copy("retries", "retries")
        .copy("retry_backoff", "retry.backoff.ms")
        .copy("linger", "linger.ms")
        .copy("batch_size", "batch.size")
        .copy("max_in_flight", "max.in.flight.requests.per.connection");
    var kafka = new KafkaProducer<>(settings.properties(), new ByteArraySerializer(), new ByteArraySerializer());
    Handles.add(command, new Producer(kafka));
    try {
      if (isTransactional) kafka.initTransactions();
    } catch (KafkaException error) {
      // The producer would go on asking for its ID, and so fence the one that is opened in its place.
      kafka.close(Duration.ZERO);
      throw error;
    }
    return settings.result(ProducerConfig.configDef());
  }

  private static JsonObject metrics(Command command) {
    JsonObject snapshot = Json.object();
    of(command).metrics().forEach((name, metric) -> {
      String counter = COUNTERS.get(name.name());
      if (counter == null || !name.group().equals("producer-metrics")) return;
      snapshot.set("client_id", name.tags().get("client-id"));
      // A latency is NaN until there has been a request.
      if (metric.metricValue() instanceof Double value && Double.isFinite(value)) snapshot.set(counter, value.doubleValue());
    });
    return snapshot;
  }
}
