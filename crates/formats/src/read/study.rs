//! What is particular to reading a study: its task in prose, whose task it is, and its solution as
//! collections print it.

use keymove_core::{
    Goal, Puzzle, looks_like_move,
    shakmaty::{Color, Position},
    split_moves, text,
};
use keymove_report::Meta;

use crate::{fields::is_called, limits::MOST_PLIES};

/// The task that a sentence sets with the set phrase, "White to play and draw", and whose it is.
/// "White to play and win a piece" sets none.
pub(crate) fn task_in(prose: &str) -> Option<(Goal, Color)> {
    let prose = text::plain(prose).to_lowercase().replace('&', " and ");
    prose.split(['.', '!', '?', ';', ':', '(', ')', '[', ']', '{', '}', '"']).find_map(|clause| {
        let words =
            Vec::from_iter(words_of(clause).filter(|&word| !matches!(word, "to" | "and" | "but")));
        let (side, goal) = match words[..] {
            [.., side, "play" | "plays" | "move" | "moves", goal] => (side, goal),
            // Alone, "White wins" may be a game's result.
            [side, goal @ ("win" | "draw")] => (side, goal),
            _ => return None,
        };
        Some((goal_named(goal)?, side.parse().ok()?))
    })
}

/// The same in a field that can only be a task, where "White draws" will do.
pub(crate) fn task_stated(field: &str) -> Option<(Goal, Color)> {
    task_in(field.trim_end_matches(['s', '.', ' ']))
}

