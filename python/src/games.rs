//! Many games of atc, stepped in one call.

use std::{sync::Arc, thread};

use ask::atc::RadarMap;
use atc::{
    Field,
    episode::{CHOICES, Episode, FEATURES},
    screen,
};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use crate::{game::open_field, value_error};

const OBSERVATION: usize = 26 * FEATURES;
const MASK: usize = 26 * (CHOICES[0] + CHOICES[1]);
const ACTION: usize = 26 * 2;

/// A step is so quick that a thread is only worth waking for this many.
const GAMES_A_THREAD: usize = 512;

/// The same for the autopilot, which thinks for longer.
const EXPERTS_A_THREAD: usize = 16;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Observations and masks; and for each game its reward, whether it is lost, its clock, and its planes that are safe.
type Step<'py> =
    (Array<'py, i16>, Array<'py, bool>, Array<'py, f32>, Array<'py, bool>, Array<'py, i64>, Array<'py, i64>);

/// Threads that have ended by the time that this is dropped.
struct Pool {
    rayon: Option<ThreadPool>,
    threads: Vec<thread::JoinHandle<()>>,
    /// The threads do not survive a fork.
    process: u32,
}

impl Pool {
    /// So many threads, or for 0 one for each core. `None` if the system will not give them.
    fn start(count: usize) -> Option<Self> {
        let mut threads = Vec::new();
        let spawn = |worker: rayon::ThreadBuilder| {
            thread::Builder::new().spawn(|| worker.run()).map(|thread| threads.push(thread))
        };
        let rayon = ThreadPoolBuilder::new().num_threads(count).spawn_handler(spawn).build().ok()?;
        Some(Self { rayon: Some(rayon), threads, process: std::process::id() })
    }

    fn running(&self) -> Option<&ThreadPool> {
        self.rayon.as_ref().filter(|_| self.process == std::process::id())
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        if self.running().is_some() {
            self.rayon = None;
            self.threads.drain(..).for_each(|thread| _ = thread.join());
        } else {
            std::mem::forget((self.rayon.take(), std::mem::take(&mut self.threads)));
        }
    }
}

#[pyclass(module = "theorycraft._native")]
pub struct Games {
    field: Arc<Field>,
    episodes: Vec<Episode>,
    pool: Option<Pool>,
    #[pyo3(get)]
    warnings: String,
}

impl Games {
    /// Calls `work` on every job, on all cores if there are over `least`.
    fn for_each<J: Send>(
        pool: Option<&Pool>,
        jobs: impl ExactSizeIterator<Item = J>,
        least: usize,
        work: impl Fn(J) + Sync,
    ) {
        match pool.and_then(Pool::running).filter(|_| jobs.len() > least) {
            Some(pool) => {
                let jobs: Vec<_> = jobs.collect();
                pool.install(|| jobs.into_par_iter().for_each(&work));
            }
            None => jobs.for_each(work),
        }
    }

    fn advance<'py>(
        &mut self,
        py: Python<'py>,
        step: impl Fn(usize, &mut Episode) -> f32 + Sync,
    ) -> Step<'py> {
        let count = self.episodes.len();
        let (mut observations, mut masks, mut rewards) =
            (vec![0; count * OBSERVATION], vec![false; count * MASK], vec![0.0; count]);
        let outputs = observations.chunks_mut(OBSERVATION).zip(masks.chunks_mut(MASK)).zip(&mut rewards);
        py.detach(|| {
            Self::for_each(
                self.pool.as_ref(),
                self.episodes.iter_mut().enumerate().zip(outputs),
                GAMES_A_THREAD,
                |((index, episode), ((observation, mask), reward))| {
                    *reward = step(index, episode);
                    episode.observe(observation, mask);
                },
            );
        });
        let games = || self.episodes.iter().map(Episode::game);
        (
            PyArray1::from_vec(py, observations),
            PyArray1::from_vec(py, masks),
            PyArray1::from_vec(py, rewards),
            PyArray1::from_iter(py, games().map(|game| game.loss().is_some())),
            PyArray1::from_iter(py, games().map(|game| game.sky().clock as i64)),
            PyArray1::from_iter(py, games().map(|game| game.sky().safe as i64)),
        )
    }
}

#[pymethods]
impl Games {
    /// The field is JSON, as in a request. Each game starts from its seed and is brought up to date by its history.
    #[new]
    fn new(field: &str, histories: Vec<(i32, Vec<u16>)>, threads: usize) -> PyResult<Self> {
        let (opened, warnings) = open_field(field)?;
        let field = opened.field;
        let resume = |(seed, history): &(i32, Vec<u16>)| Episode::resume(field.clone(), *seed, history);
        let episodes = Vec::from_iter(histories.iter().map(resume));
        let pool = if episodes.len() > 1 && threads != 1 { Pool::start(threads) } else { None };
        Ok(Self { field, episodes, pool, warnings })
    }

    fn histories(&self) -> Vec<(i32, Vec<u16>)> {
        self.episodes.iter().map(|episode| (episode.seed(), episode.history().to_vec())).collect()
    }

    /// Ends the threads. The games can still be played, on the caller's.
    fn close(&mut self) {
        self.pool = None;
    }

    /// A game that is not chosen goes on, and one with no seed starts the game that follows its last.
    fn reset<'py>(&mut self, py: Python<'py>, seeds: Vec<Option<i32>>, chosen: Vec<bool>) -> Step<'py> {
        self.advance(py, |index, episode| {
            match seeds.get(index).filter(|_| chosen.get(index) == Some(&true)) {
                Some(&Some(seed)) => *episode = Episode::new(episode.game().field().clone(), seed),
                Some(None) => episode.restart(),
                None => {}
            }
            0.0
        })
    }

    /// A game that has ended starts anew instead.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
        ended: PyReadonlyArray1<bool>,
    ) -> PyResult<Step<'py>> {
        let (actions, ended) = (actions.as_slice()?, ended.as_slice()?);
        if actions.len() != ACTION * self.episodes.len() || ended.len() != self.episodes.len() {
            return Err(value_error(
                "an action is 52 numbers for each game: a heading and an altitude for each letter",
            ));
        }
        let is_choice = |(part, &choice): (usize, &i64)| (0..CHOICES[part % 2] as i64).contains(&choice);
        if !actions.iter().enumerate().all(is_choice) {
            return Err(value_error(
                "in an action, each heading is from 0 to 8 and each altitude from 0 to 10",
            ));
        }
        Ok(self.advance(py, |index, episode| {
            if ended[index] {
                episode.restart();
                return 0.0;
            }
            episode.step(&actions[ACTION * index..][..ACTION])
        }))
    }

    fn expert<'py>(&mut self, py: Python<'py>) -> Array<'py, i64> {
        let mut actions = vec![0; ACTION * self.episodes.len()];
        let jobs = self.episodes.iter_mut().zip(actions.chunks_mut(ACTION));
        py.detach(|| {
            Self::for_each(self.pool.as_ref(), jobs, EXPERTS_A_THREAD, |(episode, action)| {
                episode.expert(action)
            })
        });
        PyArray1::from_vec(py, actions)
    }

    fn map(&self) -> String {
        serde_json::to_string(&RadarMap::of(&self.field)).expect("a map is plain data")
    }

    fn texts(&self) -> Vec<String> {
        self.episodes.iter().map(|episode| screen::text(episode.game().seen())).collect()
    }

    fn losses(&self) -> Vec<Option<String>> {
        self.episodes.iter().map(|episode| episode.game().loss().map(|loss| loss.to_string())).collect()
    }
}
