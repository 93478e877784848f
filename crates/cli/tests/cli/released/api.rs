//! The released API: this compiles only while each item keeps its path and its signature.
//!
//! `scripts/list_api.py` wrote it. If it does not compile, mend the library and not this file.

#![allow(dead_code, deprecated, non_snake_case, unused, clippy::all)]

mod in_keymove {
fn Analyzer(it: keymove::Analyzer) {  }
fn Analyzer__new() -> keymove::Analyzer { <keymove::Analyzer>::new() }
fn Analyzer__with_rater(a0: keymove::Analyzer, a1: keymove::Rater) -> keymove::Analyzer { <keymove::Analyzer>::with_rater(a0, a1) }
fn Analyzer__with_solver(a0: keymove::Analyzer, a1: keymove_solver::Solver, a2: keymove::Solving) -> keymove::Analyzer { <keymove::Analyzer>::with_solver(a0, a1, a2) }
fn Analyzer__with_tactician(a0: keymove::Analyzer, a1: keymove::Tactician, a2: keymove_formats::Sections) -> keymove::Analyzer { <keymove::Analyzer>::with_tactician(a0, a1, a2) }
fn Analyzer__with_arbiter(a0: keymove::Analyzer, a1: keymove::Arbiter) -> keymove::Analyzer { <keymove::Analyzer>::with_arbiter(a0, a1) }
fn Analyzer__with_judge(a0: keymove::Analyzer, a1: keymove::Judge) -> keymove::Analyzer { <keymove::Analyzer>::with_judge(a0, a1) }
fn Analyzer__with_finishes(a0: keymove::Analyzer, a1: keymove::Finishes) -> keymove::Analyzer { <keymove::Analyzer>::with_finishes(a0, a1) }
fn Analyzer__only_for(a0: keymove::Analyzer, a1: keymove_core::Stipulation) -> keymove::Analyzer { <keymove::Analyzer>::only_for(a0, a1) }
fn Analyzer__sections<'this>(a0: &'this keymove::Analyzer) -> keymove_formats::Sections { <keymove::Analyzer>::sections(a0) }
fn Analyzer__report<'this>(a0: &'this keymove::Analyzer, a1: keymove_core::Puzzle) -> keymove_report::Report { <keymove::Analyzer>::report(a0, a1) }
fn Analyzer__analyze<'this>(a0: &'this keymove::Analyzer, a1: &mut [keymove_formats::Record]) { <keymove::Analyzer>::analyze(a0, a1) }
fn Analyzer_is_0(it: keymove::Analyzer) -> impl keymove::Process<Output = keymove_formats::Record> + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Arbiter(it: keymove::Arbiter) {
    let _: keymove_retro::Closure = it.closure;
    let _: u8 = it.depth;
    let _: bool = it.proves;
    let _: keymove_solver::Limits = it.limits;
    let _: std::vec::Vec<std::vec::Vec<keymove_core::shakmaty::Move>> = it.proof_games;
    let _: keymove::Judging = it.judging;
}
fn Arbiter__judge<'this>(a0: &'this keymove::Arbiter, a1: &keymove_core::Diagram, a2: std::option::Option<std::vec::Vec<keymove_core::shakmaty::Move>>) -> keymove_report::Legality { <keymove::Arbiter>::judge(a0, a1, a2) }
fn Arbiter_is_0(it: keymove::Arbiter) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn EngineChoice(it: keymove::EngineChoice) {  }
fn EngineChoice__auto(a0: keymove::UciSettings) -> keymove::EngineChoice { <keymove::EngineChoice>::auto(a0) }
fn EngineChoice__builtin() -> keymove::EngineChoice { <keymove::EngineChoice>::builtin() }
fn EngineChoice__program(a0: &std::path::Path, a1: keymove::UciSettings) -> std::result::Result<keymove::EngineChoice, keymove_tactics::EngineError> { <keymove::EngineChoice>::program(a0, a1) }
fn EngineChoice__of(a0: std::sync::Arc<dyn keymove_tactics::Engine>) -> keymove::EngineChoice { <keymove::EngineChoice>::of(a0) }
fn EngineChoice__engine<'this>(a0: &'this keymove::EngineChoice) -> &'this dyn keymove_tactics::Engine { <keymove::EngineChoice>::engine(a0) }
fn EngineChoice__engine_for<'this>(a0: &'this keymove::EngineChoice, a1: &keymove_core::shakmaty::Chess) -> &'this dyn keymove_tactics::Engine { <keymove::EngineChoice>::engine_for(a0, a1) }
fn EngineChoice__lend<'this>(a0: &'this keymove::EngineChoice) -> keymove::EngineChoice { <keymove::EngineChoice>::lend(a0) }
fn EngineChoice__shut_down<'this>(a0: &'this keymove::EngineChoice) { <keymove::EngineChoice>::shut_down(a0) }
fn EngineChoice_is_0(it: keymove::EngineChoice) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Event(it: keymove::Event) { match it {
    keymove::Event::Puzzle { 0: f_0 } => { let _: std::boxed::Box<keymove_formats::Record> = f_0; let _ = keymove::Event::Puzzle(f_0); }
    keymove::Event::Bad { 0: f_0 } => { let _: std::boxed::Box<keymove_formats::Record> = f_0; let _ = keymove::Event::Bad(f_0); }
    keymove::Event::Unreadable { 0: f_0 } => { let _: keymove_formats::ReadError = f_0; let _ = keymove::Event::Unreadable(f_0); }
    keymove::Event::Note { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove::Event::Note(f_0); }
    keymove::Event::Waiting => {}
    _ => {}
} }
fn Event_is_0(it: keymove::Event) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Finishes(it: keymove::Finishes) {
    let _: std::option::Option<u16> = it.length;
    let _: std::option::Option<u16> = it.resigned_within;
}
const _: u16 = <keymove::Finishes>::USUAL_LENGTH;
fn Finishes_is_0(it: keymove::Finishes) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Judge(it: keymove::Judge) {
    let _: std::option::Option<keymove_report::Percentiles> = it.collection;
}
const _: usize = <keymove::Judge>::MOST_LINES;
fn Judge_is_0(it: keymove::Judge) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Judging(it: keymove::Judging) { match it {
    keymove::Judging::AnyBoard => {}
    keymove::Judging::Puzzles => {}
    keymove::Judging::Problems => {}
    _ => {}
} }
fn Judging_is_0(it: keymove::Judging) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Plan(it: keymove::Plan) {
    let _: keymove_formats::Sections = it.sections;
    let _: keymove::Solving = it.solving;
    let _: keymove_solver::SolveOptions = it.solve;
    let _: keymove::Tactician = it.tactics;
    let _: keymove::Arbiter = it.arbiter;
    let _: keymove::Judge = it.judge;
    let _: std::option::Option<keymove::Finishes> = it.finishes;
    let _: std::option::Option<keymove_core::Stipulation> = it.only;
    let _: bool = it.keeps_results;
}
fn Plan__empty() -> keymove::Plan { <keymove::Plan>::empty() }
fn Plan__analyze() -> keymove::Plan { <keymove::Plan>::analyze() }
fn Plan__beauty() -> keymove::Plan { <keymove::Plan>::beauty() }
fn Plan__rate() -> keymove::Plan { <keymove::Plan>::rate() }
fn Plan__solve() -> keymove::Plan { <keymove::Plan>::solve() }
fn Plan__tree() -> keymove::Plan { <keymove::Plan>::tree() }
fn Plan__verify() -> keymove::Plan { <keymove::Plan>::verify() }
fn Plan__legal() -> keymove::Plan { <keymove::Plan>::legal() }
fn Plan__mine() -> keymove::Plan { <keymove::Plan>::mine() }
fn Plan__compose() -> keymove::Plan { <keymove::Plan>::compose() }
fn Plan__sheet() -> keymove::Plan { <keymove::Plan>::sheet() }
fn Plan__cap_time<'this>(a0: &'this mut keymove::Plan, a1: std::time::Duration) { <keymove::Plan>::cap_time(a0, a1) }
fn Plan__limit<'this>(a0: &'this mut keymove::Plan, a1: keymove_solver::Limits) { <keymove::Plan>::limit(a0, a1) }
fn Plan__share_cores<'this>(a0: &'this mut keymove::Plan, a1: std::num::NonZeroUsize) { <keymove::Plan>::share_cores(a0, a1) }
fn Plan__provide_for<'this>(a0: &'this mut keymove::Plan, a1: &keymove::Selection) { <keymove::Plan>::provide_for(a0, a1) }
fn Plan__build<E>(a0: keymove::Plan, a1: impl std::ops::FnOnce() -> std::result::Result<keymove::Rater, E>) -> std::result::Result<keymove::Analyzer, E> { <keymove::Plan>::build(a0, a1) }
fn Plan_is_0(it: keymove::Plan) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Process__batch_size<'this, This>(a0: &'this This, a1: &keymove_formats::Entry) -> usize where This: keymove::Process { <This as keymove::Process>::batch_size(a0, a1) }
fn Process__process<'this, This>(a0: &'this This, a1: std::vec::Vec<keymove_formats::Record>) -> std::vec::Vec<This::Output> where This: keymove::Process { <This as keymove::Process>::process(a0, a1) }
fn Process__stop<'this, This>(a0: &'this This) where This: keymove::Process { <This as keymove::Process>::stop(a0) }
fn Process_implies(it: impl keymove::Process) -> impl std::marker::Send + std::marker::Sync + 'static { it }
#[derive(Debug)] struct OwnProcess;
impl keymove::Process for OwnProcess {
    type Output = ();
    fn batch_size(self: &Self, _: &keymove_formats::Entry) -> usize { unimplemented!() }
    fn process(self: &Self, _: std::vec::Vec<keymove_formats::Record>) -> std::vec::Vec<Self::Output> { unimplemented!() }
}
fn Process_is_0(it: keymove::compose::Repairer) -> impl keymove::Process<Output = keymove::compose::Repaired> { it }
fn Process_is_1(it: keymove::encoding::Encoder) -> impl keymove::Process<Output = keymove::encoding::Encoded> { it }
fn Process_is_2(it: keymove::mine::Miner) -> impl keymove::Process<Output = keymove::mine::Mined> { it }
fn Process_is_3(it: keymove::study::mistakes::Follower) -> impl keymove::Process<Output = keymove::study::mistakes::Followed> { it }
use keymove::Puzzle as _;
fn Rater(it: keymove::Rater) {  }
fn Rater__new(a0: keymove_rating::Model) -> keymove::Rater { <keymove::Rater>::new(a0) }
fn Rater__shipped(a0: keymove_rating::Shipped) -> std::result::Result<keymove::Rater, keymove_rating::ModelError> { <keymove::Rater>::shipped(a0) }
fn Rater__with_calibration(a0: keymove::Rater, a1: keymove_rating::Calibration) -> std::result::Result<keymove::Rater, keymove_rating::CalibrationError> { <keymove::Rater>::with_calibration(a0, a1) }
fn Rater__model<'this>(a0: &'this keymove::Rater) -> &'this keymove_rating::Model { <keymove::Rater>::model(a0) }
fn Rater__calibration<'this>(a0: &'this keymove::Rater) -> &'this keymove_rating::Calibration { <keymove::Rater>::calibration(a0) }
fn Rater_is_0(it: keymove::Rater) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
use keymove::Record as _;
use keymove::Report as _;
fn Run(it: keymove::Run) {  }
fn Run__analyze(a0: std::vec::Vec<keymove_formats::Input>, a1: keymove::Analyzer, a2: keymove::StreamOptions) -> std::io::Result<keymove::Run> { <keymove::Run>::analyze(a0, a1, a2) }
fn Run__mine(a0: std::vec::Vec<keymove_formats::Input>, a1: keymove::mine::Miner, a2: keymove::StreamOptions) -> std::io::Result<keymove::Run> { <keymove::Run>::mine(a0, a1, a2) }
fn Run__repair(a0: std::vec::Vec<keymove_formats::Input>, a1: keymove::compose::Repairer, a2: keymove::StreamOptions) -> std::io::Result<keymove::Run> { <keymove::Run>::repair(a0, a1, a2) }
fn Run__compose(a0: keymove::compose::Compositions) -> keymove::Run { <keymove::Run>::compose(a0) }
fn Run__selecting(a0: keymove::Run, a1: keymove::Selection) -> keymove::Run { <keymove::Run>::selecting(a0, a1) }
fn Run__until(a0: keymove::Run, a1: std::option::Option<std::time::Instant>) -> keymove::Run { <keymove::Run>::until(a0, a1) }
fn Run__records<'this>(a0: &'this keymove::Run) -> usize { <keymove::Run>::records(a0) }
fn Run__shortfall<'this>(a0: &'this keymove::Run) -> std::option::Option<std::string::String> { <keymove::Run>::shortfall(a0) }
fn Run_is_0(it: keymove::Run) -> impl std::iter::Iterator<Item = keymove::Event> + std::marker::Send { it }
fn Selection(it: keymove::Selection) {
    let _: std::option::Option<std::ops::RangeInclusive<i32>> = it.rating;
    let _: std::vec::Vec<std::string::String> = it.themes;
    let _: std::option::Option<f64> = it.min_beauty;
    let _: bool = it.sound;
    let _: std::option::Option<keymove::SortKey> = it.sort;
    let _: bool = it.reverse;
    let _: std::option::Option<usize> = it.top;
}
fn Selection__parse_rating(a0: &str) -> std::result::Result<std::ops::RangeInclusive<i32>, keymove::SelectionError> { <keymove::Selection>::parse_rating(a0) }
fn Selection__parse_theme(a0: &str) -> std::result::Result<std::string::String, keymove::SelectionError> { <keymove::Selection>::parse_theme(a0) }
fn Selection__accepts<'this>(a0: &'this keymove::Selection, a1: &keymove_report::Report) -> bool { <keymove::Selection>::accepts(a0, a1) }
fn Selection__needs<'this>(a0: &'this keymove::Selection) -> keymove_formats::Sections { <keymove::Selection>::needs(a0) }
fn Selection_is_0(it: keymove::Selection) -> impl std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn SelectionError(it: keymove::SelectionError) {  }
fn SelectionError_is_0(it: keymove::SelectionError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Selector(it: keymove::Selector) {  }
fn Selector__new(a0: keymove::Selection) -> keymove::Selector { <keymove::Selector>::new(a0) }
fn Selector__offer<'this>(a0: &'this mut keymove::Selector, a1: keymove_formats::Record) -> std::option::Option<keymove_formats::Record> { <keymove::Selector>::offer(a0, a1) }
fn Selector__is_full<'this>(a0: &'this keymove::Selector) -> bool { <keymove::Selector>::is_full(a0) }
fn Selector__finish(a0: keymove::Selector) -> std::vec::Vec<keymove_formats::Record> { <keymove::Selector>::finish(a0) }
fn Selector_is_0(it: keymove::Selector) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Solving(it: keymove::Solving) { match it {
    keymove::Solving::Everything => {}
    keymove::Solving::Mates => {}
    keymove::Solving::Problems => {}
    keymove::Solving::MissingLines => {}
    _ => {}
} }
fn Solving_is_0(it: keymove::Solving) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn SortKey(it: keymove::SortKey) { match it {
    keymove::SortKey::Rating => {}
    keymove::SortKey::Sd => {}
    keymove::SortKey::Length => {}
    keymove::SortKey::Solvability => {}
    keymove::SortKey::Beauty => {}
    keymove::SortKey::BeautyPercentile => {}
    _ => {}
} }
fn SortKey_is_0(it: keymove::SortKey) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn SortKey_is_1<'de>(it: keymove::SortKey) -> impl serde::Deserialize<'de> { it }
use keymove::Stipulation as _;
fn Stream<T>(it: keymove::Stream<T>) {  }
fn Stream__start<T>(a0: std::vec::Vec<keymove_formats::Input>, a1: impl keymove::Process<Output = T>, a2: keymove::StreamOptions) -> std::io::Result<keymove::Stream<T>> where T: std::marker::Send + 'static { <keymove::Stream<T>>::start(a0, a1, a2) }
fn Stream__bytes_read<'this, T>(a0: &'this keymove::Stream<T>) -> u64 { <keymove::Stream<T>>::bytes_read(a0) }
fn Stream__wait<'this, T>(a0: &'this mut keymove::Stream<T>, a1: std::time::Duration) -> bool { <keymove::Stream<T>>::wait(a0, a1) }
fn Stream_is_0<T>(it: keymove::Stream<T>) -> impl std::iter::Iterator<Item = std::result::Result<T, keymove_formats::ReadError>> + std::ops::Drop { it }
fn Stream_is_1<T>(it: keymove::Stream<T>) -> impl std::marker::Send where T: std::marker::Send { it }
fn StreamOptions(it: keymove::StreamOptions) {
    let _: std::num::NonZeroUsize = it.threads;
    let _: keymove_formats::ReadOptions = it.read;
    let _: usize = it.skip;
}
fn StreamOptions_is_0(it: keymove::StreamOptions) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Tactician(it: keymove::Tactician) {
    let _: std::option::Option<keymove::EngineChoice> = it.engine;
    let _: keymove_tactics::Effort = it.effort;
    let _: std::option::Option<keymove_tactics::Effort> = it.first_look;
    let _: keymove_solver::Limits = it.limits;
    let _: bool = it.verifies_problems;
    let _: bool = it.seeks_temptations;
    let _: keymove_tactics::tree::TreeOptions = it.tree;
    let _: bool = it.classes_trees;
    let _: std::option::Option<keymove_tactics::tree::Classifier> = it.classifier;
    let _: keymove_tactics::tree::ClassLimits = it.class_limits;
    let _: std::option::Option<i32> = it.player_rating;
}
fn Tactician_is_0(it: keymove::Tactician) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn UciSettings(it: keymove::UciSettings) {
    let _: std::time::Duration = it.timeout;
    let _: std::option::Option<f64> = it.score_scale;
}
fn UciSettings_is_0(it: keymove::UciSettings) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
use keymove::attempts as _;
fn attempts__Attempt(it: keymove::attempts::Attempt) {
    let _: std::string::String = it.puzzle;
    let _: std::string::String = it.player;
    let _: std::option::Option<f64> = it.player_rating;
    let _: std::option::Option<f64> = it.player_deviation;
    let _: bool = it.solved;
    let _: std::option::Option<f64> = it.rank;
    let _: u64 = it.line;
}
fn attempts__Attempt_is_0(it: keymove::attempts::Attempt) -> impl std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn attempts__AttemptsError(it: keymove::attempts::AttemptsError) { match it {
    keymove::attempts::AttemptsError::Read { 0: f_0 } => { let _: keymove_formats::ReadError = f_0; let _ = keymove::attempts::AttemptsError::Read(f_0); }
    keymove::attempts::AttemptsError::Row { file: f_file, line: f_line, cause: f_cause } => { let _: std::string::String = f_file; let _: u64 = f_line; let _: std::string::String = f_cause; let _ = keymove::attempts::AttemptsError::Row { file: f_file, line: f_line, cause: f_cause }; }
    _ => {}
} }
fn attempts__AttemptsError_is_0(it: keymove::attempts::AttemptsError) -> impl std::convert::From<keymove_formats::ReadError> + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn attempts__read(a0: keymove_formats::Input) -> std::result::Result<std::vec::Vec<keymove::attempts::Attempt>, keymove::attempts::AttemptsError> { keymove::attempts::read(a0) }
use keymove::beauty as _;
use keymove::beauty::MEASURE as _;
use keymove::beauty::PRINCIPLES as _;
use keymove::beauty::THEMES as _;
use keymove::beauty::Terms as _;
use keymove::beauty::of_line as _;
use keymove::beauty::of_problem as _;
use keymove::calibrate as _;
fn calibrate__Attempted(it: keymove::calibrate::Attempted) {
    let _: std::string::String = it.id;
    let _: i32 = it.estimate;
    let _: i32 = it.rating;
    let _: i32 = it.sd;
    let _: usize = it.attempts;
    let _: usize = it.solved;
}
fn calibrate__Attempted_is_0(it: keymove::calibrate::Attempted) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn calibrate__CalibrateError(it: keymove::calibrate::CalibrateError) { match it {
    keymove::calibrate::CalibrateError::Rating { 0: f_0 } => { let _: keymove::evaluation::KnownRatingError = f_0; let _ = keymove::calibrate::CalibrateError::Rating(f_0); }
    keymove::calibrate::CalibrateError::NoLine => {}
    keymove::calibrate::CalibrateError::RepeatedId => {}
    keymove::calibrate::CalibrateError::NoPlayerRating { 0: f_0 } => { let _: u64 = f_0; let _ = keymove::calibrate::CalibrateError::NoPlayerRating(f_0); }
    keymove::calibrate::CalibrateError::TooFew => {}
    _ => {}
} }
fn calibrate__CalibrateError_is_0(it: keymove::calibrate::CalibrateError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::convert::From<keymove::evaluation::KnownRatingError> + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn calibrate__Calibrator(it: keymove::calibrate::Calibrator) {  }
fn calibrate__Calibrator__new(a0: keymove::Rater, a1: impl std::convert::Into<std::string::String>, a2: std::vec::Vec<keymove::attempts::Attempt>) -> keymove::calibrate::Calibrator { <keymove::calibrate::Calibrator>::new(a0, a1, a2) }
fn calibrate__Calibrator__naming(a0: keymove::calibrate::Calibrator, a1: impl std::convert::Into<std::string::String>) -> keymove::calibrate::Calibrator { <keymove::calibrate::Calibrator>::naming(a0, a1) }
fn calibrate__Calibrator__predictor<'this>(a0: &'this keymove::calibrate::Calibrator) -> impl keymove::Process<Output = keymove::calibrate::Predicted> + use<> { <keymove::calibrate::Calibrator>::predictor(a0) }
fn calibrate__Calibrator__add<'this>(a0: &'this mut keymove::calibrate::Calibrator, a1: keymove::calibrate::Predicted) -> std::result::Result<(), keymove::calibrate::CalibrateError> { <keymove::calibrate::Calibrator>::add(a0, a1) }
fn calibrate__Calibrator__finish(a0: keymove::calibrate::Calibrator) -> std::result::Result<(keymove_rating::Calibration, keymove::calibrate::Summary), keymove::calibrate::CalibrateError> { <keymove::calibrate::Calibrator>::finish(a0) }
fn calibrate__Calibrator_is_0(it: keymove::calibrate::Calibrator) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn calibrate__Predicted(it: keymove::calibrate::Predicted) {  }
fn calibrate__Predicted_is_0(it: keymove::calibrate::Predicted) -> impl std::convert::AsRef<keymove_formats::Record> + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn calibrate__Summary(it: keymove::calibrate::Summary) {
    let _: std::string::String = it.model;
    let _: std::option::Option<keymove_rating::Fit> = it.fit;
    let _: std::vec::Vec<keymove::calibrate::Attempted> = it.puzzles;
    let _: std::vec::Vec<std::string::String> = it.warnings;
}
fn calibrate__Summary_is_0(it: keymove::calibrate::Summary) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
use keymove::chess as _;
use keymove::chess::Diagram as _;
use keymove::chess::FirstMove as _;
use keymove::chess::LineError as _;
use keymove::chess::MoveError as _;
use keymove::chess::Play as _;
use keymove::chess::PositionError as _;
use keymove::chess::Puzzle as _;
use keymove::chess::PuzzleError as _;
use keymove::chess::SetupMove as _;
use keymove::chess::Stipulation as _;
use keymove::chess::StipulationError as _;
use keymove::chess::color_name as _;
use keymove::chess::looks_like_move as _;
use keymove::chess::material_value as _;
use keymove::chess::motif as _;
use keymove::chess::motif::Discovery as _;
use keymove::chess::motif::Lineup as _;
use keymove::chess::motif::MateKind as _;
use keymove::chess::motif::Motif as _;
use keymove::chess::motif::MotifKind as _;
use keymove::chess::motif::Played as _;
use keymove::chess::motif::bare as _;
use keymove::chess::motif::bare::checkers as _;
use keymove::chess::motif::bare::destinations as _;
use keymove::chess::motif::bare::is_mated as _;
use keymove::chess::motif::bare::is_safe as _;
use keymove::chess::motif::bare::moved as _;
use keymove::chess::motif::bare::reach as _;
use keymove::chess::motif::is_threat as _;
use keymove::chess::motif::man_on as _;
use keymove::chess::motif::mate_kind as _;
use keymove::chess::motif::motifs as _;
use keymove::chess::motif::paths as _;
use keymove::chess::motif::role_name as _;
use keymove::chess::motif::targets as _;
use keymove::chess::motif::worth as _;
use keymove::chess::notation as _;
use keymove::chess::notation::after as _;
use keymove::chess::notation::epd as _;
use keymove::chess::notation::fen as _;
use keymove::chess::notation::move_number as _;
use keymove::chess::notation::numbered as _;
use keymove::chess::notation::numbered_line as _;
use keymove::chess::notation::passed as _;
use keymove::chess::notation::positions as _;
use keymove::chess::notation::san as _;
use keymove::chess::notation::san_moves as _;
use keymove::chess::notation::squares as _;
use keymove::chess::notation::uci as _;
use keymove::chess::notation::uci_line as _;
use keymove::chess::parse_line as _;
use keymove::chess::parse_move as _;
use keymove::chess::parse_moves as _;
use keymove::chess::shakmaty as _;
use keymove::chess::split_moves as _;
use keymove::chess::text as _;
use keymove::chess::text::counted as _;
use keymove::chess::text::excerpt as _;
use keymove::chess::text::listed as _;
use keymove::chess::text::plain as _;
use keymove::chess::text::plain_char as _;
use keymove::chess::text::printable as _;
use keymove::chess::text::spreadsheet_number as _;
use keymove::compose as _;
fn compose__Composer(it: keymove::compose::Composer) {  }
fn compose__Composer__new(a0: keymove::compose::Order, a1: keymove::Plan, a2: keymove::Rater) -> std::result::Result<keymove::compose::Composer, keymove::compose::OrderError> { <keymove::compose::Composer>::new(a0, a1, a2) }
fn compose__Composer__sections<'this>(a0: &'this keymove::compose::Composer) -> keymove_formats::Sections { <keymove::compose::Composer>::sections(a0) }
fn compose__Composer__start(a0: keymove::compose::Composer, a1: std::num::NonZeroUsize, a2: std::option::Option<std::time::Instant>) -> std::io::Result<keymove::compose::Compositions> { <keymove::compose::Composer>::start(a0, a1, a2) }
fn compose__Composer_is_0(it: keymove::compose::Composer) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn compose__Compositions(it: keymove::compose::Compositions) {  }
fn compose__Compositions__poll<'this>(a0: &'this mut keymove::compose::Compositions, a1: std::time::Duration) -> std::task::Poll<std::option::Option<keymove_formats::Record>> { <keymove::compose::Compositions>::poll(a0, a1) }
fn compose__Compositions__found<'this>(a0: &'this keymove::compose::Compositions) -> usize { <keymove::compose::Compositions>::found(a0) }
fn compose__Compositions__rejected<'this>(a0: &'this keymove::compose::Compositions) -> &'this keymove::mine::Rejections { <keymove::compose::Compositions>::rejected(a0) }
fn compose__Compositions__shortfall<'this>(a0: &'this keymove::compose::Compositions) -> std::option::Option<std::string::String> { <keymove::compose::Compositions>::shortfall(a0) }
fn compose__Compositions_is_0(it: keymove::compose::Compositions) -> impl std::iter::Iterator<Item = keymove_formats::Record> + std::marker::Send + std::marker::Sync + std::ops::Drop { it }
fn compose__KeyRules(it: keymove::compose::KeyRules) {
    let _: bool = it.checks;
    let _: bool = it.captures;
    let _: bool = it.promotes;
    let _: bool = it.takes_flights;
}
fn compose__KeyRules_is_0(it: keymove::compose::KeyRules) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn compose__Material(it: keymove::compose::Material) {  }
fn compose__Material__men(a0: keymove::compose::Material) -> usize { <keymove::compose::Material>::men(a0) }
fn compose__Material_is_0(it: keymove::compose::Material) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::str::FromStr<Err = keymove::compose::OrderError> { it }
fn compose__Order(it: keymove::compose::Order) {
    let _: u16 = it.moves;
    let _: usize = it.count;
    let _: u64 = it.seed;
    let _: std::option::Option<keymove::compose::Material> = it.material;
    let _: usize = it.max_men;
    let _: std::option::Option<std::ops::RangeInclusive<i32>> = it.rating;
    let _: std::option::Option<f64> = it.min_beauty;
    let _: std::vec::Vec<std::string::String> = it.themes;
    let _: keymove::compose::KeyRules = it.key;
}
fn compose__Order_is_0(it: keymove::compose::Order) -> impl std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn compose__OrderError(it: keymove::compose::OrderError) { match it {
    keymove::compose::OrderError::Length => {}
    keymove::compose::OrderError::Material { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove::compose::OrderError::Material(f_0); }
    keymove::compose::OrderError::Theme { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove::compose::OrderError::Theme(f_0); }
    _ => {}
} }
fn compose__OrderError_is_0(it: keymove::compose::OrderError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn compose__Repaired(it: keymove::compose::Repaired) {
    let _: keymove_formats::Record = it.original;
    let _: std::vec::Vec<keymove_formats::Record> = it.versions;
}
fn compose__Repaired__into_records(a0: keymove::compose::Repaired) -> std::vec::Vec<keymove_formats::Record> { <keymove::compose::Repaired>::into_records(a0) }
fn compose__Repaired_is_0(it: keymove::compose::Repaired) -> impl std::convert::AsRef<keymove_formats::Record> + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn compose__Repairer(it: keymove::compose::Repairer) {  }
const _: usize = <keymove::compose::Repairer>::USUAL_VERSIONS;
fn compose__Repairer__new<E>(a0: usize, a1: keymove::Plan, a2: impl std::ops::FnOnce() -> std::result::Result<keymove::Rater, E>) -> std::result::Result<keymove::compose::Repairer, E> { <keymove::compose::Repairer>::new(a0, a1, a2) }
fn compose__Repairer__sections<'this>(a0: &'this keymove::compose::Repairer) -> keymove_formats::Sections { <keymove::compose::Repairer>::sections(a0) }
fn compose__Repairer__repair<'this>(a0: &'this keymove::compose::Repairer, a1: keymove_formats::Record) -> keymove::compose::Repaired { <keymove::compose::Repairer>::repair(a0, a1) }
fn compose__Repairer_is_0(it: keymove::compose::Repairer) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn compose__themes() -> std::vec::Vec<&'static str> { keymove::compose::themes() }
use keymove::encoding as _;
fn encoding__Encoded(it: keymove::encoding::Encoded) {
    let _: keymove_formats::Record = it.record;
    let _: keymove_rating::Shard = it.shard;
}
fn encoding__Encoded_is_0(it: keymove::encoding::Encoded) -> impl std::convert::AsRef<keymove_formats::Record> + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn encoding__Encoder(it: keymove::encoding::Encoder) {  }
fn encoding__Encoder__new(a0: impl std::convert::Into<std::string::String>) -> keymove::encoding::Encoder { <keymove::encoding::Encoder>::new(a0) }
fn encoding__Encoder_is_0(it: keymove::encoding::Encoder) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
use keymove::evaluation as _;
fn evaluation__Errors(it: keymove::evaluation::Errors) {
    let _: usize = it.count;
    let _: f64 = it.mse;
    let _: f64 = it.mae;
    let _: f64 = it.mean_error;
    let _: std::option::Option<f64> = it.coverage_80;
}
fn evaluation__Errors_is_0(it: keymove::evaluation::Errors) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn evaluation__Evaluation(it: keymove::evaluation::Evaluation) {
    let _: std::string::String = it.model;
    let _: keymove::evaluation::Errors = it.overall;
    let _: std::option::Option<f64> = it.rank_correlation;
    let _: std::option::Option<f64> = it.sd_factor_for_80;
    let _: std::vec::Vec<keymove::evaluation::Group> = it.by_rating;
    let _: std::vec::Vec<keymove::evaluation::Group> = it.by_length;
    let _: std::option::Option<keymove::evaluation::ThemeScores> = it.themes;
}
fn evaluation__Evaluation_is_0(it: keymove::evaluation::Evaluation) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn evaluation__Evaluator(it: keymove::evaluation::Evaluator) {  }
fn evaluation__Evaluator__new(a0: impl std::convert::Into<std::string::String>) -> keymove::evaluation::Evaluator { <keymove::evaluation::Evaluator>::new(a0) }
fn evaluation__Evaluator__add<'this>(a0: &'this mut keymove::evaluation::Evaluator, a1: &keymove_report::Report) -> std::result::Result<(), keymove::evaluation::KnownRatingError> { <keymove::evaluation::Evaluator>::add(a0, a1) }
fn evaluation__Evaluator__finish(a0: keymove::evaluation::Evaluator) -> std::option::Option<keymove::evaluation::Evaluation> { <keymove::evaluation::Evaluator>::finish(a0) }
fn evaluation__Evaluator_is_0(it: keymove::evaluation::Evaluator) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn evaluation__Group(it: keymove::evaluation::Group) {
    let _: std::string::String = it.label;
    let _: keymove::evaluation::Errors = it.errors;
}
fn evaluation__Group_is_0(it: keymove::evaluation::Group) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn evaluation__KnownRatingError(it: keymove::evaluation::KnownRatingError) { match it {
    keymove::evaluation::KnownRatingError::Missing { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove::evaluation::KnownRatingError::Missing(f_0); }
    keymove::evaluation::KnownRatingError::NotANumber { field: f_field, value: f_value } => { let _: std::string::String = f_field; let _: std::string::String = f_value; let _ = keymove::evaluation::KnownRatingError::NotANumber { field: f_field, value: f_value }; }
    _ => {}
} }
fn evaluation__KnownRatingError_is_0(it: keymove::evaluation::KnownRatingError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn evaluation__ThemeScores(it: keymove::evaluation::ThemeScores) {
    let _: f64 = it.micro_f1;
    let _: f64 = it.macro_f1;
    let _: std::collections::BTreeMap<&'static str, f64> = it.f1;
}
fn evaluation__ThemeScores_is_0(it: keymove::evaluation::ThemeScores) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn evaluation__known_rating(a0: &keymove_report::Report, a1: &str) -> std::result::Result<f64, keymove::evaluation::KnownRatingError> { keymove::evaluation::known_rating(a0, a1) }
use keymove::formats as _;
use keymove::formats::Entry as _;
use keymove::formats::Format as _;
use keymove::formats::Game as _;
use keymove::formats::Input as _;
use keymove::formats::Parcels as _;
use keymove::formats::Progress as _;
use keymove::formats::ReadError as _;
use keymove::formats::ReadOptions as _;
use keymove::formats::Reader as _;
use keymove::formats::Record as _;
use keymove::formats::Sections as _;
use keymove::formats::Wording as _;
use keymove::formats::WriteOptions as _;
use keymove::formats::Writer as _;
use keymove::mine as _;
fn mine__Journal(it: keymove::mine::Journal) {  }
fn mine__Journal__create(a0: &std::path::Path, a1: &str) -> std::result::Result<keymove::mine::Journal, keymove::mine::JournalError> { <keymove::mine::Journal>::create(a0, a1) }
fn mine__Journal__resume<E>(a0: &std::path::Path, a1: &str, a2: impl std::ops::FnMut(keymove::mine::Progress) -> std::result::Result<(), E>) -> std::result::Result<keymove::mine::Journal, E> where E: std::convert::From<keymove::mine::JournalError> { <keymove::mine::Journal>::resume(a0, a1, a2) }
fn mine__Journal__append<'this>(a0: &'this mut keymove::mine::Journal, a1: &keymove::mine::Progress) -> std::result::Result<(), keymove::mine::JournalError> { <keymove::mine::Journal>::append(a0, a1) }
fn mine__Journal__remove(a0: keymove::mine::Journal) -> std::result::Result<(), keymove::mine::JournalError> { <keymove::mine::Journal>::remove(a0) }
fn mine__Journal_is_0(it: keymove::mine::Journal) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn mine__JournalError(it: keymove::mine::JournalError) { match it {
    keymove::mine::JournalError::Io { 0: f_0 } => { let _: std::io::Error = f_0; let _ = keymove::mine::JournalError::Io(f_0); }
    keymove::mine::JournalError::Damaged { 0: f_0 } => { let _: usize = f_0; let _ = keymove::mine::JournalError::Damaged(f_0); }
    keymove::mine::JournalError::Format { 0: f_0 } => { let _: u64 = f_0; let _ = keymove::mine::JournalError::Format(f_0); }
    keymove::mine::JournalError::OtherRun { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove::mine::JournalError::OtherRun(f_0); }
    _ => {}
} }
fn mine__JournalError_is_0(it: keymove::mine::JournalError) -> impl std::convert::From<std::io::Error> + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn mine__MineOptions(it: keymove::mine::MineOptions) {
    let _: keymove::mine::Profile = it.profile;
    let _: std::option::Option<u16> = it.mates_within;
    let _: std::option::Option<std::string::String> = it.player;
    let _: bool = it.missed;
    let _: bool = it.blunders;
    let _: keymove_tactics::Effort = it.screening;
    let _: keymove_tactics::Effort = it.effort;
    let _: std::option::Option<f64> = it.caution;
}
fn mine__MineOptions_is_0(it: keymove::mine::MineOptions) -> impl std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn mine__Mined(it: keymove::mine::Mined) {
    let _: keymove_formats::Record = it.game;
    let _: std::vec::Vec<keymove_formats::Record> = it.puzzles;
    let _: keymove::mine::Rejections = it.rejected;
}
fn mine__Mined_is_0(it: keymove::mine::Mined) -> impl std::convert::AsRef<keymove_formats::Record> + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn mine__Miner(it: keymove::mine::Miner) {  }
fn mine__Miner__new<E>(a0: keymove::mine::MineOptions, a1: keymove::Plan, a2: impl std::ops::FnOnce() -> std::result::Result<keymove::Rater, E>) -> std::result::Result<keymove::mine::Miner, E> { <keymove::mine::Miner>::new(a0, a1, a2) }
fn mine__Miner__sections<'this>(a0: &'this keymove::mine::Miner) -> keymove_formats::Sections { <keymove::mine::Miner>::sections(a0) }
fn mine__Miner__settings<'this>(a0: &'this keymove::mine::Miner) -> std::string::String { <keymove::mine::Miner>::settings(a0) }
fn mine__Miner__mine<'this>(a0: &'this keymove::mine::Miner, a1: keymove_formats::Record) -> keymove::mine::Mined { <keymove::mine::Miner>::mine(a0, a1) }
fn mine__Miner_is_0(it: keymove::mine::Miner) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn mine__Profile(it: keymove::mine::Profile) { match it {
    keymove::mine::Profile::Lichess => {}
    keymove::mine::Profile::Coach => {}
    _ => {}
} }
fn mine__Profile_is_0(it: keymove::mine::Profile) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn mine__Profile_is_1<'de>(it: keymove::mine::Profile) -> impl serde::Deserialize<'de> { it }
fn mine__Progress(it: keymove::mine::Progress) {
    let _: usize = it.games;
    let _: std::vec::Vec<keymove_report::Report> = it.puzzles;
    let _: keymove::mine::Rejections = it.rejected;
}
fn mine__Progress__reject<'this>(a0: &'this mut keymove::mine::Progress, a1: keymove::mine::Rejections) { <keymove::mine::Progress>::reject(a0, a1) }
fn mine__Progress_is_0(it: keymove::mine::Progress) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn mine__Progress_is_1<'de>(it: keymove::mine::Progress) -> impl serde::Deserialize<'de> where keymove::mine::Progress: std::default::Default { it }
const _: &str = keymove::mine::REPEATED;
fn mine__Rejections(it: keymove::mine::Rejections) -> std::collections::BTreeMap<std::string::String, u64> { it }
use keymove::rating as _;
use keymove::rating::Calibration as _;
use keymove::rating::CalibrationError as _;
use keymove::rating::Candidate as _;
use keymove::rating::EncodedPosition as _;
use keymove::rating::Example as _;
use keymove::rating::Fit as _;
use keymove::rating::Glicko as _;
use keymove::rating::Guesses as _;
use keymove::rating::Kernel as _;
use keymove::rating::Labels as _;
use keymove::rating::Method as _;
use keymove::rating::Model as _;
use keymove::rating::ModelError as _;
use keymove::rating::MovePrediction as _;
use keymove::rating::Prediction as _;
use keymove::rating::Shard as _;
use keymove::rating::Shipped as _;
use keymove::rating::THEMES as _;
use keymove::rating::encode as _;
use keymove::render as _;
use keymove::render::Diagrams as _;
use keymove::render::DrawError as _;
use keymove::render::Mark as _;
use keymove::render::Orientation as _;
use keymove::render::Paper as _;
use keymove::render::PerPage as _;
use keymove::render::Plot as _;
use keymove::render::Sheet as _;
use keymove::render::tree_svg as _;
use keymove::report as _;
use keymove::report::Alternative as _;
use keymove::report::Attack as _;
use keymove::report::Attribute as _;
use keymove::report::Beauty as _;
use keymove::report::BestLine as _;
use keymove::report::Change as _;
use keymove::report::ChangedMate as _;
use keymove::report::Difficulty as _;
use keymove::report::Distribution as _;
use keymove::report::KeyPlay as _;
use keymove::report::LICHESS_SCALE as _;
use keymove::report::Legality as _;
use keymove::report::Meta as _;
use keymove::report::MoveRating as _;
use keymove::report::Origin as _;
use keymove::report::Percentiles as _;
use keymove::report::PercentilesError as _;
use keymove::report::RankingGroup as _;
use keymove::report::Rating as _;
use keymove::report::Remark as _;
use keymove::report::Repair as _;
use keymove::report::Report as _;
use keymove::report::SCHEMA as _;
use keymove::report::SeeminglyGood as _;
use keymove::report::Setup as _;
use keymove::report::Solution as _;
use keymove::report::Solvability as _;
use keymove::report::SolvabilityClass as _;
use keymove::report::Source as _;
use keymove::report::Stats as _;
use keymove::report::Status as _;
use keymove::report::Tree as _;
use keymove::report::TreeNode as _;
use keymove::report::Try as _;
use keymove::report::Uci as _;
use keymove::report::Variation as _;
use keymove::report::Verdict as _;
use keymove::report::Verification as _;
use keymove::report::rounded as _;
use keymove::retro as _;
use keymove::retro::Closure as _;
use keymove::retro::ClosureError as _;
use keymove::retro::Objection as _;
use keymove::retro::Obstacle as _;
use keymove::retro::Retraction as _;
use keymove::retro::Rights as _;
use keymove::retro::STATISTICS as _;
use keymove::retro::Summary as _;
use keymove::retro::USUAL_DEPTH as _;
use keymove::retro::census as _;
use keymove::retro::census::Census as _;
use keymove::retro::census::Estimate as _;
use keymove::retro::census::Material as _;
use keymove::retro::census::MaterialError as _;
use keymove::retro::census::army_count as _;
use keymove::retro::census::fit_random_games as _;
use keymove::retro::conventional_rights as _;
use keymove::retro::find_proof_game as _;
use keymove::retro::obstacle as _;
use keymove::retro::obstacle_without_rights as _;
use keymove::retro::reaches as _;
use keymove::retro::retractions as _;
use keymove::solver as _;
use keymove::solver::Detail as _;
use keymove::solver::Limits as _;
use keymove::solver::Outline as _;
use keymove::solver::STACK_BYTES as _;
use keymove::solver::SolveOptions as _;
use keymove::solver::Solved as _;
use keymove::solver::Solver as _;
use keymove::solver::Workbench as _;
use keymove::solver::solvability as _;
use keymove::solver::solvability::Clock as _;
use keymove::solver::solvability::adjusted_variations as _;
use keymove::solver::solvability::reference_percentiles as _;
use keymove::solver::solvability::score as _;
use keymove::study as _;
use keymove::study::beauty as _;
fn study__beauty__BeautyStudy(it: keymove::study::beauty::BeautyStudy) {  }
fn study__beauty__BeautyStudy__new(a0: u16) -> keymove::study::beauty::BeautyStudy { <keymove::study::beauty::BeautyStudy>::new(a0) }
fn study__beauty__BeautyStudy__add<'this>(a0: &'this mut keymove::study::beauty::BeautyStudy, a1: &keymove_report::Report) { <keymove::study::beauty::BeautyStudy>::add(a0, a1) }
fn study__beauty__BeautyStudy__finish<'this>(a0: &'this keymove::study::beauty::BeautyStudy) -> std::option::Option<keymove::study::beauty::Findings> { <keymove::study::beauty::BeautyStudy>::finish(a0) }
fn study__beauty__BeautyStudy_is_0(it: keymove::study::beauty::BeautyStudy) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__beauty__Findings(it: keymove::study::beauty::Findings) {
    let _: u16 = it.length;
    let _: usize = it.skipped;
    let _: keymove::study::beauty::Group = it.games;
    let _: keymove::study::beauty::Group = it.compositions;
    let _: f64 = it.gap;
    let _: std::option::Option<keymove::study::beauty::Welch> = it.welch;
    let _: f64 = it.auc;
    let _: indexmap::IndexMap<&'static str, f64> = it.term_auc;
}
fn study__beauty__Findings__plot<'this>(a0: &'this keymove::study::beauty::Findings) -> keymove_render::Plot { <keymove::study::beauty::Findings>::plot(a0) }
fn study__beauty__Findings_is_0(it: keymove::study::beauty::Findings) -> impl serde::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__beauty__Group(it: keymove::study::beauty::Group) {
    let _: usize = it.count;
    let _: f64 = it.mean;
    let _: f64 = it.sd;
    let _: indexmap::IndexMap<&'static str, f64> = it.terms;
}
fn study__beauty__Group_is_0(it: keymove::study::beauty::Group) -> impl serde::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__beauty__Welch(it: keymove::study::beauty::Welch) {
    let _: f64 = it.t;
    let _: f64 = it.df;
    let _: f64 = it.p;
}
fn study__beauty__Welch_is_0(it: keymove::study::beauty::Welch) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
use keymove::study::cold_start as _;
fn study__cold_start__Accuracy(it: keymove::study::cold_start::Accuracy) {
    let _: f64 = it.rmse;
    let _: f64 = it.slope;
    let _: std::option::Option<f64> = it.easiest_bias;
    let _: std::option::Option<f64> = it.hardest_bias;
}
fn study__cold_start__Accuracy_is_0(it: keymove::study::cold_start::Accuracy) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__cold_start__Course(it: keymove::study::cold_start::Course) {
    let _: keymove::study::cold_start::Pairing = it.pairing;
    let _: std::vec::Vec<keymove::study::cold_start::Accuracy> = it.from_1500;
    let _: std::vec::Vec<keymove::study::cold_start::Accuracy> = it.from_network;
    let _: std::option::Option<usize> = it.attempts_saved;
}
fn study__cold_start__Course_is_0(it: keymove::study::cold_start::Course) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__cold_start__Findings(it: keymove::study::cold_start::Findings) {
    let _: usize = it.puzzles;
    let _: std::vec::Vec<keymove::study::cold_start::Course> = it.courses;
}
fn study__cold_start__Findings__plot<'this>(a0: &'this keymove::study::cold_start::Findings) -> keymove_render::Plot { <keymove::study::cold_start::Findings>::plot(a0) }
fn study__cold_start__Findings_is_0(it: keymove::study::cold_start::Findings) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__cold_start__NewPuzzle(it: keymove::study::cold_start::NewPuzzle) {  }
fn study__cold_start__NewPuzzle__new(a0: f64, a1: f64, a2: std::option::Option<f64>) -> keymove::study::cold_start::NewPuzzle { <keymove::study::cold_start::NewPuzzle>::new(a0, a1, a2) }
fn study__cold_start__NewPuzzle__imagined(a0: usize, a1: u64) -> std::vec::Vec<keymove::study::cold_start::NewPuzzle> { <keymove::study::cold_start::NewPuzzle>::imagined(a0, a1) }
fn study__cold_start__NewPuzzle_is_0(it: keymove::study::cold_start::NewPuzzle) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn study__cold_start__Pairing(it: keymove::study::cold_start::Pairing) { match it {
    keymove::study::cold_start::Pairing::Matched => {}
    keymove::study::cold_start::Pairing::Random => {}
    _ => {}
} }
fn study__cold_start__Pairing_is_0(it: keymove::study::cold_start::Pairing) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn study__cold_start__simulate(a0: &[keymove::study::cold_start::NewPuzzle], a1: u64) -> std::option::Option<keymove::study::cold_start::Findings> { keymove::study::cold_start::simulate(a0, a1) }
use keymove::study::mistakes as _;
fn study__mistakes__Findings(it: keymove::study::mistakes::Findings) {
    let _: usize = it.games;
    let _: usize = it.puzzles;
    let _: usize = it.first_move_missed;
    let _: usize = it.later_mistakes;
    let _: usize = it.later_successes;
    let _: std::vec::Vec<keymove::study::mistakes::MeasureFindings> = it.measures;
}
fn study__mistakes__Findings_is_0(it: keymove::study::mistakes::Findings) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__mistakes__Followed(it: keymove::study::mistakes::Followed) {  }
fn study__mistakes__Followed_is_0(it: keymove::study::mistakes::Followed) -> impl std::convert::AsRef<keymove_formats::Record> + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__mistakes__Follower(it: keymove::study::mistakes::Follower) {  }
fn study__mistakes__Follower__new(a0: keymove::mine::Miner, a1: keymove::Rater) -> keymove::study::mistakes::Follower { <keymove::study::mistakes::Follower>::new(a0, a1) }
fn study__mistakes__Follower_is_0(it: keymove::study::mistakes::Follower) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
const _: [&str; 4] = keymove::study::mistakes::MEASURES;
fn study__mistakes__MeasureFindings(it: keymove::study::mistakes::MeasureFindings) {
    let _: &'static str = it.measure;
    let _: f64 = it.rise_at_mistakes;
    let _: std::option::Option<keymove::study::mistakes::Wilcoxon> = it.wilcoxon;
    let _: std::option::Option<f64> = it.rise_at_successes;
    let _: std::option::Option<f64> = it.auc_of_rise;
    let _: f64 = it.auc_of_level;
}
fn study__mistakes__MeasureFindings_is_0(it: keymove::study::mistakes::MeasureFindings) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__mistakes__MistakeStudy(it: keymove::study::mistakes::MistakeStudy) {  }
fn study__mistakes__MistakeStudy__add<'this>(a0: &'this mut keymove::study::mistakes::MistakeStudy, a1: keymove::study::mistakes::Followed) { <keymove::study::mistakes::MistakeStudy>::add(a0, a1) }
fn study__mistakes__MistakeStudy__finish<'this>(a0: &'this keymove::study::mistakes::MistakeStudy) -> keymove::study::mistakes::Findings { <keymove::study::mistakes::MistakeStudy>::finish(a0) }
fn study__mistakes__MistakeStudy_is_0(it: keymove::study::mistakes::MistakeStudy) -> impl std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__mistakes__Wilcoxon(it: keymove::study::mistakes::Wilcoxon) {
    let _: usize = it.pairs;
    let _: f64 = it.z;
    let _: f64 = it.p;
    let _: f64 = it.r_squared;
}
fn study__mistakes__Wilcoxon_is_0(it: keymove::study::mistakes::Wilcoxon) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
use keymove::study::people as _;
fn study__people__Agreement(it: keymove::study::people::Agreement) {
    let _: usize = it.attempts;
    let _: indexmap::IndexMap<&'static str, keymove::study::people::Correlation> = it.correlations;
    let _: indexmap::IndexMap<std::string::String, f64> = it.player_taus;
    let _: std::option::Option<f64> = it.joint_tau;
    let _: std::option::Option<f64> = it.classifier_tau;
}
fn study__people__Agreement_is_0(it: keymove::study::people::Agreement) -> impl serde::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__people__Correlation(it: keymove::study::people::Correlation) {
    let _: f64 = it.r;
    let _: f64 = it.p;
}
fn study__people__Correlation_is_0(it: keymove::study::people::Correlation) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__people__agreement(a0: &[keymove::attempts::Attempt], a1: &std::collections::HashMap<std::string::String, (f64, keymove_report::Difficulty)>, a2: keymove_tactics::tree::ClassLimits) -> keymove::study::people::Agreement { keymove::study::people::agreement(a0, a1, a2) }
use keymove::study::solvability as _;
fn study__solvability__Anova(it: keymove::study::solvability::Anova) {
    let _: f64 = it.f;
    let _: usize = it.df_between;
    let _: usize = it.df_within;
    let _: f64 = it.p;
}
fn study__solvability__Anova_is_0(it: keymove::study::solvability::Anova) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__solvability__Correlation(it: keymove::study::solvability::Correlation) {
    let _: std::option::Option<u16> = it.length;
    let _: usize = it.count;
    let _: std::option::Option<f64> = it.score;
    let _: indexmap::IndexMap<&'static str, std::option::Option<f64>> = it.terms;
}
fn study__solvability__Correlation_is_0(it: keymove::study::solvability::Correlation) -> impl serde::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__solvability__Drift(it: keymove::study::solvability::Drift) {
    let _: u16 = it.length;
    let _: std::vec::Vec<usize> = it.counts;
    let _: std::vec::Vec<f64> = it.p33;
    let _: std::vec::Vec<f64> = it.p67;
}
fn study__solvability__Drift_is_0(it: keymove::study::solvability::Drift) -> impl serde::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__solvability__Findings(it: keymove::study::solvability::Findings) {
    let _: usize = it.skipped;
    let _: std::vec::Vec<keymove::study::solvability::Group> = it.groups;
    let _: std::option::Option<keymove::study::solvability::Anova> = it.anova;
    let _: std::vec::Vec<keymove::study::solvability::Drift> = it.drift;
    let _: std::vec::Vec<keymove::study::solvability::Correlation> = it.correlations;
}
fn study__solvability__Findings__plot<'this>(a0: &'this keymove::study::solvability::Findings) -> keymove_render::Plot { <keymove::study::solvability::Findings>::plot(a0) }
fn study__solvability__Findings_is_0(it: keymove::study::solvability::Findings) -> impl serde::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__solvability__Group(it: keymove::study::solvability::Group) {
    let _: std::string::String = it.input;
    let _: u16 = it.length;
    let _: usize = it.count;
    let _: f64 = it.mean;
    let _: f64 = it.sd;
    let _: indexmap::IndexMap<&'static str, f64> = it.terms;
}
fn study__solvability__Group_is_0(it: keymove::study::solvability::Group) -> impl serde::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__solvability__SolvabilityStudy(it: keymove::study::solvability::SolvabilityStudy) {  }
fn study__solvability__SolvabilityStudy__new(a0: impl std::convert::Into<std::string::String>) -> keymove::study::solvability::SolvabilityStudy { <keymove::study::solvability::SolvabilityStudy>::new(a0) }
fn study__solvability__SolvabilityStudy__add<'this>(a0: &'this mut keymove::study::solvability::SolvabilityStudy, a1: &keymove_report::Report) { <keymove::study::solvability::SolvabilityStudy>::add(a0, a1) }
fn study__solvability__SolvabilityStudy__finish<'this>(a0: &'this keymove::study::solvability::SolvabilityStudy) -> std::option::Option<keymove::study::solvability::Findings> { <keymove::study::solvability::SolvabilityStudy>::finish(a0) }
fn study__solvability__SolvabilityStudy_is_0(it: keymove::study::solvability::SolvabilityStudy) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
use keymove::study::trees as _;
fn study__trees__Effect(it: keymove::study::trees::Effect) {
    let _: &'static str = it.kind;
    let _: usize = it.count;
    let _: f64 = it.difference;
    let _: f64 = it.error;
}
fn study__trees__Effect_is_0(it: keymove::study::trees::Effect) -> impl serde::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__trees__Findings(it: keymove::study::trees::Findings) {
    let _: keymove_tactics::tree::ClassLimits = it.limits;
    let _: [usize; 3] = it.counts;
    let _: std::string::String = it.engine;
    let _: u8 = it.depth;
    let _: f64 = it.majority;
    let _: keymove::study::trees::Performance = it.trees;
    let _: std::option::Option<keymove::study::trees::Performance> = it.network;
    let _: indexmap::IndexMap<std::string::String, f64> = it.importance;
    let _: std::vec::Vec<keymove::study::trees::Effect> = it.explanations;
}
fn study__trees__Findings_is_0(it: keymove::study::trees::Findings) -> impl serde::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__trees__Performance(it: keymove::study::trees::Performance) {
    let _: f64 = it.accuracy;
    let _: [[usize; 3]; 3] = it.confusion;
    let _: std::option::Option<f64> = it.tau;
    let _: f64 = it.mse;
}
fn study__trees__Performance_is_0(it: keymove::study::trees::Performance) -> impl serde::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn study__trees__TreeStudy(it: keymove::study::trees::TreeStudy) {  }
fn study__trees__TreeStudy__new(a0: keymove_tactics::tree::ClassLimits) -> keymove::study::trees::TreeStudy { <keymove::study::trees::TreeStudy>::new(a0) }
fn study__trees__TreeStudy__add<'this>(a0: &'this mut keymove::study::trees::TreeStudy, a1: keymove_report::Report, a2: f64) { <keymove::study::trees::TreeStudy>::add(a0, a1, a2) }
fn study__trees__TreeStudy__finish<'this>(a0: &'this keymove::study::trees::TreeStudy) -> std::result::Result<(keymove::study::trees::Findings, keymove_tactics::tree::Classifier), keymove_tactics::tree::ClassifierError> { <keymove::study::trees::TreeStudy>::finish(a0) }
fn study__trees__TreeStudy_is_0(it: keymove::study::trees::TreeStudy) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
use keymove::tactics as _;
use keymove::tactics::Analyst as _;
use keymove::tactics::Answer as _;
use keymove::tactics::Builtin as _;
use keymove::tactics::Effort as _;
use keymove::tactics::Engine as _;
use keymove::tactics::EngineError as _;
use keymove::tactics::Guide as _;
use keymove::tactics::NoLine as _;
use keymove::tactics::NotAScore as _;
use keymove::tactics::Query as _;
use keymove::tactics::Score as _;
use keymove::tactics::ScoredMove as _;
use keymove::tactics::Session as _;
use keymove::tactics::Tactic as _;
use keymove::tactics::Uci as _;
use keymove::tactics::Wanted as _;
use keymove::tactics::explain as _;
use keymove::tactics::explain::KINDS as _;
use keymove::tactics::explain::invisible_moves as _;
use keymove::tactics::explain::narrow_path as _;
use keymove::tactics::explain::seemingly_good_moves as _;
use keymove::tactics::explain::solving_chance as _;
use keymove::tactics::find_line as _;
use keymove::tactics::lichess_line as _;
use keymove::tactics::tree as _;
use keymove::tactics::tree::ClassLimits as _;
use keymove::tactics::tree::Classifier as _;
use keymove::tactics::tree::ClassifierError as _;
use keymove::tactics::tree::TreeOptions as _;
use keymove::tactics::tree::grow as _;
use keymove::tactics::verify as _;
use keymove::worksheet as _;
fn worksheet__Choice(it: keymove::worksheet::Choice) {
    let _: std::option::Option<keymove_report::Difficulty> = it.level;
    let _: std::option::Option<usize> = it.count;
    let _: bool = it.keeps_order;
}
fn worksheet__Choice__apply(a0: keymove::worksheet::Choice, a1: std::vec::Vec<keymove_formats::Record>) -> (std::vec::Vec<keymove_formats::Record>, std::vec::Vec<std::string::String>) { <keymove::worksheet::Choice>::apply(a0, a1) }
fn worksheet__Choice_is_0(it: keymove::worksheet::Choice) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
}

