//! A member of a classic or KIP-848 group.

use std::collections::BTreeMap;
use std::mem;

use kafkars::consumer::{
    Checkpoint, ClassicGroupAssignor, ClassicGroupConfig, ConsumerAssignmentPartition, ConsumerEvent,
    ConsumerGroupProtocol, GroupMetadata, OffsetReset, StartPosition,
};
use kafkars::{Client, Consumer};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::admission::{admit, admit_with};
use crate::client::{TIMEOUT, build_for};
use crate::handles::Opened;
use crate::poller::{Events, Polled, Poller, Stream, delivered, fetching, receive};
use crate::protocol::{Answer, Command, DONE, Millis, Offset, Place, Problem, ruled_out};

#[derive(Deserialize)]
struct Open {
    protocol: String,
    group: String,
    topics: Vec<String>,
    reset: Reset,
    cooperative: bool,
    instance_id: Option<String>,
    session_timeout: Millis,
    heartbeat_interval: Millis,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reset {
    Earliest,
    Latest,
    None,
}

#[derive(Deserialize)]
#[serde(tag = "command")]
enum Call {
    #[serde(rename = "consumer.seek")]
    Seek { offsets: Vec<Offset> },
    #[serde(rename = "consumer.pause")]
    Pause { partitions: Vec<Place> },
    #[serde(rename = "consumer.resume")]
    Resume { partitions: Vec<Place> },
    #[serde(rename = "consumer.commit")]
    Commit,
    #[serde(rename = "close")]
    Close,
}

pub struct Member {
    _client: Client,
    /// Closing consumes it.
    consumer: Option<Consumer>,
    /// The client's position is the checkpoint of each partition's last batch. Committing one consumes it.
    checkpoints: BTreeMap<(String, i32), Checkpoint>,
}

pub fn open(command: &Command) -> Opened {
    let open: Open = command.parse()?;
    let (fetch, isolation) = fetching(command)?;
    let client = build_for(command, |builder| builder)?;
    let mut builder = client.consumer(open.group).subscribe(open.topics).fetch_config(fetch).read_isolation(isolation);
    builder = builder.on_missing_offset(match open.reset {
        Reset::Earliest => OffsetReset::Earliest,
        Reset::Latest => OffsetReset::Latest,
        Reset::None => OffsetReset::Error,
    });
    if let Some(id) = open.instance_id {
        builder = builder.group_instance_id(id);
    }
    builder = if open.protocol == "kip848" {
        builder.group_protocol(ConsumerGroupProtocol::Consumer)
    } else {
        let timing = ClassicGroupConfig::default()
            .with_session_timeout(open.session_timeout.0)
            .with_heartbeat_interval(open.heartbeat_interval.0);
        let assignor =
            if open.cooperative { ClassicGroupAssignor::CooperativeSticky } else { ClassicGroupAssignor::Range };
        builder
            .group_protocol(ConsumerGroupProtocol::Classic)
            .classic_group_config(timing)
            .classic_group_assignor(assignor)
    };
    let configuration = json!({
        "fetch": format!("{fetch:?}"),
        "isolation": format!("{isolation:?}"),
        "reset": format!("{:?}", builder.offset_reset()),
        "protocol": format!("{:?}", builder.selected_group_protocol()),
        "assignor": format!("{:?}", builder.selected_classic_group_assignor()),
    });
    let consumer = admit(|| builder.clone().build().map_err(|rejection| rejection.into_parts().1))?;
    let member = Member { _client: client, consumer: Some(consumer), checkpoints: BTreeMap::new() };
    Ok((Poller::new(command, member), configuration))
}

impl Polled for Member {
    /// Events and records come by separate calls. A batch belongs after the assignment that allowed it, and before
    /// the end of that assignment, though either may happen between two of those calls.
    fn poll(&mut self, events: &Events) -> kafkars::Result<Stream> {
        while let Some(event) = self.take_event()? {
            self.report(event, events)?;
        }
        if let Some(error) = self.consumer()?.startup_error() {
            return Err(error);
        }
        let batch = match receive(self.consumer()?.recv())? {
            Ok(batch) => batch,
            Err(stream) => return Ok(stream),
        };
        let mut meanwhile = self.take_event()?;
        if let Some(event) = meanwhile.take_if(|event| matches!(event, ConsumerEvent::PartitionsAssigned(_))) {
            self.report(event, events)?;
        }
        let records: Vec<_> = batch.records().map(|record| delivered!(record)).collect();
        events.emit("records", json!({ "records": records }));
        self.checkpoints.insert((batch.topic().into(), batch.partition()), batch.checkpoint());
        meanwhile.map_or(Ok(()), |event| self.report(event, events))?;
        Ok(Stream::Flowing)
    }

