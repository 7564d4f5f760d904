//! The admin calls on the cluster and its topics.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use kafkars::admin::{
    BatchResult, ConfigAlteration, DeleteRecordsTarget, ListOffsetsQuery, NewPartitions, NewTopic, OffsetSpec,
    TopicConfigAlterations, TopicConfigQuery, TopicDescription,
};
use kafkars::consumer::TopicPartition;
use kafkars::{Admin, Client};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::client::build_for;
use crate::handles::{Handle, Opened};
use crate::poller::Isolation;
use crate::protocol::{Answer, Command, DONE, Millis, Offset, Place, failure};
use crate::{acls, groups};

#[derive(Deserialize)]
#[serde(tag = "command")]
enum Call {
    #[serde(rename = "admin.describe_cluster")]
    DescribeCluster,
    #[serde(rename = "admin.create_topics")]
    CreateTopics { topics: Vec<Creation>, validate_only: bool },
    #[serde(rename = "admin.add_partitions")]
    AddPartitions { topics: Vec<Growth>, validate_only: bool },
    #[serde(rename = "admin.delete_topics")]
    DeleteTopics { topics: Vec<String> },
    #[serde(rename = "admin.describe_topics")]
    DescribeTopics { topics: Vec<String> },
    #[serde(rename = "admin.list_topics")]
    ListTopics,
    #[serde(rename = "admin.list_offsets")]
    ListOffsets { partitions: Vec<Place>, at: End, isolation: Option<Isolation> },
    #[serde(rename = "admin.delete_records")]
    DeleteRecords { offsets: Vec<Offset> },
    #[serde(rename = "admin.describe_settings")]
    DescribeSettings { topics: Vec<String>, names: Vec<String> },
    #[serde(rename = "admin.alter_settings")]
    AlterSettings { topics: Vec<Alteration>, validate_only: bool },
}

