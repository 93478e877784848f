//! The ten themes. Each gives `None` where it does not occur, and no instance scores below zero.

use std::cell::OnceCell;

use keymove_core::{
    material_value,
    motif::{Lineup, Played, paths},
    notation,
    shakmaty::{Bitboard, Board, Move, MoveList, Position, Square, attacks},
};

use crate::combination::{Combination, power, stretch, value};

/// One of the winner's moves, with the loser's replies, which are worked out only if asked for.
pub(crate) struct Scene<'a> {
    step: &'a Played<'a>,
    board: &'a Board,
    lineups: Vec<Lineup>,
    replies: OnceCell<MoveList>,
}

impl<'a> Scene<'a> {
    pub fn new(step: &'a Played<'a>) -> Self {
        Self {
            step,
            board: step.after.board(),
            lineups: step.new_lineups(),
            replies: OnceCell::new(),
        }
    }

    fn replies(&self) -> impl Iterator<Item = Move> {
        self.replies.get_or_init(|| self.step.after.legal_moves()).iter().copied()
    }

    /// k: the checks that the loser has with one of `men`, or by moving to one of `squares`.
    fn checks(&self, men: Bitboard, squares: Bitboard) -> f64 {
        let counts =
            |m: &Move| m.from().is_some_and(|from| men.contains(from)) || squares.contains(m.to());
        self.replies()
            .filter(counts)
            .filter(|&m| notation::after(self.step.after, m).is_check())
            .count() as f64
    }

    /// l_a, equation 9: the men that can step between, and the attacker's value over theirs.
    fn interposers(&self, attacker: Square, target: Square) -> f64 {
        let gap = attacks::between(attacker, target);
        let blocks = self.replies().filter(|&m| gap.contains(notation::squares(m).1));
        let men = blocks.filter_map(Move::from).collect::<Bitboard>().without(target);
        let total: f64 = men.into_iter().map(|square| value(self.board, square)).sum();
        if men.any() { men.count() as f64 + value(self.board, attacker) / total } else { 0.0 }
    }

    fn lineups(&self, is_kind: fn(Lineup, &Board) -> bool) -> impl Iterator<Item = Lineup> {
        self.lineups.iter().copied().filter(move |&lineup| is_kind(lineup, self.board))
    }
}

pub(crate) fn total(instances: impl Iterator<Item = f64>) -> Option<f64> {
    instances.map(|instance| instance.max(0.0)).reduce(|a, b| a + b)
}

/// T1, equation 8. A square from which the forker would mate counts as a king.
pub(crate) fn fork(scene: &Scene) -> Option<f64> {
    let (forker, men) = (scene.step.squares().1, scene.step.targets());
    let squares =
        if scene.step.after.is_check() { Bitboard::EMPTY } else { scene.step.mating_squares() };
    let prongs = Some(men | squares).filter(|prongs| prongs.more_than_one())?;
    let worth = |target| if squares.contains(target) { 10.0 } else { value(scene.board, target) };
    let gain: f64 = prongs
        .into_iter()
        .map(|target| worth(target) + 1.0 + stretch(scene.board, forker, target))
        .sum();
    let gaps = prongs.into_iter().flat_map(|target| attacks::between(forker, target)).collect();
    Some((gain - scene.checks(men, gaps)) / 37.0)
}

/// T2, equation 9.
pub(crate) fn pin(scene: &Scene) -> Option<f64> {
    total(scene.lineups(Lineup::is_pin).map(|pin| pin_or_skewer(scene, pin)))
}

/// T3, equation 9.
pub(crate) fn skewer(scene: &Scene) -> Option<f64> {
    total(scene.lineups(Lineup::is_skewer).map(|skewer| pin_or_skewer(scene, skewer)))
}

