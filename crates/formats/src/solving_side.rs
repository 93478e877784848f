//! Who solves a tactic: the side to move, or the other after a set-up move.

use keymove_core::{
    FirstMove, Play, Puzzle, Stipulation, material_lead,
    shakmaty::{Chess, Color, KnownOutcome, Position},
    text,
};
use keymove_report::Meta;

use crate::{Entry, entry::Convention, fields::is_called, record::Original, warning::ReadWarning};

/// A gain of so many pawns' worth is no accident.
const CLEAR_GAIN: i32 = 2;

const THE_MARK: &str = "the mark on the first move";

const SIDE_TO_MOVE: [&str; 10] = [
    "stm",
    "trait",
    "aanzet",
    "turn",
    "tomove",
    "sidetomove",
    "toplay",
    "activecolor",
    "move",
    "amzug",
];
const SOLVER: [&str; 10] = [
    "side",
    "color",
    "colour",
    "solver",
    "player",
    "playercolor",
    "playercolour",
    "solvercolor",
    "pov",
    "farbe",
];
const PROSE: [&str; 7] =
    ["task", "title", "question", "prompt", "description", "instruction", "comment"];

/// A side, and what speaks for it.
type Clue = (Color, String);

/// "Black", "b" or "Black to move".
fn side_in(value: &str) -> Option<Color> {
    let value = value.trim().to_lowercase();
    let (word, rest) = value.split_once(' ').unwrap_or((&value, ""));
    let is_whole = rest.is_empty()
        || ["to move", "to play", "am zug", "moves"].iter().any(|it| rest.starts_with(it));
    match word {
        "w" | "white" | "weiß" | "weiss" | "wit" | "blancas" | "blancs" if is_whole => {
            Some(Color::White)
        }
        "b" | "black" | "schwarz" | "zwart" | "negras" | "noirs" if is_whole => Some(Color::Black),
        _ => None,
    }
}

fn clue_in(fields: &Meta, names: &[&str]) -> Option<Clue> {
    let mut named = fields.iter().filter(|(name, _)| names.iter().any(|it| is_called(name, it)));
    named.find_map(|(name, value)| {
        Some((side_in(value)?, format!("the field {}", text::excerpt(name))))
    })
}

fn stated_solver(fields: &Meta) -> Option<Clue> {
    clue_in(fields, &SOLVER).or_else(|| clue_in(fields, &PROSE))
}

/// A field such as `whiteToMove`, which is true or false.
fn turn_by_flag(fields: &Meta) -> Option<Color> {
    fields.iter().find_map(|(name, value)| {
        let named = [(Color::White, "whitetomove"), (Color::Black, "blacktomove")];
        let (side, _) = named.into_iter().find(|(_, it)| is_called(name, it))?;
        Some(side ^ !value.trim().to_lowercase().parse::<bool>().ok()?)
    })
}

fn is_from_lichess(fields: &Meta) -> bool {
    fields.iter().any(|(name, value)| {
        ["puzzlethemes", "puzzlerating"].iter().any(|it| is_called(name, it))
            || value.contains("lichess.org/training/")
    })
}

impl Entry {
    /// Who moves, for a FEN that does not say.
    pub(crate) fn stated_turn(&self) -> Option<Color> {
        let fields = &self.report.meta;
        let is_blacks = |line: &str| {
            let after_number = line.trim().trim_start_matches(|c: char| c.is_ascii_digit());
            after_number.starts_with(['…']) || after_number.replace(' ', "").starts_with("...")
        };
        let clue = clue_in(fields, &SIDE_TO_MOVE).or_else(|| stated_solver(fields));
        (clue.map(|(side, _)| side))
            .or_else(|| turn_by_flag(fields))
            .or_else(|| self.line_field().filter(|(_, line)| is_blacks(line)).map(|_| Color::Black))
            .or_else(|| clue_in(fields, &["orientation"]).map(|(side, _)| side))
    }

    fn words_on_first_move(&self) -> impl Iterator<Item = &str> {
        let notes = match &self.original {
            Original::Notes(notes) => &notes[..],
            _ => &[],
        };
        notes.iter().filter(|(plies, _)| *plies == 1).flat_map(|(_, note)| note.split_whitespace())
    }

    /// Whether the first move is marked as good or as bad, by its signs or by PGN's glyphs.
    fn is_first_move_good(&self) -> Option<bool> {
        let written = self.moves.first()?;
        let signs = &written[written.trim_end_matches(['!', '?']).len()..];
        let own = self.words_on_first_move().take_while(|word| word.starts_with('$'));
        [signs].into_iter().chain(own).find_map(|mark| match mark {
            "!" | "!!" | "$1" | "$3" => Some(true),
            "?" | "??" | "$2" | "$4" => Some(false),
            _ => None,
        })
    }

