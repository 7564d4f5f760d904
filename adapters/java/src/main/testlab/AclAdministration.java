package testlab;

import static testlab.Administrator.of;
import static testlab.Administrator.outcomes;
import static testlab.Administrator.timed;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonArray;
import com.eclipsesource.json.JsonObject;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.common.acl.*;
import org.apache.kafka.common.resource.*;

/** An admin handle's calls on ACLs. The protocol's words are Kafka's own, in lower case. */
final class AclAdministration {
  static void register(Registry registry) {
    registry.answer("admin.create_acls", AclAdministration::create);
    registry.answer("admin.describe_acls", AclAdministration::describe);
    registry.answer("admin.delete_acls", AclAdministration::delete);
  }

  private static JsonObject create(Command command) throws InterruptedException {
    var bindings = command.objects("acls").stream().map(AclAdministration::binding).toList();
    var futures = of(command).createAcls(bindings, timed(new CreateAclsOptions(), command)).values();
    return outcomes(futures, binding -> Json.object().add("acl", json(binding.toFilter())));
  }

  private static JsonObject describe(Command command) throws ExecutionException, InterruptedException {
    var found = of(command).describeAcls(filter(command.object("filter")), timed(new DescribeAclsOptions(), command)).values().get();
    return Json.object().add("acls", Output.array(found, binding -> json(binding.toFilter())));
  }

  private static JsonObject delete(Command command) throws InterruptedException {
    var filters = command.objects("filters").stream().map(AclAdministration::filter).toList();
    var futures = of(command).deleteAcls(filters, timed(new DeleteAclsOptions(), command)).values();
    return outcomes(futures, filter -> Json.object().add("acl", json(filter)), (outcome, matches) -> {
      var deleted = new JsonArray();
      for (var match : matches.values()) {
        if (match.exception() == null) deleted.add(json(match.binding().toFilter()));
        else outcome.set("error", Failures.describe(match.exception()));
      }
      outcome.add("deleted", deleted);
    });
  }

  private static AclBinding binding(Fields acl) {
    ResourceType type = resourceType(acl);
    return new AclBinding(
        new ResourcePattern(type, acl.text(word(type)), PatternType.fromString(upper(acl, "pattern_type"))),
        new AccessControlEntry(acl.text("principal"), acl.text("host"), operation(acl), permission(acl)));
  }

  private static AclBindingFilter filter(Fields acl) {
    ResourceType type = resourceType(acl);
    return new AclBindingFilter(
        new ResourcePatternFilter(type, acl.text(word(type)), PatternType.fromString(upper(acl, "pattern_type"))),
        new AccessControlEntryFilter(textOrNull(acl, "principal"), textOrNull(acl, "host"), operation(acl), permission(acl)));
  }

  private static JsonObject json(AclBindingFilter acl) {
    ResourcePatternFilter pattern = acl.patternFilter();
    AccessControlEntryFilter entry = acl.entryFilter();
    JsonObject json = Json.object();
    // The protocol has no field for the other resources, such as the cluster.
    if (resourceTypes().anyMatch(pattern.resourceType()::equals)) json.add(word(pattern.resourceType()), pattern.name());
    return json
        .add("pattern_type", word(pattern.patternType()))
        .add("principal", entry.principal())
        .add("host", entry.host())
        .add("operation", word(entry.operation()))
        .add("permission", word(entry.permissionType()));
  }

  private static Stream<ResourceType> resourceTypes() {
    return Stream.of(ResourceType.TOPIC, ResourceType.GROUP, ResourceType.TRANSACTIONAL_ID);
  }

  private static ResourceType resourceType(Fields acl) {
    return resourceTypes().filter(type -> acl.has(word(type))).findFirst().orElseThrow(() -> new Refusal("the ACL names no resource"));
  }

  private static AclOperation operation(Fields acl) {
    return AclOperation.fromString(upper(acl, "operation"));
  }

  private static AclPermissionType permission(Fields acl) {
    return AclPermissionType.fromString(upper(acl, "permission"));
  }

  /** Where the protocol has null, Kafka's enums have ANY. */
  private static String upper(Fields acl, String field) {
    return acl.has(field) ? acl.text(field).toUpperCase(Locale.ROOT) : "ANY";
  }

  private static String word(Enum<?> value) {
    return value.name().equals("ANY") ? null : value.name().toLowerCase(Locale.ROOT);
  }

  private static String textOrNull(Fields acl, String field) {
    return acl.has(field) ? acl.text(field) : null;
  }
}
