//! Players' names, as clubs write them.

use std::sync::{Mutex, PoisonError};

use keymove_core::text::{counted, excerpt, listed, listed_up_to};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// So many names are offered for one that fits nobody.
const MOST_OFFERED: usize = 5;
/// Of a longer name, only the start is compared for likeness.
const LONGEST_COMPARED: usize = 60;

/// The words of a name in lower case, with "Family, Given" turned round.
fn words(name: &str) -> Vec<String> {
    let (family, given) = name.split_once(',').unwrap_or((name, ""));
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == '.';
    let words = given.split(is_gap).chain(family.split(is_gap)).filter(|word| !word.is_empty());
    words.map(|word| word.to_lowercase().replace('’', "'").nfc().collect()).collect()
}

/// What the spellings of one player's name have in common, without a title or a rating.
/// An unknown player has nothing.
pub(crate) fn identity(name: &str) -> Option<String> {
    // "Im" is a family name too, and so stays.
    let is_title =
        |word: &str| ["gm", "fm", "cm", "nm", "wgm", "wim", "wfm", "wcm"].contains(&word);
    let is_rating = |word: &str| {
        word.strip_prefix('(')
            .and_then(|it| it.strip_suffix(')'))
            .is_some_and(|it| it.parse::<u16>().is_ok())
    };
    let mut words = words(name);
    let may_have_title = words.len() > 2;
    words.retain(|word| !(is_rating(word) || may_have_title && is_title(word)));
    let identity = words.join(" ");
    (identity.chars().any(char::is_alphanumeric) && !["nn", "n n"].contains(&&*identity))
        .then_some(identity)
}

/// Whether each word of `wanted` is a word of `name`.
pub(super) fn fits(wanted: &str, name: &str) -> bool {
    let name = words(name);
    words(wanted).iter().all(|word| name.contains(word))
}

/// From 0 to 1: how near each word of `wanted` is to some word of `name`.
fn likeness(wanted: &str, name: &str) -> f64 {
    let [wanted, name] =
        [wanted, name].map(|it| words(&String::from_iter(it.chars().take(LONGEST_COMPARED))));
    let nearest =
        |word: &String| name.iter().map(|it| strsim::jaro_winkler(word, it)).fold(0.0, f64::max);
    wanted.iter().map(nearest).sum::<f64>() / wanted.len().max(1) as f64
}

/// Whether two names may be one person's: the same words in another order, or a letter or two apart.
pub(super) fn may_be_the_same(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| {
        let mut words = words(&String::from_iter(name.chars().take(LONGEST_COMPARED)));
        words.sort();
        String::from_iter(words.join(" ").nfd().filter(|&c| !is_combining_mark(c)))
    });
    // Names that differ in their digits are accounts, or are numbered to tell them apart.
    let digits = |name: &str| String::from_iter(name.matches(char::is_numeric));
    digits(&one) == digits(&other) && strsim::levenshtein(&one, &other) <= one.chars().count() / 8
}

/// Why a name picks out no one player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// It fits nobody.
    #[error("no player is called \"{}\"{}", excerpt(.wanted), match &.nearest[..] {
        [] => ": the games name no players".into(),
        names => format!("; the nearest names are {}", listed(names.iter().map(|name| quoted(name)))),
    })]
    Nobody {
        /// The name.
        wanted: String,
        /// The names that are most like it, the nearest first.
        nearest: Vec<String>,
    },
    /// It fits several.
    #[error("\"{}\" fits several players: {}. Give more of the name, or all of it after =", excerpt(.wanted), with_games(.players))]
    Several {
        /// The name.
        wanted: String,
        /// Each, with the number of games.
        players: Vec<(String, usize)>,
    },
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", excerpt(name))
}

/// `"Berg, Anna" (12 games) and "Berg, Tom" (1 game)`
pub(crate) fn with_games(players: &[(String, usize)]) -> String {
    const MOST: usize = 20;
    let each = players
        .iter()
        .map(|(name, games)| format!("{} ({})", quoted(name), counted(*games, "game")));
    listed_up_to(each.collect(), MOST)
}

/// The few names that are most like a wanted one, of any number that are offered.
#[derive(Debug)]
pub(crate) struct Nearest {
    wanted: String,
    /// There are none once a name has fitted.
    names: Mutex<Option<Vec<(f64, String)>>>,
}

impl Nearest {
    pub fn to(wanted: &str) -> Self {
        Self { wanted: wanted.into(), names: Mutex::new(Some(Vec::new())) }
    }

    pub fn offer<'a>(&self, offered: impl IntoIterator<Item = &'a str>) {
        let mut names = self.names.lock().unwrap_or_else(PoisonError::into_inner);
        for name in offered {
            names.take_if(|_| fits(&self.wanted, name));
            let Some(names) = names.as_mut() else { return };
            if identity(name).is_some() && names.iter().all(|(_, known)| known != name) {
                names.push((likeness(&self.wanted, name), name.into()));
                names.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
                names.truncate(MOST_OFFERED);
            }
        }
    }

    /// What to say, if no name has fitted.
    pub fn error(&self) -> Option<NameError> {
        let names = self.names.lock().unwrap_or_else(PoisonError::into_inner).clone()?;
        // Beside a near miss, the far ones only confuse.
        let least = names.first().map_or(0.0, |(best, _)| best - 0.15);
        let near = names.into_iter().filter(|(likeness, _)| *likeness >= least);
        Some(NameError::Nobody {
            wanted: self.wanted.clone(),
            nearest: near.map(|it| it.1).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_whole_words_in_any_case_and_order() {
        for wanted in ["anna berg", "BERG, Anna", "Berg", "Anna\u{a0}Berg"] {
            assert!(fits(wanted, "Berg, Anna M."), "{wanted}");
        }
        assert!(!fits("Ann", "Berg, Anna") && !fits("Anna Berg", "Bergman, Anna"));
        assert!(fits("Mu\u{308}ller", "MÜLLER, Jo"));
        assert_eq!(identity("BERG,Anna"), identity("Anna  Berg"));
        assert_eq!(identity("WFM O’Brien, Anna (1450)"), identity("Anna O'Brien"));
        assert!(
            may_be_the_same("Jörg Müller", "Mueller, Jorg")
                && may_be_the_same("BERG ANNA", "Anna Berg")
        );
        assert!(
            !may_be_the_same("Player0001", "Player0002")
                && !may_be_the_same("Tom Berg", "Anna Berg")
        );
        assert_ne!(identity("Martin, Thomas"), identity("Thomas, Martin"));
        assert_eq!(["?", "", "N.N.", "NN"].map(identity), [const { None }; 4]);
    }

    #[test]
    fn a_misspelt_name_gets_the_nearest() {
        let nearest = Nearest::to("Ana Burg");
        nearest.offer(["Cole, Dan", "Berg, Anna", "?", "Berg, Anna"]);
        let text = nearest.error().unwrap().to_string();
        assert!(text.ends_with("the nearest names are \"Berg, Anna\""), "{text}");
        nearest.offer(["burg ana"]);
        assert_eq!(nearest.error(), None);
    }
}
