//! The admin calls on ACLs.

use std::time::Duration;

use kafkars::Admin;
use kafkars::admin::{
    AccessControlEntry, AclBinding, AclBindingFilter, AclOperation, AclPatternType, AclPermissionType, AclResourceType,
    CreateAclResult, DeleteAclFilterOutcome, DeleteAclFilterResult, DeleteAclMatchResult, ResourcePattern,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::admin::{ordered, submit};
use crate::protocol::Answer;

// A word's place in its list is Kafka's code for it.
const RESOURCES: &str = "unknown any topic group cluster transactional_id";
const PATTERN_TYPES: &str = "unknown any match literal prefixed";
const PERMISSIONS: &str = "unknown any deny allow";
const OPERATIONS: &str = "unknown any all read write create delete alter describe cluster_action describe_configs \
    alter_configs idempotent_write create_tokens describe_tokens two_phase_commit";

#[derive(Deserialize)]
#[serde(tag = "command")]
pub enum Call {
    #[serde(rename = "admin.create_acls")]
    Create { acls: Vec<Acl> },
    #[serde(rename = "admin.describe_acls")]
    Describe { filter: Acl },
    #[serde(rename = "admin.delete_acls")]
    Delete { filters: Vec<Acl> },
}

/// It is also a filter, in which a field that is absent matches anything.
#[derive(Deserialize)]
pub struct Acl {
    #[serde(flatten)]
    target: Target,
    pattern_type: Option<String>,
    principal: Option<String>,
    host: Option<String>,
    operation: Option<String>,
    permission: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Target {
    Topic(String),
    Group(String),
    TransactionalId(String),
}

pub fn call(admin: &Admin, call: Call, timeout: Duration) -> Answer {
    Ok(match call {
        Call::Create { acls } => {
            let created = submit!(admin.create_acls(acls.iter().map(Acl::binding)), timeout)?;
            let outcomes = created.outcomes().iter().map(|each| {
                let error = match each.result() {
                    CreateAclResult::Created => Value::Null,
                    CreateAclResult::BrokerFailed(error) => refusal(error.code(), error.message()),
                };
                json!({ "acl": show_binding(each.binding()), "error": error })
            });
            ordered(outcomes.collect())
        }
        Call::Describe { filter } => {
            let found = submit!(admin.describe_acls(filter.filter()), timeout)?;
            json!({ "acls": found.bindings().iter().map(show_binding).collect::<Vec<_>>() })
        }
        Call::Delete { filters } => {
            let deleted = submit!(admin.delete_acls(filters.iter().map(Acl::filter)), timeout)?;
            ordered(deleted.outcomes().iter().map(show_deletion).collect())
        }
    })
}

impl Acl {
    fn filter(&self) -> AclBindingFilter {
        let (resource, name) = match &self.target {
            Target::Topic(name) => (AclResourceType::TOPIC, name),
            Target::Group(name) => (AclResourceType::GROUP, name),
            Target::TransactionalId(name) => (AclResourceType::TRANSACTIONAL_ID, name),
        };
        let pattern_type = AclPatternType::from_code(code(PATTERN_TYPES, &self.pattern_type));
        let operation = AclOperation::from_code(code(OPERATIONS, &self.operation));
        let permission = AclPermissionType::from_code(code(PERMISSIONS, &self.permission));
        let filter = AclBindingFilter::new(resource, pattern_type, operation, permission).with_resource_name(name);
        let filter = self.principal.iter().fold(filter, AclBindingFilter::with_principal);
        self.host.iter().fold(filter, AclBindingFilter::with_host)
    }

    fn binding(&self) -> AclBinding {
        let acl = self.filter();
        let [name, principal, host] = [acl.resource_name(), acl.principal(), acl.host()].map(Option::unwrap_or_default);
        AclBinding::new(
            ResourcePattern::new(acl.resource_type(), name, acl.pattern_type()),
            AccessControlEntry::new(principal, host, acl.operation(), acl.permission_type()),
        )
    }
}

fn show_deletion(outcome: &DeleteAclFilterOutcome) -> Value {
    let mut shown = json!({ "acl": show(outcome.filter()) });
    match outcome.result() {
        DeleteAclFilterResult::BrokerFailed(error) => shown["error"] = refusal(error.code(), error.message()),
        DeleteAclFilterResult::Matched(matches) => {
            shown["deleted"] = matches.iter().map(|each| show_binding(each.binding())).collect();
            for each in matches {
                if let DeleteAclMatchResult::BrokerFailed(error) = each.result() {
                    shown["error"] = refusal(error.code(), error.message());
                }
            }
        }
    }
    shown
}

fn show_binding(binding: &AclBinding) -> Value {
    show(&AclBindingFilter::from_binding(binding))
}

fn show(acl: &AclBindingFilter) -> Value {
    let mut shown = json!({
        "pattern_type": word(PATTERN_TYPES, acl.pattern_type().code()),
        "principal": acl.principal(),
        "host": acl.host(),
        "operation": word(OPERATIONS, acl.operation().code()),
        "permission": word(PERMISSIONS, acl.permission_type().code()),
    });
    // The protocol has no field for other resources, such as the cluster.
    if let Some(target @ ("topic" | "group" | "transactional_id")) = word(RESOURCES, acl.resource_type().code()) {
        shown[target] = acl.resource_name().into();
    }
    shown
}

fn refusal(code: i16, message: Option<&str>) -> Value {
    json!({ "kind": "other", "code": code, "message": message.unwrap_or_default() })
}

fn code(words: &str, word: &Option<String>) -> i8 {
    let word = word.as_deref().unwrap_or("any");
    (0..).zip(words.split(' ')).find(|(_, each)| *each == word).map_or(0, |(code, _)| code)
}

fn word(words: &'static str, code: i8) -> Option<&'static str> {
    words.split(' ').nth(usize::try_from(code).ok()?).filter(|word| *word != "any")
}
