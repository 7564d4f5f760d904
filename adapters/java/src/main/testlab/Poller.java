package testlab;

import com.eclipsesource.json.JsonObject;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A handle whose client is not thread-safe. One thread polls it and runs its commands, so all it says has one order. */
abstract class Poller implements Handle {
  /** The longest that a command waits for its turn. A wake-up would be quicker, but could cut a rebalance or a commit short. */
  private static final Duration POLL = Duration.ofMillis(25);
  /** Some errors come from every poll at once, which would otherwise spin. */
  private static final Duration PAUSE_AFTER_ERROR = Duration.ofMillis(50);

  private final String name;
  private final BlockingQueue<Runnable> commands = new LinkedBlockingQueue<>();
  private boolean isClosed;
  private boolean isRetired;
  private String reportedError;

  Poller(Command open) {
    name = open.handle();
    open.afterwards = () -> Threads.create(this::run, name).start();
  }

  abstract boolean canPoll();

  /** Polls once, and says whether any record came. */
  abstract boolean poll(Duration timeout);

  abstract void closeClient();

  @Override
  public final synchronized void execute(Runnable command) {
    commands.add(command);
    if (isRetired) Threads.create(this::run, name).start();
    isRetired = false;
  }

  /** A closed handle keeps no thread. A command that comes later gets a new one. */
  private synchronized boolean retire() {
    isRetired = isClosed && commands.isEmpty();
    return isRetired;
  }

  /** Asks the client something from another handle's thread. */
  final <T> T call(Callable<T> question) throws ExecutionException, InterruptedException {
    var task = new FutureTask<>(question);
    execute(task);
    return task.get();
  }

  @Override
  public final void close() {
    try {
      closeClient();
    } finally {
      if (!isClosed) Output.emit(event("stopped"));
      isClosed = true;
    }
  }

  final JsonObject event(String kind) {
    return Output.event(kind).add("handle", name);
  }

  private void run() {
    try {
      Duration pause = Duration.ZERO;
      while (!retire()) {
        Runnable command = isClosed || !canPoll() ? commands.take() : commands.poll(pause.toMillis(), TimeUnit.MILLISECONDS);
        if (command == null) {
          pause = pollAndReport() ? Duration.ZERO : PAUSE_AFTER_ERROR;
        } else {
          command.run();
          reportedError = null;
        }
      }
    } catch (InterruptedException error) {
      throw new IllegalStateException("the client interrupted the thread that polls it", error);
    }
  }

  /** False if the poll threw. The same error is reported again only once records or a command have come between. */
  private boolean pollAndReport() {
    try {
      if (poll(POLL)) reportedError = null;
      return true;
    } catch (RuntimeException error) {
      if (!error.toString().equals(reportedError)) Output.emit(event("error").add("error", Failures.describe(error)));
      reportedError = error.toString();
      return false;
    }
  }
}
