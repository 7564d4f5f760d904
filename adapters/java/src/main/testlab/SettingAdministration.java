package testlab;

import static testlab.Administrator.each;
import static testlab.Administrator.of;
import static testlab.Administrator.outcomes;
import static testlab.Administrator.timed;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonObject;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.common.config.ConfigResource;

/** An admin handle's calls on the settings of topics, brokers and groups. `owner` is the protocol's word for one of those. */
final class SettingAdministration {
  static void register(Registry registry) {
    registry.answer("admin.describe_settings", command -> describe(command, "topic", command.texts("topics")));
    registry.answer("admin.describe_group_settings", command -> describe(command, "group", command.texts("groups")));
    registry.answer("admin.describe_broker_settings", command -> describe(command, "broker", command.integers("brokers")));
    registry.answer("admin.alter_settings", command -> alter(command, "topic", command.flag("validate_only")));
    registry.answer("admin.alter_group_settings", command -> alter(command, "group", false));
    registry.answer("admin.alter_broker_settings", command -> alter(command, "broker", false));
  }

  static Map<String, String> settingsOf(Fields owner) {
    Fields settings = owner.object("settings");
    return each(settings.json.names(), name -> settings.has(name) ? settings.text(name) : null);
  }

  private static JsonObject describe(Command command, String owner, List<?> names) throws InterruptedException {
    List<ConfigResource> resources = names.stream().map(name -> resource(owner, name.toString())).toList();
    var futures = of(command).describeConfigs(resources, timed(new DescribeConfigsOptions(), command)).values();
    return outcomes(futures, resource -> key(owner, resource), (outcome, config) -> {
      JsonObject settings = Json.object();
      for (ConfigEntry entry : config.entries()) settings.add(entry.name(), entry.value());
      outcome.add("settings", settings);
    });
  }

  private static JsonObject alter(Command command, String owner, boolean validatesOnly) throws InterruptedException {
    var changes = new HashMap<ConfigResource, Collection<AlterConfigOp>>();
    for (Fields each : command.objects(owner + "s")) {
      changes.put(resource(owner, each.text(owner)), settingsOf(each).entrySet().stream()
          .map(setting -> new AlterConfigOp(
              new ConfigEntry(setting.getKey(), setting.getValue()),
              setting.getValue() == null ? AlterConfigOp.OpType.DELETE : AlterConfigOp.OpType.SET))
          .toList());
    }
    var options = timed(new AlterConfigsOptions(), command).validateOnly(validatesOnly);
    return outcomes(of(command).incrementalAlterConfigs(changes, options).values(), resource -> key(owner, resource));
  }

  /** The type is found by its name, as an older client has none for groups. */
  private static ConfigResource resource(String owner, String name) {
    return new ConfigResource(ConfigResource.Type.valueOf(owner.toUpperCase(Locale.ROOT)), name);
  }

  private static JsonObject key(String owner, ConfigResource resource) {
    return Json.object().add(owner, owner.equals("broker") ? Json.value(Integer.parseInt(resource.name())) : Json.value(resource.name()));
  }
}
