package testlab;

import static testlab.Administrator.each;
import static testlab.Administrator.of;
import static testlab.Administrator.outcomes;
import static testlab.Administrator.timed;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonArray;
import com.eclipsesource.json.JsonObject;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.common.TopicPartition;

/** An admin handle's calls on groups. It uses those that every supported version has, deprecated or not. */
@SuppressWarnings({"deprecation", "removal"})
final class GroupAdministration {
  static void register(Registry registry) {
    registry.answer("admin.list_groups", command -> {
      var groups = of(command).listConsumerGroups(timed(new ListConsumerGroupsOptions(), command)).all().get();
      return Json.object().add("groups", Output.array(groups, listing -> Json.value(listing.groupId())));
    });
    registry.answer("admin.describe_groups", GroupAdministration::describeGroups);
    registry.answer("admin.delete_groups", command -> outcomes(
        of(command).deleteConsumerGroups(command.texts("groups"), timed(new DeleteConsumerGroupsOptions(), command)).deletedGroups(),
        GroupAdministration::group));
    registry.answer("admin.list_group_offsets", GroupAdministration::listOffsets);
    registry.answer("admin.alter_group_offsets", GroupAdministration::alterOffsets);
    registry.answer("admin.delete_group_offsets", GroupAdministration::deleteOffsets);
  }

  private static JsonObject describeGroups(Command command) throws InterruptedException {
    var result = of(command).describeConsumerGroups(command.texts("groups"), timed(new DescribeConsumerGroupsOptions(), command));
    return outcomes(result.describedGroups(), GroupAdministration::group, (outcome, description) -> outcome
        .add("state", description.state().toString())
        .add("members", Output.array(description.members(), member -> Json.object()
            .add("member_id", member.consumerId())
            .add("client_id", member.clientId())
            .add("partitions", Output.array(member.assignment().topicPartitions(), Output::partition)))));
  }

  private static JsonObject listOffsets(Command command) throws InterruptedException {
    var places = command.has("partitions") ? command.topicPartitions("partitions") : null;
    var outcomes = new JsonArray();
    for (var entry : GroupOffsets.list(command, places).entrySet()) {
      try {
        entry.getValue().get().forEach((place, found) ->
            outcomes.add(position(entry.getKey(), place).add("offset", found == null ? null : Long.toString(found.offset()))));
      } catch (ExecutionException error) {
        outcomes.add(group(entry.getKey()).add("error", Failures.describe(error)));
      }
    }
    return Json.object().add("outcomes", outcomes);
  }

  private static JsonObject alterOffsets(Command command) throws ExecutionException, InterruptedException {
    String group = command.text("group");
    var offsets = Consumer.offsetsOf(command);
    var result = of(command).alterConsumerGroupOffsets(group, offsets, timed(new AlterConsumerGroupOffsetsOptions(), command));
    // With no partition there is no other future to wait for.
    if (offsets.isEmpty()) result.all().get();
    return outcomes(each(offsets.keySet(), result::partitionResult), place -> position(group, place));
  }

  private static JsonObject deleteOffsets(Command command) throws ExecutionException, InterruptedException {
    String group = command.text("group");
    var places = Set.copyOf(command.topicPartitions("partitions"));
    var result = of(command).deleteConsumerGroupOffsets(group, places, timed(new DeleteConsumerGroupOffsetsOptions(), command));
    if (places.isEmpty()) result.all().get();
    return outcomes(each(places, result::partitionResult), place -> position(group, place));
  }

  private static JsonObject group(String name) {
    return Json.object().add("group", name);
  }

  private static JsonObject position(String group, TopicPartition place) {
    return Output.partition(place).add("group", group);
  }
}
