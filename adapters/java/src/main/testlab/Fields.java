package testlab;

import com.eclipsesource.json.JsonObject;
import com.eclipsesource.json.JsonValue;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import org.apache.kafka.common.TopicPartition;

/** Typed reads of a JSON object. A missing field is a refusal, so that it never looks like the client's error. */
class Fields {
  final JsonObject json;

  Fields(JsonValue json) {
    this.json = json.asObject();
  }

  /** Whether the field is there, and not null. */
  boolean has(String name) {
    return json.get(name) != null && !json.get(name).isNull();
  }

  /** A string, or a number or boolean as it is written. */
  String text(String name) {
    JsonValue value = value(name);
    return value.isString() ? value.asString() : value.toString();
  }

  int integer(String name) {
    return value(name).asInt();
  }

  long int64(String name) {
    return Long.parseLong(text(name));
  }

  boolean flag(String name) {
    return value(name).asBoolean();
  }

  byte[] bytes(String name) {
    if (!has(name)) return null;
    if (value(name).isString()) return text(name).getBytes(StandardCharsets.UTF_8);
    return Base64.getDecoder().decode(object(name).text("base64"));
  }

  Fields object(String name) {
    return new Fields(value(name));
  }

  List<Fields> objects(String name) {
    return value(name).asArray().values().stream().map(Fields::new).toList();
  }

  List<String> texts(String name) {
    return value(name).asArray().values().stream().map(JsonValue::asString).toList();
  }

  List<Integer> integers(String name) {
    return value(name).asArray().values().stream().map(JsonValue::asInt).toList();
  }

  TopicPartition topicPartition() {
    return new TopicPartition(text("topic"), integer("partition"));
  }

  List<TopicPartition> topicPartitions(String name) {
    return objects(name).stream().map(Fields::topicPartition).toList();
  }

  private JsonValue value(String name) {
    if (!has(name)) throw new Refusal("it lacks the field " + name);
    return json.get(name);
  }
}