#[derive(Deserialize)]
struct Creation {
    topic: String,
    partitions: i32,
    replicas: i16,
    settings: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Growth {
    topic: String,
    partitions: i32,
}

#[derive(Deserialize)]
struct Alteration {
    topic: String,
    settings: BTreeMap<String, Option<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum End {
    Earliest,
    Latest,
}

/// Every admin call has a builder of its own type, and they all end alike.
macro_rules! submit {
    ($builder:expr, $timeout:expr) => {
        $crate::admission::admit(|| $builder.deadline_after($timeout).submit().wait())
    };
}
pub(crate) use submit;

struct Administrator(Client);

pub fn open(command: &Command) -> Opened {
    Ok((Arc::new(Administrator(build_for(command, |builder| builder)?)), json!({})))
}

impl Handle for Administrator {
    fn run(&self, command: Command) {
        command.answer(self.call(&command));
    }
}

impl Administrator {
    fn call(&self, command: &Command) -> Answer {
        #[derive(Deserialize)]
        struct Timed {
            timeout: Millis,
        }
        if command.name == "close" {
            self.0.shutdown().wait()?;
            return DONE;
        }
        let Timed { timeout: Millis(timeout) } = command.parse()?;
        if command.name.contains("group") {
            groups::call(&self.0.admin(), command.parse()?, timeout)
        } else if command.name.ends_with("acls") {
            acls::call(&self.0.admin(), command.parse()?, timeout)
        } else {
            call(&self.0.admin(), command.parse()?, timeout)
        }
    }
}

fn call(admin: &Admin, call: Call, timeout: Duration) -> Answer {
    Ok(match call {
        Call::DescribeCluster => {
            let cluster = submit!(admin.describe_cluster(), timeout)?;
            let brokers: Vec<_> = cluster.brokers().iter().map(|broker| broker.id()).collect();
            json!({ "cluster_id": cluster.cluster_id(), "brokers": brokers, "controller": cluster.controller_id() })
        }
        Call::CreateTopics { topics, validate_only } => {
            let news = topics.iter().map(|each| {
                let new = NewTopic::new(&each.topic, each.partitions).replication_factor(each.replicas);
                each.settings.iter().fold(new, |new, (name, value)| new.config(name, value))
            });
            changes(&submit!(admin.create_topics(news.clone()).validate_only(validate_only), timeout)?, topic)
        }
        Call::AddPartitions { topics, validate_only } => {
            let news = topics.iter().map(|each| NewPartitions::new(&each.topic, each.partitions));
            changes(&submit!(admin.create_partitions(news.clone()).validate_only(validate_only), timeout)?, topic)
        }
        Call::DeleteTopics { topics } => changes(&submit!(admin.delete_topics(&topics), timeout)?, topic),
        Call::DescribeTopics { topics } => {
            ordered(outcomes(&submit!(admin.describe_topics(&topics), timeout)?, topic, describe_topic))
        }
        Call::ListTopics => {
            let topics = submit!(admin.list_topics(), timeout)?;
            json!({ "topics": topics.entries().iter().map(|(name, _)| name).collect::<Vec<_>>() })
        }
        Call::ListOffsets { partitions, at, isolation } => {
            let spec = match at {
                End::Earliest => OffsetSpec::Earliest,
                End::Latest => OffsetSpec::Latest,
            };
            let queries = partitions.iter().map(|place| ListOffsetsQuery::new(&place.topic, place.partition, spec));
            let builder = || match isolation {
                Some(Isolation(level)) => admin.list_offsets(queries.clone()).read_isolation(level),
                None => admin.list_offsets(queries.clone()),
            };
            let found = submit!(builder(), timeout)?;
            ordered(outcomes(found.offsets(), partition, |info| offset(info.offset())))
        }
        Call::DeleteRecords { offsets } => {
            let targets = offsets.iter().map(|Offset { place, offset }| match offset.0 {
                -1 => DeleteRecordsTarget::before_high_watermark(&place.topic, place.partition),
                offset => DeleteRecordsTarget::before_offset(&place.topic, place.partition, offset),
            });
            let deleted = submit!(admin.delete_records(targets.clone()), timeout)?;
            ordered(outcomes(deleted.records(), partition, |info| json!({ "low": info.low_watermark().to_string() })))
        }
        Call::DescribeSettings { topics, names } => {
            let queries = topics.iter().map(|topic| TopicConfigQuery::new(topic).configuration_keys(&names));
            let found = submit!(admin.describe_configs(queries.clone()), timeout)?;
            ordered(outcomes(found.topics(), topic, |entries| {
                let settings = entries.iter().map(|entry| (entry.name().into(), entry.value().into()));
                json!({ "settings": settings.collect::<Map<_, _>>() })
            }))
        }
        Call::AlterSettings { topics, validate_only } => {
            let alterations = topics.iter().map(|each| {
                let settings = each.settings.iter().map(|(name, value)| match value {
                    Some(value) => ConfigAlteration::set(name, value),
                    None => ConfigAlteration::delete(name),
                });
                TopicConfigAlterations::new(&each.topic, settings)
            });
            let builder = || admin.incremental_alter_configs(alterations.clone()).validate_only(validate_only);
            changes(submit!(builder(), timeout)?.topics(), topic)
        }
    })
}

fn describe_topic(description: &TopicDescription) -> Value {
    let partitions = description.partitions().iter().map(|each| {
        json!({
            "partition": each.partition_index(), "leader": each.leader_id().unwrap_or(-1),
            "replicas": each.replicas(), "isr": each.in_sync_replicas(),
        })
    });
    json!({ "partitions": partitions.collect::<Vec<_>>() })
}

/// For each resource, the fields that name it, with its error or with the fields that describe it.
pub fn outcomes<K, V>(
    batch: &BatchResult<K, V>,
    name: impl Fn(&K) -> Value,
    describe: impl Fn(&V) -> Value,
) -> Vec<Value> {
    let outcome = |(key, outcome): &(K, kafkars::Result<V>)| {
        let fields = [name(key), outcome.as_ref().map_or_else(|error| json!({ "error": failure(error) }), &describe)];
        fields.iter().filter_map(Value::as_object).flatten().map(|(name, value)| (name, value.clone())).collect()
    };
    batch.entries().iter().map(outcome).collect()
}

/// The client promises its outcomes in the caller's order.
pub fn ordered(outcomes: Vec<Value>) -> Value {
    json!({ "outcomes": outcomes, "ordered": true })
}

pub fn changes<K>(batch: &BatchResult<K, ()>, name: impl Fn(&K) -> Value) -> Value {
    ordered(outcomes(batch, name, |()| Value::Null))
}

fn topic(name: &impl AsRef<str>) -> Value {
    json!({ "topic": name.as_ref() })
}

pub fn partition(place: &TopicPartition) -> Value {
    json!({ "topic": place.topic(), "partition": place.partition() })
}

pub fn offset(offset: Option<i64>) -> Value {
    json!({ "offset": offset.map(|offset| offset.to_string()) })
}
