//! A member of a share group.

use kafkars::Client;
use kafkars::consumer::{
    ShareAcknowledgementPartitionOutcome, ShareConsumer, ShareConsumerBatch, ShareConsumerFetchConfig, ShareDisposition,
};
use kafkars::error::ErrorKind;
use serde::Deserialize;
use serde_json::json;

use crate::admission::{admit, admit_with};
use crate::client::{TIMEOUT, build_for};
use crate::handles::Opened;
use crate::poller::{Events, Polled, Poller, Stream, delivered, receive};
use crate::protocol::{Answer, Command, DONE, Millis, Offset, Problem, ruled_out};

#[derive(Deserialize)]
struct Open {
    group: String,
    topics: Vec<String>,
    max_records: Option<usize>,
    acquire_mode: String,
    fetch_max_wait: Millis,
}

#[derive(Deserialize)]
#[serde(tag = "command")]
enum Call {
    #[serde(rename = "share.acknowledge")]
    Acknowledge { commit: bool, decisions: Vec<Decision> },
    #[serde(rename = "close")]
    Close,
}

#[derive(Deserialize)]
struct Decision {
    #[serde(flatten)]
    at: Offset,
    #[serde(with = "DispositionName")]
    decision: ShareDisposition,
}

#[derive(Deserialize)]
#[serde(remote = "ShareDisposition", rename_all = "snake_case")]
enum DispositionName {
    Accept,
    Release,
    Reject,
}

struct Sharer {
    client: Client,
    topics: Vec<String>,
    /// Closing consumes it.
    consumer: Option<ShareConsumer>,
    held: Option<ShareConsumerBatch>,
}

pub fn open(command: &Command) -> Opened {
    let open: Open = command.parse()?;
    if open.acquire_mode != "batch_optimized" {
        return Err(Problem::Refused("the client acquires whole batches".into()));
    }
    let defaults = ShareConsumerFetchConfig::default();
    let fetch = defaults
        .with_max_wait(open.fetch_max_wait.0)
        .with_max_records(open.max_records.unwrap_or(defaults.max_records()));
    let client = build_for(command, |builder| builder)?;
    let builder = client.share_consumer(open.group).subscribe(&open.topics).fetch_config(fetch);
    let consumer = admit_with(builder, |builder| builder.build().map_err(|rejection| rejection.into_parts()));
    let consumer = Some(consumer.map_err(|(_, error)| error)?);
    let sharer = Sharer { client, topics: open.topics, consumer, held: None };
    Ok((Poller::new(command, sharer), json!({ "fetch": format!("{fetch:?}") })))
}

impl Polled for Sharer {
    fn poll(&mut self, events: &Events) -> kafkars::Result<Stream> {
        let (Some(consumer), None) = (&mut self.consumer, &self.held) else {
            return Ok(Stream::Idle);
        };
        if let Some(error) = consumer.startup_error() {
            return Err(error);
        }
        let batch = match receive(consumer.recv())? {
            Ok(batch) => batch,
            Err(stream) => return Ok(stream),
        };
        let epoch = admit(|| consumer.assignment())?.map(|assignment| assignment.member_epoch());
        let records = batch.records().map(|record| {
            let mut fields = delivered!(record);
            fields["delivery_count"] = record.delivery_count().into();
            fields
        });
        events.emit("records", json!({ "records": records.collect::<Vec<_>>(), "epoch": epoch }));
        // A batch of markers alone leaves nothing to decide.
        self.held = Some(batch).filter(|batch| !batch.is_empty());
        Ok(Stream::Flowing)
    }

    fn call(&mut self, command: &Command) -> Answer {
        match command.parse()? {
            Call::Acknowledge { commit: true, decisions } => self.acknowledge(&decisions),
            Call::Acknowledge { .. } => Err(Problem::Refused("the client sends no decision as it closes".into())),
            Call::Close => self.close(),
        }
    }

    fn is_closed(&self) -> bool {
        self.consumer.is_none()
    }
}

impl Sharer {
    fn acknowledge(&mut self, decisions: &[Decision]) -> Answer {
        let consumer = self.consumer.as_mut().ok_or_else(|| ruled_out("the member is closed"))?;
        // Only a batch can be acknowledged, so there is no call to make.
        if decisions.is_empty() {
            return Ok(json!({ "partitions": [] }));
        }
        let batch = self.held.take().ok_or_else(|| Problem::Refused("the member holds no batch".into()))?;
        let natives = batch.records().zip(decisions).map(|(record, Decision { at, decision })| {
            let is_for_it = record.topic() == at.place.topic
                && i64::from(record.partition()) == i64::from(at.place.partition)
                && record.offset() == at.offset.0;
            is_for_it.then(|| record.decision(*decision))
        });
        let natives: Option<Vec<_>> = natives.collect();
        let natives =
            natives.ok_or_else(|| Problem::Refused("the decisions are not for the batch that is held".into()))?;
        let acknowledgement = batch
            .into_acknowledgement(natives)
            .map_err(|error| kafkars::Error::new(ErrorKind::State, error.to_string()))?;
        let sending = admit_with(acknowledgement, |acknowledgement| {
            consumer.try_acknowledge(acknowledgement, TIMEOUT).map_err(|rejection| rejection.into_parts())
        });
        let response = sending.map_err(|(_, error)| error)?.wait().map_err(|failure| failure.into_parts().1)?;
        let partitions = response.partitions().map(|outcome| self.describe(outcome));
        Ok(json!({ "partitions": partitions.collect::<Result<Vec<_>, _>>()? }))
    }

    fn describe(&self, outcome: ShareAcknowledgementPartitionOutcome<'_>) -> Answer {
        let message = String::from_utf8_lossy(outcome.error_message().unwrap_or_default());
        let error = outcome.broker_code().map(|code| json!({ "kind": "other", "code": code, "message": message }));
        Ok(json!({ "topic": self.name_of(outcome.topic_id())?, "partition": outcome.partition(), "error": error }))
    }

    /// An outcome gives its topic's ID, and a record its name.
    fn name_of(&self, id: [u8; 16]) -> Result<String, Problem> {
        if let [only] = self.topics.as_slice() {
            return Ok(only.clone());
        }
        let topics = admit(|| self.client.admin().describe_topics(&self.topics).submit().wait());
        let mut topics = topics.into_iter().flat_map(|topics| topics.into_entries());
        let found = topics.find(|(_, topic)| topic.as_ref().is_ok_and(|topic| topic.topic_id() == Some(id)));
        found.map(|(name, _)| name).ok_or_else(|| Problem::Refused(format!("no topic was found with the ID {id:?}")))
    }

    fn close(&mut self) -> Answer {
        self.held = None;
        let consumer = self.consumer.take().ok_or_else(|| ruled_out("the member is closed"))?;
        match admit_with(consumer, |consumer| consumer.try_close().map_err(|rejection| rejection.into_parts())) {
            Ok(closing) => closing.wait()?,
            Err((consumer, error)) => {
                self.consumer = Some(consumer);
                return Err(error.into());
            }
        }
        DONE
    }
}
