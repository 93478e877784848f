//! Whether any order of captures and promotions gives the pawn files and the material.
//!
//! This is the relaxed problem that Peter Österlund's Texel calls a proof kernel. A file is only the
//! order of its pawns, and the pieces are only counted. Every real game solves it, so a position
//! for which it has no solution is illegal.
//!
//! Only pawns' captures are searched. A piece may capture any man at any time, so what is left over
//! at the end does not matter. A pawn that promotes stays at the end of its file until it is captured.

use std::{cmp::Reverse, collections::BinaryHeap};

use keymove_core::{
    Budget,
    shakmaty::{Bitboard, Color, File, Rank, Square},
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    material::{DARK_BISHOPS, LIGHT_BISHOPS},
    mobility::{Field, Supply},
};

/// The search gives up here, at about 40 MB.
const MOST_STATES: usize = 250_000;

/// The pawns of a file from White's side, as bits with 1 for white, under a marker bit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Column(u32);

impl Column {
    const START: Self = Self(0b101);

    fn len(self) -> u32 {
        self.0.ilog2()
    }

    fn side(self, at: u32) -> Color {
        Color::from_white(self.0 >> at & 1 == 1)
    }

    fn without(self, at: u32) -> Self {
        Self(self.0 & ((1 << at) - 1) | self.0 >> (at + 1) << at)
    }

    fn with(self, at: u32, side: Color) -> Self {
        Self(self.0 & ((1 << at) - 1) | (self.0 >> at << 1 | u32::from(side.is_white())) << at)
    }

    /// Without the pawn at `at`, and the enemies that had to be captured for it to go on.
    fn after_promotion(self, at: u32) -> Self {
        let side = self.side(at);
        let is_gone = |&other: &u32| {
            other == at || (self.side(other) != side && (other > at) == side.is_white())
        };
        (0..self.len()).rev().filter(is_gone).fold(self, Self::without)
    }

    fn count(self, side: Color, range: std::ops::Range<u32>) -> u8 {
        let bits = if side.is_white() { self.0 } else { !self.0 };
        ((bits & ((1 << range.end) - 1)) >> range.start).count_ones() as u8
    }

    /// Where `goal` ends, if it is matched as early as it can be from `start`.
    fn match_from(self, goal: Self, start: u32) -> Option<u32> {
        (0..goal.len()).try_fold(start, |from, at| {
            Some((from..self.len()).find(|&own| self.side(own) == goal.side(at))? + 1)
        })
    }
}

/// A side's pieces: the five kinds, the doomed ones, then pawns promoted on light and on dark squares.
type Pool = [u8; 8];
const DOOMED: usize = 5;
const PROMOTED: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    columns: [Column; 8],
    pools: [Pool; 2],
}

/// What has to be reached. Sides are indexed as `Color as usize`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Kernel {
    start: State,
    columns: [Column; 8],
    wanted: [[u8; 5]; 2],
    /// As bits by file: the pawns that have never moved, and the squares on which a side can promote.
    steady: [u8; 2],
    promotions: [u8; 2],
    lasting_promotions: [u8; 2],
    /// Whether a pawn may promote only to be captured. Without, the search proves nothing.
    pub allows_detours: bool,
}

/// A column against its goal.
#[derive(Clone, Copy)]
struct Assessment {
    /// Each side's pawns, less those wanted.
    surplus: [i8; 2],
    /// The most that it can promote, if it holds the wanted pawns.
    promotions: Option<u8>,
    /// Whether it gives the wanted pawns with no man captured in it or from it.
    is_settled: bool,
}

struct Search<'a> {
    kernel: &'a Kernel,
    assessments: FxHashMap<(u8, Column), Assessment>,
    nodes_left: &'a mut u64,
    budget: &'a mut Budget,
}

fn promotion_slot(side: Color, file: usize) -> usize {
    usize::from(Square::from_coords(File::ALL[file], (!side).backrank()).is_dark())
}