mod in_keymove_beauty {
const _: &str = keymove_beauty::MEASURE;
const _: [&str; 7] = keymove_beauty::PRINCIPLES;
const _: [&str; 10] = keymove_beauty::THEMES;
fn Terms(it: keymove_beauty::Terms) {
    let _: [std::option::Option<f64>; 7] = it.principles;
    let _: [std::option::Option<f64>; 10] = it.themes;
}
fn Terms__of(a0: &keymove_core::shakmaty::Chess, a1: &[keymove_core::shakmaty::Move]) -> keymove_beauty::Terms { <keymove_beauty::Terms>::of(a0, a1) }
fn Terms__score<'this>(a0: &'this keymove_beauty::Terms) -> f64 { <keymove_beauty::Terms>::score(a0) }
fn Terms__mean(a0: &[keymove_beauty::Terms]) -> keymove_beauty::Terms { <keymove_beauty::Terms>::mean(a0) }
fn Terms_is_0(it: keymove_beauty::Terms) -> impl std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn of_line(a0: &keymove_core::Puzzle) -> std::option::Option<keymove_report::Beauty> { keymove_beauty::of_line(a0) }
fn of_problem(a0: &keymove_core::Puzzle, a1: &keymove_report::Solution, a2: &[std::vec::Vec<keymove_core::shakmaty::Move>], a3: u64) -> std::option::Option<keymove_report::Beauty> { keymove_beauty::of_problem(a0, a1, a2, a3) }
}

