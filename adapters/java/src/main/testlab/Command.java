package testlab;

import com.eclipsesource.json.Json;

/** One line from the harness. */
final class Command extends Fields {
  final String id = text("id");
  final String name = text("command");
  /** Runs once the command has completed. */
  Runnable afterwards = () -> {};

  Command(String line) {
    super(Json.parse(line));
  }

  String handle() {
    return text("handle");
  }
}
