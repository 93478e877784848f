//! A request as names and values, as a query or keyword arguments state it.

use std::{error::Error, ffi::OsString};

use clap::{ArgMatches, Args, Command, error::ContextKind, parser::ValueSource};
use keymove_core::text::excerpt;
use serde::{Deserialize, Deserializer, Serialize};

use super::RequestError;

/// Options by the names of their flags, without the hyphens before them.
///
/// In JSON they are a list of pairs, in which a flag that takes no value has `null`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Options(Vec<(String, Option<String>)>);

impl Options {
    /// Adds an option, with its value if it takes one. In `name`, `_` stands for `-`.
    pub fn add(&mut self, name: &str, value: Option<&str>) {
        self.0.push((name.replace('_', "-"), value.map(String::from)));
    }

    /// Each name with its value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_deref()))
    }

    /// Whether one has this name.
    pub fn has(&self, name: &str) -> bool {
        self.iter().any(|(given, _)| given == name)
    }

    /// Reads them as the request `R`.
    pub fn parse<R: Args>(&self) -> Result<R, RequestError> {
        Ok(R::from_arg_matches(&self.matches(R::augment_args(bare_command("keymove")))?)?)
    }

    /// If `command` refuses one of their values: why, in words that name no flag.
    pub fn objection(&self, command: Command) -> Option<String> {
        let error = self.matches(command).err()?;
        let value = excerpt(&error.get(ContextKind::InvalidValue)?.to_string());
        let cause = error.source().map_or(String::new(), |cause| format!(": {cause}"));
        Some(format!("\"{value}\" will not do{cause}"))
    }

    /// Those that were given to `command`, which has matched them so.
    pub(super) fn given(command: &Command, matches: &ArgMatches) -> Self {
        let mut options = Self::default();
        for option in command.get_arguments() {
            let (id, Some(name)) = (option.get_id().as_str(), option.get_long()) else { continue };
            if matches.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            for value in matches.get_raw(id).into_iter().flatten() {
                options.add(name, value.to_str().filter(|_| option.get_action().takes_values()));
            }
        }
        options
    }

    /// A value is always joined to its name, so that none can be taken for another option.
    pub(super) fn matches(&self, command: Command) -> Result<ArgMatches, clap::Error> {
        let words = self.iter().map(|(name, value)| match value {
            Some(value) => OsString::from(format!("--{name}={value}")),
            None => OsString::from(format!("--{name}")),
        });
        command.try_get_matches_from(words)
    }
}

pub(super) fn bare_command(name: &'static str) -> Command {
    Command::new(name).no_binary_name(true).disable_help_flag(true)
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut options = Self::default();
        for (name, value) in Vec::<(String, Option<String>)>::deserialize(deserializer)? {
            options.add(&name, value.as_deref());
        }
        Ok(options)
    }
}
