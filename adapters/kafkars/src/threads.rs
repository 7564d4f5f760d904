//! Finds the threads that the client has left running. Rust can't list them, so the kernel is asked.

use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

/// How long the protocol gives a client to wind down, and how often to look meanwhile.
const CLOSING_TIME: Duration = Duration::from_secs(3);
const INTERVAL: Duration = Duration::from_millis(10);

/// Waits for the client's threads to end, and gives the result of `finish`.
pub fn await_client() -> Value {
    let began = Instant::now();
    loop {
        let Some(names) = client_threads() else { return json!({}) };
        if names.is_empty() || began.elapsed() > CLOSING_TIME {
            let active: Vec<_> = names.iter().map(|name| json!({ "kind": "thread", "name": name })).collect();
            return json!({ "active": active });
        }
        thread::sleep(INTERVAL);
    }
}

/// The client names each of its threads. The adapter's have the name of the process, which they inherit.
fn client_threads() -> Option<Vec<String>> {
    let own = fs::read_to_string("/proc/self/comm").ok()?;
    let tasks = fs::read_dir("/proc/self/task").ok()?.flatten();
    let names = tasks.filter_map(|task| fs::read_to_string(task.path().join("comm")).ok());
    Some(names.filter(|name| *name != own).map(|name| name.trim().to_owned()).collect())
}
