//! The outcomes of one block of trials, a column for each figure.

use std::sync::Arc;

use dice::Dice;
use serde::{Deserialize, Serialize};

use super::{
    damage::{DamageSplit, add_damage},
    outcome::{Outcome, Winner},
    roster::Listing,
    side::{Side, Sides},
    spoils::{Aftermath, Spoils},
};

/// What turns a trial into figures.
#[derive(Default)]
struct Stakes {
    /// Each group's count, and the cost of one unit. Where no group has a cost, each unit counts as 1.
    groups: Sides<Vec<(u64, f64)>>,
    aftermath: Option<Box<dyn Aftermath>>,
    waves: usize,
}

/// The columns are the rounds; each side's groups, then its value lost; and the planet's figures or the spoils'.
/// The spoils' are followed by any rarities, and by each party's plunder.
#[derive(Serialize, Deserialize)]
pub(crate) struct Log {
    /// Like the dice, they are only for recording, and stay behind when a log is passed to another worker.
    #[serde(skip)]
    stakes: Arc<Stakes>,
    /// For what follows a battle that a fast engine has fought.
    #[serde(skip)]
    dice: Option<Box<Dice>>,
    /// How many each side has.
    groups: Sides<usize>,
    cells: Vec<f64>,
    rows: usize,
    columns: usize,
    pub(crate) winners: Vec<Winner>,
    pub(crate) waves_won: Vec<u64>,
    pub(crate) damage: Option<Sides<DamageSplit>>,
    /// The last trial, in a log that has no columns.
    #[serde(skip)]
    kept: Option<Outcome>,
}

impl Log {
    /// A log with no room, to make others from.
    pub(super) fn blank(
        groups: &Sides<Vec<&Listing>>,
        aftermath: Option<Box<dyn Aftermath>>,
        waves: usize,
    ) -> Self {
        let stakes = |groups: &Vec<&Listing>| {
            let unpriced = f64::from(groups.iter().all(|group| group.cost.total().is_none()));
            groups.iter().map(|group| (group.count, group.cost.total().unwrap_or(unpriced))).collect()
        };
        let waves = if waves > 1 { waves } else { 0 };
        Self::new(Arc::new(Stakes { groups: groups.map(stakes), aftermath, waves }), 0)
    }

    fn new(stakes: Arc<Stakes>, rows: usize) -> Self {
        let more = stakes
            .aftermath
            .as_ref()
            .map_or(0, |it| usize::from(it.has_rarities()) * Spoils::RARITIES + it.parties().len());
        Self {
            cells: vec![0.0; rows * (3 + stakes.groups.all().count() + Spoils::KEYS.len() + more)],
            waves_won: vec![0; stakes.waves],
            groups: stakes.groups.map(Vec::len),
            stakes,
            dice: None,
            rows,
            columns: 0,
            winners: Vec::with_capacity(rows),
            damage: None,
            kept: None,
        }
    }

    /// An empty log for so many trials of the same battle.
    pub(crate) fn with_room(&self, rows: usize, dice: Dice) -> Self {
        Self { dice: Some(Box::new(dice)), ..Self::new(self.stakes.clone(), rows) }
    }

    /// The outcome of the one trial that `fight` records.
    pub(crate) fn one<E>(fight: impl FnOnce(&mut Self) -> Result<(), E>) -> Result<Outcome, E> {
        let mut log = Self { rows: 1, kept: Some(Outcome::default()), ..Self::new(Arc::default(), 0) };
        fight(&mut log)?;
        Ok(Outcome { damage: log.damage, ..log.kept.unwrap_or_default() })
    }

    pub(crate) fn room(&self) -> usize {
        self.rows - self.winners.len()
    }

    pub(crate) fn wins(&self, winner: Winner) -> u64 {
        self.winners.iter().filter(|&&other| other == winner).count() as u64
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = &[f64]> {
        self.cells.chunks(self.rows).take(self.columns)
    }

    fn first_column(&self, side: Side) -> usize {
        if side == Side::Attacker { 1 } else { self.groups.attacker + 2 }
    }

    pub(crate) fn rounds(&self) -> &[f64] {
        &self.cells[..self.rows]
    }

    /// A column for each of a side's groups, in the order in which they fire.
    pub(crate) fn survivors(&self, side: Side) -> impl Iterator<Item = &[f64]> {
        self.columns().skip(self.first_column(side)).take(self.groups[side])
    }

    /// The value that a side lost, or its units if none has a cost.
    pub(crate) fn losses(&self, side: Side) -> &[f64] {
        &self.cells[(self.first_column(side) + self.groups[side]) * self.rows..][..self.rows]
    }

    /// What a side would lose with all its units.
    pub(crate) fn worth(&self, side: Side) -> f64 {
        self.stakes.groups[side].iter().map(|&(count, cost)| count as f64 * cost).sum()
    }

    /// The columns of the planet or of the spoils.
    pub(crate) fn extras(&self) -> impl Iterator<Item = &[f64]> {
        self.columns().skip(3 + self.groups.attacker + self.groups.defender)
    }

    /// Adds the damage of trials whose outcomes do not have their own.
    pub(crate) fn add_damage(&mut self, damage: &Sides<DamageSplit>) {
        add_damage(&mut self.damage, damage);
    }

    pub(crate) fn record(&mut self, outcome: &Outcome) {
        if let Some(damage) = &outcome.damage {
            self.add_damage(damage);
        }
        match &mut self.kept {
            Some(kept) => kept.clone_from(outcome),
            None => self.fill_row(outcome),
        }
        self.winners.push(outcome.winner);
        self.waves_won
            .iter_mut()
            .zip(0..)
            .for_each(|(won, wave)| *won += u64::from(outcome.waves_won >> wave & 1));
    }

    fn fill_row(&mut self, outcome: &Outcome) {
        let mut column = 0;
        let mut put = |value: f64| {
            self.cells[column * self.rows + self.winners.len()] = value;
            column += 1;
        };
        // Signed integers convert faster.
        let float = |count: u64| count as i64 as f64;
        put(float(outcome.rounds));
        for side in Side::BOTH {
            let mut value_lost = 0.0;
            for (&left, &(count, cost)) in outcome.survivors[side].iter().zip(&self.stakes.groups[side]) {
                put(float(left));
                value_lost += float(count - left) * cost;
            }
            put(value_lost);
        }
        if let Some(left) = outcome.planet {
            left.figures().map(float).into_iter().for_each(&mut put);
        }
        if let (Some(aftermath), Some(dice)) = (&self.stakes.aftermath, &mut self.dice) {
            let is_won = outcome.winner == Winner::Attacker;
            let spoils = outcome
                .spoils
                .unwrap_or_else(|| aftermath.spoils(is_won, &outcome.survivors, dice, &mut |_| ()));
            spoils.columns().into_iter().for_each(&mut put);
            if aftermath.has_rarities() {
                spoils.rarities().into_iter().for_each(&mut put);
            }
            for party in aftermath.parties() {
                put(spoils.plunder.iter().sum::<f64>()
                    * aftermath.share_of_plunder(party, &outcome.survivors.attacker));
            }
        }
        self.columns = column;
    }
}
