//! `verify --standard book`, on sound exercises and on spoilt ones.

use anyhow::Result;
use keymove::{
    Puzzle,
    chess::{
        notation, parse_move,
        shakmaty::{Move, Position},
    },
    tactics::{Analyst, Effort, Score, Wanted},
};
use serde_json::{Value, json};

use crate::{Bench, list, puzzle, refereed, share, support::text};

const BOOK: [&str; 2] = ["--standard", "book"];
const EACH: usize = 100;
const REFEREE: Effort = Effort::depth(14);

fn verdict(record: &Value) -> &str {
    text(&record["verification"]["verdict"])
}

fn is_faulted(record: &&Value) -> bool {
    matches!(verdict(record), "refuted" | "weak-defence")
}

impl Bench {
    pub fn mates(&self, epd: &str) -> Result<()> {
        let all: Vec<&str> = epd.lines().collect();
        let sample = all.iter().step_by((all.len() / EACH).max(1)).take(EACH);
        let (_, checked) =
            self.run("verify", &sample.map(|it| format!("{it}\n")).collect::<String>(), &BOOK)?;
        let upheld = refereed(&checked, |referee, record| {
            let puzzle = puzzle(record)?;
            let mut are_true = verdict(record) == "alternatives";
            for other in list(&record["verification"]["alternatives"]) {
                let index = other["ply"].as_u64().unwrap_or(1) as usize - 1;
                let position = &puzzle.positions()[index];
                let played = parse_move(position, text(&other["move"]))?;
                let left = puzzle.solver_moves() - index / 2;
                are_true &= referee.follow(position, played, Effort::depth(22))?.score
                    >= Score::mate_in(left as i32);
            }
            Ok(are_true)
        })?;
        let sound = checked.iter().filter(|it| verdict(it) == "sound").count();
        let with_seconds = upheld.into_iter().filter(|&it| it).count();
        let all = share(sound + with_seconds, checked.len());
        println!("sound ({sound}), or with only true second solutions ({with_seconds}): {all}");
        Ok(())
    }

    pub fn faults(&self, csv: &str) -> Result<()> {
        let (_, puzzles) = self.run("rate", csv, &["--model", "fast", "--top", "450"])?;
        let numbered: Vec<_> = puzzles.iter().enumerate().collect();
        let kinds =
            [("a losing move", &numbered[..130], 0), ("a feeble defence", &numbered[130..], 1)];
        for (kind, some, side) in kinds {
            let spoilt = refereed(some, |referee, &(seed, record)| {
                let line = spoil(referee, &puzzle(record)?, side, seed)?;
                Ok(line.map(|it| {
                    format!(
                        "{}\n",
                        json!({ "fen": record["fen"], "moves": notation::uci_line(&it) })
                    )
                }))
            })?;
            let (_, checked) = self.run(
                "verify",
                &spoilt.into_iter().flatten().take(EACH).collect::<String>(),
                &BOOK,
            )?;
            println!(
                "{kind} is caught: {}",
                share(checked.iter().filter(is_faulted).count(), checked.len())
            );
        }
        let (_, clean) = self.run("verify", csv, &[&BOOK[..], &["--top", "200"]].concat())?;
        let sound = clean.iter().filter(|it| verdict(it) == "sound").count();
        let faulted = share(clean.iter().filter(is_faulted).count(), clean.len());
        println!("of the unspoilt, {sound} are sound; refuted or with a weak defence: {faulted}");
        Ok(())
    }
}

/// The line with one move of `side` (0 for the solver) replaced by a bad one, and the best play after.
fn spoil(
    referee: &mut Analyst,
    puzzle: &Puzzle,
    side: usize,
    seed: usize,
) -> Result<Option<Vec<Move>>> {
    let places: Vec<usize> = (side..puzzle.line().len()).step_by(2).collect();
    let Some(&index) = places.get(seed % places.len().max(1)) else { return Ok(None) };
    let mut position = puzzle.positions().swap_remove(index);
    let own = referee.follow(&position, puzzle.line()[index], REFEREE)?.score;
    let is_bad = |score: Score| match (side, own.moves_to_mate()) {
        (0, _) => score <= -Score::WINNING,
        (_, Some(_)) => score < own,
        // Three pawns, and in a rout a third more.
        (_, None) => {
            score.as_centipawns() <= (own.as_centipawns() - 300).min(own.as_centipawns() * 4 / 3)
        }
    };
    // The least bad of the bad moves, which is the hardest to catch.
    let moves =
        referee.moves(&position, Wanted::Best(position.legal_moves().len()), Effort::depth(6))?;
    for bad in
        moves.into_iter().filter(|it| it.played != puzzle.line()[index] && is_bad(it.score)).take(3)
    {
        if !is_bad(referee.follow(&position, bad.played, REFEREE)?.score) {
            continue;
        }
        let mut line = [&puzzle.line()[..index], &[bad.played]].concat();
        position.play_unchecked(bad.played);
        while line.len() < puzzle.line().len()
            && let Some(best) = referee.best(&position, Effort::depth(10))?
        {
            line.push(best.played);
            position.play_unchecked(best.played);
        }
        return Ok(Some(line));
    }
    Ok(None)
}
