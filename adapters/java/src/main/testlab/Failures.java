package testlab;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonObject;
import java.util.StringJoiner;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.DisconnectException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.protocol.Errors;

/** Translates what the client threw. */
final class Failures {
  /** The deepest cause that has a kind gives it, and so too with the code. */
  static JsonObject describe(Throwable error) {
    JsonObject failure = Json.object().add("kind", "other");
    var message = new StringJoiner(", caused by ");
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      message.add(cause.toString());
      String kind = kindOf(cause);
      if (kind != null) failure.set("kind", kind);
      // The lookup falls back on a superclass, whose code the broker never sent.
      Errors known = Errors.forException(cause);
      if (known.exception().getClass() == cause.getClass()) failure.set("code", known.code());
    }
    return failure.add("message", message.toString());
  }

  private static String kindOf(Throwable error) {
    if (error instanceof SslAuthenticationException) return "tls";
    if (error instanceof AuthenticationException) return "authentication";
    if (error instanceof AuthorizationException) return "authorization";
    if (error instanceof TimeoutException) return "timeout";
    if (error instanceof DisconnectException) return "network";
    if (error instanceof NoOffsetForPartitionException) return "no_offset";
    if (error instanceof OffsetOutOfRangeException) return "offset_out_of_range";
    if (error instanceof CommitFailedException) return "rebalance";
    if (error instanceof IllegalStateException) return "invalid_state";
    if (error instanceof IllegalArgumentException || error instanceof ConfigException) return "invalid_argument";
    return null;
  }
}
