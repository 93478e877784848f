//! A record's `themes`: by rule wherever there is one, and else the network's guess.

use keymove_core::{Goal, Puzzle, Theme, shakmaty::Position};
use keymove_report::{Meta, Report};
use keymove_tactics::{Builtin, Effort, Engine, Query, Score, Wanted, themes};

/// The FIDE rating from which a player counts as a super grandmaster.
const SUPER_GM: u32 = 2700;
/// The nodes, about two milliseconds, that tell whether a line ends in a draw.
const LOOK_AT_THE_END: u64 = 5000;

/// The themes of the report's puzzle, by Lichess's names. `guesses` are the network's.
pub(super) fn settled(report: &Report, puzzle: &Puzzle, guesses: Vec<&str>) -> Vec<String> {
    let mut found = match &report.answer {
        Some(answer) => {
            answer.facts.iter().filter_map(|it| Theme::from_lichess(&it.kind)).collect()
        }
        None => unanswered(report, puzzle, guesses),
    };
    found.extend(of_players(&report.meta));
    let mut names: Vec<String> =
        found.into_iter().filter_map(Theme::on_lichess).map(String::from).collect();
    names.sort();
    names.dedup();
    names
}

/// With no answer, zugzwang is a guess, and so is the outcome unless an engine has scored the line.
fn unanswered(report: &Report, puzzle: &Puzzle, guesses: Vec<&str>) -> Vec<Theme> {
    let verified = report.verification.as_ref().and_then(|found| found.scores.last());
    let score = verified.or(report.origin.as_ref().map(|origin| &origin.score));
    let score = score.and_then(|score| score.parse::<Score>().ok());
    let has_outcome = (puzzle.stipulation.is_none() || puzzle.study().is_some())
        && puzzle.mating_side().is_none();
    let score = match puzzle.study() {
        Some(goal) => Some(Score::centipawns(if goal == Goal::Draw { 0 } else { 1000 })),
        // The network has seen few saves, and takes them for wins.
        None if has_outcome && score.is_none() && puzzle.setup().is_none() => final_score(puzzle),
        None => score,
    };
    let is_open = |theme: &Theme| match theme {
        Theme::Zugzwang => true,
        Theme::Crushing | Theme::Advantage | Theme::Equality => has_outcome && score.is_none(),
        _ => false,
    };
    let mut found = themes::of(puzzle);
    found.extend(guesses.into_iter().filter_map(Theme::from_lichess).filter(is_open));
    found.extend(score.filter(|_| has_outcome).and_then(themes::of_outcome));
    found
}

/// The built-in engine's score at the end of the line, if that is a draw.
fn final_score(puzzle: &Puzzle) -> Option<Score> {
    let end = puzzle.positions().pop()?;
    let mut score = Score::centipawns(0);
    if !end.is_game_over() {
        let query = Query::new(&end, Wanted::Best(1), Effort::nodes(LOOK_AT_THE_END));
        score = Builtin::new().session().ok()?.search(&query).ok()?.moves.first()?.score;
    }
    Some(score).filter(|score| score.as_centipawns().abs() <= 30)
}

/// From a game's tags, or from the `Themes` of a Lichess puzzle, whose players are not named.
fn of_players(tags: &Meta) -> Vec<Theme> {
    let tag =
        |side: &str, name: &str| tags.get(&format!("{side}{name}")).map_or("", |it| it.trim());
    let has_title = |side: &&str| {
        let title = tag(side, "Title");
        ["GM", "IM", "FM", "CM", "NM", "LM"].contains(&title.strip_prefix('W').unwrap_or(title))
    };
    // A site's ratings are on a scale of their own.
    let site = tag("", "Site").to_lowercase();
    let is_online = ["lichess", "chess.com", "fics", "http"].iter().any(|name| site.contains(name));
    let is_super = |side: &&str| {
        !is_online && tag(side, "Elo").parse().is_ok_and(|elo: u32| (SUPER_GM..2900).contains(&elo))
    };
    let sides = ["White", "Black"];
    let masters = sides.iter().filter(|side| has_title(side) || is_super(side)).count();
    let themes = [
        (Theme::Master, masters > 0),
        (Theme::MasterVsMaster, masters > 1),
        (Theme::SuperGm, sides.iter().any(is_super)),
    ];
    let is_stated = |theme: Theme| tag("", "Themes").split_whitespace().any(|it| it == theme.tag());
    themes
        .into_iter()
        .filter(|&(theme, holds)| holds || is_stated(theme))
        .map(|(theme, _)| theme)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_the_networks_themes_is_a_theme() {
        for name in keymove_rating::THEMES {
            assert_eq!(Theme::from_lichess(name).and_then(Theme::on_lichess), Some(name));
        }
    }

    #[test]
    fn the_network_is_heard_only_where_no_rule_is() {
        let guesses = vec!["crushing", "enPassant", "fork", "hookMate", "long", "zugzwang"];
        let themes = |line, score: Option<&str>| {
            let puzzle = Puzzle::from_text("6k1/5ppp/8/8/8/8/8/3RK3 w - -", line).unwrap();
            let mut report = Report::of(&puzzle);
            if let Some(score) = score {
                report.origin.get_or_insert_default().score = score.into();
            }
            settled(&report, &puzzle, guesses.clone())
                .join(" ")
                .replace("endgame ", "")
                .replace(" rookEndgame", "")
        };
        assert_eq!(themes("Rd8#", None), "backRankMate mate mateIn1 oneMove zugzwang");
        assert_eq!(themes("Rd7 h6 Rd8+", None), "crushing short zugzwang");
        assert_eq!(themes("Rd7", Some("+3.00")), "advantage oneMove zugzwang");
    }

    #[test]
    fn titles_and_ratings_over_the_board_name_the_players() {
        let themes = |tags: &[(&str, &str)]| {
            of_players(&tags.iter().map(|&(name, value)| (name.into(), value.into())).collect())
        };
        assert_eq!(themes(&[("WhiteTitle", "WIM"), ("BlackTitle", "BOT")]), [Theme::Master]);
        assert_eq!(themes(&[("WhiteElo", "2750"), ("Site", "https://lichess.org/x")]), []);
        let all = [Theme::Master, Theme::MasterVsMaster, Theme::SuperGm];
        assert_eq!(themes(&[("WhiteElo", "2750"), ("BlackTitle", "GM")]), all);
        assert_eq!(themes(&[("Themes", "fork master masterVsMaster superGM")]), all);
    }
}
