package testlab;

import com.eclipsesource.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/** The commands that the adapter knows. */
final class Registry {
  /** Returning completes the command, with this result unless it is null. A throw fails it. */
  interface Handler {
    JsonObject handle(Command command) throws Exception;
  }

  /** A handler for a command that has no result. */
  interface Action {
    void perform(Command command) throws Exception;
  }

  static final String CLIENT_VERSION = readClientVersion();

  private final Map<String, Handler> handlers = new HashMap<>();

  void answer(String name, Handler handler) {
    handlers.put(name, handler);
  }

  void perform(String name, Action action) {
    answer(name, command -> {
      action.perform(command);
      return null;
    });
  }

  Handler handlerOf(String name) {
    Handler handler = handlers.get(name);
    if (handler == null) throw new Refusal("the adapter has no handler for it");
    return handler;
  }

  static boolean clientIsAtLeast(int major, int minor) {
    String[] parts = CLIENT_VERSION.split("\\D+");
    int[] found = {Integer.parseInt(parts[0]), Integer.parseInt(parts[1])};
    return Arrays.compare(found, new int[] {major, minor}) >= 0;
  }

  private static String readClientVersion() {
    try (var file = Registry.class.getResourceAsStream("/kafka/kafka-version.properties")) {
      var properties = new Properties();
      properties.load(file);
      return properties.getProperty("version");
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
