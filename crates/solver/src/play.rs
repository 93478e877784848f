//! The play after a first move, as problemists write it.

use keymove_core::{Stopped, shakmaty::Bitboard};
use keymove_report::{Attack, KeyPlay, Try, Variation};

use crate::{
    Limited,
    board::{Board, Ending, Move},
    genre::{Duty, Genre},
    search::Search,
};

/// How many of the attacker's moves a solution may hold before its deepest level is left out.
const MOST_ATTACKS: usize = 3000;

/// Why a tree was not finished.
pub(crate) enum Unfinished {
    Stopped,
    TooLarge,
}

impl From<Stopped> for Unfinished {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

type Built<T> = Result<T, Unfinished>;

/// Builds trees of limited size. `levels` counts the attacker's further moves to show.
pub(crate) struct Trees<'s, 'a> {
    search: &'s mut Search<'a>,
    room: usize,
}

impl<'s, 'a> Trees<'s, 'a> {
    pub fn new(search: &'s mut Search<'a>) -> Self {
        Self { search, room: MOST_ATTACKS }
    }

    /// The play after a key that takes `moves`.
    pub fn key(&mut self, board: &Board, key: Move, moves: u16, levels: u16) -> Built<KeyPlay> {
        let after = board.play(key);
        let (flights_before, flights) = (board.pass().flights(), after.flights());
        let names =
            |squares: Bitboard| squares.into_iter().map(|square| square.to_string()).collect();
        let mut play = KeyPlay::new(self.attack(board, key, moves, levels)?, moves);
        play.checks = after.in_check();
        play.captures = board.victim(key).is_some();
        play.gives_flights = names(flights & !flights_before);
        play.takes_flights = names(flights_before & !flights);
        Ok(play)
    }

    /// What would follow if the defender had to start.
    pub fn set_play(&mut self, board: &Board, moves: u16, levels: u16) -> Built<Vec<Variation>> {
        if board.in_check() {
            return Ok(Vec::new());
        }
        self.variations(&board.pass(), moves - 1, &[], 0, levels)
    }

    /// `played`, which is no key, as a try, if exactly one defence refutes it.
    pub fn as_try(
        &mut self,
        board: &Board,
        played: Move,
        moves: u16,
        with_play: bool,
    ) -> Limited<Option<Try>> {
        let after = board.play(played);
        if self.search.must_end_the_game(board) {
            return Ok(None);
        }
        let mut refutation = None;
        for defence in self.search.defences(&after) {
            if !self.search.defence_fails(&after.play(defence), moves - 1)?
                && refutation.replace(defence).is_some()
            {
                return Ok(None);
            }
        }
        let Some(refutation) = refutation else { return Ok(None) };
        self.room = MOST_ATTACKS;
        let attack = match with_play.then(|| self.attack(board, played, moves, 1)) {
            Some(Ok(attack)) => attack,
            Some(Err(Unfinished::Stopped)) => return Err(Stopped),
            Some(Err(Unfinished::TooLarge)) | None => Attack::new(played.uci()),
        };
        Ok(Some(Try::new(attack, refutation.uci())))
    }

    fn attack(&mut self, board: &Board, played: Move, moves: u16, levels: u16) -> Built<Attack> {
        self.room = self.room.checked_sub(1).ok_or(Unfinished::TooLarge)?;
        let (after, left) = (board.play(played), moves - 1);
        let mut attack = Attack::new(played.uci());
        if levels == 0 && left > 0 {
            attack.continues = true;
            return Ok(attack);
        }
        let (length, threats) = self.search.threats(&after, left)?;
        // In reflex play the last move obliges the defender or fails, whether or not it could pass.
        let is_over = after.has_ended_in(Ending::Stalemate)
            || (left == 0
                && matches!(self.search.genre, Genre::Forced(_, Duty::Reflex | Duty::SemiReflex)));
        attack.zugzwang = threats.is_empty() && !after.in_check() && !is_over;
        attack.threats = self.attacks(&after.pass(), &threats, length, levels)?;
        attack.variations = self.variations(&after, left, &threats, length, levels)?;
        Ok(attack)
    }

    fn attacks(
        &mut self,
        board: &Board,
        attacks: &[Move],
        moves: u16,
        levels: u16,
    ) -> Built<Vec<Attack>> {
        attacks.iter().map(|&attack| self.attack(board, attack, moves, levels - 1)).collect()
    }

    /// The defences that lose, but for those that leave every threat standing.
    fn variations(
        &mut self,
        board: &Board,
        left: u16,
        threats: &[Move],
        threat_length: u16,
        levels: u16,
    ) -> Built<Vec<Variation>> {
        let mut found: Vec<(u16, Variation)> = Vec::new();
        for defence in self.search.defences(board) {
            let next = board.play(defence);
            if self.search.threats_stand(&next, threats, threat_length)? {
                continue;
            }
            let Some((moves, answers)) = self.search.answers(&next, left)? else { continue };
            let room = self.room;
            let continuations = self.attacks(&next, &answers, moves, levels)?;
            match found.iter_mut().find(|(_, other)| other.continuations == continuations) {
                Some((_, same)) => {
                    same.defences.push(defence.uci());
                    self.room = room;
                }
                None => found.push((moves, Variation::new(defence.uci(), continuations))),
            }
        }
        // The point of a problem is in its full-length lines without duals, so they come first.
        found.sort_by_key(|(moves, variation)| {
            let first_answer = variation.continuations.first().map(|attack| attack.played);
            (left - moves, variation.dual, first_answer)
        });
        Ok(found.into_iter().map(|(_, variation)| variation).collect())
    }
}

impl Search<'_> {
    /// The attacker's quickest wins, and their length, if the defender, to move, could pass.
    pub fn threats(&mut self, board: &Board, left: u16) -> Limited<(u16, Vec<Move>)> {
        if board.in_check() || self.is_reflex(board) {
            return Ok(Default::default());
        }
        Ok(self.answers(&board.pass(), left)?.unwrap_or_default())
    }

    /// Whether there are threats, and the defence that led to `board` has stopped none of them.
    pub fn threats_stand(&mut self, board: &Board, threats: &[Move], length: u16) -> Limited<bool> {
        let legal = board.moves();
        for threat in threats {
            if !legal.contains(threat) || !self.wins_with(board, *threat, length)? {
                return Ok(false);
            }
        }
        Ok(!threats.is_empty())
    }
}
