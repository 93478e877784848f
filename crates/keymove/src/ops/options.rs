//! A request as names and values, as a query or keyword arguments state it.

use std::ffi::OsString;

use clap::{ArgMatches, Args, Command};
use serde::{Deserialize, Deserializer};

use super::RequestError;

/// Options by the names of their flags, without the hyphens before them.
///
/// In JSON they are a list of pairs, in which a flag that takes no value has `null`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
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

    /// A value is always joined to its name, so that none can be taken for another option.
    pub(super) fn matches(&self, command: Command) -> Result<ArgMatches, RequestError> {
        let words = self.iter().map(|(name, value)| match value {
            Some(value) => OsString::from(format!("--{name}={value}")),
            None => OsString::from(format!("--{name}")),
        });
        Ok(command.try_get_matches_from(words)?)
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