mod in_keymove_core {
fn Diagram(it: keymove_core::Diagram) {
    let _: keymove_core::shakmaty::Setup = it.setup;
    let _: std::vec::Vec<std::string::String> = it.warnings;
    let _: bool = it.states_turn;
    let _: bool = it.states_rights;
}
fn Diagram__from_fen(a0: &str) -> std::result::Result<keymove_core::Diagram, keymove_core::PositionError> { <keymove_core::Diagram>::from_fen(a0) }
fn Diagram__into_position(a0: keymove_core::Diagram) -> std::result::Result<(keymove_core::shakmaty::Chess, std::vec::Vec<std::string::String>), keymove_core::PositionError> { <keymove_core::Diagram>::into_position(a0) }
fn Diagram__rooks_at_home(a0: &keymove_core::shakmaty::Board) -> keymove_core::shakmaty::Bitboard { <keymove_core::Diagram>::rooks_at_home(a0) }
fn Diagram__resembles_board(a0: &str) -> bool { <keymove_core::Diagram>::resembles_board(a0) }
fn Diagram_is_0(it: keymove_core::Diagram) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::convert::From<keymove_core::shakmaty::Setup> + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn FirstMove(it: keymove_core::FirstMove) { match it {
    keymove_core::FirstMove::Setup => {}
    keymove_core::FirstMove::Solution => {}
} }
fn FirstMove_is_0(it: keymove_core::FirstMove) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn FirstMove_is_1<'de>(it: keymove_core::FirstMove) -> impl serde::Deserialize<'de> { it }
fn LineError(it: keymove_core::LineError) {
    let _: usize = it.ply;
    let _: std::string::String = it.text;
    let _: keymove_core::MoveError = it.cause;
}
fn LineError_is_0(it: keymove_core::LineError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn LineError_is_1(it: keymove_core::PuzzleError) -> impl std::convert::From<keymove_core::LineError> { it }
fn MoveError(it: keymove_core::MoveError) { match it {
    keymove_core::MoveError::Malformed => {}
    keymove_core::MoveError::Illegal { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove_core::MoveError::Illegal(f_0); }
    keymove_core::MoveError::Ambiguous { 0: f_0 } => { let _: std::vec::Vec<std::string::String> = f_0; let _ = keymove_core::MoveError::Ambiguous(f_0); }
    keymove_core::MoveError::MixedLanguages => {}
    _ => {}
} }
fn MoveError_is_0(it: keymove_core::MoveError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Play(it: keymove_core::Play) { match it {
    keymove_core::Play::Direct => {}
    keymove_core::Play::Help => {}
    keymove_core::Play::SelfMate => {}
    _ => {}
} }
fn Play_is_0(it: keymove_core::Play) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn PositionError(it: keymove_core::PositionError) { match it {
    keymove_core::PositionError::Syntax { fen: f_fen, cause: f_cause } => { let _: std::string::String = f_fen; let _: std::string::String = f_cause; let _ = keymove_core::PositionError::Syntax { fen: f_fen, cause: f_cause }; }
    keymove_core::PositionError::Variant { 0: f_0 } => { let _: &'static str = f_0; let _ = keymove_core::PositionError::Variant(f_0); }
    keymove_core::PositionError::Invalid { 0: f_0 } => { let _: std::vec::Vec<std::string::String> = f_0; let _ = keymove_core::PositionError::Invalid(f_0); }
    _ => {}
} }
fn PositionError_is_0(it: keymove_core::PositionError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn PositionError_is_1(it: keymove_core::PuzzleError) -> impl std::convert::From<keymove_core::PositionError> { it }
fn Puzzle(it: keymove_core::Puzzle) {
    let _: std::option::Option<keymove_core::Stipulation> = it.stipulation;
    let _: std::option::Option<usize> = it.intended_solutions;
}
fn Puzzle__new(a0: keymove_core::shakmaty::Chess) -> keymove_core::Puzzle { <keymove_core::Puzzle>::new(a0) }
fn Puzzle__from_text(a0: &str, a1: &str) -> std::result::Result<keymove_core::Puzzle, keymove_core::PuzzleError> { <keymove_core::Puzzle>::from_text(a0, a1) }
fn Puzzle__from_moves<'a>(a0: keymove_core::shakmaty::Chess, a1: impl std::iter::IntoIterator<Item = &'a str>) -> std::result::Result<keymove_core::Puzzle, keymove_core::LineError> { <keymove_core::Puzzle>::from_moves(a0, a1) }
fn Puzzle__set_line<'this>(a0: &'this mut keymove_core::Puzzle, a1: std::vec::Vec<keymove_core::shakmaty::Move>) -> std::result::Result<(), keymove_core::PuzzleError> { <keymove_core::Puzzle>::set_line(a0, a1) }
fn Puzzle__after_setup_move(a0: keymove_core::Puzzle) -> keymove_core::Puzzle { <keymove_core::Puzzle>::after_setup_move(a0) }
fn Puzzle__position<'this>(a0: &'this keymove_core::Puzzle) -> &'this keymove_core::shakmaty::Chess { <keymove_core::Puzzle>::position(a0) }
fn Puzzle__setup<'this>(a0: &'this keymove_core::Puzzle) -> std::option::Option<&'this keymove_core::SetupMove> { <keymove_core::Puzzle>::setup(a0) }
fn Puzzle__line<'this>(a0: &'this keymove_core::Puzzle) -> &'this [keymove_core::shakmaty::Move] { <keymove_core::Puzzle>::line(a0) }
fn Puzzle__solver<'this>(a0: &'this keymove_core::Puzzle) -> keymove_core::shakmaty::Color { <keymove_core::Puzzle>::solver(a0) }
fn Puzzle__solver_moves<'this>(a0: &'this keymove_core::Puzzle) -> usize { <keymove_core::Puzzle>::solver_moves(a0) }
fn Puzzle__positions<'this>(a0: &'this keymove_core::Puzzle) -> std::vec::Vec<keymove_core::shakmaty::Chess> { <keymove_core::Puzzle>::positions(a0) }
fn Puzzle__mating_side<'this>(a0: &'this keymove_core::Puzzle) -> std::option::Option<keymove_core::shakmaty::Color> { <keymove_core::Puzzle>::mating_side(a0) }
fn Puzzle__from_start<'this>(a0: &'this keymove_core::Puzzle) -> (&'this keymove_core::shakmaty::Chess, std::vec::Vec<keymove_core::shakmaty::Move>) { <keymove_core::Puzzle>::from_start(a0) }
fn Puzzle_is_0(it: keymove_core::Puzzle) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn PuzzleError(it: keymove_core::PuzzleError) { match it {
    keymove_core::PuzzleError::Position { 0: f_0 } => { let _: keymove_core::PositionError = f_0; let _ = keymove_core::PuzzleError::Position(f_0); }
    keymove_core::PuzzleError::Line { 0: f_0 } => { let _: keymove_core::LineError = f_0; let _ = keymove_core::PuzzleError::Line(f_0); }
    keymove_core::PuzzleError::Illegal { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove_core::PuzzleError::Illegal(f_0); }
    _ => {}
} }
fn PuzzleError_is_0(it: keymove_core::PuzzleError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn SetupMove(it: keymove_core::SetupMove) {
    let _: keymove_core::shakmaty::Chess = it.before;
    let _: keymove_core::shakmaty::Move = it.played;
}
fn SetupMove_is_0(it: keymove_core::SetupMove) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Stipulation(it: keymove_core::Stipulation) {  }
const _: u16 = <keymove_core::Stipulation>::LONGEST;
fn Stipulation__new(a0: keymove_core::Play, a1: u16) -> std::result::Result<keymove_core::Stipulation, keymove_core::StipulationError> { <keymove_core::Stipulation>::new(a0, a1) }
const fn Stipulation__play(a0: keymove_core::Stipulation) -> keymove_core::Play { <keymove_core::Stipulation>::play(a0) }
const fn Stipulation__plies(a0: keymove_core::Stipulation) -> u16 { <keymove_core::Stipulation>::plies(a0) }
const fn Stipulation__moves(a0: keymove_core::Stipulation) -> u16 { <keymove_core::Stipulation>::moves(a0) }
fn Stipulation__shortened(a0: keymove_core::Stipulation) -> std::option::Option<keymove_core::Stipulation> { <keymove_core::Stipulation>::shortened(a0) }
const fn Stipulation__conventional_starter(a0: keymove_core::Stipulation) -> keymove_core::shakmaty::Color { <keymove_core::Stipulation>::conventional_starter(a0) }
fn Stipulation_is_0(it: keymove_core::Stipulation) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::str::FromStr<Err = keymove_core::StipulationError> { it }
fn Stipulation_is_1<'de>(it: keymove_core::Stipulation) -> impl serde::Deserialize<'de> { it }
fn StipulationError(it: keymove_core::StipulationError) { match it {
    keymove_core::StipulationError::Unsupported { text: f_text, kind: f_kind } => { let _: std::string::String = f_text; let _: &'static str = f_kind; let _ = keymove_core::StipulationError::Unsupported { text: f_text, kind: f_kind }; }
    keymove_core::StipulationError::Length { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove_core::StipulationError::Length(f_0); }
    _ => {}
} }
fn StipulationError_is_0(it: keymove_core::StipulationError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
const fn color_name(a0: keymove_core::shakmaty::Color) -> &'static str { keymove_core::color_name(a0) }
fn looks_like_move(a0: &str) -> bool { keymove_core::looks_like_move(a0) }
const fn material_value(a0: keymove_core::shakmaty::Role) -> u8 { keymove_core::material_value(a0) }
use keymove_core::motif as _;
fn motif__Discovery(it: keymove_core::motif::Discovery) {
    let _: keymove_core::shakmaty::Square = it.attacker;
    let _: keymove_core::shakmaty::Square = it.target;
}
fn motif__Discovery_is_0(it: keymove_core::motif::Discovery) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn motif__Lineup(it: keymove_core::motif::Lineup) {
    let _: keymove_core::shakmaty::Square = it.attacker;
    let _: keymove_core::shakmaty::Square = it.front;
    let _: keymove_core::shakmaty::Square = it.rear;
}
fn motif__Lineup__all(a0: &keymove_core::shakmaty::Board, a1: keymove_core::shakmaty::Bitboard) -> std::vec::Vec<keymove_core::motif::Lineup> { <keymove_core::motif::Lineup>::all(a0, a1) }
fn motif__Lineup__is_pin(a0: keymove_core::motif::Lineup, a1: &keymove_core::shakmaty::Board) -> bool { <keymove_core::motif::Lineup>::is_pin(a0, a1) }
fn motif__Lineup__is_skewer(a0: keymove_core::motif::Lineup, a1: &keymove_core::shakmaty::Board) -> bool { <keymove_core::motif::Lineup>::is_skewer(a0, a1) }
fn motif__Lineup__is_x_ray(a0: keymove_core::motif::Lineup, a1: &keymove_core::shakmaty::Board) -> bool { <keymove_core::motif::Lineup>::is_x_ray(a0, a1) }
fn motif__Lineup_is_0(it: keymove_core::motif::Lineup) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn motif__MateKind(it: keymove_core::motif::MateKind) { match it {
    keymove_core::motif::MateKind::Pure => {}
    keymove_core::motif::MateKind::Model => {}
    keymove_core::motif::MateKind::Ideal => {}
} }
const fn motif__MateKind__name(a0: keymove_core::motif::MateKind) -> &'static str { <keymove_core::motif::MateKind>::name(a0) }
fn motif__MateKind_is_0(it: keymove_core::motif::MateKind) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn motif__Motif(it: keymove_core::motif::Motif) {
    let _: keymove_core::motif::MotifKind = it.kind;
    let _: usize = it.index;
    let _: std::string::String = it.text;
    let _: std::vec::Vec<(keymove_core::shakmaty::Square, keymove_core::shakmaty::Square)> = it.arrows;
    let _: keymove_core::shakmaty::Bitboard = it.squares;
}
fn motif__Motif_is_0(it: keymove_core::motif::Motif) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn motif__MotifKind(it: keymove_core::motif::MotifKind) { match it {
    keymove_core::motif::MotifKind::Sacrifice => {}
    keymove_core::motif::MotifKind::Fork => {}
    keymove_core::motif::MotifKind::Pin => {}
    keymove_core::motif::MotifKind::Skewer => {}
    keymove_core::motif::MotifKind::XRay => {}
    keymove_core::motif::MotifKind::DiscoveredAttack => {}
    keymove_core::motif::MotifKind::DiscoveredCheck => {}
    keymove_core::motif::MotifKind::DoubleCheck => {}
    keymove_core::motif::MotifKind::CrossCheck => {}
    keymove_core::motif::MotifKind::Zugzwang => {}
    keymove_core::motif::MotifKind::Promotion => {}
    keymove_core::motif::MotifKind::Underpromotion => {}
    keymove_core::motif::MotifKind::Switchback => {}
    keymove_core::motif::MotifKind::SmotheredMate => {}
    keymove_core::motif::MotifKind::BackRankMate => {}
    keymove_core::motif::MotifKind::PureMate => {}
    _ => {}
} }
const fn motif__MotifKind__name(a0: keymove_core::motif::MotifKind) -> &'static str { <keymove_core::motif::MotifKind>::name(a0) }
fn motif__MotifKind_is_0(it: keymove_core::motif::MotifKind) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn motif__Played<'a>(it: keymove_core::motif::Played<'a>) {
    let _: &'a keymove_core::shakmaty::Chess = it.before;
    let _: keymove_core::shakmaty::Move = it.played;
    let _: &'a keymove_core::shakmaty::Chess = it.after;
}
fn motif__Played__along<'a>(a0: &'a [keymove_core::shakmaty::Chess], a1: &[keymove_core::shakmaty::Move]) -> std::vec::Vec<keymove_core::motif::Played<'a>> { <keymove_core::motif::Played<'a>>::along(a0, a1) }
fn motif__Played__side<'this, 'a>(a0: &'this keymove_core::motif::Played<'a>) -> keymove_core::shakmaty::Color { <keymove_core::motif::Played<'a>>::side(a0) }
fn motif__Played__squares<'this, 'a>(a0: &'this keymove_core::motif::Played<'a>) -> (keymove_core::shakmaty::Square, keymove_core::shakmaty::Square) { <keymove_core::motif::Played<'a>>::squares(a0) }
fn motif__Played__targets<'this, 'a>(a0: &'this keymove_core::motif::Played<'a>) -> keymove_core::shakmaty::Bitboard { <keymove_core::motif::Played<'a>>::targets(a0) }
fn motif__Played__new_lineups<'this, 'a>(a0: &'this keymove_core::motif::Played<'a>) -> std::vec::Vec<keymove_core::motif::Lineup> { <keymove_core::motif::Played<'a>>::new_lineups(a0) }
fn motif__Played__discoveries<'this, 'a>(a0: &'this keymove_core::motif::Played<'a>) -> std::vec::Vec<keymove_core::motif::Discovery> { <keymove_core::motif::Played<'a>>::discoveries(a0) }
fn motif__Played__checker<'this, 'a>(a0: &'this keymove_core::motif::Played<'a>) -> std::option::Option<keymove_core::shakmaty::Square> { <keymove_core::motif::Played<'a>>::checker(a0) }
fn motif__Played__is_cross_check<'this, 'a>(a0: &'this keymove_core::motif::Played<'a>) -> bool { <keymove_core::motif::Played<'a>>::is_cross_check(a0) }
fn motif__Played__is_zugzwang<'this, 'a>(a0: &'this keymove_core::motif::Played<'a>) -> bool { <keymove_core::motif::Played<'a>>::is_zugzwang(a0) }
fn motif__Played__mating_squares<'this, 'a>(a0: &'this keymove_core::motif::Played<'a>) -> keymove_core::shakmaty::Bitboard { <keymove_core::motif::Played<'a>>::mating_squares(a0) }
fn motif__Played_is_0<'a>(it: keymove_core::motif::Played<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
use keymove_core::motif::bare as _;
fn motif__bare__checkers(a0: &keymove_core::shakmaty::Board, a1: keymove_core::shakmaty::Color) -> keymove_core::shakmaty::Bitboard { keymove_core::motif::bare::checkers(a0, a1) }
fn motif__bare__destinations(a0: &keymove_core::shakmaty::Board, a1: keymove_core::shakmaty::Square) -> impl std::iter::Iterator<Item = keymove_core::shakmaty::Square> { keymove_core::motif::bare::destinations(a0, a1) }
fn motif__bare__is_mated(a0: &keymove_core::shakmaty::Board, a1: keymove_core::shakmaty::Color) -> bool { keymove_core::motif::bare::is_mated(a0, a1) }
fn motif__bare__is_safe(a0: &keymove_core::shakmaty::Board, a1: keymove_core::shakmaty::Square, a2: keymove_core::shakmaty::Square) -> bool { keymove_core::motif::bare::is_safe(a0, a1, a2) }
fn motif__bare__moved(a0: &keymove_core::shakmaty::Board, a1: keymove_core::shakmaty::Square, a2: keymove_core::shakmaty::Square) -> keymove_core::shakmaty::Board { keymove_core::motif::bare::moved(a0, a1, a2) }
fn motif__bare__reach(a0: &keymove_core::shakmaty::Board, a1: keymove_core::shakmaty::Square) -> keymove_core::shakmaty::Bitboard { keymove_core::motif::bare::reach(a0, a1) }
fn motif__is_threat(a0: &keymove_core::shakmaty::Board, a1: keymove_core::shakmaty::Square, a2: keymove_core::shakmaty::Square) -> bool { keymove_core::motif::is_threat(a0, a1, a2) }
fn motif__man_on(a0: &keymove_core::shakmaty::Board, a1: keymove_core::shakmaty::Square) -> std::string::String { keymove_core::motif::man_on(a0, a1) }
fn motif__mate_kind(a0: &keymove_core::shakmaty::Chess) -> std::option::Option<keymove_core::motif::MateKind> { keymove_core::motif::mate_kind(a0) }
fn motif__motifs(a0: &keymove_core::shakmaty::Chess, a1: &[keymove_core::shakmaty::Move], a2: keymove_core::shakmaty::Color) -> std::vec::Vec<keymove_core::motif::Motif> { keymove_core::motif::motifs(a0, a1, a2) }
fn motif__paths(a0: &[keymove_core::motif::Played<'_>]) -> std::vec::Vec<std::vec::Vec<keymove_core::shakmaty::Square>> { keymove_core::motif::paths(a0) }
const fn motif__role_name(a0: keymove_core::shakmaty::Role) -> &'static str { keymove_core::motif::role_name(a0) }
fn motif__targets(a0: &keymove_core::shakmaty::Board, a1: keymove_core::shakmaty::Square) -> keymove_core::shakmaty::Bitboard { keymove_core::motif::targets(a0, a1) }
const fn motif__worth(a0: keymove_core::shakmaty::Role) -> u8 { keymove_core::motif::worth(a0) }
use keymove_core::notation as _;
fn notation__after(a0: &keymove_core::shakmaty::Chess, a1: keymove_core::shakmaty::Move) -> keymove_core::shakmaty::Chess { keymove_core::notation::after(a0, a1) }
fn notation__epd(a0: &keymove_core::shakmaty::Chess) -> std::string::String { keymove_core::notation::epd(a0) }
fn notation__fen(a0: &keymove_core::shakmaty::Chess) -> std::string::String { keymove_core::notation::fen(a0) }
fn notation__move_number(a0: &keymove_core::shakmaty::Chess) -> std::string::String { keymove_core::notation::move_number(a0) }
fn notation__numbered(a0: &keymove_core::shakmaty::Chess, a1: keymove_core::shakmaty::Move) -> std::string::String { keymove_core::notation::numbered(a0, a1) }
fn notation__numbered_line(a0: &keymove_core::shakmaty::Chess, a1: &[keymove_core::shakmaty::Move]) -> std::string::String { keymove_core::notation::numbered_line(a0, a1) }
fn notation__passed(a0: &keymove_core::shakmaty::Chess) -> std::option::Option<keymove_core::shakmaty::Chess> { keymove_core::notation::passed(a0) }
fn notation__positions(a0: &keymove_core::shakmaty::Chess, a1: &[keymove_core::shakmaty::Move]) -> std::vec::Vec<keymove_core::shakmaty::Chess> { keymove_core::notation::positions(a0, a1) }
fn notation__san(a0: &keymove_core::shakmaty::Chess, a1: keymove_core::shakmaty::Move) -> std::string::String { keymove_core::notation::san(a0, a1) }
fn notation__san_moves(a0: &keymove_core::shakmaty::Chess, a1: &[keymove_core::shakmaty::Move]) -> std::vec::Vec<std::string::String> { keymove_core::notation::san_moves(a0, a1) }
fn notation__squares(a0: keymove_core::shakmaty::Move) -> (keymove_core::shakmaty::Square, keymove_core::shakmaty::Square) { keymove_core::notation::squares(a0) }
fn notation__uci(a0: keymove_core::shakmaty::Move) -> keymove_core::shakmaty::uci::UciMove { keymove_core::notation::uci(a0) }
fn notation__uci_line(a0: &[keymove_core::shakmaty::Move]) -> std::string::String { keymove_core::notation::uci_line(a0) }
fn parse_line(a0: &keymove_core::shakmaty::Chess, a1: &str) -> std::result::Result<std::vec::Vec<keymove_core::shakmaty::Move>, keymove_core::LineError> { keymove_core::parse_line(a0, a1) }
fn parse_move(a0: &keymove_core::shakmaty::Chess, a1: &str) -> std::result::Result<keymove_core::shakmaty::Move, keymove_core::MoveError> { keymove_core::parse_move(a0, a1) }
fn parse_moves<'a>(a0: &keymove_core::shakmaty::Chess, a1: impl std::iter::IntoIterator<Item = &'a str>) -> std::result::Result<std::vec::Vec<keymove_core::shakmaty::Move>, keymove_core::LineError> { keymove_core::parse_moves(a0, a1) }
use keymove_core::shakmaty as _;
fn split_moves(a0: &str) -> std::vec::Vec<std::string::String> { keymove_core::split_moves(a0) }
use keymove_core::text as _;
fn text__counted(a0: usize, a1: &str) -> std::string::String { keymove_core::text::counted(a0, a1) }
fn text__excerpt(a0: &str) -> std::string::String { keymove_core::text::excerpt(a0) }
fn text__listed<S>(a0: impl std::iter::IntoIterator<Item = S>) -> std::string::String where S: std::convert::AsRef<str> { keymove_core::text::listed(a0) }
fn text__plain(a0: &str) -> std::borrow::Cow<'_, str> { keymove_core::text::plain(a0) }
const fn text__plain_char(a0: char) -> char { keymove_core::text::plain_char(a0) }
fn text__printable(a0: &str) -> std::string::String { keymove_core::text::printable(a0) }
fn text__spreadsheet_number(a0: &str) -> std::option::Option<f64> { keymove_core::text::spreadsheet_number(a0) }
}

mod in_keymove_formats {
fn Entry(it: keymove_formats::Entry) {  }
fn Entry__is_game<'this>(a0: &'this keymove_formats::Entry) -> bool { <keymove_formats::Entry>::is_game(a0) }
fn Entry__check(a0: keymove_formats::Entry, a1: &keymove_formats::ReadOptions) -> keymove_formats::Record { <keymove_formats::Entry>::check(a0, a1) }
fn Entry_is_0(it: keymove_formats::Entry) -> impl serde::Serialize + std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Entry_is_1<'de>(it: keymove_formats::Entry) -> impl serde::Deserialize<'de> { it }
fn Format(it: keymove_formats::Format) { match it {
    keymove_formats::Format::Text => {}
    keymove_formats::Format::Jsonl => {}
    keymove_formats::Format::Csv => {}
    keymove_formats::Format::Pgn => {}
    keymove_formats::Format::Epd => {}
    keymove_formats::Format::Lichess => {}
    _ => {}
} }
fn Format__from_name(a0: &str) -> std::option::Option<keymove_formats::Format> { <keymove_formats::Format>::from_name(a0) }
fn Format__from_path(a0: &std::path::Path) -> std::option::Option<keymove_formats::Format> { <keymove_formats::Format>::from_path(a0) }
fn Format_is_0(it: keymove_formats::Format) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Game(it: keymove_formats::Game) {
    let _: std::sync::Arc<keymove_core::Puzzle> = it.whole;
    let _: std::option::Option<usize> = it.puzzle_starts_after;
}
fn Game__start<'this>(a0: &'this keymove_formats::Game) -> &'this keymove_core::shakmaty::Chess { <keymove_formats::Game>::start(a0) }
fn Game__moves<'this>(a0: &'this keymove_formats::Game) -> &'this [keymove_core::shakmaty::Move] { <keymove_formats::Game>::moves(a0) }
fn Game_is_0(it: keymove_formats::Game) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Input(it: keymove_formats::Input) { match it {
    keymove_formats::Input::File { 0: f_0 } => { let _: std::path::PathBuf = f_0; let _ = keymove_formats::Input::File(f_0); }
    keymove_formats::Input::Stdin => {}
    keymove_formats::Input::Memory { name: f_name, bytes: f_bytes } => { let _: std::string::String = f_name; let _: std::vec::Vec<u8> = f_bytes; let _ = keymove_formats::Input::Memory { name: f_name, bytes: f_bytes }; }
    keymove_formats::Input::Parcel { 0: f_0 } => { let _: std::vec::Vec<u8> = f_0; let _ = keymove_formats::Input::Parcel(f_0); }
    keymove_formats::Input::Fen { fen: f_fen, moves: f_moves } => { let _: std::string::String = f_fen; let _: std::string::String = f_moves; let _ = keymove_formats::Input::Fen { fen: f_fen, moves: f_moves }; }
    _ => {}
} }
fn Input__text(a0: impl std::convert::Into<std::string::String>, a1: impl std::convert::Into<std::vec::Vec<u8>>) -> keymove_formats::Input { <keymove_formats::Input>::text(a0, a1) }
fn Input__name<'this>(a0: &'this keymove_formats::Input) -> std::string::String { <keymove_formats::Input>::name(a0) }
fn Input__read_text(a0: keymove_formats::Input) -> std::result::Result<std::string::String, keymove_formats::ReadError> { <keymove_formats::Input>::read_text(a0) }
fn Input_is_0(it: keymove_formats::Input) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Parcels(it: keymove_formats::Parcels) {  }
fn Parcels__open(a0: keymove_formats::Input, a1: usize) -> std::result::Result<keymove_formats::Parcels, keymove_formats::ReadError> { <keymove_formats::Parcels>::open(a0, a1) }
fn Parcels_is_0(it: keymove_formats::Parcels) -> impl std::iter::Iterator<Item = std::result::Result<std::vec::Vec<u8>, keymove_formats::ReadError>> + std::marker::Send { it }
fn Progress(it: keymove_formats::Progress) {  }
fn Progress__bytes<'this>(a0: &'this keymove_formats::Progress) -> u64 { <keymove_formats::Progress>::bytes(a0) }
fn Progress_is_0(it: keymove_formats::Progress) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn ReadError(it: keymove_formats::ReadError) { match it {
    keymove_formats::ReadError::Open { file: f_file, cause: f_cause } => { let _: std::string::String = f_file; let _: std::io::Error = f_cause; let _ = keymove_formats::ReadError::Open { file: f_file, cause: f_cause }; }
    keymove_formats::ReadError::Interrupted { file: f_file, line: f_line, cause: f_cause } => { let _: std::string::String = f_file; let _: u64 = f_line; let _: std::io::Error = f_cause; let _ = keymove_formats::ReadError::Interrupted { file: f_file, line: f_line, cause: f_cause }; }
    keymove_formats::ReadError::Unrecognised { file: f_file, line: f_line, cause: f_cause } => { let _: std::string::String = f_file; let _: u64 = f_line; let _: std::string::String = f_cause; let _ = keymove_formats::ReadError::Unrecognised { file: f_file, line: f_line, cause: f_cause }; }
    _ => {}
} }
fn ReadError_is_0(it: keymove_formats::ReadError) -> impl std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn ReadOptions(it: keymove_formats::ReadOptions) {
    let _: std::option::Option<keymove_core::FirstMove> = it.first_move;
    let _: std::option::Option<keymove_core::Stipulation> = it.stipulation;
    let _: std::option::Option<usize> = it.intended_solutions;
    let _: std::option::Option<keymove_core::shakmaty::Bitboard> = it.castling;
    let _: std::option::Option<std::option::Option<keymove_core::shakmaty::Square>> = it.en_passant;
    let _: bool = it.keeps_other_tasks;
}
fn ReadOptions_is_0(it: keymove_formats::ReadOptions) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Reader(it: keymove_formats::Reader) {  }
fn Reader__open(a0: keymove_formats::Input) -> std::result::Result<keymove_formats::Reader, keymove_formats::ReadError> { <keymove_formats::Reader>::open(a0) }
fn Reader__open_with_progress(a0: keymove_formats::Input, a1: keymove_formats::Progress) -> std::result::Result<keymove_formats::Reader, keymove_formats::ReadError> { <keymove_formats::Reader>::open_with_progress(a0, a1) }
fn Reader_is_0(it: keymove_formats::Reader) -> impl std::iter::Iterator<Item = std::result::Result<keymove_formats::Entry, keymove_formats::ReadError>> + std::marker::Send { it }
fn Record(it: keymove_formats::Record) {
    let _: keymove_report::Report = it.report;
}
fn Record__from_report(a0: keymove_report::Report) -> keymove_formats::Record { <keymove_formats::Record>::from_report(a0) }
fn Record__evaluations<'this>(a0: &'this keymove_formats::Record) -> std::collections::HashMap<usize, &'this str> { <keymove_formats::Record>::evaluations(a0) }
fn Record__into_report(a0: keymove_formats::Record) -> keymove_report::Report { <keymove_formats::Record>::into_report(a0) }
fn Record__puzzle<'this>(a0: &'this keymove_formats::Record) -> std::option::Option<&'this keymove_core::Puzzle> { <keymove_formats::Record>::puzzle(a0) }
fn Record__other_task<'this>(a0: &'this keymove_formats::Record) -> std::option::Option<&'this str> { <keymove_formats::Record>::other_task(a0) }
fn Record__notice<'this>(a0: &'this keymove_formats::Record) -> std::option::Option<&'this str> { <keymove_formats::Record>::notice(a0) }
fn Record__extend_line<'this>(a0: &'this mut keymove_formats::Record, a1: &[keymove_core::shakmaty::Move]) -> std::result::Result<(), keymove_core::PuzzleError> { <keymove_formats::Record>::extend_line(a0, a1) }
fn Record__diagram<'this>(a0: &'this keymove_formats::Record) -> std::option::Option<&'this keymove_core::Diagram> { <keymove_formats::Record>::diagram(a0) }
fn Record__keep_as_board<'this>(a0: &'this mut keymove_formats::Record) { <keymove_formats::Record>::keep_as_board(a0) }
fn Record__game<'this>(a0: &'this keymove_formats::Record) -> std::option::Option<&'this keymove_formats::Game> { <keymove_formats::Record>::game(a0) }
fn Record__take_from_game<'this>(a0: &'this mut keymove_formats::Record, a1: usize, a2: &[keymove_core::shakmaty::Move]) { <keymove_formats::Record>::take_from_game(a0, a1, a2) }
fn Record__skip<'this>(a0: &'this mut keymove_formats::Record, a1: &'static str) { <keymove_formats::Record>::skip(a0, a1) }
fn Record__skipped<'this>(a0: &'this keymove_formats::Record) -> std::option::Option<&'static str> { <keymove_formats::Record>::skipped(a0) }
fn Record__pose_as<'this>(a0: &'this mut keymove_formats::Record, a1: keymove_core::Stipulation) { <keymove_formats::Record>::pose_as(a0, a1) }
fn Record__fail<'this>(a0: &'this mut keymove_formats::Record, a1: impl std::convert::Into<std::string::String>) { <keymove_formats::Record>::fail(a0, a1) }
fn Record_is_0(it: keymove_formats::Record) -> impl std::clone::Clone + std::convert::AsRef<keymove_formats::Record> + std::convert::From<keymove_core::Puzzle> + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Sections(it: keymove_formats::Sections) {
    let _: bool = it.rating;
    let _: bool = it.solution;
    let _: bool = it.solvability;
    let _: bool = it.beauty;
    let _: bool = it.tree;
    let _: bool = it.explanation;
    let _: bool = it.verification;
    let _: bool = it.legality;
    let _: bool = it.origin;
    let _: bool = it.repair;
}
fn Sections_is_0(it: keymove_formats::Sections) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Wording(it: keymove_formats::Wording) {
    let _: std::string::String = it.task;
    let _: std::string::String = it.credit;
    let _: std::vec::Vec<(usize, std::string::String)> = it.solution;
    let _: std::vec::Vec<std::string::String> = it.remarks;
}
fn Wording__of(a0: &keymove_formats::Record) -> keymove_formats::Wording { <keymove_formats::Wording>::of(a0) }
fn Wording_is_0(it: keymove_formats::Wording) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn WriteOptions(it: keymove_formats::WriteOptions) {
    let _: keymove_formats::Format = it.format;
    let _: keymove_formats::Sections = it.sections;
    let _: bool = it.full;
    let _: bool = it.color;
    let _: bool = it.ranking;
    let _: bool = it.whole_games;
}
fn WriteOptions__new(a0: keymove_formats::Format) -> keymove_formats::WriteOptions { <keymove_formats::WriteOptions>::new(a0) }
fn WriteOptions_is_0(it: keymove_formats::WriteOptions) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Writer<W>(it: keymove_formats::Writer<W>) where W: std::io::Write {  }
fn Writer__new<W>(a0: W, a1: keymove_formats::WriteOptions) -> keymove_formats::Writer<W> where W: std::io::Write { <keymove_formats::Writer<W>>::new(a0, a1) }
fn Writer__write<'this, W>(a0: &'this mut keymove_formats::Writer<W>, a1: keymove_formats::Record) -> std::io::Result<()> where W: std::io::Write { <keymove_formats::Writer<W>>::write(a0, a1) }
fn Writer__flush<'this, W>(a0: &'this mut keymove_formats::Writer<W>) -> std::io::Result<()> where W: std::io::Write { <keymove_formats::Writer<W>>::flush(a0) }
fn Writer__finish<W>(a0: keymove_formats::Writer<W>) -> std::io::Result<W> where W: std::io::Write { <keymove_formats::Writer<W>>::finish(a0) }
fn Writer_is_0<W>(it: keymove_formats::Writer<W>) -> impl std::marker::Send where W: std::io::Write, W: std::marker::Send { it }
fn Writer_is_1<W>(it: keymove_formats::Writer<W>) -> impl std::marker::Sync where W: std::io::Write, W: std::marker::Sync { it }
}