/// The fewest steps to a neighbouring file that fill each file that lacks pawns from those with too many.
fn sideways_steps(surplus: [i8; 8]) -> i32 {
    // Pawns need not cross each other, so the gaps are filled in order.
    let mut gaps = arrayvec::ArrayVec::<i32, 8>::new();
    for (file, &count) in (0..).zip(&surplus) {
        gaps.extend((count..0).map(|_| file).take(gaps.remaining_capacity()));
    }
    // The least cost of filling the first so many.
    let mut least = [i32::from(i8::MAX); 9];
    least[0] = 0;
    for (file, &count) in (0..).zip(&surplus) {
        for _ in 0..count {
            for (filled, gap) in gaps.iter().enumerate().rev() {
                least[filled + 1] = least[filled + 1].min(least[filled] + (gap - file).abs());
            }
        }
    }
    least[gaps.len()]
}

impl Kernel {
    pub fn new(field: &Field, supplies: [Supply; 2]) -> Self {
        let board = field.board;
        let column = |file: File| {
            let pawns = (board.pawns() & file).into_iter().rev();
            Column(pawns.fold(1, |bits, pawn| bits << 1 | u32::from(board.white().contains(pawn))))
        };
        let files = |squares: Bitboard, rank: Rank| (squares.0 >> (8 * rank.to_u32())) as u8;
        let sides = [Color::Black, Color::White];
        let pool = |supply: Supply| {
            std::array::from_fn(|kind| {
                *[&supply.free[..], &[supply.doomed, 0, 0]]
                    .into_iter()
                    .flatten()
                    .nth(kind)
                    .unwrap_or(&0)
            })
        };
        Self {
            start: State { columns: [Column::START; 8], pools: supplies.map(pool) },
            columns: File::ALL.map(column),
            wanted: supplies.map(|supply| supply.wanted),
            steady: sides
                .map(|side| files(board.by_piece(side.pawn()), side.relative_rank(Rank::Second))),
            promotions: sides
                .map(|side| files(supplies[side as usize].promotions, (!side).backrank())),
            lasting_promotions: sides
                .map(|side| files(supplies[side as usize].lasting_promotions, (!side).backrank())),
            allows_detours: true,
        }
    }

    /// Whether it has a solution, unless its own nodes or the caller's budget run out first.
    pub fn is_solvable(&self, nodes_left: &mut u64, budget: &mut Budget) -> Option<bool> {
        if self.is_goal(&self.start) {
            return Some(true);
        }
        let cannot_promote = |side: Color| {
            self.promotions[side as usize] == 0
                && self.needs(&self.start.pools[side as usize], side)[0] > 0
        };
        if Color::ALL.into_iter().any(cannot_promote) {
            return Some(false);
        }
        Search { kernel: self, assessments: FxHashMap::default(), nodes_left, budget }.run()
    }

    fn is_steady(&self, side: Color, file: usize) -> bool {
        self.steady[side as usize] >> file & 1 == 1
    }

    /// The places in a column between its steady pawns.
    fn movable(&self, column: Column, file: usize) -> std::ops::Range<u32> {
        u32::from(self.is_steady(Color::White, file))
            ..column.len() - u32::from(self.is_steady(Color::Black, file))
    }

    /// Whether a pawn can go straight on to promote.
    fn is_open(&self, side: Color, file: usize) -> bool {
        self.promotions[side as usize] >> file & 1 == 1 && !self.is_steady(!side, file)
    }

    /// The pawns of `side` in part of a column that can promote to pieces that are on the board.
    fn promotable(
        &self,
        side: Color,
        file: usize,
        column: Column,
        range: std::ops::Range<u32>,
    ) -> u8 {
        let can_last = self.lasting_promotions[side as usize] >> file & 1 == 1;
        if can_last && self.is_open(side, file) { column.count(side, range) } else { 0 }
    }

    /// The promotions that a side still needs: in all, on light squares, and on dark ones.
    fn needs(&self, pool: &Pool, side: Color) -> [i8; 3] {
        let lack = |kind: usize| self.wanted[side as usize][kind].saturating_sub(pool[kind]) as i8;
        let [light, dark] = [pool[PROMOTED], pool[PROMOTED + 1]].map(|count| count as i8);
        [
            (0..5).map(lack).sum::<i8>() - light - dark,
            lack(LIGHT_BISHOPS) - light,
            lack(DARK_BISHOPS) - dark,
        ]
    }

