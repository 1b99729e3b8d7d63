//! The trials so far, summed up.

use dice::{Rate, Sample};

use super::{
    damage::{DamageSplit, add_damage},
    log::Log,
    outcome::Winner,
    side::{Side, Sides},
    spoils::Spoils,
};

#[derive(Default)]
pub(crate) struct Tally {
    /// By [`Winner`].
    wins: [u64; 3],
    pub(crate) waves_won: Vec<u64>,
    pub(crate) rounds: Sample,
    /// For each group, in the order in which they fire.
    pub(crate) survivors: Sides<Vec<Sample>>,
    /// The value that each side loses, or its units if none has a cost.
    pub(crate) losses: Sides<Sample>,
    /// The planet's figures, or the spoils'.
    pub(crate) extras: Vec<Sample>,
    pub(crate) damage: Option<Sides<DamageSplit>>,
}

fn extend<'a>(samples: &mut Vec<Sample>, columns: impl Iterator<Item = &'a [f64]>) {
    for (index, values) in columns.enumerate() {
        if index == samples.len() {
            samples.push(Sample::default());
        }
        samples[index].extend(values);
    }
}

impl Tally {
    pub(crate) fn add(&mut self, log: &Log) {
        self.waves_won.resize(log.waves_won.len(), 0);
        self.waves_won.iter_mut().zip(&log.waves_won).for_each(|(sum, won)| *sum += won);
        self.rounds.extend(log.rounds());
        for side in Side::BOTH {
            extend(&mut self.survivors[side], log.survivors(side));
            self.losses[side].extend(log.losses(side));
        }
        extend(&mut self.extras, log.extras());
        for winner in [Winner::Attacker, Winner::Defender, Winner::Draw] {
            self.wins[winner as usize] += log.wins(winner);
        }
        if let Some(damage) = &log.damage {
            add_damage(&mut self.damage, damage);
        }
    }

    pub(crate) fn runs(&self) -> u64 {
        self.wins.iter().sum()
    }

    pub(crate) fn wins(&self, winner: Winner) -> u64 {
        self.wins[winner as usize]
    }

    pub(crate) fn rate(&self, winner: Winner) -> Rate {
        Rate::new(self.wins[winner as usize], self.runs())
    }

    /// The attacker's chance of winning, or the defender's of not being beaten.
    pub(crate) fn success(&self, side: Side) -> Rate {
        let won = self.wins[Winner::Attacker as usize];
        Rate::new(if side == Side::Attacker { won } else { self.runs() - won }, self.runs())
    }

    pub(crate) fn mean_loss(&self, side: Side) -> f64 {
        self.losses[side].summary().mean
    }

    /// A side's profit with the debris, in a game that has spoils.
    pub(crate) fn mean_profit(&self, side: Side) -> Option<f64> {
        (self.extras.len() >= Spoils::KEYS.len()).then(|| self.extras[Spoils::PROFITS[side]].summary().mean)
    }

    /// Less if it went worse for a side: by its chance, and then by its losses.
    pub(crate) fn compare(&self, other: &Self, side: Side) -> std::cmp::Ordering {
        let by_chance = self.success(side).p.total_cmp(&other.success(side).p);
        by_chance.then_with(|| other.mean_loss(side).total_cmp(&self.mean_loss(side)))
    }

    pub(crate) fn mean_survivors(&self) -> Sides<Vec<f64>> {
        self.survivors.map(|groups| groups.iter().map(|left| left.summary().mean).collect())
    }
}