mod in_keymove_rating {
fn Calibration(it: keymove_rating::Calibration) {  }
fn Calibration__fit<'this>(a0: &'this keymove_rating::Calibration, a1: &str, a2: &[keymove_rating::Example]) -> std::option::Option<(keymove_rating::Calibration, keymove_rating::Fit)> { <keymove_rating::Calibration>::fit(a0, a1, a2) }
fn Calibration__none() -> keymove_rating::Calibration { <keymove_rating::Calibration>::none() }
fn Calibration__from_file(a0: impl std::convert::AsRef<std::path::Path>) -> std::result::Result<keymove_rating::Calibration, keymove_rating::CalibrationError> { <keymove_rating::Calibration>::from_file(a0) }
fn Calibration__from_json(a0: &str) -> std::result::Result<keymove_rating::Calibration, keymove_rating::CalibrationError> { <keymove_rating::Calibration>::from_json(a0) }
fn Calibration__to_json<'this>(a0: &'this keymove_rating::Calibration) -> std::string::String { <keymove_rating::Calibration>::to_json(a0) }
fn Calibration__named(a0: keymove_rating::Calibration, a1: impl std::convert::Into<std::string::String>) -> keymove_rating::Calibration { <keymove_rating::Calibration>::named(a0, a1) }
fn Calibration__suits<'this>(a0: &'this keymove_rating::Calibration, a1: &str) -> std::result::Result<(), keymove_rating::CalibrationError> { <keymove_rating::Calibration>::suits(a0, a1) }
fn Calibration__attempted<'this>(a0: &'this keymove_rating::Calibration, a1: &keymove_core::Puzzle) -> std::option::Option<keymove_rating::Glicko> { <keymove_rating::Calibration>::attempted(a0, a1) }
fn Calibration__set_attempted<'this>(a0: &'this mut keymove_rating::Calibration, a1: &keymove_core::Puzzle, a2: keymove_rating::Glicko) { <keymove_rating::Calibration>::set_attempted(a0, a1, a2) }
fn Calibration__apply<'this>(a0: &'this keymove_rating::Calibration, a1: f64) -> f64 { <keymove_rating::Calibration>::apply(a0, a1) }
fn Calibration__rating<'this>(a0: &'this keymove_rating::Calibration, a1: &str, a2: &keymove_core::Puzzle, a3: &keymove_rating::Prediction) -> keymove_report::Rating { <keymove_rating::Calibration>::rating(a0, a1, a2, a3) }
fn Calibration_is_0(it: keymove_rating::Calibration) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Calibration_is_1<'de>(it: keymove_rating::Calibration) -> impl serde::Deserialize<'de> where keymove_rating::Calibration: std::default::Default { it }
fn CalibrationError(it: keymove_rating::CalibrationError) { match it {
    keymove_rating::CalibrationError::Io { 0: f_0 } => { let _: std::io::Error = f_0; let _ = keymove_rating::CalibrationError::Io(f_0); }
    keymove_rating::CalibrationError::Malformed { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove_rating::CalibrationError::Malformed(f_0); }
    keymove_rating::CalibrationError::Version { 0: f_0 } => { let _: u64 = f_0; let _ = keymove_rating::CalibrationError::Version(f_0); }
    keymove_rating::CalibrationError::OtherModel { fitted: f_fitted, used: f_used } => { let _: std::string::String = f_fitted; let _: std::string::String = f_used; let _ = keymove_rating::CalibrationError::OtherModel { fitted: f_fitted, used: f_used }; }
    _ => {}
} }
fn CalibrationError_is_0(it: keymove_rating::CalibrationError) -> impl std::convert::From<std::io::Error> + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Candidate(it: keymove_rating::Candidate) {
    let _: keymove_rating::Method = it.method;
    let _: f64 = it.mse;
    let _: f64 = it.mae;
}
fn Candidate_is_0(it: keymove_rating::Candidate) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn EncodedPosition(it: keymove_rating::EncodedPosition) {
    let _: [u32; 64] = it.squares;
    let _: [u64; 64] = it.attacks;
    let _: std::vec::Vec<u16> = it.legal;
    let _: [u8; 6] = it.line;
    let _: [u8; 16] = it.scalars;
}
fn EncodedPosition_is_0(it: keymove_rating::EncodedPosition) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Example(it: keymove_rating::Example) {  }
fn Example__new(a0: keymove_rating::Prediction, a1: f64) -> keymove_rating::Example { <keymove_rating::Example>::new(a0, a1) }
fn Example_is_0(it: keymove_rating::Example) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Fit(it: keymove_rating::Fit) {
    let _: usize = it.puzzles;
    let _: keymove_rating::Candidate = it.before;
    let _: keymove_rating::Candidate = it.after;
    let _: std::vec::Vec<keymove_rating::Candidate> = it.candidates;
    let _: f64 = it.gradient;
    let _: f64 = it.centre;
    let _: f64 = it.shift;
}
fn Fit_is_0(it: keymove_rating::Fit) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Glicko(it: keymove_rating::Glicko) {
    let _: f64 = it.rating;
    let _: f64 = it.deviation;
    let _: f64 = it.volatility;
    let _: u32 = it.attempts;
}
fn Glicko__new(a0: f64, a1: f64) -> keymove_rating::Glicko { <keymove_rating::Glicko>::new(a0, a1) }
fn Glicko__after(a0: keymove_rating::Glicko, a1: &[(keymove_rating::Glicko, bool)]) -> keymove_rating::Glicko { <keymove_rating::Glicko>::after(a0, a1) }
fn Glicko_is_0(it: keymove_rating::Glicko) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Glicko_is_1<'de>(it: keymove_rating::Glicko) -> impl serde::Deserialize<'de> { it }
fn Guesses(it: keymove_rating::Guesses) {
    let _: std::vec::Vec<f32> = it.glance;
    let _: std::vec::Vec<f32> = it.considered;
}
fn Guesses_is_0(it: keymove_rating::Guesses) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Kernel(it: keymove_rating::Kernel) {  }
const _: keymove_rating::Kernel = <keymove_rating::Kernel>::PLAIN;
fn Kernel__available() -> std::vec::Vec<keymove_rating::Kernel> { <keymove_rating::Kernel>::available() }
fn Kernel__fastest() -> keymove_rating::Kernel { <keymove_rating::Kernel>::fastest() }
fn Kernel__name(a0: keymove_rating::Kernel) -> &'static str { <keymove_rating::Kernel>::name(a0) }
fn Kernel_is_0(it: keymove_rating::Kernel) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Labels(it: keymove_rating::Labels) {
    let _: std::option::Option<f64> = it.rating;
    let _: std::option::Option<f64> = it.deviation;
    let _: std::option::Option<u64> = it.themes;
}
fn Labels__new(a0: std::option::Option<f64>, a1: std::option::Option<f64>, a2: std::option::Option<&str>) -> keymove_rating::Labels { <keymove_rating::Labels>::new(a0, a1, a2) }
fn Labels_is_0(it: keymove_rating::Labels) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Method(it: keymove_rating::Method) { match it {
    keymove_rating::Method::Unchanged => {}
    keymove_rating::Method::Shift => {}
    keymove_rating::Method::Linear => {}
    keymove_rating::Method::Head { penalty: f_penalty } => { let _: f64 = f_penalty; let _ = keymove_rating::Method::Head { penalty: f_penalty }; }
    _ => {}
} }
fn Method_is_0(it: keymove_rating::Method) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Model(it: keymove_rating::Model) {  }
fn Model__shipped(a0: keymove_rating::Shipped, a1: keymove_rating::Kernel) -> std::result::Result<keymove_rating::Model, keymove_rating::ModelError> { <keymove_rating::Model>::shipped(a0, a1) }
fn Model__from_file(a0: impl std::convert::AsRef<std::path::Path>, a1: keymove_rating::Kernel) -> std::result::Result<keymove_rating::Model, keymove_rating::ModelError> { <keymove_rating::Model>::from_file(a0, a1) }
fn Model__from_bytes(a0: &[u8], a1: keymove_rating::Kernel) -> std::result::Result<keymove_rating::Model, keymove_rating::ModelError> { <keymove_rating::Model>::from_bytes(a0, a1) }
fn Model__name<'this>(a0: &'this keymove_rating::Model) -> &'this str { <keymove_rating::Model>::name(a0) }
fn Model__calibration<'this>(a0: &'this keymove_rating::Model) -> &'this keymove_rating::Calibration { <keymove_rating::Model>::calibration(a0) }
fn Model__predict<'this>(a0: &'this keymove_rating::Model, a1: &[&keymove_core::Puzzle]) -> std::vec::Vec<std::option::Option<keymove_rating::Prediction>> { <keymove_rating::Model>::predict(a0, a1) }
fn Model__guesses<'this>(a0: &'this keymove_rating::Model, a1: &keymove_core::shakmaty::Chess) -> std::option::Option<keymove_rating::Guesses> { <keymove_rating::Model>::guesses(a0, a1) }
fn Model_is_0(it: keymove_rating::Model) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn ModelError(it: keymove_rating::ModelError) { match it {
    keymove_rating::ModelError::Io { 0: f_0 } => { let _: std::io::Error = f_0; let _ = keymove_rating::ModelError::Io(f_0); }
    keymove_rating::ModelError::Damaged { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove_rating::ModelError::Damaged(f_0); }
    keymove_rating::ModelError::Version { what: f_what, found: f_found, known: f_known } => { let _: &'static str = f_what; let _: std::string::String = f_found; let _: u32 = f_known; let _ = keymove_rating::ModelError::Version { what: f_what, found: f_found, known: f_known }; }
    keymove_rating::ModelError::Architecture { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove_rating::ModelError::Architecture(f_0); }
    _ => {}
} }
fn ModelError_is_0(it: keymove_rating::ModelError) -> impl std::convert::From<std::io::Error> + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn MovePrediction(it: keymove_rating::MovePrediction) {
    let _: f32 = it.rating;
    let _: f32 = it.weight;
    let _: f32 = it.surprise;
}
fn MovePrediction_is_0(it: keymove_rating::MovePrediction) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Prediction(it: keymove_rating::Prediction) {
    let _: f32 = it.rating;
    let _: std::option::Option<f32> = it.sd;
    let _: std::vec::Vec<keymove_rating::MovePrediction> = it.moves;
    let _: std::vec::Vec<f32> = it.theme_logits;
    let _: std::vec::Vec<f32> = it.embedding;
}
fn Prediction__themes<'this>(a0: &'this keymove_rating::Prediction) -> std::vec::Vec<&'static str> { <keymove_rating::Prediction>::themes(a0) }
fn Prediction_is_0(it: keymove_rating::Prediction) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Shard(it: keymove_rating::Shard) {  }
fn Shard__of(a0: &keymove_core::Puzzle, a1: keymove_rating::Labels) -> keymove_rating::Shard { <keymove_rating::Shard>::of(a0, a1) }
fn Shard__append<'this>(a0: &'this mut keymove_rating::Shard, a1: keymove_rating::Shard) { <keymove_rating::Shard>::append(a0, a1) }
fn Shard__puzzles<'this>(a0: &'this keymove_rating::Shard) -> usize { <keymove_rating::Shard>::puzzles(a0) }
fn Shard__to_bytes<'this>(a0: &'this keymove_rating::Shard) -> std::vec::Vec<u8> { <keymove_rating::Shard>::to_bytes(a0) }
fn Shard_is_0(it: keymove_rating::Shard) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Shipped(it: keymove_rating::Shipped) { match it {
    keymove_rating::Shipped::Default => {}
    keymove_rating::Shipped::Fast => {}
    _ => {}
} }
fn Shipped_is_0(it: keymove_rating::Shipped) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
const _: [&str; 59] = keymove_rating::THEMES;
fn encode(a0: &keymove_core::Puzzle) -> std::vec::Vec<keymove_rating::EncodedPosition> { keymove_rating::encode(a0) }
}