    fn is_goal(&self, state: &State) -> bool {
        self.is_reached(
            state,
            0,
            [self.needs(&state.pools[0], Color::Black), self.needs(&state.pools[1], Color::White)],
        )
    }

    /// Whether the files from `file` on hold their pawns and can promote what is needed.
    fn is_reached(&self, state: &State, file: usize, needs: [[i8; 3]; 2]) -> bool {
        let Some((&column, &goal)) = state.columns.get(file).zip(self.columns.get(file)) else {
            return needs.as_flattened().iter().all(|&need| need <= 0);
        };
        let mut best = None;
        // Black's pawns below the kept ones can promote, and White's above them.
        for start in (0..=column.len()).rev() {
            let Some(end) = column.match_from(goal, start) else { continue };
            let promoted = [(Color::Black, 0..start), (Color::White, end..column.len())]
                .map(|(side, range)| self.promotable(side, file, column, range));
            if best >= Some(promoted[1]) {
                continue;
            }
            best = Some(promoted[1]);
            let mut left = needs;
            for side in Color::ALL {
                left[side as usize][0] -= promoted[side as usize] as i8;
                left[side as usize][1 + promotion_slot(side, file)] -=
                    promoted[side as usize] as i8;
            }
            if self.is_reached(state, file + 1, left) {
                return true;
            }
        }
        false
    }

    fn assess(&self, file: usize, column: Column) -> Assessment {
        let (goal, all) = (self.columns[file], 0..column.len());
        let most = |count: &dyn Fn(Color, std::ops::Range<u32>) -> u8| {
            let both = |start| {
                Some(
                    count(Color::Black, 0..start)
                        + count(Color::White, column.match_from(goal, start)?..column.len()),
                )
            };
            (0..=column.len()).map_while(both).max()
        };
        let leaving = most(&|side, range| {
            if self.is_open(side, file) { column.count(side, range) } else { 0 }
        });
        Assessment {
            surplus: [Color::Black, Color::White].map(|side| {
                column.count(side, all.clone()) as i8 - goal.count(side, 0..goal.len()) as i8
            }),
            promotions: most(&|side, range| self.promotable(side, file, column, range)),
            is_settled: leaving
                .is_some_and(|leaving| goal.len() + u32::from(leaving) == column.len()),
        }
    }

    /// The states in which `victims` has lost a piece, or a pawn that promoted.
    fn without_a_piece(&self, state: &State, victims: Color) -> Vec<State> {
        let mut found = Vec::new();
        let (pool, wanted) = (&state.pools[victims as usize], &self.wanted[victims as usize]);
        // Any piece that is not wanted is as good to lose as another, and better than one that is.
        let unwanted = (0..=DOOMED).find(|&kind| pool[kind] > *wanted.get(kind).unwrap_or(&0));
        for kind in (0..pool.len())
            .filter(|&kind| pool[kind] > 0 && unwanted.is_none_or(|unwanted| kind == unwanted))
        {
            found.push(*state);
            found.last_mut().into_iter().for_each(|next| next.pools[victims as usize][kind] -= 1);
        }
        for file in (0..8).filter(|&file| {
            unwanted.is_none() && self.allows_detours && self.is_open(victims, file)
        }) {
            let column = state.columns[file];
            for at in self.movable(column, file).filter(|&at| column.side(at) == victims) {
                let mut next = *state;
                next.columns[file] = column.after_promotion(at);
                found.push(next);
            }
        }
        found
    }