    fn call(&mut self, command: &Command) -> Answer {
        let call = command.parse()?;
        let consumer = self.consumer()?;
        let natives = |places: &[Place]| places.iter().map(Place::native).collect::<Vec<_>>();
        match call {
            Call::Seek { offsets } => offsets.iter().try_for_each(|Offset { place, offset }| {
                admit(|| consumer.seek(place.native(), StartPosition::Offset(offset.0)).wait())
            })?,
            Call::Pause { partitions } => admit(|| consumer.pause(&natives(&partitions)))?,
            Call::Resume { partitions } => admit(|| consumer.resume(&natives(&partitions)))?,
            Call::Commit => {
                // A partition whose commit fails doesn't keep the others from theirs.
                let outcomes: Vec<_> =
                    self.take_checkpoints(command)?.into_iter().map(|each| self.commit(each)).collect();
                outcomes.into_iter().collect::<Result<(), _>>()?;
            }
            Call::Close => self.close()?,
        }
        DONE
    }

    fn is_closed(&self) -> bool {
        self.consumer.is_none()
    }
}

impl Member {
    /// What a transaction needs in order to carry this member's position.
    pub fn hand_over(&mut self, command: &Command) -> Result<(GroupMetadata, Vec<Checkpoint>), Problem> {
        let checkpoints = self.take_checkpoints(command)?;
        Ok((self.metadata()?.ok_or_else(|| ruled_out("the consumer is in no group"))?, checkpoints))
    }

    fn consumer(&mut self) -> kafkars::Result<&mut Consumer> {
        self.consumer.as_mut().ok_or_else(|| ruled_out("the consumer is closed"))
    }

    fn metadata(&mut self) -> kafkars::Result<Option<GroupMetadata>> {
        admit(|| self.consumer()?.group_metadata())
    }

    fn take_event(&mut self) -> kafkars::Result<Option<ConsumerEvent>> {
        admit(|| self.consumer()?.try_take_event())
    }

    fn take_checkpoints(&mut self, command: &Command) -> Result<Vec<Checkpoint>, Problem> {
        match command.fields["offsets"].as_array() {
            None => Ok(mem::take(&mut self.checkpoints).into_values().collect()),
            Some(offsets) if offsets.is_empty() => Ok(Vec::new()),
            Some(_) => {
                Err(Problem::Refused("the client commits the checkpoint of a batch, and no other offset".into()))
            }
        }
    }

    fn commit(&mut self, checkpoint: Checkpoint) -> kafkars::Result<()> {
        let consumer = self.consumer()?;
        let commit = admit_with(checkpoint, |checkpoint| {
            consumer.try_commit(checkpoint, TIMEOUT).map_err(|rejection| rejection.into_parts())
        });
        let (returned, error) = match commit.map(|commit| commit.wait()) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(failure)) => failure.into_parts(),
            Err((checkpoint, error)) => (Some(checkpoint), error),
        };
        self.checkpoints.extend(returned.map(|each| ((each.topic().into(), each.partition()), each)));
        Err(error)
    }

    fn close(&mut self) -> kafkars::Result<()> {
        let Some(consumer) = self.consumer.take() else { return Ok(()) };
        match admit_with(consumer, |consumer| consumer.try_close().map_err(|rejection| rejection.into_parts())) {
            Ok(closing) => closing.wait(),
            Err((consumer, error)) => {
                self.consumer = Some(consumer);
                Err(error)
            }
        }
    }

    fn report(&mut self, event: ConsumerEvent, events: &Events) -> kafkars::Result<()> {
        match event {
            ConsumerEvent::PartitionsAssigned(assignment) => {
                let mut fields = self.metadata()?.map_or(json!({}), |group| membership(&group));
                fields["partitions"] = places(assignment.partitions());
                fields["whole"] = true.into();
                events.emit("assigned", fields);
            }
            ConsumerEvent::PartitionsRevoking(mut revocation) => {
                self.give_up("revoked", revocation.partitions(), events);
                admit(|| revocation.complete())?;
            }
            ConsumerEvent::PartitionsLost(assignment) => self.give_up("lost", assignment.partitions(), events),
        }
        Ok(())
    }

    fn give_up(&mut self, event: &str, partitions: &[ConsumerAssignmentPartition], events: &Events) {
        for place in partitions {
            self.checkpoints.remove(&(place.topic().into(), place.partition()));
        }
        events.emit(event, json!({ "partitions": places(partitions) }));
    }
}

pub fn membership(group: &GroupMetadata) -> Value {
    let epoch = group.membership_epoch();
    json!({ "member_id": group.member_id(), "epoch": epoch.classic_generation_id().or(epoch.consumer_member_epoch()) })
}

fn places(partitions: &[ConsumerAssignmentPartition]) -> Value {
    partitions.iter().map(|place| json!({ "topic": place.topic(), "partition": place.partition() })).collect()
}