mod in_keymove_render {
fn Diagrams(it: keymove_render::Diagrams) {
    let _: u16 = it.size;
    let _: keymove_render::Orientation = it.orientation;
    let _: bool = it.shows_solution;
    let _: bool = it.has_caption;
}
fn Diagrams__svg<'this>(a0: &'this keymove_render::Diagrams, a1: &[keymove_formats::Record]) -> std::string::String { <keymove_render::Diagrams>::svg(a0, a1) }
fn Diagrams__png<'this>(a0: &'this keymove_render::Diagrams, a1: &[keymove_formats::Record]) -> std::result::Result<std::vec::Vec<u8>, keymove_render::DrawError> { <keymove_render::Diagrams>::png(a0, a1) }
fn Diagrams_is_0(it: keymove_render::Diagrams) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn DrawError(it: keymove_render::DrawError) {  }
fn DrawError_is_0(it: keymove_render::DrawError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Mark(it: keymove_render::Mark) { match it {
    keymove_render::Mark::Line => {}
    keymove_render::Mark::Dashes => {}
    keymove_render::Mark::Dots => {}
    _ => {}
} }
fn Mark_is_0(it: keymove_render::Mark) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Orientation(it: keymove_render::Orientation) { match it {
    keymove_render::Orientation::Solver => {}
    keymove_render::Orientation::White => {}
    keymove_render::Orientation::Black => {}
    _ => {}
} }
fn Orientation_is_0(it: keymove_render::Orientation) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Orientation_is_1<'de>(it: keymove_render::Orientation) -> impl serde::Deserialize<'de> { it }
fn Paper(it: keymove_render::Paper) { match it {
    keymove_render::Paper::A4 => {}
    keymove_render::Paper::Letter => {}
    _ => {}
} }
fn Paper_is_0(it: keymove_render::Paper) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Paper_is_1<'de>(it: keymove_render::Paper) -> impl serde::Deserialize<'de> { it }
fn PerPage(it: keymove_render::PerPage) { match it {
    keymove_render::PerPage::Four => {}
    keymove_render::PerPage::Six => {}
    keymove_render::PerPage::Twelve => {}
    _ => {}
} }
fn PerPage_is_0(it: keymove_render::PerPage) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn PerPage_is_1<'de>(it: keymove_render::PerPage) -> impl serde::Deserialize<'de> { it }
fn Plot(it: keymove_render::Plot) {  }
fn Plot__new(a0: &str, a1: &str, a2: &str) -> keymove_render::Plot { <keymove_render::Plot>::new(a0, a1, a2) }
fn Plot__with(a0: keymove_render::Plot, a1: &str, a2: keymove_render::Mark, a3: impl std::iter::IntoIterator<Item = (f64, f64)>) -> keymove_render::Plot { <keymove_render::Plot>::with(a0, a1, a2, a3) }
fn Plot__svg<'this>(a0: &'this keymove_render::Plot) -> std::result::Result<std::string::String, keymove_render::DrawError> { <keymove_render::Plot>::svg(a0) }
fn Plot_is_0(it: keymove_render::Plot) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Sheet(it: keymove_render::Sheet) {
    let _: std::string::String = it.title;
    let _: keymove_render::Paper = it.paper;
    let _: keymove_render::PerPage = it.per_page;
    let _: bool = it.shows_ratings;
    let _: bool = it.shows_solutions;
    let _: keymove_render::Orientation = it.orientation;
}
fn Sheet__pdf<'this>(a0: &'this keymove_render::Sheet, a1: &[keymove_formats::Record]) -> std::result::Result<std::vec::Vec<u8>, keymove_render::DrawError> { <keymove_render::Sheet>::pdf(a0, a1) }
fn Sheet__html<'this>(a0: &'this keymove_render::Sheet, a1: &[keymove_formats::Record]) -> std::string::String { <keymove_render::Sheet>::html(a0, a1) }
fn Sheet_is_0(it: keymove_render::Sheet) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn tree_svg(a0: &keymove_core::shakmaty::Chess, a1: &keymove_report::Tree) -> std::string::String { keymove_render::tree_svg(a0, a1) }
}

