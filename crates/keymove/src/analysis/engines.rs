//! Which engine does the searching.

use std::{
    path::Path,
    sync::{
        Arc, LazyLock, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use keymove_core::{Budget, shakmaty::Chess};
use keymove_rating::{Guesses, Shipped};
use keymove_tactics::{
    Answer, Builtin, Engine, EngineError, EngineOption, Guide, Query, Session, Tables, Uci,
};

use super::Rater;

/// The small network's guesses at the move. They do not depend on which network rates.
#[derive(Debug)]
pub(super) struct Policy;

impl Policy {
    pub fn guide(engine: Builtin) -> Builtin {
        engine.with_guide(Arc::new(Self))
    }

    pub fn guesses(position: &Chess) -> Option<Guesses> {
        Rater::shipped(Shipped::SmallNetwork).ok()?.model().guesses(position)
    }
}

impl Guide for Policy {
    fn chances(&self, position: &Chess) -> Vec<f32> {
        Self::guesses(position).map(|guesses| guesses.considered).unwrap_or_default()
    }
}

/// The same network's first glance, which is what a player thinks of before calculating.
#[derive(Debug)]
pub(super) struct Glance;

impl Guide for Glance {
    fn chances(&self, position: &Chess) -> Vec<f32> {
        Policy::guesses(position).map(|guesses| guesses.glance).unwrap_or_default()
    }
}

static BUILTIN: LazyLock<Arc<dyn Engine>> =
    LazyLock::new(|| Arc::new(Policy::guide(Builtin::new())));

/// A choice of engine. Clones share the engine.
#[derive(Debug, Clone)]
pub struct EngineChoice {
    engine: Arc<OnceLock<Arc<dyn Engine>>>,
    is_automatic: bool,
    settings: UciSettings,
    options: Arc<[EngineOption]>,
    tables: Option<Tables>,
    /// The built-in engine, with those tables.
    builtin: Option<Arc<dyn Engine>>,
}

/// How an outside engine is run.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct UciSettings {
    /// How long a search may take before the engine is restarted.
    pub timeout: Duration,
    /// What its centipawns are multiplied by, if not by the factor that its name calls for.
    pub score_scale: Option<f64>,
}

impl Default for UciSettings {
    fn default() -> Self {
        Self { timeout: Uci::USUAL_TIMEOUT, score_scale: None }
    }
}

impl UciSettings {
    fn start(
        self,
        program: &Path,
        options: &[EngineOption],
        tables: Option<Tables>,
        budget: &Budget,
    ) -> Result<Arc<dyn Engine>, EngineError> {
        let engine = Uci::start_with_options(program, self.timeout, options, budget)?;
        let engine = tables.into_iter().fold(engine, Uci::with_tables);
        Ok(Arc::new(self.score_scale.into_iter().fold(engine, Uci::with_score_scale)))
    }
}

impl Default for EngineChoice {
    fn default() -> Self {
        Self::auto(UciSettings::default())
    }
}

impl EngineChoice {
    /// Stockfish if it is installed, else the built-in engine. Nothing starts until it is needed.
    pub fn auto(settings: UciSettings) -> Self {
        Self::auto_with(settings, None)
    }

    /// [`Self::auto`], where either engine probes `tables`.
    pub fn auto_with(settings: UciSettings, tables: Option<Tables>) -> Self {
        let with_tables = |tables| Arc::new(Policy::guide(Builtin::new()).with_tables(tables)) as _;
        let builtin = tables.clone().map(with_tables);
        Self {
            engine: Arc::default(),
            is_automatic: true,
            settings,
            options: Arc::default(),
            tables,
            builtin,
        }
    }

    /// [`Self::builtin`], probing `tables`.
    pub fn builtin_with(tables: Option<Tables>) -> Self {
        let open = Self::auto_with(UciSettings::default(), tables);
        open.fixed(Arc::clone(open.own_engine()))
    }

    /// The built-in engine as it was at `revision`, if this build has that one.
    pub fn builtin_of_revision(revision: u32, tables: Option<Tables>) -> Option<Self> {
        let engine = Policy::guide(Builtin::of_revision(revision)?);
        Some(Self::of(Arc::new(tables.into_iter().fold(engine, Builtin::with_tables))))
    }

    /// The tables that its engine probes.
    pub fn tables(&self) -> Option<&Tables> {
        self.tables.as_ref()
    }

    fn own_engine(&self) -> &Arc<dyn Engine> {
        self.builtin.as_ref().unwrap_or_else(|| &BUILTIN)
    }

    fn fixed(&self, engine: Arc<dyn Engine>) -> Self {
        Self { engine: Arc::new(engine.into()), is_automatic: false, ..self.clone() }
    }

    /// The built-in engine, guided by the policy network.
    pub fn builtin() -> Self {
        Self::builtin_with(None)
    }

    /// The UCI engine at `program`, which is started at once.
    pub fn program(program: &Path, settings: UciSettings) -> Result<Self, EngineError> {
        Self::program_with(program, settings, &[], &Budget::unlimited())
    }

    /// [`Self::program`] with `options` set. It must say that it is an engine before `budget` ends.
    pub fn program_with(
        program: &Path,
        settings: UciSettings,
        options: &[EngineOption],
        budget: &Budget,
    ) -> Result<Self, EngineError> {
        Self::auto(settings).with_program(program, options, budget)
    }

    /// [`Self::program_with`], with the settings and the tables of this choice.
    pub fn with_program(
        &self,
        program: &Path,
        options: &[EngineOption],
        budget: &Budget,
    ) -> Result<Self, EngineError> {
        let engine = self.settings.start(program, options, self.tables.clone(), budget).map_err(
            |error| match error {
                EngineError::OutOfBudget => EngineError::Start {
                    program: program.display().to_string(),
                    cause: "it did not answer within the time limit".into(),
                },
                other => other,
            },
        )?;
        Ok(Self { options: options.into(), ..self.fixed(engine) })
    }

    /// The same engine, leaving to the built-in one the positions that no game can reach.
    pub(crate) fn with_fallback(self) -> Self {
        Self { is_automatic: true, ..self }
    }

    /// Any engine.
    pub fn of(engine: Arc<dyn Engine>) -> Self {
        Self::default().fixed(engine)
    }

    /// The engine.
    pub fn engine(&self) -> &dyn Engine {
        &**self.engine.get_or_init(|| {
            let stockfish = Uci::find_stockfish().and_then(|program| {
                self.settings.start(&program, &[], self.tables.clone(), &Budget::unlimited()).ok()
            });
            stockfish.unwrap_or_else(|| Arc::clone(self.own_engine()))
        })
    }

    /// The engine for one position. If the choice is open, the built-in one takes those that no
    /// game can reach, on which others may crash.
    pub fn engine_for(&self, position: &Chess) -> &dyn Engine {
        if self.is_automatic && !Uci::accepts(position) {
            &**self.own_engine()
        } else {
            self.engine()
        }
    }

    /// All that decides the engine's scores, in words that later releases keep.
    pub(crate) fn description(&self) -> String {
        self.describe(self.engine())
    }

    pub(super) fn description_for(&self, position: &Chess) -> String {
        self.describe(self.engine_for(position))
    }

    fn describe(&self, engine: &dyn Engine) -> String {
        let tables = engine.tables().map_or(String::new(), |tables| format!(", with {tables}"));
        if let Some(revision) = engine.revision() {
            return format!("{}, revision {revision}{tables}", engine.name());
        }
        let scale = self.settings.score_scale.map(|scale| format!(", scaled by {scale}"));
        let options = self.options.iter().map(|option| format!(", {option}"));
        [engine.name().to_owned()].into_iter().chain(scale).chain(options).chain([tables]).collect()
    }

    /// The same engine for one job. Shutting that down ends the job's searches, and not the engine.
    #[must_use]
    pub fn lend(&self) -> Self {
        let loan = Loan { owner: self.clone(), is_ended: AtomicBool::new(false) };
        Self { engine: Self::of(Arc::new(loan)).engine, ..self.clone() }
    }

    /// Ends the engine's processes, if it has any.
    pub fn shut_down(&self) {
        self.engine.get_or_init(|| Arc::clone(&BUILTIN)).shut_down();
    }
}

#[derive(Debug)]
struct Loan {
    owner: EngineChoice,
    is_ended: AtomicBool,
}

struct LentSession<'a>(Box<dyn Session + 'a>, &'a AtomicBool);

impl Engine for Loan {
    fn name(&self) -> &str {
        self.owner.engine().name()
    }

    fn session(&self) -> Result<Box<dyn Session + '_>, EngineError> {
        Ok(Box::new(LentSession(self.owner.engine().session()?, &self.is_ended)))
    }

    fn revision(&self) -> Option<u32> {
        self.owner.engine().revision()
    }

    fn tables(&self) -> Option<&Tables> {
        self.owner.engine().tables()
    }

    fn caution(&self) -> f64 {
        self.owner.engine().caution()
    }

    fn shut_down(&self) {
        self.is_ended.store(true, Ordering::Relaxed);
    }
}

impl Session for LentSession<'_> {
    fn search(&mut self, query: &Query) -> Result<Answer, EngineError> {
        if self.1.load(Ordering::Relaxed) {
            Err(EngineError::OutOfBudget)
        } else {
            self.0.search(query)
        }
    }
}
