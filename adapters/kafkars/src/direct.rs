//! A consumer of the partitions that it is assigned. It has no reset policy, and no commit.

use kafkars::Client;
use kafkars::consumer::{
    AssignedConsumer, AssignedConsumerEvent as Event, AssignedConsumerFetchFailureKind as FetchFailure,
    AssignedConsumerPositionResolutionFailureKind as PositionFailure, StartPosition, TopicPartition,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::admission::admit;
use crate::client::{TIMEOUT, build_for};
use crate::handles::Opened;
use crate::poller::{Events, Polled, Poller, Stream, delivered, fetching, receive};
use crate::protocol::{Answer, Command, DONE, Int64, Offset, Place, Problem};

#[derive(Deserialize)]
#[serde(tag = "command")]
enum Call {
    #[serde(rename = "consumer.assign")]
    Assign { change: Change, partitions: Vec<Start> },
    #[serde(rename = "consumer.seek")]
    Seek { offsets: Vec<Offset> },
    #[serde(rename = "consumer.pause")]
    Pause { partitions: Vec<Place> },
    #[serde(rename = "consumer.resume")]
    Resume { partitions: Vec<Place> },
    #[serde(rename = "close")]
    Close,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    Replace,
    Add,
    Remove,
}

#[derive(Deserialize)]
struct Start {
    #[serde(flatten)]
    place: Place,
    start: Position,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Position {
    Earliest,
    Latest,
    #[serde(untagged)]
    At(Int64),
}

struct Direct {
    _client: Client,
    consumer: AssignedConsumer,
    /// The client can't be asked for it, and has no empty replacement: that is a removal of all these.
    assignment: Vec<TopicPartition>,
    is_closed: bool,
}

pub fn open(command: &Command) -> Opened {
    let (fetch, isolation) = fetching(command)?;
    let client = build_for(command, |builder| {
        builder.assigned_consumer_fetch(fetch).assigned_consumer_read_isolation(isolation)
    })?;
    let consumer = admit(|| client.assigned_consumer().build().map_err(|rejection| rejection.into_parts().1))?;
    let configuration = json!({ "fetch": format!("{fetch:?}"), "isolation": format!("{isolation:?}") });
    Ok((
        Poller::new(command, Direct { _client: client, consumer, assignment: Vec::new(), is_closed: false }),
        configuration,
    ))
}

impl Polled for Direct {
    fn poll(&mut self, events: &Events) -> kafkars::Result<Stream> {
        if let Ok(event) = receive(self.consumer.next_event())? {
            events.emit("error", json!({ "error": describe(&event) }));
        }
        let batch = match receive(self.consumer.recv())? {
            Ok(batch) => batch,
            Err(stream) => return Ok(stream),
        };
        let records: Vec<_> = batch.records().map(|record| delivered!(record)).collect();
        events.emit("records", json!({ "records": records }));
        Ok(Stream::Flowing)
    }

    fn call(&mut self, command: &Command) -> Answer {
        let consumer = &mut self.consumer;
        match command.parse()? {
            Call::Assign { change, partitions } => {
                // A record written after this command could still come before the position that the client finds.
                if partitions.iter().any(|each| matches!(each.start, Position::Latest)) {
                    return Err(Problem::Refused("the client never says when it has found the end of a log".into()));
                }
                let starts = || partitions.iter().map(|each| each.place.native().start_at(each.start.native()));
                admit(|| match change {
                    Change::Replace if partitions.is_empty() => {
                        consumer.try_remove_assignments(self.assignment.clone())
                    }
                    Change::Replace => consumer.try_replace_assignment(starts(), TIMEOUT),
                    Change::Add => consumer.try_add_assignments(starts(), TIMEOUT),
                    Change::Remove => consumer.try_remove_assignments(starts()),
                })?;
                let named: Vec<_> = partitions.iter().map(|each| each.place.native()).collect();
                match change {
                    Change::Replace => self.assignment = named,
                    Change::Add => self.assignment.extend(named),
                    Change::Remove => self.assignment.retain(|place| !named.contains(place)),
                }
            }
            Call::Seek { offsets } => offsets.iter().try_for_each(|Offset { place, offset }| {
                admit(|| consumer.try_seek(&place.native(), StartPosition::Offset(offset.0), TIMEOUT))
            })?,
            Call::Pause { partitions } => {
                partitions.iter().try_for_each(|place| admit(|| consumer.try_pause(&place.native())))?;
            }
            Call::Resume { partitions } => {
                partitions.iter().try_for_each(|place| admit(|| consumer.try_resume(&place.native(), TIMEOUT)))?;
            }
            Call::Close => {
                let closing = admit(|| consumer.try_close())?;
                self.is_closed = true;
                closing.wait()?;
            }
        }
        DONE
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }
}

impl Position {
    fn native(&self) -> StartPosition {
        match self {
            Self::Earliest => StartPosition::Beginning,
            Self::Latest => StartPosition::End,
            Self::At(offset) => StartPosition::Offset(offset.0),
        }
    }
}

/// Every event of a direct consumer is a failure.
fn describe(event: &Event) -> Value {
    let (kind, code) = match event {
        Event::FetchFailed { kind: FetchFailure::Broker(code), .. }
        | Event::PositionResolutionFailed { kind: PositionFailure::Broker(code), .. } => ("other", Some(code)),
        Event::FetchFailed { kind: FetchFailure::DeadlineElapsed, .. }
        | Event::PositionResolutionFailed { kind: PositionFailure::DeadlineElapsed, .. } => ("timeout", None),
        Event::FetchFailed { kind: FetchFailure::Transport, .. }
        | Event::PositionResolutionFailed { kind: PositionFailure::Transport, .. } => ("network", None),
        _ => ("other", None),
    };
    json!({ "kind": kind, "code": code, "message": format!("{event:?}") })
}
