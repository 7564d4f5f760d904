//! A plain producer, and what a transactional one shares with it.

use std::pin::Pin;
use std::sync::OnceLock;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};

use kafkars::error::{DeliveryStatus, ErrorKind};
use kafkars::producer::{CancellationOutcome, Compression, Header, ProducerConfig, Record, RecordMetadata, Send};
use kafkars::{Client, Producer};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::admission::{admit, admit_with};
use crate::client::build_for;
use crate::handles::{Handle, Opened};
use crate::protocol::{Answer, Bytes, Command, DONE, Int64, Millis, Problem, emit, failure};

/// The client fails a send that finds its queue full, where others block. Its default holds less than a scenario sends.
const WAITING_RECORDS: usize = 16_384;

#[derive(Deserialize)]
struct Open {
    acks: Value,
    compression: String,
    delivery_timeout: Option<Millis>,
    retries: Option<u32>,
    retry_backoff: Option<Millis>,
    linger: Option<Millis>,
    batch_size: Option<usize>,
    max_in_flight: Option<usize>,
}

#[derive(Deserialize)]
#[serde(tag = "command")]
enum Call {
    #[serde(rename = "producer.send")]
    Send { records: Vec<Outgoing> },
    #[serde(rename = "producer.flush")]
    Flush,
    #[serde(rename = "producer.cancel")]
    Cancel { operation: String },
    #[serde(rename = "producer.metrics")]
    Metrics,
    #[serde(rename = "close")]
    Close,
}

#[derive(Deserialize)]
pub struct Outgoing {
    pub operation: String,
    topic: String,
    partition: Option<i32>,
    key: Option<Bytes>,
    value: Option<Bytes>,
    headers: Vec<OutgoingHeader>,
    timestamp: Option<Int64>,
}

#[derive(Deserialize)]
struct OutgoingHeader {
    key: String,
    value: Option<Bytes>,
}

struct Plain {
    client: Client,
    producer: Producer,
    /// The sends that have no terminal yet. Their futures are kept here because `cancel` is a method of theirs.
    pending: Mutex<Vec<(String, Send)>>,
    reporter: Arc<Reporter>,
}

/// The thread that polls those futures.
#[derive(Default)]
struct Reporter(OnceLock<Thread>);

impl Wake for Reporter {
    fn wake(self: Arc<Self>) {
        self.0.get().inspect(|thread| thread.unpark());
    }
}

pub fn open(command: &Command) -> Opened {
    let config = config_of(command)?;
    let client = build_for(command, |builder| builder.producer_config(config))?;
    let producer = client.producer().build()?;
    let plain = Plain { client, producer, pending: Mutex::default(), reporter: Arc::default() };
    Ok((Arc::new(plain), describe(config)))
}

impl Handle for Plain {
    fn run(&self, command: Command) {
        command.answer(command.parse().and_then(|call| self.call(call)));
    }

    fn start(self: Arc<Self>) {
        thread::spawn(move || {
            self.reporter.0.get_or_init(thread::current);
            loop {
                self.report_terminals();
                thread::park();
            }
        });
    }
}

impl Plain {
    fn call(&self, call: Call) -> Answer {
        match call {
            // `send` takes every record, and its future says whether a failed one was ever sent.
            Call::Send { records } => {
                for record in records {
                    let send = self.producer.send(record.native());
                    emit(json!({ "event": "accepted", "operation": record.operation }));
                    self.pending.lock().unwrap().push((record.operation, send));
                }
                self.reporter.wake_by_ref();
                return DONE;
            }
            Call::Cancel { operation } => return Ok(json!({ "stage": self.cancel(&operation)? })),
            Call::Metrics => return metrics(&self.client),
            Call::Flush => admit(|| self.producer.flush().wait())?,
            Call::Close => admit(|| self.producer.close().wait())?,
        }
        // What had settled by now must be heard of first, whichever thread gets to it.
        self.report_terminals();
        DONE
    }

    fn cancel(&self, operation: &str) -> kafkars::Result<&'static str> {
        let mut pending = self.pending.lock().unwrap();
        let Some((_, send)) = pending.iter_mut().find(|(name, _)| name == operation) else {
            return Ok("settled");
        };
        match admit_with(send, |send| send.cancel().map_err(|error| (send, error))) {
            Ok(CancellationOutcome::CancelledNotSent) => Ok("cancelled"),
            Ok(CancellationOutcome::TooLate) => Ok("too_late"),
            Ok(CancellationOutcome::AlreadyTerminal) => Ok("settled"),
            // So says a send that failed at once.
            Err((_, error)) if error.kind() == ErrorKind::State => Ok("settled"),
            Err((_, error)) => Err(error),
        }
    }

    fn report_terminals(&self) {
        let waker = Waker::from(self.reporter.clone());
        self.pending.lock().unwrap().retain_mut(|(operation, send)| {
            let Poll::Ready(outcome) = Pin::new(send).poll(&mut Context::from_waker(&waker)) else {
                return true;
            };
            emit_terminal(operation, outcome);
            false
        });
    }
}

