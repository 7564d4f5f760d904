package testlab;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;

/** Java has no object that its producers and consumers share, so a client is only their common properties. */
record Client(Map<String, Object> properties) implements Handle {
  static void register(Registry registry) {
    registry.offer("client.ready", "threads", "tls", "sasl.plain", "sasl.scram", "headers.ordered");
    registry.offer("codec.gzip", "codec.snappy", "codec.lz4", "codec.zstd");
    registry.offer("option.request_timeout", "option.metadata_max_age");
    registry.perform("client.open", command -> Handles.add(command, new Client(propertiesOf(command))));
    registry.perform("client.ready", command -> {
      try (Admin admin = Admin.create(Handles.get(command.handle(), Client.class).properties)) {
        admin.describeCluster().nodes().get();
      }
    });
    registry.perform("close", command -> Handles.get(command.handle(), Handle.class).close());
  }

  @Override
  public void close() {}

  private static Map<String, Object> propertiesOf(Command open) {
    Fields connection = open.object("connection");
    var properties = new HashMap<String, Object>();
    properties.put("client.id", open.text("client_id"));
    properties.put("bootstrap.servers", String.join(",", connection.texts("bootstrap")));
    properties.put("security.protocol", (connection.has("sasl") ? "SASL_" : "") + (connection.has("tls") ? "SSL" : "PLAINTEXT"));
    // Nothing reads JMX or telemetry here, and both are slow to start.
    properties.put("metric.reporters", "");
    properties.put("auto.include.jmx.reporter", "false");
    properties.put("enable.metrics.push", "false");
    if (connection.has("tls")) {
      properties.put("ssl.truststore.type", "PEM");
      properties.put("ssl.truststore.certificates", variable(connection.object("tls"), "ca_variable"));
    }
    if (connection.has("sasl")) {
      Fields sasl = connection.object("sasl");
      String module = sasl.text("mechanism").equals("PLAIN") ? "plain.PlainLoginModule" : "scram.ScramLoginModule";
      properties.put("sasl.mechanism", sasl.text("mechanism"));
      properties.put("sasl.jaas.config", "org.apache.kafka.common.security.%s required username=%s password=%s;"
          .formatted(module, quote(variable(sasl, "username_variable")), quote(variable(sasl, "password_variable"))));
    }
    return Map.copyOf(properties);
  }

  private static String variable(Fields fields, String name) {
    String value = System.getenv(fields.text(name));
    if (value == null) throw new Refusal("the variable " + fields.text(name) + " is not set");
    return value;
  }

  /** A string as a JAAS configuration writes it. */
  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r") + '"';
  }
}
