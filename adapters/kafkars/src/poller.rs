//! What the three kinds of consumer share. A lock covers each poll and each command, so all that one says has one order.

use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Poll, Waker};
use std::thread;
use std::time::Duration;

use kafkars::consumer::{ConsumerFetchConfig, ReadIsolation};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::handles::Handle;
use crate::protocol::{Answer, Command, DONE, Millis, Problem, emit, failure};

/// A wait for records borrows the consumer, and would shut its commands out. So it is asked this often instead.
const INTERVAL: Duration = Duration::from_millis(5);

pub trait Polled: Send + 'static {
    /// Reports what the client has ready, without waiting.
    fn poll(&mut self, events: &Events) -> kafkars::Result<Stream>;
    fn call(&mut self, command: &Command) -> Answer;
    fn is_closed(&self) -> bool;
}

#[derive(PartialEq)]
pub enum Stream {
    Flowing,
    Idle,
    Ended,
}

pub struct Poller<T> {
    consumer: Mutex<T>,
    events: Events,
}

pub struct Events {
    handle: String,
    stopped: std::sync::Once,
    handler: Mutex<Handler>,
}

/// What `consumer.hold` has made of the application's handler.
#[derive(PartialEq)]
enum Handler {
    Free,
    /// It is to stop at the record that these fields of a command name.
    StopsAt(Value),
    Held,
}

impl Events {
    pub fn emit(&self, event: &str, mut fields: Value) {
        let mut handler = self.handler.lock().unwrap();
        if let (Handler::StopsAt(place), Some(records)) = (&*handler, fields["records"].as_array())
            && records
                .iter()
                .any(|record| ["topic", "partition", "offset"].iter().all(|name| record[name] == place[name]))
        {
            *handler = Handler::Held;
        }
        fields["event"] = event.into();
        fields["handle"] = self.handle.as_str().into();
        emit(fields);
    }

    fn stop(&self) {
        self.stopped.call_once(|| self.emit("stopped", json!({})));
    }
}

impl<T: Polled> Poller<T> {
    pub fn new(open: &Command, consumer: T) -> Arc<Self> {
        let events =
            Events { handle: open.handle.clone(), stopped: std::sync::Once::new(), handler: Mutex::new(Handler::Free) };
        Arc::new(Self { consumer: Mutex::new(consumer), events })
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.consumer.lock().unwrap()
    }

    fn poll_until_stopped(&self) {
        // Some errors come from every poll. The same one is reported again only once a poll has succeeded.
        let mut reported = None;
        loop {
            let mut consumer = self.lock();
            if self.events.stopped.is_completed() {
                return;
            }
            let is_held = *self.events.handler.lock().unwrap() == Handler::Held;
            let outcome = if is_held { Ok(Stream::Idle) } else { consumer.poll(&self.events) };
            match &outcome {
                Ok(Stream::Ended) => self.events.stop(),
                Err(error) if reported.as_ref() != Some(error) => {
                    self.events.emit("error", json!({ "error": failure(error) }));
                }
                _ => {}
            }
            drop(consumer);
            match outcome {
                Ok(Stream::Flowing) => thread::yield_now(),
                _ => thread::sleep(INTERVAL),
            }
            reported = outcome.err();
        }
    }
}

impl<T: Polled> Handle for Poller<T> {
    fn run(&self, command: Command) {
        let mut consumer = self.lock();
        let set_handler = |handler| {
            *self.events.handler.lock().unwrap() = handler;
            DONE
        };
        let answer = match command.name.as_str() {
            "consumer.hold" => set_handler(Handler::StopsAt(command.fields.clone())),
            "consumer.release" => set_handler(Handler::Free),
            _ => consumer.call(&command),
        };
        if consumer.is_closed() {
            self.events.stop();
        }
        command.answer(answer);
    }

    fn start(self: Arc<Self>) {
        thread::spawn(move || self.poll_until_stopped());
    }
}

/// Polls a `recv` once, and hands on its batch if it has one. Dropping such a future loses nothing.
pub fn receive<B>(recv: impl Future<Output = kafkars::Result<Option<B>>>) -> kafkars::Result<Result<B, Stream>> {
    match pin!(recv).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(batch) => Ok(batch?.ok_or(Stream::Ended)),
        Poll::Pending => Ok(Err(Stream::Idle)),
    }
}

/// Each kind of consumer has its own type of record, with the same methods.
macro_rules! delivered {
    ($record:expr) => {{
        use $crate::protocol::encode;
        let headers = $record.headers().map(|header| {
            serde_json::json!({ "key": String::from_utf8_lossy(header.key()), "value": encode(header.value()) })
        });
        serde_json::json!({
            "topic": $record.topic(),
            "partition": $record.partition(),
            "offset": $record.offset().to_string(),
            "key": encode($record.key()),
            "value": encode($record.value()),
            "headers": headers.collect::<Vec<_>>(),
            "timestamp": $record.timestamp_millis().map(|timestamp| timestamp.to_string()),
        })
    }};
}
pub(crate) use delivered;

#[derive(Clone, Copy, Deserialize)]
#[serde(remote = "ReadIsolation", rename_all = "snake_case")]
enum IsolationName {
    ReadUncommitted,
    ReadCommitted,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Isolation(#[serde(with = "IsolationName")] pub ReadIsolation);

/// The settings that a direct consumer and a group member share.
pub fn fetching(open: &Command) -> Result<(ConsumerFetchConfig, ReadIsolation), Problem> {
    #[derive(Deserialize)]
    struct Fetching {
        isolation: Isolation,
        fetch_max_wait: Millis,
        fetch_max_bytes: Option<usize>,
        partition_max_bytes: Option<usize>,
    }
    open.lacks(&["pattern", "auto_commit", "max_records", "max_poll_interval"])?;
    let asked: Fetching = open.parse()?;
    let defaults = ConsumerFetchConfig::default();
    let fetch = defaults
        .with_max_wait(asked.fetch_max_wait.0)
        .with_max_bytes(asked.fetch_max_bytes.unwrap_or(defaults.max_bytes()))
        .with_partition_max_bytes(asked.partition_max_bytes.unwrap_or(defaults.partition_max_bytes()));
    Ok((fetch, asked.isolation.0))
}
