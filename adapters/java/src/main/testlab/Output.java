package testlab;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonArray;
import com.eclipsesource.json.JsonObject;
import com.eclipsesource.json.JsonValue;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Events, and the protocol's form of the values in them. */
final class Output {
  private static final PrintStream STDOUT = new PrintStream(new FileOutputStream(FileDescriptor.out));

  static JsonObject event(String name) {
    return Json.object().add("event", name);
  }

  /** Writes a whole line at once, from any thread. */
  static void emit(JsonObject event) {
    STDOUT.writeBytes((event + "\n").getBytes(StandardCharsets.UTF_8));
  }

  static <T> JsonArray array(Iterable<T> items, Function<T, JsonValue> convert) {
    var array = new JsonArray();
    for (T item : items) array.add(convert.apply(item));
    return array;
  }

  static JsonObject partition(TopicPartition place) {
    return Json.object().add("topic", place.topic()).add("partition", place.partition());
  }

  static JsonObject offset(TopicPartition place, long offset) {
    return partition(place).add("offset", Long.toString(offset));
  }

  static JsonObject record(ConsumerRecord<byte[], byte[]> record) {
    return offset(new TopicPartition(record.topic(), record.partition()), record.offset())
        .add("key", bytes(record.key()))
        .add("value", bytes(record.value()))
        .add("headers", array(record.headers(), header -> Json.object().add("key", header.key()).add("value", bytes(header.value()))))
        .add("timestamp", Long.toString(record.timestamp()));
  }

  private static JsonValue bytes(byte[] bytes) {
    return bytes == null ? Json.NULL : Json.object().add("base64", Base64.getEncoder().encodeToString(bytes));
  }
}