mod in_keymove_report {
fn Alternative(it: keymove_report::Alternative) {
    let _: usize = it.ply;
    let _: keymove_report::Uci = it.played;
    let _: std::string::String = it.score;
}
fn Alternative__new(a0: usize, a1: keymove_report::Uci, a2: std::string::String) -> keymove_report::Alternative { <keymove_report::Alternative>::new(a0, a1, a2) }
fn Alternative_is_0(it: keymove_report::Alternative) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Alternative_is_1<'de>(it: keymove_report::Alternative) -> impl serde::Deserialize<'de> { it }
fn Attack(it: keymove_report::Attack) {
    let _: keymove_report::Uci = it.played;
    let _: std::vec::Vec<keymove_report::Attack> = it.threats;
    let _: bool = it.zugzwang;
    let _: std::vec::Vec<keymove_report::Variation> = it.variations;
    let _: bool = it.continues;
}
fn Attack__new(a0: keymove_report::Uci) -> keymove_report::Attack { <keymove_report::Attack>::new(a0) }
fn Attack__duals<'this>(a0: &'this keymove_report::Attack) -> usize { <keymove_report::Attack>::duals(a0) }
fn Attack_is_0(it: keymove_report::Attack) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Attack_is_1<'de>(it: keymove_report::Attack) -> impl serde::Deserialize<'de> { it }
fn Attribute(it: keymove_report::Attribute) { match it {
    keymove_report::Attribute::One { 0: f_0 } => { let _: f64 = f_0; let _ = keymove_report::Attribute::One(f_0); }
    keymove_report::Attribute::PerPly { 0: f_0 } => { let _: std::vec::Vec<f64> = f_0; let _ = keymove_report::Attribute::PerPly(f_0); }
} }
fn Attribute_is_0(it: keymove_report::Attribute) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Attribute_is_1<'de>(it: keymove_report::Attribute) -> impl serde::Deserialize<'de> { it }
fn Beauty(it: keymove_report::Beauty) {
    let _: f64 = it.score;
    let _: indexmap::IndexMap<std::string::String, f64> = it.principles;
    let _: indexmap::IndexMap<std::string::String, f64> = it.themes;
    let _: u16 = it.length;
    let _: bool = it.partial;
    let _: bool = it.unvalidated;
    let _: indexmap::IndexMap<std::string::String, f64> = it.percentiles;
    let _: std::option::Option<u64> = it.variations;
    let _: bool = it.sampled;
    let _: std::option::Option<keymove_report::BestLine> = it.best;
    let _: std::option::Option<std::string::String> = it.mate;
    let _: std::vec::Vec<keymove_report::Remark> = it.patterns;
    let _: std::vec::Vec<keymove_report::Remark> = it.commentary;
}
fn Beauty__rank_among<'this>(a0: &'this mut keymove_report::Beauty, a1: &str, a2: &keymove_report::Percentiles) { <keymove_report::Beauty>::rank_among(a0, a1, a2) }
fn Beauty_is_0(it: keymove_report::Beauty) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Beauty_is_1<'de>(it: keymove_report::Beauty) -> impl serde::Deserialize<'de> where keymove_report::Beauty: std::default::Default { it }
fn BestLine(it: keymove_report::BestLine) {
    let _: f64 = it.score;
    let _: std::vec::Vec<keymove_report::Uci> = it.moves;
}
fn BestLine__new(a0: f64, a1: std::vec::Vec<keymove_report::Uci>) -> keymove_report::BestLine { <keymove_report::BestLine>::new(a0, a1) }
fn BestLine_is_0(it: keymove_report::BestLine) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn BestLine_is_1<'de>(it: keymove_report::BestLine) -> impl serde::Deserialize<'de> { it }
fn Change(it: keymove_report::Change) {
    let _: std::option::Option<keymove_report::Uci> = it.after;
    let _: keymove_report::Uci = it.continuation;
}
fn Change__new(a0: std::option::Option<keymove_report::Uci>, a1: keymove_report::Uci) -> keymove_report::Change { <keymove_report::Change>::new(a0, a1) }
fn Change_is_0(it: keymove_report::Change) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Change_is_1<'de>(it: keymove_report::Change) -> impl serde::Deserialize<'de> { it }
fn ChangedMate(it: keymove_report::ChangedMate) {
    let _: keymove_report::Uci = it.defence;
    let _: std::vec::Vec<keymove_report::Change> = it.phases;
}
fn ChangedMate__new(a0: keymove_report::Uci) -> keymove_report::ChangedMate { <keymove_report::ChangedMate>::new(a0) }
fn ChangedMate_is_0(it: keymove_report::ChangedMate) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn ChangedMate_is_1<'de>(it: keymove_report::ChangedMate) -> impl serde::Deserialize<'de> { it }
fn Difficulty(it: keymove_report::Difficulty) { match it {
    keymove_report::Difficulty::Easy => {}
    keymove_report::Difficulty::Medium => {}
    keymove_report::Difficulty::Hard => {}
} }
const _: [keymove_report::Difficulty; 3] = <keymove_report::Difficulty>::ALL;
const fn Difficulty__name(a0: keymove_report::Difficulty) -> &'static str { <keymove_report::Difficulty>::name(a0) }
fn Difficulty_is_0(it: keymove_report::Difficulty) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Difficulty_is_1<'de>(it: keymove_report::Difficulty) -> impl serde::Deserialize<'de> { it }
fn Distribution(it: keymove_report::Distribution) {  }
fn Distribution__of(a0: std::vec::Vec<f64>) -> std::option::Option<keymove_report::Distribution> { <keymove_report::Distribution>::of(a0) }
fn Distribution__count<'this>(a0: &'this keymove_report::Distribution) -> usize { <keymove_report::Distribution>::count(a0) }
fn Distribution__value_at<'this>(a0: &'this keymove_report::Distribution, a1: u8) -> f64 { <keymove_report::Distribution>::value_at(a0, a1) }
fn Distribution__percentile_of<'this>(a0: &'this keymove_report::Distribution, a1: f64) -> f64 { <keymove_report::Distribution>::percentile_of(a0, a1) }
fn Distribution_is_0(it: keymove_report::Distribution) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Distribution_is_1<'de>(it: keymove_report::Distribution) -> impl serde::Deserialize<'de> { it }
fn KeyPlay(it: keymove_report::KeyPlay) {
    let _: keymove_report::Attack = it.attack;
    let _: u16 = it.length;
    let _: bool = it.checks;
    let _: bool = it.captures;
    let _: std::vec::Vec<std::string::String> = it.gives_flights;
    let _: std::vec::Vec<std::string::String> = it.takes_flights;
}
fn KeyPlay__new(a0: keymove_report::Attack, a1: u16) -> keymove_report::KeyPlay { <keymove_report::KeyPlay>::new(a0, a1) }
fn KeyPlay_is_0(it: keymove_report::KeyPlay) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn KeyPlay_is_1<'de>(it: keymove_report::KeyPlay) -> impl serde::Deserialize<'de> { it }
const _: &str = keymove_report::LICHESS_SCALE;
fn Legality(it: keymove_report::Legality) {
    let _: keymove_report::Verdict = it.verdict;
    let _: bool = it.sensible;
    let _: std::vec::Vec<std::string::String> = it.reasons;
    let _: indexmap::IndexMap<std::string::String, u8> = it.statistics;
    let _: std::option::Option<std::vec::Vec<keymove_report::Uci>> = it.proof_game;
}
fn Legality_is_0(it: keymove_report::Legality) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Legality_is_1<'de>(it: keymove_report::Legality) -> impl serde::Deserialize<'de> where keymove_report::Legality: std::default::Default { it }
fn Meta(it: keymove_report::Meta) -> indexmap::IndexMap<std::string::String, std::string::String> { it }
fn MoveRating(it: keymove_report::MoveRating) {
    let _: keymove_report::Uci = it.played;
    let _: i32 = it.rating;
    let _: f64 = it.policy;
}
fn MoveRating__new(a0: keymove_report::Uci, a1: i32, a2: f64) -> keymove_report::MoveRating { <keymove_report::MoveRating>::new(a0, a1, a2) }
fn MoveRating_is_0(it: keymove_report::MoveRating) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn MoveRating_is_1<'de>(it: keymove_report::MoveRating) -> impl serde::Deserialize<'de> { it }
fn Origin(it: keymove_report::Origin) {
    let _: std::string::String = it.game;
    let _: usize = it.ply;
    let _: std::option::Option<std::string::String> = it.player;
    let _: std::option::Option<keymove_report::Uci> = it.played;
    let _: bool = it.found;
    let _: usize = it.followed;
    let _: std::string::String = it.score;
}
fn Origin_is_0(it: keymove_report::Origin) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Origin_is_1<'de>(it: keymove_report::Origin) -> impl serde::Deserialize<'de> where keymove_report::Origin: std::default::Default { it }
fn Percentiles(it: keymove_report::Percentiles) {  }
fn Percentiles__fit(a0: impl std::convert::Into<std::string::String>, a1: impl std::iter::IntoIterator<Item = (u16, f64)>, a2: usize) -> keymove_report::Percentiles { <keymove_report::Percentiles>::fit(a0, a1, a2) }
fn Percentiles__from_json(a0: &str) -> std::result::Result<keymove_report::Percentiles, keymove_report::PercentilesError> { <keymove_report::Percentiles>::from_json(a0) }
fn Percentiles__to_json<'this>(a0: &'this keymove_report::Percentiles) -> std::string::String { <keymove_report::Percentiles>::to_json(a0) }
fn Percentiles__measure<'this>(a0: &'this keymove_report::Percentiles) -> &'this str { <keymove_report::Percentiles>::measure(a0) }
fn Percentiles__for_length<'this>(a0: &'this keymove_report::Percentiles, a1: u16) -> std::option::Option<&'this keymove_report::Distribution> { <keymove_report::Percentiles>::for_length(a0, a1) }
fn Percentiles__lengths<'this>(a0: &'this keymove_report::Percentiles) -> impl std::iter::Iterator<Item = (u16, &'this keymove_report::Distribution)> { <keymove_report::Percentiles>::lengths(a0) }
fn Percentiles_is_0(it: keymove_report::Percentiles) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Percentiles_is_1<'de>(it: keymove_report::Percentiles) -> impl serde::Deserialize<'de> { it }
fn PercentilesError(it: keymove_report::PercentilesError) { match it {
    keymove_report::PercentilesError::Malformed { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove_report::PercentilesError::Malformed(f_0); }
    keymove_report::PercentilesError::Format { 0: f_0 } => { let _: u64 = f_0; let _ = keymove_report::PercentilesError::Format(f_0); }
    _ => {}
} }
fn PercentilesError_is_0(it: keymove_report::PercentilesError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn RankingGroup(it: keymove_report::RankingGroup) { match it {
    keymove_report::RankingGroup::Lines => {}
    keymove_report::RankingGroup::Problems { 0: f_0 } => { let _: keymove_core::Stipulation = f_0; let _ = keymove_report::RankingGroup::Problems(f_0); }
    keymove_report::RankingGroup::Unsound => {}
    keymove_report::RankingGroup::Illegal => {}
    keymove_report::RankingGroup::Bad => {}
    _ => {}
} }
fn RankingGroup__of(a0: &keymove_report::Report) -> keymove_report::RankingGroup { <keymove_report::RankingGroup>::of(a0) }
fn RankingGroup__is_ranked(a0: keymove_report::RankingGroup) -> bool { <keymove_report::RankingGroup>::is_ranked(a0) }
fn RankingGroup_is_0(it: keymove_report::RankingGroup) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Rating(it: keymove_report::Rating) {
    let _: i32 = it.value;
    let _: std::option::Option<i32> = it.sd;
    let _: std::string::String = it.model;
    let _: std::string::String = it.scale;
    let _: bool = it.extrapolated;
    let _: std::vec::Vec<keymove_report::MoveRating> = it.moves;
    let _: usize = it.hardest;
    let _: std::option::Option<u32> = it.attempts;
    let _: std::option::Option<f64> = it.solving_chance;
}
fn Rating__interval_80<'this>(a0: &'this keymove_report::Rating) -> std::option::Option<(f64, f64)> { <keymove_report::Rating>::interval_80(a0) }
fn Rating_is_0(it: keymove_report::Rating) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Rating_is_1<'de>(it: keymove_report::Rating) -> impl serde::Deserialize<'de> where keymove_report::Rating: std::default::Default { it }
fn Remark(it: keymove_report::Remark) {
    let _: std::string::String = it.kind;
    let _: std::string::String = it.text;
    let _: std::option::Option<usize> = it.ply;
    let _: std::option::Option<keymove_report::Uci> = it.played;
    let _: std::option::Option<keymove_report::Uci> = it.refutation;
    let _: std::vec::Vec<std::string::String> = it.arrows;
    let _: std::vec::Vec<std::string::String> = it.squares;
}
fn Remark__new(a0: impl std::convert::Into<std::string::String>, a1: impl std::convert::Into<std::string::String>) -> keymove_report::Remark { <keymove_report::Remark>::new(a0, a1) }
fn Remark__of_motif(a0: &keymove_core::motif::Motif, a1: &[keymove_core::shakmaty::Move]) -> keymove_report::Remark { <keymove_report::Remark>::of_motif(a0, a1) }
fn Remark_is_0(it: keymove_report::Remark) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Remark_is_1<'de>(it: keymove_report::Remark) -> impl serde::Deserialize<'de> where keymove_report::Remark: std::default::Default { it }
fn Repair(it: keymove_report::Repair) {
    let _: std::string::String = it.of;
    let _: std::vec::Vec<std::string::String> = it.changes;
    let _: std::option::Option<std::vec::Vec<std::string::String>> = it.spare;
}
fn Repair_is_0(it: keymove_report::Repair) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Repair_is_1<'de>(it: keymove_report::Repair) -> impl serde::Deserialize<'de> where keymove_report::Repair: std::default::Default { it }
fn Report(it: keymove_report::Report) {
    let _: u32 = it.schema;
    let _: std::string::String = it.id;
    let _: std::option::Option<keymove_report::Source> = it.source;
    let _: std::option::Option<std::string::String> = it.error;
    let _: std::option::Option<std::string::String> = it.fen;
    let _: std::option::Option<keymove_report::Setup> = it.setup;
    let _: std::option::Option<std::vec::Vec<keymove_report::Uci>> = it.moves;
    let _: std::option::Option<keymove_core::Stipulation> = it.stipulation;
    let _: std::option::Option<usize> = it.intended_solutions;
    let _: std::option::Option<keymove_report::Origin> = it.origin;
    let _: std::option::Option<keymove_report::Repair> = it.repair;
    let _: std::option::Option<keymove_report::Rating> = it.rating;
    let _: std::option::Option<std::vec::Vec<std::string::String>> = it.themes;
    let _: std::option::Option<keymove_report::Solution> = it.solution;
    let _: std::option::Option<keymove_report::Solvability> = it.solvability;
    let _: std::option::Option<keymove_report::Beauty> = it.beauty;
    let _: std::option::Option<keymove_report::Tree> = it.tree;
    let _: std::option::Option<std::vec::Vec<keymove_report::Remark>> = it.explanation;
    let _: std::option::Option<keymove_report::Verification> = it.verification;
    let _: std::option::Option<keymove_report::Legality> = it.legality;
    let _: std::option::Option<std::string::String> = it.engine;
    let _: keymove_report::Meta = it.meta;
    let _: std::vec::Vec<std::string::String> = it.warnings;
}
const _: &[&str] = <keymove_report::Report>::FIELDS;
fn Report__new(a0: impl std::convert::Into<std::string::String>) -> keymove_report::Report { <keymove_report::Report>::new(a0) }
fn Report__of(a0: &keymove_core::Puzzle) -> keymove_report::Report { <keymove_report::Report>::of(a0) }
fn Report__state<'this>(a0: &'this mut keymove_report::Report, a1: &keymove_core::Puzzle) { <keymove_report::Report>::state(a0, a1) }
fn Report__located_error<'this>(a0: &'this keymove_report::Report) -> std::option::Option<std::string::String> { <keymove_report::Report>::located_error(a0) }
fn Report__warn<'this>(a0: &'this mut keymove_report::Report, a1: impl std::convert::Into<std::string::String>) { <keymove_report::Report>::warn(a0, a1) }
fn Report__clear_analyses<'this>(a0: &'this mut keymove_report::Report) { <keymove_report::Report>::clear_analyses(a0) }
fn Report_is_0(it: keymove_report::Report) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Report_is_1<'de>(it: keymove_report::Report) -> impl serde::Deserialize<'de> where keymove_report::Report: std::default::Default { it }
const _: u32 = keymove_report::SCHEMA;
fn SeeminglyGood(it: keymove_report::SeeminglyGood) {
    let _: keymove_report::Uci = it.played;
    let _: keymove_report::Uci = it.refutation;
}
fn SeeminglyGood__new(a0: keymove_report::Uci, a1: keymove_report::Uci) -> keymove_report::SeeminglyGood { <keymove_report::SeeminglyGood>::new(a0, a1) }
fn SeeminglyGood_is_0(it: keymove_report::SeeminglyGood) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn SeeminglyGood_is_1<'de>(it: keymove_report::SeeminglyGood) -> impl serde::Deserialize<'de> { it }
fn Setup(it: keymove_report::Setup) {
    let _: std::string::String = it.fen;
    let _: keymove_report::Uci = it.played;
}
fn Setup_is_0(it: keymove_report::Setup) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Setup_is_1<'de>(it: keymove_report::Setup) -> impl serde::Deserialize<'de> { it }
fn Solution(it: keymove_report::Solution) {
    let _: std::option::Option<keymove_core::Stipulation> = it.stipulation;
    let _: keymove_report::Status = it.status;
    let _: std::option::Option<keymove_core::Stipulation> = it.shortest;
    let _: std::vec::Vec<keymove_report::Uci> = it.keys;
    let _: std::option::Option<std::vec::Vec<keymove_report::Try>> = it.tries;
    let _: std::vec::Vec<std::vec::Vec<keymove_report::Uci>> = it.lines;
    let _: bool = it.truncated;
    let _: std::vec::Vec<keymove_report::KeyPlay> = it.play;
    let _: std::vec::Vec<keymove_report::Variation> = it.set_play;
    let _: std::vec::Vec<std::vec::Vec<keymove_report::Uci>> = it.set_lines;
    let _: std::vec::Vec<keymove_report::ChangedMate> = it.changed_mates;
    let _: std::vec::Vec<std::string::String> = it.notes;
    let _: std::option::Option<keymove_report::Stats> = it.stats;
}
fn Solution_is_0(it: keymove_report::Solution) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Solution_is_1<'de>(it: keymove_report::Solution) -> impl serde::Deserialize<'de> where keymove_report::Solution: std::default::Default { it }
fn Solvability(it: keymove_report::Solvability) {
    let _: f64 = it.score;
    let _: std::option::Option<keymove_report::SolvabilityClass> = it.class;
    let _: std::option::Option<f64> = it.percentile;
    let _: f64 = it.seconds;
    let _: u32 = it.men;
    let _: u32 = it.material;
    let _: u64 = it.variations;
    let _: f64 = it.adjusted_variations;
    let _: u16 = it.length;
    let _: std::string::String = it.clock;
    let _: bool = it.clock_stopped;
}
fn Solvability_is_0(it: keymove_report::Solvability) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Solvability_is_1<'de>(it: keymove_report::Solvability) -> impl serde::Deserialize<'de> where keymove_report::Solvability: std::default::Default { it }
fn SolvabilityClass(it: keymove_report::SolvabilityClass) { match it {
    keymove_report::SolvabilityClass::Easy => {}
    keymove_report::SolvabilityClass::Moderate => {}
    keymove_report::SolvabilityClass::Difficult => {}
} }
const fn SolvabilityClass__name(a0: keymove_report::SolvabilityClass) -> &'static str { <keymove_report::SolvabilityClass>::name(a0) }
fn SolvabilityClass_is_0(it: keymove_report::SolvabilityClass) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn SolvabilityClass_is_1<'de>(it: keymove_report::SolvabilityClass) -> impl serde::Deserialize<'de> { it }
fn Source(it: keymove_report::Source) {
    let _: std::string::String = it.file;
    let _: u64 = it.line;
}
fn Source__new(a0: impl std::convert::Into<std::string::String>, a1: u64) -> keymove_report::Source { <keymove_report::Source>::new(a0, a1) }
fn Source_is_0(it: keymove_report::Source) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Source_is_1<'de>(it: keymove_report::Source) -> impl serde::Deserialize<'de> { it }
fn Stats(it: keymove_report::Stats) {
    let _: u64 = it.nodes;
    let _: f64 = it.seconds;
}
fn Stats__new(a0: u64, a1: f64) -> keymove_report::Stats { <keymove_report::Stats>::new(a0, a1) }
fn Stats_is_0(it: keymove_report::Stats) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Stats_is_1<'de>(it: keymove_report::Stats) -> impl serde::Deserialize<'de> { it }
fn Status(it: keymove_report::Status) { match it {
    keymove_report::Status::Sound => {}
    keymove_report::Status::Cooked => {}
    keymove_report::Status::Short => {}
    keymove_report::Status::NoSolution => {}
    keymove_report::Status::Unknown => {}
    _ => {}
} }
const fn Status__name(a0: keymove_report::Status) -> &'static str { <keymove_report::Status>::name(a0) }
fn Status_is_0(it: keymove_report::Status) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Status_is_1<'de>(it: keymove_report::Status) -> impl serde::Deserialize<'de> { it }
fn Tree(it: keymove_report::Tree) {
    let _: indexmap::IndexMap<std::string::String, keymove_report::Attribute> = it.attributes;
    let _: std::option::Option<keymove_report::Difficulty> = it.class;
    let _: std::option::Option<i32> = it.rating;
    let _: bool = it.truncated;
    let _: std::string::String = it.engine;
    let _: u8 = it.depth;
    let _: u8 = it.plies;
    let _: i32 = it.winning;
    let _: i32 = it.margin;
    let _: std::vec::Vec<keymove_report::TreeNode> = it.moves;
    let _: std::vec::Vec<keymove_report::SeeminglyGood> = it.seemingly_good;
}
fn Tree__without_moves(a0: keymove_report::Tree) -> keymove_report::Tree { <keymove_report::Tree>::without_moves(a0) }
fn Tree__features<'this>(a0: &'this keymove_report::Tree) -> indexmap::IndexMap<std::string::String, f64> { <keymove_report::Tree>::features(a0) }
fn Tree_is_0(it: keymove_report::Tree) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Tree_is_1<'de>(it: keymove_report::Tree) -> impl serde::Deserialize<'de> where keymove_report::Tree: std::default::Default { it }
fn TreeNode(it: keymove_report::TreeNode) {
    let _: keymove_report::Uci = it.played;
    let _: std::string::String = it.score;
    let _: std::vec::Vec<keymove_report::TreeNode> = it.replies;
    let _: bool = it.cut;
}
fn TreeNode__new(a0: keymove_report::Uci, a1: std::string::String) -> keymove_report::TreeNode { <keymove_report::TreeNode>::new(a0, a1) }
fn TreeNode_is_0(it: keymove_report::TreeNode) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn TreeNode_is_1<'de>(it: keymove_report::TreeNode) -> impl serde::Deserialize<'de> { it }
fn Try(it: keymove_report::Try) {
    let _: keymove_report::Attack = it.attack;
    let _: keymove_report::Uci = it.refutation;
}
fn Try__new(a0: keymove_report::Attack, a1: keymove_report::Uci) -> keymove_report::Try { <keymove_report::Try>::new(a0, a1) }
fn Try_is_0(it: keymove_report::Try) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Try_is_1<'de>(it: keymove_report::Try) -> impl serde::Deserialize<'de> { it }
fn Uci(it: keymove_report::Uci) {  }
fn Uci__to_move(a0: keymove_report::Uci, a1: &keymove_core::shakmaty::Chess) -> std::option::Option<keymove_core::shakmaty::Move> { <keymove_report::Uci>::to_move(a0, a1) }
fn Uci_is_0(it: keymove_core::shakmaty::uci::UciMove) -> impl std::convert::From<keymove_report::Uci> { it }
fn Uci_is_1(it: keymove_report::Uci) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::convert::From<keymove_core::shakmaty::Move> + std::convert::From<keymove_core::shakmaty::uci::UciMove> + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Uci_is_2<'de>(it: keymove_report::Uci) -> impl serde::Deserialize<'de> { it }
fn Variation(it: keymove_report::Variation) {
    let _: std::vec::Vec<keymove_report::Uci> = it.defences;
    let _: std::vec::Vec<keymove_report::Attack> = it.continuations;
    let _: bool = it.dual;
}
fn Variation__new(a0: keymove_report::Uci, a1: std::vec::Vec<keymove_report::Attack>) -> keymove_report::Variation { <keymove_report::Variation>::new(a0, a1) }
fn Variation_is_0(it: keymove_report::Variation) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Variation_is_1<'de>(it: keymove_report::Variation) -> impl serde::Deserialize<'de> { it }
fn Verdict(it: keymove_report::Verdict) { match it {
    keymove_report::Verdict::Legal => {}
    keymove_report::Verdict::Illegal => {}
    keymove_report::Verdict::Unknown => {}
} }
const fn Verdict__name(a0: keymove_report::Verdict) -> &'static str { <keymove_report::Verdict>::name(a0) }
const fn Verdict__words(a0: keymove_report::Verdict) -> &'static str { <keymove_report::Verdict>::words(a0) }
fn Verdict_is_0(it: keymove_report::Verdict) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Verdict_is_1<'de>(it: keymove_report::Verdict) -> impl serde::Deserialize<'de> { it }
fn Verification(it: keymove_report::Verification) {
    let _: bool = it.unique;
    let _: bool = it.wins;
    let _: std::vec::Vec<keymove_report::Alternative> = it.alternatives;
    let _: std::vec::Vec<std::string::String> = it.scores;
    let _: std::string::String = it.engine;
}
fn Verification_is_0(it: keymove_report::Verification) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Verification_is_1<'de>(it: keymove_report::Verification) -> impl serde::Deserialize<'de> where keymove_report::Verification: std::default::Default { it }
fn rounded(a0: f64, a1: u8) -> f64 { keymove_report::rounded(a0, a1) }
}

