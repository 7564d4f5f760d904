package testlab;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;

/** Java has no object that its producers and consumers share, so a client is only their common properties. */
record Client(Map<String, Object> properties) implements Handle {
  static void register(Registry registry) {
    registry.perform("client.open", command -> Handles.add(command, new Client(propertiesOf(command))));
    registry.perform("client.ready", command -> {
      try (Admin admin = Admin.create(Handles.get(command.handle(), Client.class).properties)) {
        admin.describeCluster().nodes().get();
      }
    });
    registry.perform("client.rotate", command -> Credentials.rotate(command.handle()));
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
      Fields tls = connection.object("tls");
      properties.put("ssl.truststore.type", "PEM");
      properties.put("ssl.truststore.certificates", variable(tls, "ca_variable"));
      if (tls.has("identity")) {
        properties.put("ssl.keystore.type", "PEM");
        properties.put("ssl.keystore.certificate.chain", variable(tls.object("identity"), "certificate_variable"));
        properties.put("ssl.keystore.key", variable(tls.object("identity"), "key_variable"));
      }
    }
    if (connection.has("sasl")) {
      Fields sasl = connection.object("sasl");
      String mechanism = sasl.text("mechanism");
      String module = switch (mechanism) {
        case "PLAIN" -> "plain.PlainLoginModule";
        case "OAUTHBEARER" -> "oauthbearer.OAuthBearerLoginModule";
        default -> "scram.ScramLoginModule";
      };
      properties.put("sasl.mechanism", mechanism);
      Credentials.keep(open.handle(), sasl);
      if (mechanism.equals("OAUTHBEARER")) properties.put("sasl.login.callback.handler.class", Credentials.class.getName());
      else if (sasl.has("next")) properties.put("sasl.client.callback.handler.class", Credentials.class.getName());
      properties.put("sasl.jaas.config", "org.apache.kafka.common.security.%s required client=%s username=%s password=%s;"
          .formatted(module, quote(open.handle()), quote(variable(sasl, "username_variable")), quote(variable(sasl, "password_variable"))));
    }
    return Map.copyOf(properties);
  }

  static String variable(Fields fields, String name) {
    String value = System.getenv(fields.text(name));
    if (value == null) throw new Refusal("the variable " + fields.text(name) + " is not set");
    return value;
  }

  /** A string as a JAAS configuration writes it. */
  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r") + '"';
  }
}
