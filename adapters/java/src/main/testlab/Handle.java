package testlab;

/** Something that a command opened. It is kept after its close, so that a later call still reaches the client. */
interface Handle {
  void close() throws Exception;

  /** Runs one of its commands: on the caller's thread, unless the handle has a thread of its own. */
  default void execute(Runnable command) {
    command.run();
  }
}
