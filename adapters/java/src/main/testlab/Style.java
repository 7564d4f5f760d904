package testlab;

import com.eclipsesource.json.Json;

/** The run's choice among the manifest's styles. */
final class Style {
  private static volatile Fields chosen = new Fields(Json.object());

  static void choose(Command hello) {
    if (hello.has("style")) chosen = hello.object("style");
  }

  static boolean is(String job, String name) {
    return chosen.has(job) && chosen.text(job).equals(name);
  }
}