/// The task that the last sentence of a study's introduction asks for in its own words: "How does
/// White save the draw?"
pub(crate) fn task_asked_in(prose: &str) -> Option<Goal> {
    let prose = text::plain(prose).to_lowercase();
    let sentences = prose.split(['.', '!', '?', '{', '}']);
    let words =
        Vec::from_iter(words_of(sentences.rev().find(|it| it.split_whitespace().count() > 2)?));
    let is_about_failing =
        words.iter().any(|word| ["prevent", "stop", "not", "lose"].contains(word));
    let mut goals = words.iter().filter_map(|&word| match word {
        "victory" | "resignation" => Some(Goal::Win),
        "drawing" => Some(Goal::Draw),
        "point" if words.contains(&"half") => Some(Goal::Draw),
        "point" if words.contains(&"full") => Some(Goal::Win),
        _ => goal_named(word),
    });
    let first = goals.next().filter(|_| !is_about_failing)?;
    let is_avoided = words.windows(3).any(|it| it[0] == "avoid" && goal_named(it[2]).is_some());
    (goals.all(|goal| goal == first) && !is_avoided).then_some(first)
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn goal_named(word: &str) -> Option<Goal> {
    match word {
        "win" | "wins" => Some(Goal::Win),
        "draw" | "draws" => Some(Goal::Draw),
        _ => None,
    }
}

/// Whether the line of a study, read from the side to move, starts with the defender's move. A
/// composer's task is White's, even where Black moves first.
pub(crate) fn defender_starts(
    puzzle: &Puzzle,
    stated_solver: Option<Color>,
    has_author: bool,
) -> bool {
    let starter = puzzle.solver();
    match stated_solver.or(puzzle.mating_side()) {
        _ if puzzle.line().is_empty() => false,
        Some(solver) => solver != starter,
        None if starter == Color::White => false,
        None if has_author => true,
        None if puzzle.positions().last().is_some_and(Position::is_stalemate) => {
            puzzle.line().len() % 2 == 1
        }
        None => puzzle.line().len().is_multiple_of(2),
    }
}

/// A solution as it is printed: the main line, and what stands in brackets after so many of its plies.
#[derive(Default)]
pub(crate) struct Printed {
    pub moves: Vec<String>,
    pub notes: Vec<(usize, String)>,
    /// Whether it starts with "1...".
    pub black_starts: bool,
}

impl Printed {
    /// The solution among a record's fields, after any tries and up to where its move numbers stop
    /// running on. A twin has none, since the text is shared.
    pub fn among(fields: &Meta) -> Option<Self> {
        let is_solution =
            |name: &str| is_called(name, "publishedsolution") || is_called(name, "solution");
        let (_, written) =
            fields.iter().find(|(name, _)| is_solution(name) && !fields.contains_key("Twin"))?;
        let (mut printed, mut rest) = (Self::default(), written.as_str());
        let (mut last_number, mut is_try) = (0, false);
        while !rest.is_empty() && printed.moves.len() < MOST_PLIES {
            let (plain, bracketed) = rest.split_at(rest.find(['(', '{']).unwrap_or(rest.len()));
            for word in plain.split_whitespace() {
                let digits = word.trim_start_matches('"').split_once('.').map(|(digits, _)| digits);
                let number = digits.and_then(|digits| digits.parse::<u32>().ok());
                if is_try && (number != Some(1) || word.contains("..")) {
                    continue;
                } else if is_try {
                    printed = Self::default();
                }
                let moves = split_moves(word);
                let starts_again = number.is_some_and(|it| {
                    !is_try && (it < last_number || it == last_number && !word.contains(".."))
                });
                if starts_again || !moves.iter().all(|it| looks_like_move(it)) {
                    return Some(printed);
                }
                printed.black_starts |= printed.moves.is_empty() && word.contains("..");
                last_number = number.unwrap_or(last_number);
                is_try = printed.moves.len() + moves.len() == 1
                    && (word.ends_with('?') && !word.ends_with("!?") || word == "$2");
                printed.moves.extend(moves);
            }
            let note;
            (note, rest) = bracketed.split_at(bracket_end(bracketed));
            printed.notes.push((printed.moves.len(), note.into()));
        }
        Some(if is_try { Self::default() } else { printed })
    }
}

/// The length of the variation or the comment that `text` starts with.
fn bracket_end(text: &str) -> usize {
    let (mut depth, mut is_comment) = (0_usize, false);
    for (at, sign) in text.char_indices() {
        match sign {
            '{' => is_comment = true,
            '}' => is_comment = false,
            '(' if !is_comment => depth += 1,
            ')' if !is_comment => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && !is_comment {
            return at + sign.len_utf8();
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_phrase_sets_a_task() {
        for (prose, task) in [
            ("White to play and draw", Some((Goal::Draw, Color::White))),
            ("{ It looks lost. Your task: BLACK to move & win! }", Some((Goal::Win, Color::Black))),
            ("Réti 1921 - White plays and draws", Some((Goal::Draw, Color::White))),
            ("White to win", Some((Goal::Win, Color::White))),
            ("White to play and win a piece", None),
            ("White wins", None),
            ("White to play", None),
        ] {
            assert_eq!(task_in(prose), task, "{prose}");
        }
    }

    #[test]
    fn a_question_sets_a_task_only_if_it_names_one_goal() {
        for (prose, goal) in [
            ("{ Black threatens to win. How does White save the draw? }", Some(Goal::Draw)),
            ("How does White avoid the traps, and win?", Some(Goal::Win)),
            ("How does White save half a point?", Some(Goal::Draw)),
            ("How does White avoid the draw?", None),
            ("Is it a win or a draw?", None),
        ] {
            assert_eq!(task_asked_in(prose), goal, "{prose}");
        }
    }

    #[test]
    fn a_printed_solution_ends_where_its_numbers_start_again() {
        let written =
            "\"1. c7 $1 Rd6+ (1... Rd2 {a (b} 2. c8=Q (2. c8=R)) 2.Kb5 2... Rd5+\n1. Kb7? Rd7";
        let printed =
            Printed::among(&[("solution".into(), written.into())].into_iter().collect()).unwrap();
        assert_eq!(printed.moves, ["c7", "Rd6+", "Kb5", "Rd5+"]);
        assert_eq!(printed.notes[0], (2, "(1... Rd2 {a (b} 2. c8=Q (2. c8=R))".into()));
    }

    #[test]
    fn the_tries_before_a_printed_solution_are_passed_over() {
        let moves = |written: &str| {
            Printed::among(&[("solution".into(), written.into())].into_iter().collect())
                .unwrap()
                .moves
        };
        let tries = "1.c7? Kb7! wins 1...h4 (1.Kg8)\n1. Kh7 $2 h4 2. Kg6 h3\n";
        assert_eq!(moves(&format!("{tries}1.Kg7! h4 2.Kf6 =")), ["Kg7!", "h4", "Kf6"]);
        assert_eq!(moves(tries), [""; 0]);
    }
}