fn pin_or_skewer(scene: &Scene, Lineup { attacker, front, rear, .. }: Lineup) -> f64 {
    let board = scene.board;
    let gain = value(board, front) + value(board, rear) + stretch(board, attacker, rear);
    let mobility =
        scene.replies().filter(|m| m.from() == Some(front)).count() as f64 / power(board, front);
    let checks = scene.checks(Bitboard::from(front).with(rear), Bitboard::EMPTY);
    (gain - mobility - checks - scene.interposers(attacker, front)) / 19.0
}

/// T4, equation 10.
pub(crate) fn x_ray(scene: &Scene) -> Option<f64> {
    let board = scene.board;
    // Each x-ray is a lineup from both of its ends.
    let once = scene.lineups(Lineup::is_x_ray).filter(|lineup| lineup.attacker < lineup.rear);
    total(once.map(|Lineup { attacker, front, rear, .. }| {
        let contrast =
            (value(board, front) - (value(board, attacker) + value(board, rear)) / 2.0).abs();
        (1.0 + contrast + stretch(board, attacker, rear).max(stretch(board, rear, attacker))) / 7.0
    }))
}

/// T5, equation 11. Of the moving man's own targets, only the best counts.
pub(crate) fn discovered_attack(scene: &Scene) -> Option<f64> {
    let (board, moved) = (scene.board, scene.step.squares().1);
    let gain = |man, target| value(board, target) + stretch(board, man, target);
    total(scene.step.discoveries().into_iter().map(|found| {
        let checks = |other: Bitboard| scene.checks(other.with(found.target), Bitboard::EMPTY);
        let best = scene
            .step
            .targets()
            .into_iter()
            .map(|target| (gain(moved, target), -checks(target.into())));
        let own = match best.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))) {
            Some((gain, liability)) => gain + liability,
            None => -checks(Bitboard::EMPTY) - scene.interposers(found.attacker, found.target),
        };
        (gain(found.attacker, found.target) + own) / 20.0
    }))
}

/// T6, equation 12: the loser's moves, of a typical 30, in a zugzwang just before the mate.
pub(crate) fn zugzwang(line: &Combination) -> Option<f64> {
    let step =
        line.winners_moves().nth_back(1).filter(|step| line.is_mate && step.is_zugzwang())?;
    Some(step.after.legal_moves().len() as f64 / 30.0)
}

/// T7, equation 13: the power of the men of either colour on every square round the mated king.
pub(crate) fn smothered_mate(line: &Combination) -> Option<f64> {
    let (board, field) = (line.end.board(), attacks::king_attacks(line.mate()?.1));
    field
        .is_subset(board.occupied())
        .then(|| field.into_iter().map(|square| power(board, square)).sum::<f64>() / 101.0)
}

/// T8, equation 14: the longest run of checks that answer checks, of the 2m - 1 there could be.
pub(crate) fn cross_check(line: &Combination) -> Option<f64> {
    let runs = line.steps.iter().scan(0, |run, step| {
        *run = if step.is_cross_check() { *run + 1 } else { u32::from(step.after.is_check()) };
        Some(*run)
    });
    let longest = runs.max().filter(|&run| run >= 2)?;
    Some(f64::from(longest) / (2 * line.winners_moves().count() - 1).max(2) as f64)
}

/// T9, equation 15: the less a pawn promotes to, the better.
pub(crate) fn promotion(line: &Combination) -> Option<f64> {
    total(
        line.winners_moves()
            .filter_map(|step| step.played.promotion())
            .map(|role| 3.0 / f64::from(material_value(role))),
    )
}

/// T10, section 3.1.16: a man returns to a square. It scores nothing, since P3 counts its moves.
pub(crate) fn switchback(line: &Combination) -> Option<f64> {
    let returns =
        |path: &[Square]| path.split_last().is_some_and(|(last, earlier)| earlier.contains(last));
    let mut moves = line.steps.iter().zip(paths(&line.steps));
    moves.any(|(step, path)| step.side() == line.winner && returns(&path)).then_some(0.0)
}
