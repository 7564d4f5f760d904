package testlab;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonObject;
import java.time.Duration;
import java.util.List;

/** Tells the client's threads from those of the adapter and the JVM. */
final class Threads {
  /** How long the protocol gives a client to wind down. */
  private static final Duration CLOSING_TIME = Duration.ofSeconds(3);
  private static final String OWN = "testlab-";
  /** The JVM starts these on first use, for any caller, and keeps them. */
  private static final List<String> SHARED = List.of("ForkJoinPool.commonPool", "CompletableFutureDelayScheduler");

  /** Makes one of the adapter's own threads. */
  static Thread create(Runnable work, String name) {
    return new Thread(work, OWN + name);
  }

  /** Waits for the client's threads to end, and gives the result of {@code finish}. Call it from the main thread. */
  static JsonObject awaitClient() {
    long deadline = System.nanoTime() + CLOSING_TIME.toNanos();
    try {
      for (Thread thread : ofClient()) thread.join(Math.max(1, Duration.ofNanos(deadline - System.nanoTime()).toMillis()));
    } catch (InterruptedException error) {
      throw new IllegalStateException("the client interrupted the main thread", error);
    }
    return Json.object().add("active", Output.array(ofClient(), thread -> Json.object().add("kind", "thread").add("name", thread.getName())));
  }

  /** The JVM's own threads are in another group than the main thread and those that it has started. */
  private static List<Thread> ofClient() {
    Thread main = Thread.currentThread();
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread != main && thread.getThreadGroup() == main.getThreadGroup())
        .filter(thread -> !thread.getName().startsWith(OWN) && SHARED.stream().noneMatch(thread.getName()::startsWith))
        .toList();
  }
}
