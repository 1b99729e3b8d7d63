//! `atc/autopilot`.

use std::{
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{Mutex, atomic::Ordering::Relaxed},
};

use atc::{AutopilotGame, Flight, Replay};
use diagnostic::{Code, Diagnostic, Result};
use dice::{
    Lease, Shortage,
    trials::{self, Halt},
};
use input::{Content, Whole, numbers::grouped, readable};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{FieldFile, OpenField, check::impossible_flights};
use crate::{Context, Job, MAX_FILE_BYTES, Question};

/// The most planes that a game may be asked to bring home.
pub const MOST_PLANES: u64 = 1_000_000_000_000;

/// The most games of one request.
pub const MOST_GAMES: u64 = 1_000_000;

const USUAL_PLANES: u64 = 1000;

/// A plane's commands in a replay: about five, of five bytes each, with room to spare.
const REPLAY_BYTES_A_PLANE: u64 = 40;

/// An update in a replay is a line break, which JSON writes as `\n`.
const REPLAY_BYTES_AN_UPDATE: u64 = 2;

/// A game's row of the answer, in memory and as JSON.
const BYTES_A_RESULT: u64 = 400;

const UPDATES_BETWEEN_PROGRESS: u64 = 1024;

/// A seed as `atc -r` reads it: any whole number, of which the low 32 bits count.
#[derive(Clone, Copy, Debug)]
pub struct AtcSeed(pub i32);

readable!(AtcSeed as i64, |value| match &value.content {
    Content::Text { text: typed, .. } | Content::Number { typed, .. } if typed.parse::<i128>().is_ok() => {
        Ok(Self(atc::read_seed(typed)))
    }
    _ => value.whole(i64::MIN..=i64::MAX).map(|seed| Self(seed as i32)),
});

/// Asks the autopilot to fly one game or many.
#[derive(Default, Deserialize, JsonSchema)]
pub struct AutopilotRequest {
    /// The field, `default` if it is left out.
    pub field: Option<FieldFile>,
    /// The seed of the first game, as `atc -r` takes it. A new one is chosen if it is left out.
    pub seed: Option<AtcSeed>,
    /// A game ends once this many planes are safe, 1,000 by default.
    pub planes: Option<Whole<1, MOST_PLANES>>,
    /// How many games to fly, one by default. Their seeds count up.
    pub games: Option<Whole<1, MOST_GAMES>>,
    /// How many games to fly at once, one for each core by default. The result is the same.
    pub threads: Option<Whole<1, 1024>>,
    /// Whether the answer should have the game's replay.
    pub record: Option<bool>,
}

/// How the autopilot's games went.
#[derive(Serialize, JsonSchema)]
pub struct AutopilotResult {
    /// The field's name.
    pub field: String,
    /// All the games together: the first seed, the sums, and the first loss.
    #[serde(flatten)]
    pub total: Flight,
    /// How many games were lost.
    pub lost: u64,
    /// Each game.
    pub games: Vec<Flight>,
    /// The game as `atc replay` reads it, if it was recorded.
    pub replay: Option<Replay>,
}

impl AutopilotResult {
    /// The result of one game.
    pub fn of_game(field: &OpenField, game: &AutopilotGame) -> Self {
        let replay = game.replay(&field.name, &field.text);
        Self { replay, ..Self::of_games(field, game.flight().seed, vec![game.flight()]) }
    }

    fn of_games(field: &OpenField, seed: i32, games: Vec<Flight>) -> Self {
        let sum = |of: fn(&Flight) -> u64| games.iter().map(of).sum();
        let total = Flight {
            seed,
            safe: sum(|game| game.safe),
            updates: sum(|game| game.updates),
            loss: games.iter().find_map(|game| game.loss.clone()),
            stalled: games.iter().any(|game| game.stalled),
            commands: sum(|game| game.commands),
            most_flying: games.iter().map(|game| game.most_flying).max().unwrap_or(0),
        };
        let lost = sum(|game| game.loss.is_some().into());
        Self { field: field.name.clone(), total, lost, games, replay: None }
    }
}

impl Question for AutopilotRequest {
    const NAME: &'static str = "atc/autopilot";
    type Figures = AutopilotResult;

