//! The client never waits for its own locks. A call that meets one isn't started: it hands its arguments back with
//! `Backpressure`, as a socket says "would block". A command is a blocking call, so the adapter does that waiting.
//! No call that the client has taken on is ever made again, and no plain send is.

use std::thread;
use std::time::{Duration, Instant};

use kafkars::Error;
use kafkars::error::{ErrorKind, RetryAdvice};

/// A client that stays busy for this long has failed the call.
const PATIENCE: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(1);

/// For a call whose error may also be that of work it took on.
pub fn admit<T>(mut call: impl FnMut() -> Result<T, Error>) -> Result<T, Error> {
    offer((), is_unstarted, |()| call().map_err(|error| ((), error))).map_err(|((), error)| error)
}

/// For a call that consumes a value, and hands it back if it didn't start.
pub fn admit_with<V, T>(value: V, call: impl FnMut(V) -> Result<T, (V, Error)>) -> Result<T, (V, Error)> {
    offer(value, is_busy, call)
}

fn is_busy(error: &Error) -> bool {
    error.kind() == ErrorKind::Backpressure
}

/// Most calls say so by advising a retry. Some admin calls say it only in their message: `NotSent` won't do, as a
/// call that was taken on may fail with that too.
fn is_unstarted(error: &Error) -> bool {
    is_busy(error) && (error.retry_advice() == RetryAdvice::RetrySafe || error.to_string().contains("admission failed"))
}

fn offer<V, T>(
    mut value: V,
    is_busy: fn(&Error) -> bool,
    mut call: impl FnMut(V) -> Result<T, (V, Error)>,
) -> Result<T, (V, Error)> {
    let start = Instant::now();
    loop {
        match call(value) {
            Err((returned, error)) if is_busy(&error) && start.elapsed() < PATIENCE => value = returned,
            outcome => return outcome,
        }
        thread::sleep(PAUSE);
    }
}