    /// Whose move the line starts with, where nothing states that outright.
    pub(crate) fn infer_first_move(
        &mut self,
        puzzle: &Puzzle,
        notice: &mut Option<String>,
    ) -> FirstMove {
        let (plies, starter) = (puzzle.line().len(), puzzle.solver());
        let is_even = plies > 0 && plies.is_multiple_of(2);
        let play = puzzle.stipulation.map(Stipulation::play);
        let is_setup = match (play, self.convention) {
            (Some(Play::Direct) | None, Convention::Lichess) if is_even => true,
            (Some(Play::Direct), _) => is_even && puzzle.reaches_goal(),
            (Some(_), _) => false,
            (None, convention) => {
                let usual = starter ^ (is_even && convention == Convention::LichessAssumed);
                let clues =
                    if is_even { self.clues(puzzle) } else { self.clues_of_whole_line(puzzle) };
                let has_variation = self.words_on_first_move().any(|word| word == "(");
                if self.is_first_move_good() == Some(false) && (plies == 1 || has_variation) {
                    self.report.warn_of(ReadWarning::StartsWithMistake);
                }
                let (solver, reason) = clues.first().cloned().unwrap_or((usual, String::new()));
                if let Some((_, against)) = clues.into_iter().find(|(side, _)| *side != solver) {
                    self.report.warn_of(ReadWarning::SolverInDoubt { solver, reason, against });
                } else if solver == starter && usual != starter {
                    self.report.warn_of(ReadWarning::NoSetupMove { solver, reason });
                }
                if solver != starter && convention == Convention::LichessAssumed {
                    let file = self.report.source.as_ref().map_or("", |source| &source.file);
                    *notice = Some(format!(
                        "{file}: a line with an even number of moves is taken to start with the \
                         opponent's set-up move, as on Lichess; --first-move setup|solution settles it"
                    ));
                }
                solver != starter
            }
        };
        if self.convention == Convention::Lichess && plies % 2 == 1 {
            self.report.warn_of(ReadWarning::OddLichessLine(plies));
        }
        if is_setup { FirstMove::Setup } else { FirstMove::Solution }
    }

    /// Where the side to move also ends the line, or there is none, only a mark or a field can object.
    fn clues_of_whole_line(&self, puzzle: &Puzzle) -> Vec<Clue> {
        let blunders = self.is_first_move_good() == Some(false)
            && puzzle.line().len() > 1
            && puzzle.mating_side().is_none();
        let own = match blunders {
            true => (!puzzle.solver(), THE_MARK.into()),
            false => (puzzle.solver(), "the FEN".into()),
        };
        let fields = [stated_solver(&self.report.meta), clue_in(&self.report.meta, &SIDE_TO_MOVE)];
        [own].into_iter().chain(fields.into_iter().flatten()).collect()
    }

    /// What speaks for each side, the strongest first, in a line that the second side ends.
    fn clues(&self, puzzle: &Puzzle) -> Vec<Clue> {
        let (fields, starter, positions) = (&self.report.meta, puzzle.solver(), puzzle.positions());
        let end = &positions[positions.len() - 1];
        let clue =
            |is_so: bool, side: Color, reason: &str| is_so.then(|| (side, reason.to_owned()));
        // A column made from the FEN repeats who makes the first move, whoever solves.
        let other_turn = clue_in(fields, &SIDE_TO_MOVE).filter(|(side, _)| *side != starter);
        if end.is_checkmate() {
            let stated =
                stated_solver(fields).filter(|_| self.convention == Convention::SideToMove);
            return clue(true, !starter, "the mate").into_iter().chain(stated).collect();
        }
        let lead = |position: &Chess| material_lead(position.board(), starter);
        let gain_since = |ply: usize| lead(end) - lead(&positions[ply]);
        // In a few of Lichess's puzzles the solver gives up material. Those are in UCI, and all even.
        let may_be_lichess = self.convention == Convention::LichessAssumed
            && !self.is_among_odd_lines
            && self
                .moves
                .iter()
                .all(|it| it.parse::<keymove_core::shakmaty::uci::UciMove>().is_ok());
        let starter_gains = match may_be_lichess {
            true => gain_since(0).min(gain_since(1)) > CLEAR_GAIN && positions[1].is_check(),
            false => gain_since(0) >= CLEAR_GAIN,
        };
        // A sacrifice whose line is cut short also loses material, but it is a check or a capture.
        let is_meek = positions.iter().skip(1).step_by(2).all(|it| !it.is_check())
            && !puzzle.line()[0].is_capture();
        let is_punished = gain_since(0) <= -CLEAR_GAIN
            && is_meek
            && puzzle.line()[1].to() != puzzle.line()[0].to()
            && !end.is_stalemate();
        // A book's key and reply: the second side only gets out of check, or gives stalemate.
        let forces = self.convention == Convention::LichessAssumed
            && (end.is_stalemate()
                || positions[1].is_check() && gain_since(0) > -CLEAR_GAIN && !end.is_check());
        let result = fields.get("Result").filter(|it| *it != "*").or(self.result.as_ref());
        let winner = result.and_then(|it| it.parse::<KnownOutcome>().ok()?.winner());
        let clues = [
            clue(is_from_lichess(fields), !starter, "its being a puzzle of Lichess's"),
            stated_solver(fields).or(other_turn),
            self.is_first_move_good().map(|is_good| (starter ^ !is_good, THE_MARK.into())),
            clue(starter_gains, starter, "the material that is won"),
            winner.map(|side| (side, "the result".into())),
            clue(is_punished, !starter, "the material that is won"),
            clue(forces && !may_be_lichess, starter, "its forcing the replies"),
            // Lichess's studies say White unless their author has flipped the board.
            clue_in(fields, &["orientation"]).filter(|(side, _)| side.is_black() || !starter_gains),
        ];
        clues.into_iter().flatten().collect()
    }
}