    fn captures(&self, state: &State, mut take: impl FnMut(State)) {
        for side in Color::ALL {
            let thinned = self.without_a_piece(state, !side);
            for (from, to) in (0..7).flat_map(|file| [(file, file + 1), (file + 1, file)]) {
                for (base, takes_pawn) in
                    [(state, true)].into_iter().chain(thinned.iter().map(|base| (base, false)))
                {
                    let (source, target) = (base.columns[from], base.columns[to]);
                    for at in self.movable(source, from).filter(|&at| source.side(at) == side) {
                        let mut next = *base;
                        next.columns[from] = source.without(at);
                        let mut arrive = |column: Column| {
                            next.columns[to] = column;
                            take(next);
                        };
                        let places = self.movable(target, to);
                        if takes_pawn {
                            places
                                .filter(|&place| target.side(place) != side)
                                .for_each(|place| arrive(target.without(place).with(place, side)));
                            continue;
                        }
                        (places.start..=places.end)
                            .for_each(|place| arrive(target.with(place, side)));
                        // Behind a steady pawn there is only the last rank.
                        if self.is_steady(!side, to)
                            && !self.is_steady(!side, from)
                            && self.promotions[side as usize] >> to & 1 == 1
                        {
                            (next.columns[from], next.columns[to]) =
                                (source.after_promotion(at), target);
                            next.pools[side as usize][PROMOTED + promotion_slot(side, to)] += 1;
                            take(next);
                        }
                    }
                }
            }
        }
    }
}

impl Search<'_> {
    /// Takes the state that looks nearest first, and of equals the newest.
    fn run(&mut self) -> Option<bool> {
        let kernel = self.kernel;
        let (mut states, mut seen) = (vec![kernel.start], FxHashSet::default());
        let mut open = BinaryHeap::from_iter(
            self.distance(&kernel.start).map(|distance| (Reverse(distance), 0)),
        );
        while let Some((_, at)) = open.pop() {
            let (state, mut nodes) = (states[at], 0);
            if kernel.is_goal(&state) {
                return Some(true);
            }
            kernel.captures(&state, |after| {
                nodes += 1;
                if let Some(distance) = self.distance(&after).filter(|_| seen.insert(after)) {
                    open.push((Reverse(distance), states.len()));
                    states.push(after);
                }
            });
            self.budget.spend(nodes);
            self.budget.check(|| false).ok()?;
            *self.nodes_left =
                self.nodes_left.checked_sub(nodes).filter(|_| states.len() < MOST_STATES)?;
        }
        Some(false)
    }

    /// About how far the state is from the goal, or `None` if the men left to capture cannot do it.
    fn distance(&mut self, state: &State) -> Option<i32> {
        let kernel = self.kernel;
        let (mut surplus, mut promotions, mut broken) = ([[0; 8]; 2], 0, 0);
        let (mut captures_needed, mut next_unpaired) = (0, 0);
        for (file, &column) in state.columns.iter().enumerate() {
            let found = *self
                .assessments
                .entry((file as u8, column))
                .or_insert_with(|| kernel.assess(file, column));
            (surplus[0][file], surplus[1][file]) = found.surplus.into();
            promotions += i32::from(found.promotions.unwrap_or(0));
            broken += i32::from(found.promotions.is_none());
            // Each unsettled file needs a capture, and one capture serves at most two neighbours.
            if !found.is_settled && file >= next_unpaired {
                (captures_needed, next_unpaired) = (captures_needed + 1, file + 2);
            }
        }
        let (mut spare, mut shifts, mut needed) = ([0; 2], [0; 2], 0);
        for side in Color::ALL {
            let (at, pool) = (side as usize, &state.pools[side as usize]);
            let needs = kernel.needs(pool, side);
            let (pawns, need) =
                (i32::from(surplus[at].iter().sum::<i8>()), i32::from(needs[0].max(0)));
            if pawns < need {
                return None;
            }
            spare[at] = pawns + i32::from(pool.iter().sum::<u8>())
                - i32::from(kernel.wanted[at].iter().sum::<u8>());
            needed += need;
            shifts[at] = sideways_steps(surplus[at]);
            // Only a capture changes the colour of the square on which a pawn promotes.
            for slot in 0..2 {
                let heading_there: i8 = (0..8)
                    .filter(|&file| promotion_slot(side, file) == slot)
                    .map(|file| surplus[at][file])
                    .sum();
                shifts[at] = shifts[at].max((needs[1 + slot].max(0) - heading_there).into());
            }
        }
        let is_possible = shifts[0] <= spare[1]
            && shifts[1] <= spare[0]
            && captures_needed <= spare[0] + spare[1];
        // Each capture made counts against a state, or the search would waste the spare men.
        let work = 4 * (shifts[0] + shifts[1]) + 3 * broken + 2 * (needed - promotions).max(0);
        is_possible.then_some(work - 2 * (spare[0] + spare[1]))
    }
}
