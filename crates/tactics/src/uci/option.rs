//! The options that a user gives an engine, and those that it says it has.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use keymove_core::text::printable;

/// A setting of a UCI engine, written as `Hash=256`, or for a button as `Clear Hash`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EngineOption {
    name: String,
    value: Option<String>,
}

/// Why some text is no [`EngineOption`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotAnOption {
    /// It has no name, or more than one line.
    #[error("write it as NAME=VALUE, such as Hash=256")]
    Malformed,
    /// Keymove's searches depend on it.
    #[error("Keymove sets MultiPV and UCI_Chess960 itself")]
    Reserved,
}

impl FromStr for EngineOption {
    type Err = NotAnOption;

    fn from_str(text: &str) -> Result<Self, NotAnOption> {
        let (name, value) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b.trim())));
        let name = name.trim();
        if name.is_empty() || text.contains(char::is_control) {
            Err(NotAnOption::Malformed)
        } else if ["MultiPV", "UCI_Chess960"].iter().any(|own| own.eq_ignore_ascii_case(name)) {
            Err(NotAnOption::Reserved)
        } else {
            Ok(Self { name: name.into(), value: value.map(String::from) })
        }
    }
}

impl fmt::Display for EngineOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.value.iter().try_for_each(|value| write!(f, "={value}"))
    }
}

/// An option as the engine declares it.
#[derive(Debug)]
pub(super) struct Declared {
    name: String,
    takes: Takes,
}

#[derive(Debug)]
enum Takes {
    Nothing,
    Truth,
    Number(RangeInclusive<i64>),
    Text,
}

impl Declared {
    /// Reads a line such as `option name Hash type spin default 16 min 1 max 1024`.
    pub fn read(line: &str) -> Option<Self> {
        let rest = line.strip_prefix("option name ")?;
        let (name, kind) = rest.split_once(" type ").unwrap_or((rest, ""));
        let bound = |key| kind.split(' ').skip_while(|&word| word != key).nth(1)?.parse().ok();
        let takes = match kind.split(' ').next() {
            Some("button") => Takes::Nothing,
            Some("check") => Takes::Truth,
            Some("spin") => {
                Takes::Number(bound("min").unwrap_or(i64::MIN)..=bound("max").unwrap_or(i64::MAX))
            }
            _ => Takes::Text,
        };
        Some(Self { name: name.trim().into(), takes })
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

impl EngineOption {
    pub(super) fn has_name_of(&self, other: &Self) -> bool {
        self.name.eq_ignore_ascii_case(&other.name)
    }

    /// The command that sets it. Engines pass over a bad name or value in silence, so it is checked.
    pub(super) fn command(&self, declared: &[Declared]) -> Result<String, String> {
        let Some(Declared { name, takes }) = declared.iter().find(|it| it.is_called(&self.name))
        else {
            let names: Vec<&str> = declared.iter().map(|option| &*option.name).collect();
            return Err(printable(&format!(
                "it has no option {}: {}",
                self.name,
                names.join(", ")
            )));
        };
        let value = self.value.as_deref();
        let wanted = match (takes, value) {
            (Takes::Nothing, None) => return Ok(format!("setoption name {name}")),
            (Takes::Truth, Some(value @ ("true" | "false"))) | (Takes::Text, Some(value)) => {
                return Ok(format!("setoption name {name} value {value}"));
            }
            (Takes::Number(range), Some(value))
                if value.parse().is_ok_and(|number| range.contains(&number)) =>
            {
                return Ok(format!("setoption name {name} value {value}"));
            }
            (Takes::Nothing, _) => "no value".into(),
            (Takes::Truth, _) => "true or false".into(),
            (Takes::Number(range), _) => format!("{} to {}", range.start(), range.end()),
            (Takes::Text, _) => "a value".into(),
        };
        Err(printable(&format!("its option {name} takes {wanted}")))
    }
}

#[test]
fn an_option_is_checked_against_what_the_engine_declares() {
    let lines = ["Hash type spin default 16 min 1 max 1024", "Clear Hash type button"];
    let declared = lines.map(|line| Declared::read(&format!("option name {line}")).unwrap());
    let command = |text: &str| text.parse::<EngineOption>().unwrap().command(&declared);
    assert_eq!(command("hash = 256").unwrap(), "setoption name Hash value 256");
    assert_eq!(command("Clear Hash").unwrap(), "setoption name Clear Hash");
    assert_eq!(command("Hash=2GB").unwrap_err(), "its option Hash takes 1 to 1024");
    assert_eq!(command("Hsh=1").unwrap_err(), "it has no option Hsh: Hash, Clear Hash");
    assert_eq!("Hash=1\nquit".parse::<EngineOption>(), Err(NotAnOption::Malformed));
    assert_eq!("multipv=3".parse::<EngineOption>(), Err(NotAnOption::Reserved));
}
