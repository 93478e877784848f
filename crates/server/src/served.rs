//! Which of an operation's options a request may give, and with what values.

use std::{any::TypeId, fmt::Display, num::NonZeroUsize, path::PathBuf, str::FromStr};

use clap::{
    Arg, Command,
    builder::{Resettable, TypedValueParser},
    value_parser,
};
use keymove::ops::{Operation, args::parse_seconds};

use crate::Settings;

const MOST_NODES: u64 = 2_000_000_000;
/// The most puzzles in an order or on a worksheet.
pub(crate) const MOST_PRINTED: usize = 1200;
/// Besides files and programs, these are for whoever starts the server to decide.
const SERVERS_OWN: [&str; 6] =
    ["threads", "hash", "kernel", "engine_timeout", "engine_option", "score_scale"];

/// Whether a request may give it. No option that takes a path is ever served.
pub(crate) fn is_served(option: &Arg) -> bool {
    option.get_value_parser().type_id() != TypeId::of::<PathBuf>()
        && !SERVERS_OWN.contains(&option.get_id().as_str())
}

/// The served option of this name.
pub(crate) fn find<'a>(command: &'a Command, name: &str) -> Option<&'a Arg> {
    let is_named = |option: &&Arg| {
        option.get_long() == Some(name)
            || option.get_all_aliases().is_some_and(|aliases| aliases.contains(&name))
    };
    command.get_arguments().find(is_named).filter(|option| is_served(option))
}

/// The operation's options, as lenient as version 1 of the API has always been, and within the
/// server's limits.
pub(crate) fn command(operation: Operation, settings: &Settings) -> Command {
    let seconds_within = |most: std::time::Duration| {
        move |text: &str| match parse_seconds(text)? {
            time if time > most => Err(too_much(most.as_secs_f64())),
            time => Ok(time),
        }
    };
    operation.command().mut_args(|option| {
        let option = option.requires(Resettable::Reset).conflicts_with(Resettable::Reset);
        match option.get_id().as_str() {
            "time_limit" => option.value_parser(seconds_within(settings.record_time)),
            "max_time" => option.value_parser(seconds_within(settings.job_time)),
            "node_limit" => option.value_parser(at_most(MOST_NODES)),
            "count"
                if matches!(
                    operation,
                    Operation::Compose | Operation::OrderProblems | Operation::Course
                ) =>
            {
                option.value_parser(at_most(const { NonZeroUsize::new(MOST_PRINTED).unwrap() }))
            }
            "size" => option.value_parser(at_most(2000_u16)),
            "length" => option.value_parser(at_most(255_u16)),
            "max_mate" => option.value_parser(at_most(14_u16)),
            "player_rating" => option.value_parser(value_parser!(i32).range(0..=65_535)),
            "min_beauty" => option.value_parser(value_parser!(f64)),
            _ => option,
        }
    })
}

pub(crate) fn too_much(most: impl Display) -> String {
    format!("this server allows at most {most}")
}

fn at_most<T>(most: T) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Display> + PartialOrd + Display + Copy + Send + Sync + 'static,
{
    move |text: &str| match text.parse::<T>() {
        Ok(value) if value > most => Err(too_much(most)),
        parsed => parsed.map_err(|cause| cause.to_string()),
    }
}
