package testlab;

import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerToken;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerTokenCallback;

/** Gives the client the token in its JAAS configuration, as an application would give it one from its own provider. */
public final class TokenSource implements AuthenticateCallbackHandler {
  private static final long LIFETIME = 24 * 60 * 60_000;

  private record Token(String value, String principalName, Long startTimeMs, long lifetimeMs, Set<String> scope)
      implements OAuthBearerToken {}

  private Map<String, ?> options;

  @Override
  public void configure(Map<String, ?> configuration, String mechanism, List<AppConfigurationEntry> entries) {
    options = entries.get(0).getOptions();
  }

  @Override
  public void handle(Callback[] callbacks) throws UnsupportedCallbackException {
    for (Callback callback : callbacks) {
      if (!(callback instanceof OAuthBearerTokenCallback request)) throw new UnsupportedCallbackException(callback);
      long now = System.currentTimeMillis();
      request.token(new Token((String) options.get("password"), (String) options.get("username"), now, now + LIFETIME, Set.of()));
    }
  }

  @Override
  public void close() {}
}
