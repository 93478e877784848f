//! The classic problem themes that can be told exactly from a solution. They do not score.

use std::collections::BTreeSet;

use keymove_core::{
    motif::{MateKind, Played, bare, man_on, mate_kind},
    notation::{self, Numbering, after},
    shakmaty::{Bitboard, Chess, Move, Position, Rank, Role, Square, attacks},
    text::listed,
};
use keymove_report::{Attack, Remark, Solution, Uci};

/// A move with the position before it, and all that may follow.
struct Node {
    before: Chess,
    played: Move,
    /// The moves that follow if the other side passes.
    threats: Vec<Node>,
    replies: Vec<Node>,
    /// Whether another move would do as well here.
    is_dual: bool,
    numbering: Numbering,
}

impl Node {
    fn new(before: &Chess, played: Uci, numbering: Numbering) -> Option<Self> {
        Some(Self {
            before: before.clone(),
            played: played.to_move(before)?,
            threats: vec![],
            replies: vec![],
            is_dual: false,
            numbering,
        })
    }

    fn of_attack(
        before: &Chess,
        attack: &Attack,
        is_dual: bool,
        numbering: Numbering,
    ) -> Option<Self> {
        let mut node = Self { is_dual, ..Self::new(before, attack.played, numbering)? };
        let position = node.after();
        let attacks = |position: &Chess, attacks: &[Attack]| -> Vec<Self> {
            attacks
                .iter()
                .filter_map(|attack| {
                    Self::of_attack(position, attack, attacks.len() > 1, numbering)
                })
                .collect()
        };
        node.threats = notation::passed(&position)
            .map_or(Vec::new(), |passed| attacks(&passed, &attack.threats));
        for variation in &attack.variations {
            for mut defence in variation
                .defences
                .iter()
                .filter_map(|&defence| Self::new(&position, defence, numbering))
            {
                defence.replies = attacks(&defence.after(), &variation.continuations);
                node.replies.push(defence);
            }
        }
        Some(node)
    }

    fn of_line(before: &Chess, line: &[Uci], numbering: Numbering) -> Option<Self> {
        let mut node = Self::new(before, *line.first()?, numbering)?;
        node.replies.extend(Self::of_line(&node.after(), &line[1..], numbering));
        Some(node)
    }

    fn after(&self) -> Chess {
        after(&self.before, self.played)
    }

    fn name(&self) -> String {
        self.numbering.numbered(&self.before, self.played)
    }

    /// This and everything after it, but for duals.
    fn gather<'a>(&'a self, all: &mut Vec<&'a Self>) {
        all.push(self);
        self.threats
            .iter()
            .chain(self.replies.iter().filter(|reply| !reply.is_dual))
            .for_each(|next| next.gather(all));
    }

    /// Whether some mate after this move stands only because the line of the man on `from` is
    /// closed at `cut`.
    fn exploits(&self, from: Square, cut: Square) -> bool {
        let position = self.after();
        if !position.is_checkmate() {
            return self.threats.iter().chain(&self.replies).any(|next| next.exploits(from, cut));
        }
        let mut opened = position.board().clone();
        let passes_cut = |to| attacks::between(from, to).contains(cut);
        opened.remove_piece_at(cut).is_some()
            && position.us().contains(from)
            && bare::reach(&opened, from).into_iter().any(|to| {
                // The man on `cut` still does all else that it did.
                passes_cut(to) && bare::is_safe(position.board(), from, to)
            })
    }

    /// The answer to this defence, if there is just one.
    fn only_answer(&self) -> Option<Move> {
        let [only] = &self.replies[..] else { return None };
        Some(only.played)
    }
}

fn remark(kind: &str, text: String, squares: impl IntoIterator<Item = Square>) -> Remark {
    let mut remark = Remark::new(kind, text);
    remark.squares = squares.into_iter().map(|square| square.to_string()).collect();
    remark
}

fn names<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> String {
    listed(nodes.into_iter().map(Node::name))
}

