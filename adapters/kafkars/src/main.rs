//! Reads commands, and gives each its thread. The reading thread never waits for the client.

#![allow(clippy::result_large_err, reason = "the client hands a rejected value back inside its error")]

mod acls;
mod admin;
mod admission;
mod client;
mod direct;
mod groups;
mod handles;
mod member;
mod poller;
mod producer;
mod protocol;
mod share;
mod threads;
mod transaction;

use std::collections::HashMap;
use std::sync::mpsc::{Sender, channel};
use std::{io, panic, process, thread};

use serde_json::json;

use protocol::{Command, DONE, emit};

const PROTOCOL: u32 = 2;

fn main() -> io::Result<()> {
    panic::set_hook(Box::new(|panic| {
        emit(json!({ "event": "crashed", "message": panic.to_string() }));
        process::exit(101);
    }));
    let mut lanes = Lanes::default();
    let mut held = HashMap::<String, Vec<Command>>::new();
    for line in io::stdin().lines() {
        let command = Command::read(&line?)?;
        match (command.name.as_str(), command.barrier.clone()) {
            ("hello", _) => {
                let runtime = json!({ "name": "Rust", "version": env!("RUSTC_VERSION") });
                command.answer(Ok(json!({ "protocol": PROTOCOL, "runtime": runtime })));
            }
            ("ping", _) => command.answer(DONE),
            ("finish", _) => {
                command.answer(Ok(threads::await_client()));
                break;
            }
            (_, None) => lanes.start(command),
            (_, Some(barrier)) => {
                let parties = held.entry(barrier.name.clone()).or_default();
                parties.push(command);
                if parties.len() == barrier.parties {
                    emit(json!({ "event": "released", "barrier": barrier.name }));
                    parties.drain(..).for_each(|party| lanes.start(party));
                }
            }
        }
    }
    Ok(())
}

/// A thread for each handle and actor.
#[derive(Default)]
struct Lanes(HashMap<(String, Option<String>), Sender<Command>>);

impl Lanes {
    fn start(&mut self, command: Command) {
        let lane = self.0.entry((command.handle.clone(), command.actor.clone())).or_insert_with(|| {
            let (lane, commands) = channel();
            thread::spawn(move || commands.into_iter().for_each(handles::run));
            lane
        });
        lane.send(command).expect("a lane lasts as long as the process");
    }
}
