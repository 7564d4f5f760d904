package testlab;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerToken;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerTokenCallback;

/** Gives the client its present token or password whenever it asks, as an application would from its own provider. */
public final class Credentials implements AuthenticateCallbackHandler {
  private static final long LIFETIME = 24 * 60 * 60_000;
  private static final long ROTATING_LIFETIME = 2000;

  /** The `sasl` of each client's connection, and the clients whose credentials have rotated. */
  private static final Map<String, Fields> LOGINS = new ConcurrentHashMap<>();
  private static final Set<String> ROTATED = ConcurrentHashMap.newKeySet();

  private record Token(String value, String principalName, Long startTimeMs, long lifetimeMs, Set<String> scope)
      implements OAuthBearerToken {}

  private String client;

  static void keep(String client, Fields sasl) {
    LOGINS.put(client, sasl);
  }

  static void rotate(String client) {
    ROTATED.add(client);
  }

  @Override
  public void configure(Map<String, ?> configuration, String mechanism, List<AppConfigurationEntry> entries) {
    client = (String) entries.get(0).getOptions().get("client");
  }

  @Override
  public void handle(Callback[] callbacks) throws UnsupportedCallbackException {
    Fields sasl = LOGINS.get(client);
    Fields current = ROTATED.contains(client) ? sasl.object("next") : sasl;
    String user = Client.variable(current, "username_variable");
    String password = Client.variable(current, "password_variable");
    long now = System.currentTimeMillis();
    for (Callback callback : callbacks) {
      if (callback instanceof NameCallback request) request.setName(user);
      else if (callback instanceof PasswordCallback request) request.setPassword(password.toCharArray());
      else if (callback instanceof OAuthBearerTokenCallback request) {
        request.token(new Token(password, user, now, now + (sasl.has("next") ? ROTATING_LIFETIME : LIFETIME), Set.of()));
      } else throw new UnsupportedCallbackException(callback);
    }
  }

  @Override
  public void close() {}
}