mod in_keymove_retro {
fn Closure(it: keymove_retro::Closure) {
    let _: std::string::String = it.source;
    let _: u64 = it.games;
}
fn Closure__new(a0: impl std::convert::Into<std::string::String>) -> keymove_retro::Closure { <keymove_retro::Closure>::new(a0) }
fn Closure__unbounded() -> keymove_retro::Closure { <keymove_retro::Closure>::unbounded() }
fn Closure__of_real_games() -> &'static keymove_retro::Closure { <keymove_retro::Closure>::of_real_games() }
fn Closure__of_random_games() -> &'static keymove_retro::Closure { <keymove_retro::Closure>::of_random_games() }
fn Closure__from_json(a0: &str) -> std::result::Result<keymove_retro::Closure, keymove_retro::ClosureError> { <keymove_retro::Closure>::from_json(a0) }
fn Closure__to_json<'this>(a0: &'this keymove_retro::Closure) -> std::string::String { <keymove_retro::Closure>::to_json(a0) }
fn Closure__add_game<'this, 'a>(a0: &'this mut keymove_retro::Closure, a1: impl std::iter::IntoIterator<Item = &'a keymove_core::shakmaty::Board>) { <keymove_retro::Closure>::add_game(a0, a1) }
fn Closure__contains<'this>(a0: &'this keymove_retro::Closure, a1: keymove_retro::Summary) -> bool { <keymove_retro::Closure>::contains(a0, a1) }
fn Closure__bounds<'this>(a0: &'this keymove_retro::Closure) -> keymove_retro::Summary { <keymove_retro::Closure>::bounds(a0) }
fn Closure__accepts<'this>(a0: &'this keymove_retro::Closure, a1: &keymove_core::shakmaty::Setup) -> bool { <keymove_retro::Closure>::accepts(a0, a1) }
fn Closure__objections<'this>(a0: &'this keymove_retro::Closure, a1: &keymove_core::shakmaty::Setup) -> std::vec::Vec<keymove_retro::Objection> { <keymove_retro::Closure>::objections(a0, a1) }
fn Closure_is_0(it: keymove_retro::Closure) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Closure_is_1<'de>(it: keymove_retro::Closure) -> impl serde::Deserialize<'de> { it }
fn ClosureError(it: keymove_retro::ClosureError) { match it {
    keymove_retro::ClosureError::Malformed { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove_retro::ClosureError::Malformed(f_0); }
    keymove_retro::ClosureError::Format { 0: f_0 } => { let _: u64 = f_0; let _ = keymove_retro::ClosureError::Format(f_0); }
    _ => {}
} }
fn ClosureError_is_0(it: keymove_retro::ClosureError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Objection(it: keymove_retro::Objection) { match it {
    keymove_retro::Objection::Invalid { 0: f_0 } => { let _: keymove_retro::Obstacle = f_0; let _ = keymove_retro::Objection::Invalid(f_0); }
    keymove_retro::Objection::TooFewCaptures { 0: f_0, 1: f_1 } => { let _: usize = f_0; let _: usize = f_1; let _ = keymove_retro::Objection::TooFewCaptures(f_0, f_1); }
    keymove_retro::Objection::Bound { 0: f_0, 1: f_1, 2: f_2 } => { let _: usize = f_0; let _: u8 = f_1; let _: u8 = f_2; let _ = keymove_retro::Objection::Bound(f_0, f_1, f_2); }
    keymove_retro::Objection::Combination { 0: f_0 } => { let _: keymove_retro::Summary = f_0; let _ = keymove_retro::Objection::Combination(f_0); }
    _ => {}
} }
fn Objection_is_0(it: keymove_retro::Objection) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Obstacle(it: keymove_retro::Obstacle) { match it {
    keymove_retro::Obstacle::Kings { 0: f_0, 1: f_1 } => { let _: keymove_core::shakmaty::Color = f_0; let _: usize = f_1; let _ = keymove_retro::Obstacle::Kings(f_0, f_1); }
    keymove_retro::Obstacle::PawnOnEdge { 0: f_0 } => { let _: keymove_core::shakmaty::Square = f_0; let _ = keymove_retro::Obstacle::PawnOnEdge(f_0); }
    keymove_retro::Obstacle::OppositeCheck { 0: f_0 } => { let _: keymove_core::shakmaty::Color = f_0; let _ = keymove_retro::Obstacle::OppositeCheck(f_0); }
    keymove_retro::Obstacle::Checks { 0: f_0 } => { let _: keymove_core::shakmaty::Bitboard = f_0; let _ = keymove_retro::Obstacle::Checks(f_0); }
    keymove_retro::Obstacle::Material { 0: f_0, 1: f_1, 2: f_2 } => { let _: keymove_core::shakmaty::Color = f_0; let _: usize = f_1; let _: usize = f_2; let _ = keymove_retro::Obstacle::Material(f_0, f_1, f_2); }
    keymove_retro::Obstacle::Captures { 0: f_0, 1: f_1, 2: f_2 } => { let _: keymove_core::shakmaty::Color = f_0; let _: usize = f_1; let _: usize = f_2; let _ = keymove_retro::Obstacle::Captures(f_0, f_1, f_2); }
    keymove_retro::Obstacle::Pawns { 0: f_0 } => { let _: keymove_core::shakmaty::Color = f_0; let _ = keymove_retro::Obstacle::Pawns(f_0); }
    keymove_retro::Obstacle::Castling { 0: f_0 } => { let _: keymove_core::shakmaty::Square = f_0; let _ = keymove_retro::Obstacle::Castling(f_0); }
    keymove_retro::Obstacle::EnPassant { 0: f_0 } => { let _: keymove_core::shakmaty::Square = f_0; let _ = keymove_retro::Obstacle::EnPassant(f_0); }
    keymove_retro::Obstacle::Unreachable { 0: f_0, 1: f_1 } => { let _: keymove_core::shakmaty::Piece = f_0; let _: keymove_core::shakmaty::Square = f_1; let _ = keymove_retro::Obstacle::Unreachable(f_0, f_1); }
    keymove_retro::Obstacle::Cage { 0: f_0 } => { let _: keymove_core::shakmaty::Bitboard = f_0; let _ = keymove_retro::Obstacle::Cage(f_0); }
    keymove_retro::Obstacle::Kernel { 0: f_0 } => { let _: keymove_core::shakmaty::Bitboard = f_0; let _ = keymove_retro::Obstacle::Kernel(f_0); }
    keymove_retro::Obstacle::Parity { 0: f_0 } => { let _: keymove_core::shakmaty::Color = f_0; let _ = keymove_retro::Obstacle::Parity(f_0); }
    keymove_retro::Obstacle::LastMove { 0: f_0, 1: f_1 } => { let _: keymove_core::shakmaty::Color = f_0; let _: std::option::Option<std::boxed::Box<(std::string::String, keymove_retro::Obstacle)>> = f_1; let _ = keymove_retro::Obstacle::LastMove(f_0, f_1); }
    _ => {}
} }
fn Obstacle_is_0(it: keymove_retro::Obstacle) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Retraction(it: keymove_retro::Retraction) {
    let _: keymove_core::shakmaty::Move = it.played;
    let _: keymove_core::shakmaty::Setup = it.before;
}
fn Retraction_is_0(it: keymove_retro::Retraction) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Rights(it: keymove_retro::Rights) {
    let _: keymove_core::shakmaty::Bitboard = it.castling;
    let _: std::option::Option<keymove_core::shakmaty::Square> = it.en_passant;
    let _: std::vec::Vec<std::string::String> = it.reasons;
}
fn Rights_is_0(it: keymove_retro::Rights) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
const _: [&str; 7] = keymove_retro::STATISTICS;
fn Summary(it: keymove_retro::Summary) {
    let _: [u8; 7] = it.0;
    let _ = keymove_retro::Summary(it.0);
}
fn Summary__of(a0: &keymove_core::shakmaty::Board) -> keymove_retro::Summary { <keymove_retro::Summary>::of(a0) }
fn Summary_is_0(it: keymove_retro::Summary) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Summary_is_1<'de>(it: keymove_retro::Summary) -> impl serde::Deserialize<'de> { it }
const _: u8 = keymove_retro::USUAL_DEPTH;
use keymove_retro::census as _;
fn census__Census(it: keymove_retro::census::Census) {
    let _: keymove_retro::Closure = it.closure;
    let _: std::option::Option<keymove_retro::census::Material> = it.material;
    let _: bool = it.needs_last_move;
    let _: usize = it.most_checks;
    let _: u64 = it.seed;
    let _: std::num::NonZeroUsize = it.threads;
}
fn census__Census__new(a0: keymove_retro::Closure) -> keymove_retro::census::Census { <keymove_retro::census::Census>::new(a0) }
fn census__Census__accepts<'this>(a0: &'this keymove_retro::census::Census, a1: &keymove_core::shakmaty::Setup) -> bool { <keymove_retro::census::Census>::accepts(a0, a1) }
fn census__Census__count_as_mount<'this>(a0: &'this keymove_retro::census::Census, a1: u64) -> keymove_retro::census::Estimate { <keymove_retro::census::Census>::count_as_mount(a0, a1) }
fn census__Census__count<'this>(a0: &'this keymove_retro::census::Census, a1: u64) -> keymove_retro::census::Estimate { <keymove_retro::census::Census>::count(a0, a1) }
fn census__Census__sample<'this>(a0: &'this keymove_retro::census::Census) -> impl std::iter::Iterator<Item = keymove_core::shakmaty::Setup> { <keymove_retro::census::Census>::sample(a0) }
fn census__Census_is_0(it: keymove_retro::census::Census) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn census__Estimate(it: keymove_retro::census::Estimate) {
    let _: f64 = it.positions;
    let _: f64 = it.standard_error;
    let _: f64 = it.effective_sample_size;
    let _: u64 = it.draws;
    let _: u64 = it.accepted;
}
fn census__Estimate_is_0(it: keymove_retro::census::Estimate) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn census__Material(it: keymove_retro::census::Material) {  }
fn census__Material_is_0(it: keymove_retro::census::Material) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::str::FromStr<Err = keymove_retro::census::MaterialError> { it }
fn census__MaterialError(it: keymove_retro::census::MaterialError) {
    let _ = keymove_retro::census::MaterialError;
}
fn census__MaterialError_is_0(it: keymove_retro::census::MaterialError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn census__army_count() -> usize { keymove_retro::census::army_count() }
fn census__fit_random_games(a0: u64, a1: u64) -> keymove_retro::Closure { keymove_retro::census::fit_random_games(a0, a1) }
fn conventional_rights(a0: &keymove_core::shakmaty::Setup, a1: keymove_core::shakmaty::Bitboard) -> keymove_retro::Rights { keymove_retro::conventional_rights(a0, a1) }
fn find_proof_game(a0: &keymove_core::shakmaty::Setup, a1: u64, a2: std::option::Option<std::time::Instant>) -> std::option::Option<std::vec::Vec<keymove_core::shakmaty::Move>> { keymove_retro::find_proof_game(a0, a1, a2) }
fn obstacle(a0: &keymove_core::shakmaty::Setup, a1: u8) -> std::option::Option<keymove_retro::Obstacle> { keymove_retro::obstacle(a0, a1) }
fn obstacle_without_rights(a0: &keymove_core::shakmaty::Setup, a1: u8) -> std::option::Option<keymove_retro::Obstacle> { keymove_retro::obstacle_without_rights(a0, a1) }
fn reaches(a0: &[keymove_core::shakmaty::Move], a1: &keymove_core::shakmaty::Setup) -> bool { keymove_retro::reaches(a0, a1) }
fn retractions(a0: &keymove_core::shakmaty::Setup) -> std::vec::Vec<keymove_retro::Retraction> { keymove_retro::retractions(a0) }
}

mod in_keymove_server {
fn Settings(it: keymove_server::Settings) {
    let _: keymove::Rater = it.rater;
    let _: keymove::EngineChoice = it.engine;
    let _: std::num::NonZeroUsize = it.threads;
    let _: usize = it.most_jobs;
    let _: usize = it.largest_body;
    let _: std::time::Duration = it.record_time;
    let _: std::time::Duration = it.job_time;
    let _: std::vec::Vec<std::string::String> = it.hosts;
}
fn Settings__new(a0: keymove::Rater, a1: keymove::EngineChoice) -> keymove_server::Settings { <keymove_server::Settings>::new(a0, a1) }
fn Settings_is_0(it: keymove_server::Settings) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn serve(a0: std::net::TcpListener, a1: keymove_server::Settings, a2: impl std::ops::Fn() -> bool) -> std::io::Result<()> { keymove_server::serve(a0, a1, a2) }
}

mod in_keymove_solver {
fn Detail(it: keymove_solver::Detail) { match it {
    keymove_solver::Detail::FirstKey => {}
    keymove_solver::Detail::Keys => {}
    keymove_solver::Detail::MainLine => {}
    keymove_solver::Detail::Full => {}
    _ => {}
} }
fn Detail_is_0(it: keymove_solver::Detail) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Limits(it: keymove_solver::Limits) {
    let _: std::option::Option<u64> = it.nodes;
    let _: std::option::Option<std::time::Duration> = it.time;
}
const fn Limits__new(a0: std::option::Option<u64>, a1: std::option::Option<std::time::Duration>) -> keymove_solver::Limits { <keymove_solver::Limits>::new(a0, a1) }
const fn Limits__nodes(a0: u64) -> keymove_solver::Limits { <keymove_solver::Limits>::nodes(a0) }
fn Limits_is_0(it: keymove_solver::Limits) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Outline(it: keymove_solver::Outline) {
    let _: usize = it.threats;
    let _: bool = it.has_short_threat;
    let _: std::vec::Vec<std::vec::Vec<keymove_core::shakmaty::Move>> = it.clean_lines;
    let _: usize = it.duals;
    let _: usize = it.unprovided_checks;
    let _: usize = it.unprovided_flights;
}
fn Outline_is_0(it: keymove_solver::Outline) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
const _: usize = keymove_solver::STACK_BYTES;
fn SolveOptions(it: keymove_solver::SolveOptions) {
    let _: keymove_solver::Detail = it.detail;
    let _: bool = it.tries;
    let _: std::option::Option<keymove_solver::solvability::Clock> = it.solvability;
    let _: std::option::Option<keymove_report::Percentiles> = it.percentiles;
    let _: usize = it.full_length_lines;
    let _: usize = it.most_helpmates;
    let _: keymove_solver::Limits = it.limits;
    let _: keymove_solver::Limits = it.open_limits;
    let _: usize = it.table_bytes;
    let _: std::num::NonZeroUsize = it.threads;
    let _: bool = it.stats;
}
fn SolveOptions_is_0(it: keymove_solver::SolveOptions) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Solved(it: keymove_solver::Solved) {
    let _: keymove_report::Solution = it.solution;
    let _: std::option::Option<keymove_report::Solvability> = it.solvability;
    let _: std::vec::Vec<keymove_core::shakmaty::Move> = it.continuation;
    let _: std::vec::Vec<std::vec::Vec<keymove_core::shakmaty::Move>> = it.lines;
    let _: u64 = it.line_count;
    let _: std::vec::Vec<std::string::String> = it.warnings;
}
fn Solved_is_0(it: keymove_solver::Solved) -> impl std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Solver(it: keymove_solver::Solver) {  }
fn Solver__new(a0: keymove_solver::SolveOptions) -> keymove_solver::Solver { <keymove_solver::Solver>::new(a0) }
fn Solver__options<'this>(a0: &'this keymove_solver::Solver) -> &'this keymove_solver::SolveOptions { <keymove_solver::Solver>::options(a0) }
fn Solver__solve<'this>(a0: &'this keymove_solver::Solver, a1: &keymove_core::Puzzle) -> keymove_solver::Solved { <keymove_solver::Solver>::solve(a0, a1) }
fn Solver__mating_line<'this>(a0: &'this keymove_solver::Solver, a1: &keymove_core::shakmaty::Chess, a2: keymove_core::shakmaty::Color, a3: u16) -> std::option::Option<std::vec::Vec<keymove_core::shakmaty::Move>> { <keymove_solver::Solver>::mating_line(a0, a1, a2, a3) }
fn Solver__with_workbench<'this, T>(a0: &'this keymove_solver::Solver, a1: u16, a2: u64, a3: impl std::ops::FnOnce(&mut keymove_solver::Workbench<'_>) -> T) -> T { <keymove_solver::Solver>::with_workbench(a0, a1, a2, a3) }
fn Solver__stop<'this>(a0: &'this keymove_solver::Solver) { <keymove_solver::Solver>::stop(a0) }
fn Solver_is_0(it: keymove_solver::Solver) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Workbench<'a>(it: keymove_solver::Workbench<'a>) {  }
fn Workbench__nodes<'this>(a0: &'this keymove_solver::Workbench<'_>) -> u64 { <keymove_solver::Workbench<'_>>::nodes(a0) }
fn Workbench__mates_within<'this>(a0: &'this mut keymove_solver::Workbench<'_>, a1: &keymove_core::shakmaty::Chess, a2: u16) -> std::option::Option<bool> { <keymove_solver::Workbench<'_>>::mates_within(a0, a1, a2) }
fn Workbench__is_key<'this>(a0: &'this mut keymove_solver::Workbench<'_>, a1: &keymove_core::shakmaty::Chess, a2: keymove_core::shakmaty::Move, a3: u16) -> std::option::Option<bool> { <keymove_solver::Workbench<'_>>::is_key(a0, a1, a2, a3) }
fn Workbench__keys<'this>(a0: &'this mut keymove_solver::Workbench<'_>, a1: &keymove_core::shakmaty::Chess, a2: u16, a3: usize) -> std::option::Option<std::vec::Vec<keymove_core::shakmaty::Move>> { <keymove_solver::Workbench<'_>>::keys(a0, a1, a2, a3) }
fn Workbench__lines<'this>(a0: &'this mut keymove_solver::Workbench<'_>, a1: &keymove_core::shakmaty::Chess, a2: keymove_core::shakmaty::Move, a3: u16, a4: usize) -> std::option::Option<std::vec::Vec<std::vec::Vec<keymove_core::shakmaty::Move>>> { <keymove_solver::Workbench<'_>>::lines(a0, a1, a2, a3, a4) }
fn Workbench__outline<'this>(a0: &'this mut keymove_solver::Workbench<'_>, a1: &keymove_core::shakmaty::Chess, a2: keymove_core::shakmaty::Move, a3: u16) -> std::option::Option<keymove_solver::Outline> { <keymove_solver::Workbench<'_>>::outline(a0, a1, a2, a3) }
fn Workbench_is_0<'a>(it: keymove_solver::Workbench<'a>) -> impl std::marker::Send + std::marker::Sync { it }
use keymove_solver::solvability as _;
fn solvability__Clock(it: keymove_solver::solvability::Clock) { match it {
    keymove_solver::solvability::Clock::Nodes => {}
    keymove_solver::solvability::Clock::Wall => {}
    _ => {}
} }
const fn solvability__Clock__name(a0: keymove_solver::solvability::Clock) -> &'static str { <keymove_solver::solvability::Clock>::name(a0) }
fn solvability__Clock__measure(a0: keymove_solver::solvability::Clock) -> std::string::String { <keymove_solver::solvability::Clock>::measure(a0) }
fn solvability__Clock_is_0(it: keymove_solver::solvability::Clock) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn solvability__adjusted_variations(a0: u64) -> f64 { keymove_solver::solvability::adjusted_variations(a0) }
fn solvability__reference_percentiles() -> &'static keymove_report::Percentiles { keymove_solver::solvability::reference_percentiles() }
fn solvability__score(a0: f64, a1: u32, a2: u32, a3: u64, a4: u16) -> f64 { keymove_solver::solvability::score(a0, a1, a2, a3, a4) }
}

