//! The client ID and a producer's settings belong to a whole `Client`, so each handle builds its own.

use std::env;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kafkars::Client;
use kafkars::client::ClientBuilder;
use kafkars::security::{Sasl, Security, Tls};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::admission::admit;
use crate::handles::{self, Handle, Opened};
use crate::protocol::{Answer, Command, DONE, Problem};

/// For the calls that demand a timeout where the protocol gives none. It is the client's default elsewhere.
pub const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
struct Open {
    client_id: String,
    connection: Connection,
}

#[derive(Deserialize)]
struct Connection {
    bootstrap: Vec<String>,
    tls: Option<Trust>,
    sasl: Option<Login>,
}

#[derive(Deserialize)]
struct Trust {
    ca_variable: String,
}

#[derive(Deserialize)]
struct Login {
    mechanism: String,
    username_variable: String,
    password_variable: String,
}

#[derive(Deserialize)]
#[serde(tag = "command")]
enum Call {
    #[serde(rename = "client.ready")]
    Ready,
    #[serde(rename = "close")]
    Close,
}

struct Cluster {
    builder: ClientBuilder,
    client: Client,
    /// The clients that were built for its handles. They are shut down with it.
    of_handles: Mutex<Vec<Client>>,
}

pub fn open(command: &Command) -> Opened {
    let Open { client_id, connection } = command.parse()?;
    let tls = connection.tls.map(|trust| variable(&trust.ca_variable).map(Tls::custom_roots_pem)).transpose()?;
    let security = match (tls, connection.sasl.as_ref().map(sasl).transpose()?) {
        (None, None) => Security::plaintext(),
        (Some(tls), None) => Security::tls(tls),
        (None, Some(sasl)) => Security::sasl_plaintext(sasl),
        (Some(tls), Some(sasl)) => Security::sasl_tls(tls, sasl),
    };
    let builder = Client::builder().bootstrap_servers(connection.bootstrap).security(security);
    let client = builder.clone().client_id(client_id).build()?;
    Ok((Arc::new(Cluster { builder, client, of_handles: Mutex::default() }), Value::Null))
}

/// Builds the client of the handle that `command` opens.
pub fn build_for(command: &Command, configure: impl FnOnce(ClientBuilder) -> ClientBuilder) -> Result<Client, Problem> {
    #[derive(Deserialize)]
    struct Opening {
        client: String,
        client_id: String,
        native: Map<String, Value>,
    }
    command.lacks(&["request_timeout", "metadata_max_age"])?;
    let Opening { client, client_id, native } = command.parse()?;
    if !native.is_empty() {
        return Err(Problem::Refused("the client has no settings by name, so the subject can have no options".into()));
    }
    let cluster = handles::get::<Cluster>(&client)?;
    let built = configure(cluster.builder.clone().client_id(client_id)).build()?;
    cluster.of_handles.lock().unwrap().push(built.clone());
    Ok(built)
}

impl Handle for Cluster {
    fn run(&self, command: Command) {
        command.answer(command.parse().and_then(|call| self.call(call)));
    }
}

impl Cluster {
    fn call(&self, call: Call) -> Answer {
        match call {
            Call::Ready => admit(|| self.client.ready().wait())?,
            Call::Close => {
                let of_handles = std::mem::take(&mut *self.of_handles.lock().unwrap());
                of_handles.iter().chain([&self.client]).try_for_each(|client| client.shutdown().wait())?;
            }
        }
        DONE
    }
}

fn sasl(login: &Login) -> Result<Sasl, Problem> {
    let (username, password) = (variable(&login.username_variable)?, variable(&login.password_variable)?);
    match login.mechanism.as_str() {
        "PLAIN" => Ok(Sasl::plain(username, password)),
        "SCRAM-SHA-256" => Ok(Sasl::scram_sha_256(username, password)),
        "SCRAM-SHA-512" => Ok(Sasl::scram_sha_512(username, password)),
        other => Err(Problem::Refused(format!("the client has no mechanism {other}"))),
    }
}

fn variable(name: &str) -> Result<String, Problem> {
    env::var(name).map_err(|error| Problem::Refused(format!("{name}: {error}")))
}
