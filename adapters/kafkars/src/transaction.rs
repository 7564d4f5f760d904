//! A transactional producer. A transaction borrows its producer, and a send its transaction, so one thread owns all
//! three, and a send settles before the next call starts.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use kafkars::Client;
use kafkars::transaction::{Transaction, TransactionalProducer};
use serde::Deserialize;
use serde_json::json;

use crate::admission::{admit, admit_with};
use crate::client::{TIMEOUT, build_for};
use crate::handles::{self, Handle, Opened};
use crate::member::{Member, membership};
use crate::poller::Poller;
use crate::producer::{Outgoing, config_of, describe, emit_terminal, metrics};
use crate::protocol::{Answer, Command, DONE, Millis, Problem, emit, failure, ruled_out};

#[derive(Deserialize)]
struct Open {
    transactional_id: String,
    transaction_timeout: Option<Millis>,
}

#[derive(Deserialize)]
#[serde(tag = "command")]
enum Call {
    #[serde(rename = "transaction.begin")]
    Begin,
    #[serde(rename = "producer.send")]
    Send { records: Vec<Outgoing> },
    #[serde(rename = "transaction.offsets")]
    Offsets { consumer: String },
    #[serde(rename = "transaction.commit")]
    Commit,
    #[serde(rename = "transaction.abort")]
    Abort,
    #[serde(rename = "producer.flush")]
    Flush,
    #[serde(rename = "producer.metrics")]
    Metrics,
    #[serde(rename = "close")]
    Close,
}

struct Mailbox(Sender<(Command, Call)>);

struct Owner {
    client: Client,
    inbox: Receiver<(Command, Call)>,
    delivery_timeout: Duration,
}

pub fn open(command: &Command) -> Opened {
    let open: Open = command.parse()?;
    let config = config_of(command)?;
    let client = build_for(command, |builder| builder.producer_config(config))?;
    let producer = admit(|| {
        let builder = client.transactional_producer(&open.transactional_id);
        match open.transaction_timeout {
            Some(Millis(timeout)) => builder.transaction_timeout(timeout).build().wait(),
            None => builder.build().wait(),
        }
    })?;
    let (mailbox, inbox) = channel();
    thread::spawn(move || Owner { client, inbox, delivery_timeout: config.delivery_timeout() }.serve(producer));
    Ok((Arc::new(Mailbox(mailbox)), describe(config)))
}

impl Handle for Mailbox {
    fn run(&self, command: Command) {
        match command.parse() {
            Ok(call) => self.0.send((command, call)).expect("an owner lasts as long as the process"),
            Err(problem) => command.answer(Err(problem)),
        }
    }
}

impl Owner {
    fn serve(&self, mut producer: TransactionalProducer) {
        let close = loop {
            let Ok((command, call)) = self.inbox.recv() else { return };
            match call {
                Call::Close => break command,
                Call::Begin => match admit(|| Ok(self.transact(producer.begin()?, &command))) {
                    Ok(Some(close)) => break close,
                    Ok(None) => {}
                    Err(error) => command.answer(Err(error.into())),
                },
                call => command.answer(self.call_otherwise(call, "no transaction is open")),
            }
        };
        producer.close();
        close.answer(DONE);
        for (command, call) in &self.inbox {
            command.answer(self.call_otherwise(call, "the producer is closed"));
        }
    }

    /// Serves commands until the transaction ends. If a close ends it, that command is returned.
    fn transact(&self, mut transaction: Transaction<'_>, begin: &Command) -> Option<Command> {
        begin.answer(DONE);
        for (command, call) in &self.inbox {
            match call {
                Call::Close => return Some(command),
                Call::Send { records } => self.send(&mut transaction, &records, &command),
                Call::Offsets { consumer } => command.answer(send_offsets(&mut transaction, &consumer, &command)),
                Call::Commit | Call::Abort => {
                    let ending = admit_with(transaction, |transaction| {
                        match call {
                            Call::Commit => transaction.commit(TIMEOUT).map(|commit| commit.wait()),
                            _ => transaction.abort(TIMEOUT).map(|abort| abort.wait()),
                        }
                        .map_err(|rejection| rejection.into_parts())
                    });
                    match ending {
                        Ok(outcome) => {
                            command.answer(outcome.map_err(Problem::from).and(DONE));
                            return None;
                        }
                        Err((still_open, error)) => {
                            transaction = still_open;
                            command.answer(Err(error.into()));
                        }
                    }
                }
                call => command.answer(self.call_otherwise(call, "a transaction is open")),
            }
        }
        None
    }

    /// Answers the command as soon as its last record is admitted.
    fn send(&self, transaction: &mut Transaction<'_>, records: &[Outgoing], command: &Command) {
        let answer_after = |count: usize| {
            if count == records.len() {
                command.answer(DONE);
            }
        };
        answer_after(0);
        for (count, record) in (1..).zip(records) {
            let staging = admit_with(record.native(), |native| {
                let send =
                    transaction.send(native, self.delivery_timeout).map_err(|rejection| rejection.into_parts())?;
                emit(json!({ "event": "accepted", "operation": record.operation }));
                answer_after(count);
                Ok(send.wait())
            });
            match staging {
                Ok(outcome) => emit_terminal(&record.operation, outcome),
                Err((_, error)) => {
                    emit_rejected(record, &error);
                    answer_after(count);
                }
            }
        }
    }

    /// The calls that need no transaction, and those that can't be made because of `state`.
    fn call_otherwise(&self, call: Call, state: &str) -> Answer {
        match call {
            Call::Metrics => return metrics(&self.client),
            // Every earlier send has settled.
            Call::Flush => {}
            Call::Send { records } => records.iter().for_each(|record| emit_rejected(record, &ruled_out(state))),
            _ => return Err(ruled_out(state).into()),
        }
        DONE
    }
}

fn send_offsets(transaction: &mut Transaction<'_>, consumer: &str, command: &Command) -> Answer {
    let (group, checkpoints) = handles::get::<Poller<Member>>(consumer)?.lock().hand_over(command)?;
    let mut result = membership(&group);
    let mut offsets = Vec::new();
    for checkpoint in checkpoints {
        let (topic, partition, offset) = (checkpoint.topic(), checkpoint.partition(), checkpoint.next_offset());
        offsets.push(json!({ "topic": topic, "partition": partition, "offset": offset.to_string() }));
        admit_with(checkpoint, |checkpoint| match transaction.send_offsets(group.clone(), checkpoint, TIMEOUT) {
            Ok(sending) => Ok(sending.wait()),
            Err(rejection) => {
                let (_, checkpoint, error) = rejection.into_parts();
                Err((checkpoint, error))
            }
        })
        .map_err(|(_, error)| error)??;
    }
    result["offsets"] = offsets.into();
    Ok(result)
}

fn emit_rejected(record: &Outgoing, error: &kafkars::Error) {
    emit(json!({ "event": "rejected", "operation": record.operation, "error": failure(error) }));
}