mod in_keymove_tactics {
fn Analyst<'a>(it: keymove_tactics::Analyst<'a>) {
    let _: &'a dyn keymove_tactics::Engine = it.engine;
}
fn Analyst__new<'a>(a0: &'a dyn keymove_tactics::Engine, a1: keymove_solver::Limits) -> std::result::Result<keymove_tactics::Analyst<'a>, keymove_tactics::EngineError> { <keymove_tactics::Analyst<'a>>::new(a0, a1) }
fn Analyst__moves<'this, 'a>(a0: &'this mut keymove_tactics::Analyst<'a>, a1: &keymove_core::shakmaty::Chess, a2: keymove_tactics::Wanted, a3: keymove_tactics::Effort) -> std::result::Result<std::vec::Vec<keymove_tactics::ScoredMove>, keymove_tactics::EngineError> { <keymove_tactics::Analyst<'a>>::moves(a0, a1, a2, a3) }
fn Analyst__unchecked_moves<'this, 'a>(a0: &'this mut keymove_tactics::Analyst<'a>, a1: &keymove_core::shakmaty::Chess, a2: keymove_tactics::Wanted, a3: keymove_tactics::Effort) -> std::result::Result<std::vec::Vec<keymove_tactics::ScoredMove>, keymove_tactics::EngineError> { <keymove_tactics::Analyst<'a>>::unchecked_moves(a0, a1, a2, a3) }
fn Analyst__best<'this, 'a>(a0: &'this mut keymove_tactics::Analyst<'a>, a1: &keymove_core::shakmaty::Chess, a2: keymove_tactics::Effort) -> std::result::Result<std::option::Option<keymove_tactics::ScoredMove>, keymove_tactics::EngineError> { <keymove_tactics::Analyst<'a>>::best(a0, a1, a2) }
fn Analyst__try_move<'this, 'a>(a0: &'this mut keymove_tactics::Analyst<'a>, a1: &keymove_core::shakmaty::Chess, a2: keymove_core::shakmaty::Move, a3: keymove_tactics::Effort) -> std::result::Result<(keymove_tactics::Score, std::option::Option<keymove_core::shakmaty::Move>), keymove_tactics::EngineError> { <keymove_tactics::Analyst<'a>>::try_move(a0, a1, a2, a3) }
fn Answer(it: keymove_tactics::Answer) {
    let _: std::vec::Vec<keymove_tactics::ScoredMove> = it.moves;
    let _: u64 = it.nodes;
}
fn Answer__new(a0: std::vec::Vec<keymove_tactics::ScoredMove>, a1: u64) -> keymove_tactics::Answer { <keymove_tactics::Answer>::new(a0, a1) }
fn Answer_is_0(it: keymove_tactics::Answer) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Builtin(it: keymove_tactics::Builtin) {  }
fn Builtin__new() -> keymove_tactics::Builtin { <keymove_tactics::Builtin>::new() }
fn Builtin__guided_by(a0: std::sync::Arc<dyn keymove_tactics::Guide>) -> keymove_tactics::Builtin { <keymove_tactics::Builtin>::guided_by(a0) }
fn Builtin_is_0(it: keymove_tactics::Builtin) -> impl keymove_tactics::Engine + std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Effort(it: keymove_tactics::Effort) {
    let _: std::option::Option<u8> = it.depth;
    let _: std::option::Option<u64> = it.nodes;
}
const fn Effort__depth(a0: u8) -> keymove_tactics::Effort { <keymove_tactics::Effort>::depth(a0) }
const fn Effort__nodes(a0: u64) -> keymove_tactics::Effort { <keymove_tactics::Effort>::nodes(a0) }
fn Effort_is_0(it: keymove_tactics::Effort) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Engine__name<'this, This>(a0: &'this This) -> &'this str where This: keymove_tactics::Engine { <This as keymove_tactics::Engine>::name(a0) }
fn Engine__session<'this, This>(a0: &'this This) -> std::result::Result<std::boxed::Box<dyn keymove_tactics::Session + 'this>, keymove_tactics::EngineError> where This: keymove_tactics::Engine { <This as keymove_tactics::Engine>::session(a0) }
fn Engine__caution<'this, This>(a0: &'this This) -> f64 where This: keymove_tactics::Engine { <This as keymove_tactics::Engine>::caution(a0) }
fn Engine__shut_down<'this, This>(a0: &'this This) where This: keymove_tactics::Engine { <This as keymove_tactics::Engine>::shut_down(a0) }
fn Engine_implies(it: impl keymove_tactics::Engine) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Engine_as_object(it: &dyn keymove_tactics::Engine) {}
#[derive(Debug)] struct OwnEngine;
impl keymove_tactics::Engine for OwnEngine {
    fn name(self: &Self) -> &str { unimplemented!() }
    fn session(self: &Self) -> std::result::Result<std::boxed::Box<dyn keymove_tactics::Session + '_>, keymove_tactics::EngineError> { unimplemented!() }
}
fn Engine_is_0(it: keymove_tactics::Uci) -> impl keymove_tactics::Engine { it }
fn EngineError(it: keymove_tactics::EngineError) { match it {
    keymove_tactics::EngineError::Start { program: f_program, cause: f_cause } => { let _: std::string::String = f_program; let _: std::string::String = f_cause; let _ = keymove_tactics::EngineError::Start { program: f_program, cause: f_cause }; }
    keymove_tactics::EngineError::Failed { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove_tactics::EngineError::Failed(f_0); }
    keymove_tactics::EngineError::Unsafe => {}
    keymove_tactics::EngineError::OutOfBudget => {}
    _ => {}
} }
fn EngineError_is_0(it: keymove_tactics::EngineError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Guide__chances<'this, This>(a0: &'this This, a1: &keymove_core::shakmaty::Chess) -> std::vec::Vec<f32> where This: keymove_tactics::Guide { <This as keymove_tactics::Guide>::chances(a0, a1) }
fn Guide_implies(it: impl keymove_tactics::Guide) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Guide_as_object(it: &dyn keymove_tactics::Guide) {}
#[derive(Debug)] struct OwnGuide;
impl keymove_tactics::Guide for OwnGuide {
    fn chances(self: &Self, _: &keymove_core::shakmaty::Chess) -> std::vec::Vec<f32> { unimplemented!() }
}
fn NoLine(it: keymove_tactics::NoLine) { match it {
    keymove_tactics::NoLine::NoChoice => {}
    keymove_tactics::NoLine::NoWin => {}
    keymove_tactics::NoLine::SeveralWin => {}
    keymove_tactics::NoLine::DualInMate => {}
    keymove_tactics::NoLine::Fizzles => {}
    _ => {}
} }
const fn NoLine__reason(a0: keymove_tactics::NoLine) -> &'static str { <keymove_tactics::NoLine>::reason(a0) }
fn NoLine_is_0(it: keymove_tactics::NoLine) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn NotAScore(it: keymove_tactics::NotAScore) {
    let _ = keymove_tactics::NotAScore;
}
fn NotAScore_is_0(it: keymove_tactics::NotAScore) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Query<'a>(it: keymove_tactics::Query<'a>) {
    let _: &'a keymove_core::shakmaty::Chess = it.position;
    let _: keymove_tactics::Wanted = it.wanted;
    let _: keymove_tactics::Effort = it.effort;
    let _: std::option::Option<std::time::Instant> = it.deadline;
}
fn Query__new<'a>(a0: &'a keymove_core::shakmaty::Chess, a1: keymove_tactics::Wanted, a2: keymove_tactics::Effort) -> keymove_tactics::Query<'a> { <keymove_tactics::Query<'a>>::new(a0, a1, a2) }
fn Query_is_0<'a>(it: keymove_tactics::Query<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Score(it: keymove_tactics::Score) {  }
const _: keymove_tactics::Score = <keymove_tactics::Score>::WINNING;
const _: f64 = <keymove_tactics::Score>::UNIQUE_GAP;
fn Score__centipawns(a0: i32) -> keymove_tactics::Score { <keymove_tactics::Score>::centipawns(a0) }
fn Score__mate_in(a0: i32) -> keymove_tactics::Score { <keymove_tactics::Score>::mate_in(a0) }
fn Score__moves_to_mate(a0: keymove_tactics::Score) -> std::option::Option<i32> { <keymove_tactics::Score>::moves_to_mate(a0) }
fn Score__is_winning_mate(a0: keymove_tactics::Score) -> bool { <keymove_tactics::Score>::is_winning_mate(a0) }
fn Score__as_centipawns(a0: keymove_tactics::Score) -> i32 { <keymove_tactics::Score>::as_centipawns(a0) }
fn Score__chances(a0: keymove_tactics::Score) -> f64 { <keymove_tactics::Score>::chances(a0) }
fn Score__with_chances(a0: f64) -> keymove_tactics::Score { <keymove_tactics::Score>::with_chances(a0) }
fn Score__one_ply_earlier(a0: keymove_tactics::Score) -> keymove_tactics::Score { <keymove_tactics::Score>::one_ply_earlier(a0) }
fn Score_is_0(it: keymove_tactics::Score) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::ops::Neg<Output = keymove_tactics::Score> + std::str::FromStr<Err = keymove_tactics::NotAScore> { it }
fn ScoredMove(it: keymove_tactics::ScoredMove) {
    let _: keymove_core::shakmaty::Move = it.played;
    let _: keymove_tactics::Score = it.score;
}
fn ScoredMove__new(a0: keymove_core::shakmaty::Move, a1: keymove_tactics::Score) -> keymove_tactics::ScoredMove { <keymove_tactics::ScoredMove>::new(a0, a1) }
fn ScoredMove_is_0(it: keymove_tactics::ScoredMove) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Session__search<'this, This>(a0: &'this mut This, a1: &keymove_tactics::Query<'_>) -> std::result::Result<keymove_tactics::Answer, keymove_tactics::EngineError> where This: keymove_tactics::Session { <This as keymove_tactics::Session>::search(a0, a1) }
fn Session_implies(it: impl keymove_tactics::Session) -> impl Sized { it }
fn Session_as_object(it: &dyn keymove_tactics::Session) {}
#[derive(Debug)] struct OwnSession;
impl keymove_tactics::Session for OwnSession {
    fn search(self: &mut Self, _: &keymove_tactics::Query<'_>) -> std::result::Result<keymove_tactics::Answer, keymove_tactics::EngineError> { unimplemented!() }
}
fn Tactic(it: keymove_tactics::Tactic) {
    let _: std::vec::Vec<keymove_core::shakmaty::Move> = it.line;
    let _: std::vec::Vec<keymove_tactics::Score> = it.scores;
    let _: bool = it.is_unique;
}
fn Tactic__new(a0: std::vec::Vec<keymove_core::shakmaty::Move>, a1: std::vec::Vec<keymove_tactics::Score>) -> keymove_tactics::Tactic { <keymove_tactics::Tactic>::new(a0, a1) }
fn Tactic__score<'this>(a0: &'this keymove_tactics::Tactic) -> keymove_tactics::Score { <keymove_tactics::Tactic>::score(a0) }
fn Tactic_is_0(it: keymove_tactics::Tactic) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Uci(it: keymove_tactics::Uci) {  }
const _: std::time::Duration = <keymove_tactics::Uci>::USUAL_TIMEOUT;
fn Uci__start(a0: impl std::convert::Into<std::path::PathBuf>, a1: std::time::Duration) -> std::result::Result<keymove_tactics::Uci, keymove_tactics::EngineError> { <keymove_tactics::Uci>::start(a0, a1) }
fn Uci__with_score_scale(a0: keymove_tactics::Uci, a1: f64) -> keymove_tactics::Uci { <keymove_tactics::Uci>::with_score_scale(a0, a1) }
fn Uci__find_stockfish() -> std::option::Option<std::path::PathBuf> { <keymove_tactics::Uci>::find_stockfish() }
fn Uci__accepts(a0: &keymove_core::shakmaty::Chess) -> bool { <keymove_tactics::Uci>::accepts(a0) }
fn Uci_is_0(it: keymove_tactics::Uci) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Wanted(it: keymove_tactics::Wanted) { match it {
    keymove_tactics::Wanted::Best { 0: f_0 } => { let _: usize = f_0; let _ = keymove_tactics::Wanted::Best(f_0); }
    keymove_tactics::Wanted::AtLeast { 0: f_0 } => { let _: keymove_tactics::Score = f_0; let _ = keymove_tactics::Wanted::AtLeast(f_0); }
    keymove_tactics::Wanted::Within { 0: f_0 } => { let _: i32 = f_0; let _ = keymove_tactics::Wanted::Within(f_0); }
    _ => {}
} }
fn Wanted__select(a0: keymove_tactics::Wanted, a1: std::vec::Vec<keymove_tactics::ScoredMove>) -> std::vec::Vec<keymove_tactics::ScoredMove> { <keymove_tactics::Wanted>::select(a0, a1) }
fn Wanted_is_0(it: keymove_tactics::Wanted) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
use keymove_tactics::explain as _;
const _: [&str; 8] = keymove_tactics::explain::KINDS;
fn explain__invisible_moves(a0: &keymove_core::Puzzle) -> std::vec::Vec<keymove_report::Remark> { keymove_tactics::explain::invisible_moves(a0) }
fn explain__narrow_path(a0: &keymove_core::Puzzle, a1: std::option::Option<&keymove_report::Tree>, a2: std::option::Option<&keymove_report::Verification>) -> std::option::Option<keymove_report::Remark> { keymove_tactics::explain::narrow_path(a0, a1, a2) }
fn explain__seemingly_good_moves(a0: &mut keymove_tactics::Analyst<'_>, a1: &keymove_core::Puzzle, a2: &[keymove_core::shakmaty::Move], a3: std::option::Option<&keymove_report::Tree>, a4: keymove_tactics::Effort) -> std::result::Result<std::vec::Vec<keymove_report::Remark>, keymove_tactics::EngineError> { keymove_tactics::explain::seemingly_good_moves(a0, a1, a2, a3, a4) }
fn explain__solving_chance(a0: i32, a1: i32) -> f64 { keymove_tactics::explain::solving_chance(a0, a1) }
fn find_line(a0: &mut keymove_tactics::Analyst<'_>, a1: &keymove_core::shakmaty::Chess, a2: std::option::Option<keymove_core::shakmaty::Move>, a3: keymove_tactics::Effort) -> std::result::Result<std::result::Result<keymove_tactics::Tactic, keymove_tactics::NoLine>, keymove_tactics::EngineError> { keymove_tactics::find_line(a0, a1, a2, a3) }
fn lichess_line(a0: &mut keymove_tactics::Analyst<'_>, a1: &keymove_core::shakmaty::Chess, a2: keymove_tactics::Effort, a3: f64) -> std::result::Result<std::result::Result<keymove_tactics::Tactic, keymove_tactics::NoLine>, keymove_tactics::EngineError> { keymove_tactics::lichess_line(a0, a1, a2, a3) }
use keymove_tactics::tree as _;
fn tree__ClassLimits(it: keymove_tactics::tree::ClassLimits) {
    let _: i32 = it.0;
    let _: i32 = it.1;
    let _ = keymove_tactics::tree::ClassLimits(it.0, it.1);
}
fn tree__ClassLimits__class(a0: keymove_tactics::tree::ClassLimits, a1: f64) -> keymove_report::Difficulty { <keymove_tactics::tree::ClassLimits>::class(a0, a1) }
fn tree__ClassLimits_is_0(it: keymove_tactics::tree::ClassLimits) -> impl serde::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn tree__Classifier(it: keymove_tactics::tree::Classifier) {  }
fn tree__Classifier__shipped() -> &'static keymove_tactics::tree::Classifier { <keymove_tactics::tree::Classifier>::shipped() }
fn tree__Classifier__train(a0: &[(&keymove_report::Tree, f64)]) -> std::result::Result<keymove_tactics::tree::Classifier, keymove_tactics::tree::ClassifierError> { <keymove_tactics::tree::Classifier>::train(a0) }
fn tree__Classifier__from_json(a0: &str) -> std::result::Result<keymove_tactics::tree::Classifier, keymove_tactics::tree::ClassifierError> { <keymove_tactics::tree::Classifier>::from_json(a0) }
fn tree__Classifier__to_json<'this>(a0: &'this keymove_tactics::tree::Classifier) -> std::string::String { <keymove_tactics::tree::Classifier>::to_json(a0) }
fn tree__Classifier__rating<'this>(a0: &'this keymove_tactics::tree::Classifier, a1: &keymove_report::Tree) -> std::option::Option<f64> { <keymove_tactics::tree::Classifier>::rating(a0, a1) }
fn tree__Classifier__trained_on<'this>(a0: &'this keymove_tactics::tree::Classifier) -> (&'this str, keymove_tactics::tree::TreeOptions) { <keymove_tactics::tree::Classifier>::trained_on(a0) }
fn tree__Classifier__importance<'this>(a0: &'this keymove_tactics::tree::Classifier) -> impl std::iter::Iterator<Item = (&'this str, f64)> { <keymove_tactics::tree::Classifier>::importance(a0) }
fn tree__Classifier_is_0(it: keymove_tactics::tree::Classifier) -> impl serde::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn tree__Classifier_is_1<'de>(it: keymove_tactics::tree::Classifier) -> impl serde::Deserialize<'de> { it }
fn tree__ClassifierError(it: keymove_tactics::tree::ClassifierError) { match it {
    keymove_tactics::tree::ClassifierError::Malformed { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove_tactics::tree::ClassifierError::Malformed(f_0); }
    keymove_tactics::tree::ClassifierError::Format { 0: f_0 } => { let _: u64 = f_0; let _ = keymove_tactics::tree::ClassifierError::Format(f_0); }
    keymove_tactics::tree::ClassifierError::Training { 0: f_0 } => { let _: std::string::String = f_0; let _ = keymove_tactics::tree::ClassifierError::Training(f_0); }
    _ => {}
} }
fn tree__ClassifierError_is_0(it: keymove_tactics::tree::ClassifierError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn tree__TreeOptions(it: keymove_tactics::tree::TreeOptions) {
    let _: u8 = it.plies;
    let _: u8 = it.depth;
    let _: i32 = it.winning;
    let _: i32 = it.margin;
    let _: usize = it.node_cap;
}
fn tree__TreeOptions_is_0(it: keymove_tactics::tree::TreeOptions) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn tree__grow(a0: &mut keymove_tactics::Analyst<'_>, a1: &keymove_core::Puzzle, a2: &keymove_tactics::tree::TreeOptions) -> std::result::Result<keymove_report::Tree, keymove_tactics::EngineError> { keymove_tactics::tree::grow(a0, a1, a2) }
fn verify(a0: &mut keymove_tactics::Analyst<'_>, a1: &keymove_core::Puzzle, a2: keymove_tactics::Effort) -> std::result::Result<keymove_report::Verification, keymove_tactics::EngineError> { keymove_tactics::verify(a0, a1, a2) }
}
