package testlab;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;

/** Opens each kind of handle against a socket that never answers, so that the build learns which classes to archive. */
public final class WarmUp {
  private static final String COMMANDS = """
      "producer.open", "handle": "p", "idempotent": true, "delivery_timeout": 300, "request_timeout": 200
      "producer.send", "handle": "p", "records": [{"operation": "s", "topic": "t", "value": "v", "headers": []}]
      "producer.metrics", "handle": "p"
      "consumer.open", "handle": "c", "protocol": "classic", "cooperative": false
      "consumer.open", "handle": "k", "protocol": "kip848"
      "share.open", "handle": "s", "acquire_mode": "batch_optimized"
      "admin.open", "handle": "a"
      """;
  private static final String SHARED = """
      "id": "1", "client": "client", "client_id": "warm-up", "native": {}, "group": "g", "topics": ["t"]""";

  public static void main(String[] args) throws Exception {
    Jvm.prepare();
    Registry registry = Main.registry();
    new Dispatcher(registry).accept(command("\"hello\""));
    try (var socket = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"))) {
      String open = "\"client.open\", \"handle\": \"client\", \"connection\": {\"bootstrap\": [\"127.0.0.1:%d\"]}\n";
      for (String line : (open.formatted(socket.getLocalPort()) + COMMANDS).lines().toList()) {
        Command command = command(line);
        try {
          registry.handlerOf(command.name).handle(command);
          command.afterwards.run();
        } catch (Refusal refusal) {
          // An older client lacks some kinds of handle.
        }
      }
      beginHandshake(socket.getLocalPort());
      // Time for the first polls. Cutting them short would only leave a few classes out of the archive.
      Thread.sleep(500);
      System.exit(0);
    }
  }

  /** Most of the classes of TLS and SASL are loaded before the other side has to answer. */
  private static void beginHandshake(int port) {
    Admin.create(Map.of(
        "bootstrap.servers", "127.0.0.1:" + port,
        "security.protocol", "SASL_SSL",
        "sasl.mechanism", "SCRAM-SHA-512",
        "sasl.jaas.config", "org.apache.kafka.common.security.scram.ScramLoginModule required username=u password=p;"));
  }

  private static Command command(String fields) {
    return new Command("{\"command\": " + fields + ", " + SHARED + "}");
  }
}
