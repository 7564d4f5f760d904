package testlab;

import static testlab.Administrator.of;
import static testlab.Administrator.outcomes;
import static testlab.Administrator.timed;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonObject;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.common.ElectionType;

/** An admin handle's calls that move replicas and leaders. */
final class ReplicaAdministration {
  static void register(Registry registry) {
    registry.answer("admin.reassign_partitions", ReplicaAdministration::reassign);
    registry.answer("admin.list_reassignments", ReplicaAdministration::listReassignments);
    registry.answer("admin.elect_leaders", ReplicaAdministration::elect);
  }

  private static JsonObject reassign(Command command) throws InterruptedException {
    var moves = command.objects("partitions").stream()
        .collect(Collectors.toMap(Fields::topicPartition, each -> Optional.of(new NewPartitionReassignment(each.integers("replicas")))));
    var options = timed(new AlterPartitionReassignmentsOptions(), command);
    return outcomes(of(command).alterPartitionReassignments(moves, options).values(), Output::partition);
  }

  private static JsonObject listReassignments(Command command) throws ExecutionException, InterruptedException {
    var options = timed(new ListPartitionReassignmentsOptions(), command);
    var moves = of(command).listPartitionReassignments(Set.copyOf(command.topicPartitions("partitions")), options).reassignments().get();
    return Json.object().add("reassignments", Output.array(moves.entrySet(), move -> Output.partition(move.getKey())
        .add("replicas", Output.array(move.getValue().replicas(), id -> Json.value(id)))
        .add("adding", Output.array(move.getValue().addingReplicas(), id -> Json.value(id)))
        .add("removing", Output.array(move.getValue().removingReplicas(), id -> Json.value(id)))));
  }

  private static JsonObject elect(Command command) throws ExecutionException, InterruptedException {
    var partitions = Set.copyOf(command.topicPartitions("partitions"));
    var errors = of(command).electLeaders(ElectionType.PREFERRED, partitions, timed(new ElectLeadersOptions(), command)).partitions().get();
    return Json.object().add("outcomes", Output.array(errors.entrySet(), each -> {
      JsonObject outcome = Output.partition(each.getKey());
      each.getValue().ifPresent(error -> outcome.add("error", Failures.describe(error)));
      return outcome;
    }));
  }
}
