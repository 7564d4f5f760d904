package testlab;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** The adapter for Apache Kafka's Java client. */
public final class Main {
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Jvm.prepare();
    var dispatcher = new Dispatcher(registry());
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = input.readLine()) != null; ) dispatcher.accept(new Command(line));
    System.exit(0);
  }

  static Registry registry() throws ReflectiveOperationException {
    var registry = new Registry();
    Client.register(registry);
    Producer.register(registry);
    Transactions.register(registry);
    Administrator.register(registry);
    Consumer.register(registry);
    Questions.register(registry);
    if (Registry.clientIsAtLeast(4, 1)) {
      // By name, as the class is not compiled against an older client.
      Class.forName("testlab.ShareMember").getDeclaredMethod("register", Registry.class).invoke(null, registry);
    }
    return registry;
  }
}
