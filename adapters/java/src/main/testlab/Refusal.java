package testlab;

/** A command or a field that the adapter can't honour. The run is then invalid, and the client isn't blamed. */
final class Refusal extends RuntimeException {
  Refusal(String reason) {
    super(reason);
  }
}