impl Outgoing {
    pub fn native(&self) -> Record {
        let mut record = Record::to(self.topic.as_str());
        if let Some(partition) = self.partition {
            record = record.partition(partition);
        }
        if let Some(Int64(timestamp)) = self.timestamp {
            record = record.timestamp_milliseconds(timestamp);
        }
        if let Some(Bytes(key)) = &self.key {
            record = record.key(key.clone());
        }
        if let Some(Bytes(value)) = &self.value {
            record = record.value(value.clone());
        }
        self.headers.iter().fold(record, |record, OutgoingHeader { key, value }| {
            record.with_header(match value {
                Some(Bytes(value)) => Header::new(key.as_str(), value.clone()),
                None => Header::null(key.as_str()),
            })
        })
    }
}

pub fn emit_terminal(operation: &str, outcome: kafkars::Result<RecordMetadata>) {
    emit(match outcome {
        Ok(stored) => json!({
            "event": "terminal", "operation": operation, "terminal": "acknowledged",
            "partition": stored.partition(), "offset": stored.offset().to_string(),
        }),
        Err(error) => {
            let is_unsent = error.delivery_status() == Some(DeliveryStatus::NotSent);
            let terminal = if is_unsent { "definitely_not_sent" } else { "possibly_sent" };
            json!({ "event": "terminal", "operation": operation, "terminal": terminal, "error": failure(&error) })
        }
    });
}

pub fn metrics(client: &Client) -> Answer {
    let snapshot = admit(|| client.metrics())?.wait()?;
    let (producer, calls, latency) = (snapshot.producer(), snapshot.calls(), snapshot.latency().end_to_end());
    let mailbox = snapshot.mailbox();
    let mean = u32::try_from(latency.samples()).ok().and_then(|samples| latency.total().checked_div(samples));
    Ok(json!({
        "records_sent": producer.produce_records(),
        "records_in_flight": producer.active_records() + producer.waiting_records(),
        "requests": calls.admitted(),
        "responses": calls.succeeded(),
        "latency_mean": mean.map(|mean| mean.as_secs_f64() * 1e3),
        "latency_max": latency.max().as_secs_f64() * 1e3,
        "requests_failed": calls.failed(),
        "queues": [
            { "name": "work", "size": mailbox.queued_work(), "capacity": mailbox.capacity_per_lane() },
            { "name": "work bytes", "size": mailbox.queued_work_bytes(), "capacity": mailbox.byte_capacity_per_lane() },
            { "name": "control", "size": mailbox.queued_control(), "capacity": mailbox.capacity_per_lane() },
            { "name": "control bytes", "size": mailbox.queued_control_bytes(), "capacity": mailbox.byte_capacity_per_lane() },
        ],
        "peak_in_flight": producer.peak_produce_in_flight_requests(),
        "peak_in_flight_per_broker": producer.peak_produce_in_flight_requests_per_broker(),
        "accepting": producer.accepting(),
        "healthy": producer.healthy(),
    }))
}

/// The client is always idempotent, which gives all that a producer without idempotence promises.
pub fn config_of(command: &Command) -> Result<ProducerConfig, Problem> {
    let open: Open = command.parse()?;
    if open.acks != "all" {
        return Err(Problem::Refused("the client always waits for all replicas".into()));
    }
    let compression = match open.compression.as_str() {
        "none" => Compression::None,
        "gzip" => Compression::Gzip,
        "snappy" => Compression::Snappy,
        "lz4" => Compression::Lz4,
        "zstd" => Compression::Zstd,
        other => return Err(Problem::Refused(format!("the client has no codec {other}"))),
    };
    let defaults = ProducerConfig::default();
    let (retry, limits) = (defaults.retry(), defaults.limits());
    let in_flight = open.max_in_flight.unwrap_or(limits.max_in_flight_requests_per_broker());
    Ok(ProducerConfig::new(
        open.delivery_timeout.map_or(defaults.delivery_timeout(), |timeout| timeout.0),
        compression,
        retry
            .with_max_retries(open.retries.unwrap_or(retry.max_retries()))
            .with_backoff(open.retry_backoff.map_or(retry.backoff(), |backoff| backoff.0)),
        limits
            .with_waiting_records(WAITING_RECORDS)
            .with_linger(open.linger.map_or(limits.linger(), |linger| linger.0))
            .with_batch_bytes(open.batch_size.unwrap_or(limits.batch_bytes()))
            .with_max_in_flight_requests_per_broker(in_flight),
    ))
}

pub fn describe(config: ProducerConfig) -> Value {
    json!({ "acks": "all", "idempotent": true, "producer": format!("{config:?}") })
}