/// The themes in the play after the first key, or in a helpmate's solutions.
pub(crate) fn find(position: &Chess, solution: &Solution, numbering: Numbering) -> Vec<Remark> {
    let key = solution
        .play
        .first()
        .and_then(|key| Node::of_attack(position, &key.attack, false, numbering));
    let roots: Vec<Node> = key
        .into_iter()
        .chain(solution.lines.iter().filter_map(|line| Node::of_line(position, line, numbering)))
        .collect();
    let mut all = Vec::new();
    roots.iter().for_each(|root| root.gather(&mut all));
    let tries = solution
        .tries
        .iter()
        .flatten()
        .filter_map(|tried| Node::new(position, tried.attack.played, numbering));
    let tries: Vec<Node> = tries.collect();
    let first_moves: Vec<&Node> = tries.iter().chain(&roots).collect();
    let is_help = !solution.lines.is_empty();
    let attacks =
        || all.iter().copied().filter(|node| !is_help && node.before.turn() == position.turn());
    let answers: Vec<&Node> =
        if is_help { all.clone() } else { attacks().filter(|node| !node.is_dual).collect() };

    let found = [
        attacks().find_map(grimshaw),
        attacks().find_map(novotny),
        all.iter().find_map(|node| battery(node)),
        albino(&answers).or_else(|| albino(&first_moves)),
        attacks().find_map(pickaninny),
        allumwandlung(&answers)
            .or_else(|| attacks().find_map(|node| allumwandlung(&distinct_defences(node)))),
        attacks().find_map(|node| {
            flights(node, "star-flights", "a star", |a, b| {
                a.file() != b.file() && a.rank() != b.rank()
            })
        }),
        attacks().find_map(|node| {
            flights(node, "cross-flights", "a cross", |a, b| {
                a.file() == b.file() || a.rank() == b.rank()
            })
        }),
        model_mates(&all),
    ];
    found.into_iter().flatten().collect()
}

/// A rook and a bishop each move to one square, and each is punished for closing the other's line.
fn grimshaw(attack: &Node) -> Option<Remark> {
    let by = |role| {
        attack
            .replies
            .iter()
            .filter(move |node| node.played.role() == role && !node.played.is_capture())
    };
    let mut pairs =
        by(Role::Rook).flat_map(|rook| by(Role::Bishop).map(move |bishop| (rook, bishop)));
    let (rook, bishop) = pairs
        .find(|(rook, bishop)| rook.played.to() == bishop.played.to() && interfere(rook, bishop))?;
    let square = rook.played.to();
    Some(remark(
        "grimshaw",
        format!("{} get in each other's way: a Grimshaw on {square}", names([rook, bishop])),
        [square],
    ))
}

fn interfere(one: &Node, other: &Node) -> bool {
    let closes = |mover: &Node, victim: &Node| {
        mover.exploits(notation::squares(victim.played).0, mover.played.to())
    };
    closes(one, other) && closes(other, one)
}

/// A man steps where a rook's and a bishop's lines cross. It threatens to use the closing of each,
/// or whichever takes it closes the other's line.
fn novotny(attack: &Node) -> Option<Remark> {
    let (position, square) = (attack.after(), attack.played.to());
    let board = position.board();
    let takers = board.attacks_to(square, position.turn(), board.occupied());
    let is_used = |closed: Square, other: Square| {
        let captures = attack
            .replies
            .iter()
            .filter(|reply| notation::squares(reply.played) == (other, square));
        attack.threats.iter().chain(captures).any(|next| next.exploits(closed, square))
    };
    let mut pairs = (takers & board.rooks())
        .into_iter()
        .flat_map(|rook| (takers & board.bishops()).into_iter().map(move |bishop| (rook, bishop)));
    let (rook, bishop) = pairs.find(|&(rook, bishop)| {
        !attack.played.is_capture() && is_used(rook, bishop) && is_used(bishop, rook)
    })?;
    let text = format!(
        "{} cuts the lines of {} and {}: a Novotny",
        attack.name(),
        man_on(board, rook),
        man_on(board, bishop)
    );
    Some(remark("novotny", text, [square, rook, bishop]))
}

