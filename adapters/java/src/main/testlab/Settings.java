package testlab;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonObject;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;

/** The client's properties for one handle. */
final class Settings {
  private final Command open;
  private final Map<String, Object> values = new TreeMap<>();

  /** Starts from the connection of the client that the command names, and the options that every handle has. */
  Settings(Command open) {
    this.open = open;
    values.putAll(Handles.get(open.text("client"), Client.class).properties());
    copy("client_id", "client.id");
    copy("request_timeout", "request.timeout.ms");
    copy("metadata_max_age", "metadata.max.age.ms");
  }

  Settings set(String property, Object value) {
    values.put(property, value.toString());
    return this;
  }

  /** Sets a property from a field of the command, unless that is null, which stands for the client's default. */
  Settings copy(String field, String property) {
    return open.has(field) ? set(property, open.text(field)) : this;
  }

  /** What to hand the client. The subject's native options have the last word. */
  Map<String, Object> properties() {
    var all = new TreeMap<>(values);
    Fields extra = open.object("native");
    for (String property : extra.json.names()) all.put(property, extra.text(property));
    return all;
  }

  /** The result of an opening command. {@code known} tells which properties are secret. */
  JsonObject result(ConfigDef known) {
    JsonObject configuration = Json.object();
    properties().forEach((property, value) -> {
      ConfigDef.ConfigKey key = known.configKeys().get(property);
      boolean isSecret = key != null && key.type == ConfigDef.Type.PASSWORD;
      configuration.add(property, isSecret ? Password.HIDDEN : value.toString());
    });
    return Json.object().add("configuration", configuration);
  }
}
