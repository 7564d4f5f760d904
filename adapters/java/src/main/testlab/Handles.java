package testlab;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Every handle, by its name. */
final class Handles {
  private static final Map<String, Handle> ALL = new ConcurrentHashMap<>();

  static <T extends Handle> T add(Command open, T handle) {
    ALL.put(open.handle(), handle);
    return handle;
  }

  static <T extends Handle> T get(String name, Class<T> kind) {
    Handle handle = ALL.get(name);
    if (!kind.isInstance(handle)) throw new Refusal("there is no such handle as " + name);
    return kind.cast(handle);
  }

  /** Runs a command where its handle wants it. One that opens a handle runs on the caller's thread. */
  static void execute(String name, Runnable command) {
    Handle handle = ALL.get(name);
    if (handle == null) command.run();
    else handle.execute(command);
  }
}