/// A mate by discovery.
fn battery(node: &Node) -> Option<Remark> {
    let positions = [node.before.clone(), node.after()];
    let step =
        Played::along(&positions, &[node.played]).pop().filter(|step| step.after.is_checkmate())?;
    let rear = step.after.checkers().without(step.squares().1).first()?;
    let text = format!(
        "{} fires a battery, with {} behind it",
        node.name(),
        man_on(step.after.board(), rear)
    );
    Some(remark("battery", text, [step.squares().0, rear]))
}

/// One pawn's four moves from its home square, each among `nodes`.
fn four_pawn_moves<'a>(nodes: &[&'a Node]) -> Option<Vec<&'a Node>> {
    let is_at_home = |node: &&&Node| {
        node.played.role() == Role::Pawn
            && notation::squares(node.played).0.rank()
                == node.before.turn().relative_rank(Rank::Second)
    };
    nodes.iter().filter(is_at_home).find_map(|first| {
        let mut moves: Vec<&Node> = nodes
            .iter()
            .filter(is_at_home)
            .filter(|node| node.played.from() == first.played.from())
            .copied()
            .collect();
        moves.sort_by_key(|node| node.played.to());
        moves.dedup_by_key(|node| node.played.to());
        (moves.len() == 4).then_some(moves)
    })
}

fn albino(nodes: &[&Node]) -> Option<Remark> {
    let moves = four_pawn_moves(nodes)?;
    let home = moves[0].played.from()?;
    Some(remark(
        "albino",
        format!("the pawn on {home} makes all four of its moves, {}: an Albino", names(moves)),
        [home],
    ))
}

/// The defences that have an answer of their own, which no other defence by the same man has.
fn distinct_defences(attack: &Node) -> Vec<&Node> {
    let answer = |node: &Node| node.only_answer().map(|m| (notation::squares(m), m.promotion()));
    let is_distinct = |node: &&Node| {
        let same_man =
            attack.replies.iter().filter(|other| other.played.from() == node.played.from());
        answer(node).is_some()
            && same_man.filter(|other| answer(other) == answer(node)).count() == 1
    };
    attack.replies.iter().filter(is_distinct).collect()
}

fn pickaninny(attack: &Node) -> Option<Remark> {
    let moves = four_pawn_moves(&distinct_defences(attack))?;
    let home = moves[0].played.from()?;
    let text = format!(
        "each move of the pawn on {home} has its own answer, {}: a Pickaninny",
        names(moves)
    );
    Some(remark("pickaninny", text, [home]))
}

fn allumwandlung(nodes: &[&Node]) -> Option<Remark> {
    let promotion = |role| nodes.iter().copied().find(|node| node.played.promotion() == Some(role));
    let all = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight]
        .map(promotion)
        .into_iter()
        .collect::<Option<Vec<_>>>()?;
    let squares: Bitboard = all.iter().map(|node| node.played.to()).collect();
    Some(remark(
        "allumwandlung",
        format!("all four promotions occur, {}: Allumwandlung", names(all)),
        squares,
    ))
}

/// The king goes to all four of its diagonal, or of its straight, neighbours, and each
/// has its own answer.
fn flights(
    attack: &Node,
    kind: &str,
    shape: &str,
    fits: fn(Square, Square) -> bool,
) -> Option<Remark> {
    let (position, found) = (attack.after(), distinct_defences(attack));
    let king = position.board().king_of(position.turn())?;
    let steps: Vec<&Node> = found
        .into_iter()
        .filter(|node| {
            !node.played.is_castle()
                && node.played.from() == Some(king)
                && fits(king, node.played.to())
        })
        .collect();
    let text = || format!("the king's flights make {shape}: {}", names(steps.iter().copied()));
    (steps.len() == 4).then(|| remark(kind, text(), steps.iter().map(|node| node.played.to())))
}

fn model_mates(nodes: &[&Node]) -> Option<Remark> {
    let models = nodes.iter().filter(|node| mate_kind(&node.after()) >= Some(MateKind::Model));
    let names: BTreeSet<String> = models.map(|node| node.name()).collect();
    let verb = if names.len() == 1 { "is a model mate" } else { "are model mates" };
    (!names.is_empty()).then(|| remark("model-mates", format!("{} {verb}", listed(&names)), []))
}
