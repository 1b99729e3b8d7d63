//! Many games of atc, stepped in one call.

use std::sync::Arc;

use atc::{
    Field,
    episode::{CHOICES, Episode, FEATURES},
    screen,
};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use crate::{game::field, value_error};

const OBSERVATION: usize = 26 * FEATURES;
const MASK: usize = 26 * (CHOICES[0] + CHOICES[1]);
const ACTION: usize = 26 * 2;

/// A step is so quick that a thread is only worth waking for this many.
const GAMES_A_THREAD: usize = 512;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Observations and masks; and for each game its reward, whether it is lost, its clock, and its planes that are safe.
type Step<'py> =
    (Array<'py, i16>, Array<'py, bool>, Array<'py, f32>, Array<'py, bool>, Array<'py, i64>, Array<'py, i64>);

#[pyclass(module = "theorycraft._native")]
pub struct Games {
    field: Arc<Field>,
    episodes: Vec<Episode>,
    /// With the process that it is in, since its threads do not survive a fork. One game has none.
    pool: Option<(ThreadPool, u32)>,
}

impl Games {
    /// Calls `work` on every job, on all cores if there are over `least`.
    fn for_each<J: Send>(
        pool: Option<&(ThreadPool, u32)>,
        jobs: impl ExactSizeIterator<Item = J>,
        least: usize,
        work: impl Fn(J) + Sync,
    ) {
        match pool.filter(|(_, owner)| jobs.len() > least && *owner == std::process::id()) {
            Some((pool, _)) => {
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
    #[new]
    fn new(field: &str, seeds: Vec<i32>, threads: usize) -> PyResult<Self> {
        let (field, _) = self::field(field)?;
        let pool = (seeds.len() > 1 && threads != 1)
            .then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())
            .flatten()
            .zip(Some(std::process::id()));
        Ok(Self {
            episodes: seeds.into_iter().map(|seed| Episode::new(field.clone(), seed)).collect(),
            field,
            pool,
        })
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
            Self::for_each(self.pool.as_ref(), jobs, 16, |(episode, action)| episode.expert(action))
        });
        PyArray1::from_vec(py, actions)
    }

    fn map(&self) -> String {
        ask::atc::map(&self.field).to_string()
    }

    fn texts(&self) -> Vec<String> {
        self.episodes.iter().map(|episode| screen::text(episode.game().seen())).collect()
    }

    fn losses(&self) -> Vec<Option<String>> {
        self.episodes.iter().map(|episode| episode.game().loss().map(|loss| loss.to_string())).collect()
    }
}