    fn answer(self, context: &mut Context) -> Result<AutopilotResult> {
        let field = self.field.unwrap_or_default().read(context)?;
        let seed = self.seed.map_or_else(|| context.job.host.new_seed() as i32, |seed| seed.0);
        let planes = self.planes.map_or(USUAL_PLANES, |planes| planes.0);
        let games = self.games.map_or(1, |games| games.0);
        let is_recorded = self.record.unwrap_or(false);
        let result = if games == 1 {
            fly_one(&field, seed, planes, is_recorded, &mut context.job)?
        } else if is_recorded {
            let error = Diagnostic::new("only one game can be recorded at a time").code(Code::Conflict);
            return Err(error.of_key("record").hint("ask for one game, with its seed"));
        } else {
            let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.0 as usize));
            let seeds = Vec::from_iter(atc::seeds_from(seed).take(games as usize));
            AutopilotResult::of_games(
                &field,
                seed,
                fly_many(&field, &seeds, planes, threads, &mut context.job)?,
            )
        };
        if result.lost > 0 || result.total.stalled {
            context.warn(impossible_flights(&field.field, context.job.cancel));
        }
        Ok(result)
    }
}

fn lease<'a>(job: &Job<'a>, threads: Option<NonZeroUsize>, bytes_each: u64) -> Result<Lease<'a>> {
    job.memory.lease(threads, bytes_each).map_err(|shortage| match shortage {
        Shortage::InUse => Diagnostic::new("other work is using the memory that this needs").code(Code::Busy),
        Shortage::TooLarge => Diagnostic::new("there is not enough free memory for this")
            .code(Code::Memory)
            .hint("ask for fewer games, or record fewer planes"),
    })
}

/// The memory for one autopilot or coach.
pub(super) fn lease_one<'a>(job: &Job<'a>, field: &atc::Field) -> Result<Lease<'a>> {
    lease(job, NonZeroUsize::new(1), atc::Autopilot::most_bytes(field))
}

fn too_long_to_record(most_planes: u64) -> Diagnostic {
    Diagnostic::new("a replay of this game would be larger than the limit of 256 MiB")
        .code(Code::Limit)
        .of_key("planes")
        .hint(format!("record {} planes at most on this field", grouped(most_planes as f64, 0)))
}

fn fly_one(
    field: &OpenField,
    seed: i32,
    planes: u64,
    is_recorded: bool,
    job: &mut Job,
) -> Result<AutopilotResult> {
    let mut game = AutopilotGame::new(field.field.clone(), seed);
    let mut bytes = atc::Autopilot::most_bytes(&field.field);
    if is_recorded {
        let bytes_a_plane = REPLAY_BYTES_A_PLANE + REPLAY_BYTES_AN_UPDATE * u64::from(field.field.newplane);
        let most_planes = MAX_FILE_BYTES as u64 / bytes_a_plane;
        if planes > most_planes {
            return Err(too_long_to_record(most_planes));
        }
        // The keys are held by the game, by its replay and as JSON.
        bytes += 3 * planes * bytes_a_plane;
        game.record();
    }
    let _memory = lease(job, Some(NonZeroUsize::MIN), bytes)?;
    while !game.is_over(planes) && !job.cancel.load(Relaxed) {
        game.step();
        let sky = game.game().sky();
        if sky.clock.is_multiple_of(UPDATES_BETWEEN_PROGRESS) {
            (job.progress)(sky.safe, planes);
            // Planes come more slowly than `newplane` says where they block the exits.
            if is_recorded && game.replay_bytes() > MAX_FILE_BYTES - input::MAX_TEXT_BYTES {
                return Err(too_long_to_record(sky.safe / 10 * 9));
            }
        }
    }
    Ok(AutopilotResult::of_game(field, &game))
}

/// A game that is stopped early still counts, as far as it got.
fn fly_many(
    field: &OpenField,
    seeds: &[i32],
    planes: u64,
    threads: Option<NonZeroUsize>,
    job: &mut Job,
) -> Result<Vec<Flight>> {
    let games = seeds.len() as u64;
    let _results = lease(job, Some(NonZeroUsize::MIN), games * BYTES_A_RESULT)?;
    let memory = lease(job, threads, atc::Autopilot::most_bytes(&field.field))?;
    let flights = Mutex::new(vec![None; seeds.len()]);
    let fly = |index: u64, halt: Halt| {
        let mut game = AutopilotGame::new(field.field.clone(), seeds[index as usize]);
        while !game.is_over(planes) && !halt.is_asked() {
            game.step();
        }
        flights.lock().expect("no game panics")[index as usize] = Some(game.flight());
    };
    let mut done = 0;
    let count = |()| {
        done += 1;
        (job.progress)(done, games);
        ControlFlow::Continue(())
    };
    trials::run(games, memory.threads, job.cancel, || fly, count);
    Ok(flights.into_inner().expect("no game panics").into_iter().flatten().collect())
}
