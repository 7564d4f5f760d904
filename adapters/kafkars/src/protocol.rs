//! What goes over stdin and stdout.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use kafkars::consumer::TopicPartition;
use kafkars::error::{DeliveryStatus, ErrorKind};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

pub fn emit(event: Value) {
    let line = event.to_string();
    println!("{line}");
}

#[derive(Deserialize)]
pub struct Command {
    id: String,
    #[serde(rename = "command")]
    pub name: String,
    #[serde(default)]
    pub handle: String,
    pub actor: Option<String>,
    pub barrier: Option<Barrier>,
    #[serde(skip)]
    pub fields: Value,
}

#[derive(Clone, Deserialize)]
pub struct Barrier {
    pub name: String,
    pub parties: usize,
}

impl Command {
    pub fn read(line: &str) -> serde_json::Result<Self> {
        let fields: Value = serde_json::from_str(line)?;
        let head = Self::deserialize(&fields)?;
        Ok(Self { fields, ..head })
    }

    /// A command or a value that `T` has no place for is refused.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        T::deserialize(&self.fields).map_err(|error| Problem::Refused(format!("{}: {error}", self.name)))
    }

    /// Refuses a command that sets any of these.
    pub fn lacks(&self, settings: &[&str]) -> Result<(), Problem> {
        match settings.iter().find(|name| !self.fields[**name].is_null()) {
            Some(name) => Err(Problem::Refused(format!("the client has no setting for {name}"))),
            None => Ok(()),
        }
    }

    pub fn answer(&self, answer: Answer) {
        emit(match answer {
            Ok(result) => json!({ "event": "completed", "id": self.id, "result": result }),
            Err(Problem::Failed(error)) => json!({ "event": "failed", "id": self.id, "error": failure(&error) }),
            Err(Problem::Refused(reason)) => json!({ "event": "refused", "id": self.id, "reason": reason }),
        });
    }
}

pub type Answer = Result<Value, Problem>;
pub const DONE: Answer = Ok(Value::Null);

pub enum Problem {
    /// The client's.
    Failed(kafkars::Error),
    /// The adapter's.
    Refused(String),
}

impl From<kafkars::Error> for Problem {
    fn from(error: kafkars::Error) -> Self {
        Self::Failed(error)
    }
}

/// Where another client throws, this one doesn't compile: a close or a commit consumes what it is called on.
pub fn ruled_out(why: &str) -> kafkars::Error {
    kafkars::Error::new(ErrorKind::State, format!("the client's types rule this call out: {why}"))
}

pub fn failure(error: &kafkars::Error) -> Value {
    let message = error.to_string();
    let kind = match error.kind() {
        ErrorKind::Configuration | ErrorKind::InvalidRecord => "invalid_argument",
        // A refused authorization always has the broker's code, which overrides this.
        ErrorKind::Access => "authentication",
        ErrorKind::Fenced => "fenced",
        ErrorKind::Transport => "network",
        ErrorKind::Timeout => "timeout",
        ErrorKind::Cancelled => "cancelled",
        ErrorKind::State if message.contains("no committed offset") => "no_offset",
        ErrorKind::State => "invalid_state",
        _ => "other",
    };
    let unsent = error.delivery_status() == Some(DeliveryStatus::NotSent);
    let message = format!("{:?}: {message}", error.kind());
    json!({ "kind": kind, "code": error.broker_code(), "message": message, "unsent": unsent, "fatal": error.is_fatal() })
}

#[derive(Deserialize)]
pub struct Place {
    pub topic: String,
    pub partition: i32,
}

impl Place {
    pub fn native(&self) -> TopicPartition {
        TopicPartition::new(&self.topic, self.partition)
    }
}

#[derive(Deserialize)]
pub struct Offset {
    #[serde(flatten)]
    pub place: Place,
    pub offset: Int64,
}

#[derive(Clone, Copy)]
pub struct Int64(pub i64);

impl<'de> Deserialize<'de> for Int64 {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map(Self).map_err(D::Error::custom)
    }
}

#[derive(Clone, Copy)]
pub struct Millis(pub Duration);

impl<'de> Deserialize<'de> for Millis {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        u64::deserialize(input).map(Duration::from_millis).map(Self)
    }
}

pub struct Bytes(pub Vec<u8>);

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Form {
            Text(String),
            Binary { base64: String },
        }
        match Form::deserialize(input)? {
            Form::Text(text) => Ok(Self(text.into_bytes())),
            Form::Binary { base64 } => BASE64_STANDARD.decode(base64).map(Self).map_err(D::Error::custom),
        }
    }
}

pub fn encode(bytes: Option<&[u8]>) -> Value {
    bytes.map_or(Value::Null, |bytes| match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => json!({ "base64": BASE64_STANDARD.encode(bytes) }),
    })
}
