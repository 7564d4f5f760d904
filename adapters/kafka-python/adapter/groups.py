"""An admin handle's calls on groups and their offsets."""

from typing import Any

from testlab_adapter import offset_or_none
from testlab_adapter import protocol as p

from .calls import IS_VERSION_3, Calls, partition_outcomes
from .values import offsets_to_commit, outcome_error, topic_partitions


class GroupCalls(Calls):
    def list_groups(self, _command: p.AdminListGroups) -> p.AdminListGroupsResult:
        if IS_VERSION_3:
            return {"groups": [each["group_id"] for each in self.kafka.list_groups()]}
        return {"groups": [each[0] for each in self.kafka.list_consumer_groups()]}

    def describe_groups(self, command: p.AdminDescribeGroups) -> p.AdminDescribeGroupsResult:
        if IS_VERSION_3:
            return {"outcomes": [_description(each) for each in self.kafka.describe_groups(command["groups"]).values()]}
        return {
            "outcomes": [_older_description(each) for each in self.kafka.describe_consumer_groups(command["groups"])]
        }

    def delete_groups(self, command: p.AdminDeleteGroups) -> p.Outcomes:
        delete = self.kafka.delete_groups if IS_VERSION_3 else self.kafka.delete_consumer_groups
        errors = dict(delete(command["groups"]))
        return {"outcomes": [{"group": group, "error": outcome_error(error)} for group, error in errors.items()]}

    def list_group_offsets(self, command: p.AdminListGroupOffsets) -> p.OffsetOutcomes:
        asked = None if command["partitions"] is None else topic_partitions(command["partitions"])
        if IS_VERSION_3:
            found = self.kafka.list_group_offsets(dict.fromkeys(command["groups"], asked))
        else:
            found = {
                group: self.kafka.list_consumer_group_offsets(group, partitions=asked) for group in command["groups"]
            }
        return {
            "outcomes": [
                {"group": group, "topic": topic, "partition": partition, "offset": offset_or_none(commit.offset)}
                for group, commits in found.items()
                for (topic, partition), commit in commits.items()
            ]
        }

    def alter_group_offsets(self, command: p.AdminAlterGroupOffsets) -> p.Outcomes:
        group = command["group"]
        return partition_outcomes(self.kafka.alter_group_offsets(group, offsets_to_commit(command["offsets"])), group)

    def delete_group_offsets(self, command: p.AdminDeleteGroupOffsets) -> p.Outcomes:
        group = command["group"]
        return partition_outcomes(
            self.kafka.delete_group_offsets(group, topic_partitions(command["partitions"])), group
        )


def _description(group: dict[str, Any]) -> p.GroupDescription:
    def member(each: dict[str, Any]) -> p.Member:
        topics = each["member_assignment"]["assigned_partitions"] if each["member_assignment"] else []
        return _member(each["member_id"], each["client_id"], [(own["topic"], own["partitions"]) for own in topics])

    members = [member(each) for each in group["members"]]
    return {
        "group": group["group_id"],
        "state": group["group_state"],
        "members": members,
        "error": outcome_error(group["error"]),
    }


def _older_description(group: Any) -> p.GroupDescription:
    members = [
        _member(each.member_id, each.client_id, each.member_assignment.assignment if each.member_assignment else [])
        for each in group.members
    ]
    return {"group": group.group, "state": group.state, "members": members, "error": outcome_error(group.error_code)}


def _member(member_id: str, client_id: str, topics: list[tuple[str, list[int]]]) -> p.Member:
    partitions: list[p.Place] = [{"topic": topic, "partition": each} for topic, numbers in topics for each in numbers]
    return {"member_id": member_id, "client_id": client_id, "partitions": partitions}
