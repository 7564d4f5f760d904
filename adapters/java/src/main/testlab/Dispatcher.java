package testlab;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Gives each command its thread and its answer. Only the reading thread calls it, and it never blocks. */
final class Dispatcher {
  private static final int PROTOCOL = 2;

  private final Registry registry;
  private final Map<String, Executor> lanes = new HashMap<>();
  private final Map<String, List<Command>> held = new HashMap<>();

  Dispatcher(Registry registry) {
    this.registry = registry;
  }

  void accept(Command command) {
    switch (command.name) {
      case "hello" -> {
        Style.choose(command);
        complete(command, handshake());
      }
      case "ping" -> complete(command, null);
      case "finish" -> {
        complete(command, Threads.awaitClient());
        System.exit(0);
      }
      default -> {
        if (command.has("barrier")) hold(command, command.object("barrier"));
        else laneOf(command).execute(() -> start(command));
      }
    }
  }

  private JsonObject handshake() {
    return Json.object()
        .add("protocol", PROTOCOL)
        .add("client", Json.object().add("name", "org.apache.kafka:kafka-clients").add("version", Registry.CLIENT_VERSION))
        .add("runtime", Json.object().add("name", System.getProperty("java.vm.name")).add("version", Runtime.version().toString()));
  }

  private void hold(Command command, Fields barrier) {
    String name = barrier.text("name");
    List<Command> parties = held.computeIfAbsent(name, unused -> new ArrayList<>());
    parties.add(command);
    if (parties.size() < barrier.integer("parties")) return;
    // The gate keeps the first party from finishing while the last one's thread is still being made.
    var gate = new CompletableFuture<Void>();
    for (Command party : held.remove(name)) {
      laneOf(party).execute(() -> {
        gate.join();
        start(party);
      });
    }
    Output.emit(Output.event("released").add("barrier", name));
    gate.complete(null);
  }

  private Executor laneOf(Command command) {
    String lane = command.handle() + "/" + command.json.getString("actor", "");
    return lanes.computeIfAbsent(lane, Dispatcher::newLane);
  }

  /** An idle lane gives its thread up, or a soak would count those of closed handles as the client's leak. */
  private static Executor newLane(String name) {
    return new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> Threads.create(work, name));
  }

  private void start(Command command) {
    Handles.execute(command.handle(), () -> perform(command));
  }

  private void perform(Command command) {
    try {
      complete(command, registry.handlerOf(command.name).handle(command));
    } catch (Refusal refusal) {
      Output.emit(Output.event("refused").add("id", command.id).add("reason", refusal.getMessage()));
    } catch (Exception error) {
      Output.emit(Output.event("failed").add("id", command.id).add("error", Failures.describe(error)));
    }
  }

  private static void complete(Command command, JsonObject result) {
    Output.emit(Output.event("completed").add("id", command.id).add("result", result == null ? Json.NULL : result));
    command.afterwards.run();
  }
}
