//! A whole raid: one wave after another, each meeting what the last one left, and what follows each.

use std::borrow::BorrowMut;

use diagnostic::{Code, Diagnostic, Result};
use dice::{Dice, Stream, Vectors, trials::Halt};

use super::{
    damage::add_damage,
    event::{Sink, Wounds},
    job::Engine,
    log::Log,
    outcome::{Fought, Outcome, Winner},
    ruleset::{FastEngine, Offer, Regime, Ruleset},
    side::Sides,
};

/// Nanoseconds to make ready for one wave: a copy of the battle, and for a fast engine its tables too.
const PLAIN_SET_UP: f64 = 2000.0;
const FAST_SET_UP: f64 = 30_000.0;

/// A sink that is also told where each wave begins and ends.
pub(crate) trait Witness: Sink {
    fn begin(&mut self, wave: &dyn Ruleset);

    /// `rebuilt` is how many of each of the defender's groups come back.
    fn end(&mut self, outcome: &Outcome, rebuilt: &[u64]);
}

/// What one wave leaves to the next.
struct Left {
    outcome: Outcome,
    /// For each of the defender's groups.
    rebuilt: Vec<u64>,
    /// Of the defender's survivors, where damage lasts.
    hulls: Vec<u64>,
}

impl Left {
    /// Lets what follows a battle happen.
    fn after<D: BorrowMut<Dice>>(wave: &dyn Ruleset, mut outcome: Outcome, dice: impl FnOnce() -> D) -> Self {
        let mut rebuilt = Vec::new();
        let is_won = outcome.winner == Winner::Attacker;
        outcome.spoils = wave.aftermath().map(|aftermath| {
            aftermath
                .spoils(is_won, &outcome.survivors, dice().borrow_mut(), &mut |count| rebuilt.push(count))
        });
        Self { outcome, rebuilt, hulls: Vec::new() }
    }

    /// Makes the defender what the next wave meets.
    fn pass_to(self, next: &mut dyn Ruleset) {
        for (index, group) in next.listings_mut().defender.into_iter().enumerate() {
            group.count = self.outcome.survivors.defender[index] + self.rebuilt.get(index).unwrap_or(&0);
        }
        if let Some(state) = self.outcome.planet {
            next.set_planet(state);
        }
        next.carry_over(&self.outcome, self.hulls);
    }
}

impl Outcome {
    /// Adds a wave, in which so many of each of the attacker's groups flew, to a whole raid.
    fn add_wave(&mut self, number: usize, flown: &[u64], wave: &Self) {
        for (index, left) in self.survivors.attacker.iter_mut().enumerate() {
            *left -= flown[index] - wave.survivors.attacker[index];
        }
        self.survivors.defender.clone_from(&wave.survivors.defender);
        self.waves_won |= u32::from(wave.winner == Winner::Attacker) << number;
        self.winner = if self.waves_won > 0 { Winner::Attacker } else { wave.winner };
        self.rounds += wave.rounds;
        self.planet = wave.planet;
        wave.damage.iter().for_each(|damage| add_damage(&mut self.damage, damage));
        self.spoils = wave.spoils.map(|spoils| spoils.after(self.spoils.unwrap_or_default()));
    }
}

fn quickest(offers: Vec<Offer>) -> Option<Offer> {
    offers.into_iter().min_by(|a, b| a.time.total_cmp(&b.time))
}

impl dyn Ruleset {
    pub(crate) fn waves(&self) -> usize {
        self.listings().attacker.iter().map(|group| group.wave + 1).max().unwrap_or(1)
    }

    /// Whether those who fight are not simply all who are listed.
    fn is_staged(&self) -> bool {
        self.waves() > 1 || !self.fleeing().is_empty()
    }

    /// The regimes that can fight all its waves.
    pub(crate) fn raid_offers(&self) -> Vec<Offer> {
        let waves = self.waves();
        let mut offers = self.offers();
        if self.is_staged() {
            offers.retain(|offer| offer.regime == Regime::Plain || self.wounds().is_none());
            for offer in &mut offers {
                let set_up = if offer.regime == Regime::Plain { PLAIN_SET_UP } else { FAST_SET_UP };
                offer.time = waves as f64 * (offer.time + set_up);
            }
        }
        offers
    }

    /// The quickest regime of an engine.
    pub(crate) fn choose(&self, engine: Engine) -> Result<Offer> {
        let mut offers = self.raid_offers();
        offers.retain(|offer| engine == Engine::Fast || offer.regime == Regime::Plain);
        quickest(offers).ok_or_else(|| {
            Diagnostic::new(
                "the plain engine keeps a record of each unit, and has a limit of 100,000,000 a side",
            )
            .code(Code::Limit)
            .hint("use the fast engine")
        })
    }

    /// The engine for all its waves, or `None` for the plain one.
    pub(super) fn raid_engine(&self, regime: Regime, vectors: Vectors) -> Option<Box<dyn FastEngine + '_>> {
        match regime {
            Regime::Plain => None,
            _ if self.is_staged() => Some(Box::new(Waves { battle: self, vectors })),
            _ => self.fast(regime, vectors),
        }
    }

    /// The whole raid on the plain engine, but for any wave that opens with more than `most_events`. That is summed up,
    /// unless the next wave needs each unit's wounds.
    pub(crate) fn raid(
        &self,
        most_events: f64,
        dice: &mut Stream,
        mut witness: Option<&mut dyn Witness>,
        halt: Halt,
    ) -> Fought<Outcome> {
        let is_staged = self.is_staged();
        let mut fight = |wave: &Self| {
            witness.iter_mut().for_each(|witness| witness.begin(wave));
            let sink = witness.as_deref_mut().map(|witness| witness as &mut dyn Sink);
            let mut wounds = Wounds { sink, hulls: Sides::default() };
            let outcome = if is_staged && wave.wounds().is_some() {
                wave.plain(dice, Some(&mut wounds), halt)?
            } else if most_events.is_finite() && wave.opening_events() > most_events {
                wave.sum_up(dice, wounds.sink.take().unwrap_or(&mut ()), halt)?
            } else {
                wave.plain(dice, wounds.sink.take(), halt)?
            };
            let left = Left { hulls: wounds.hulls.defender, ..Left::after(wave, outcome, || dice.bulk()) };
            witness.iter_mut().for_each(|witness| witness.end(&left.outcome, &left.rebuilt));
            Ok(left)
        };
        if is_staged { self.wave_by_wave(fight) } else { fight(self).map(|left| left.outcome) }
    }

    fn wave_by_wave(&self, mut fight: impl FnMut(&Self) -> Fought<Left>) -> Fought<Outcome> {
        let listings = self.listings();
        let survivors = listings.map(|groups| groups.iter().map(|group| group.count).collect());
        let mut whole = Outcome { survivors, ..Outcome::default() };
        let mut next = self.duplicate();
        for wave in 0..self.waves() {
            let flying: Vec<u64> =
                listings.attacker.iter().map(|group| group.count * u64::from(group.wave == wave)).collect();
            if flying.iter().all(|&count| count == 0) {
                continue;
            }
            next.listings_mut()
                .attacker
                .into_iter()
                .zip(&flying)
                .for_each(|(group, &count)| group.count = count);
            let fleeing = next.fleeing().into_iter();
            let fled = Vec::from_iter(
                fleeing.map(|index| (index, std::mem::take(&mut next.listings_mut().defender[index].count))),
            );
            let mut left = fight(&*next)?;
            fled.into_iter().for_each(|(index, count)| left.outcome.survivors.defender[index] = count);
            whole.add_wave(wave, &flying, &left.outcome);
            // After a win, only plunder is worth coming back for.
            if whole.winner == Winner::Attacker && whole.spoils.is_none() {
                break;
            }
            left.pass_to(&mut *next);
        }
        Ok(whole)
    }
}

/// Each wave has other numbers, so each gets an engine of its own.
struct Waves<'a> {
    battle: &'a dyn Ruleset,
    vectors: Vectors,
}

impl FastEngine for Waves<'_> {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        log.record(&self.battle.wave_by_wave(|wave| {
            let regime = quickest(wave.offers()).map(|offer| offer.regime).filter(|&it| it != Regime::Plain);
            let outcome = match regime.and_then(|regime| wave.fast(regime, self.vectors)) {
                Some(mut engine) => Log::one(|log| engine.fight(dice, halt, log))?,
                None => wave.plain(&mut Stream::new(dice.word(), 0), None, halt)?,
            };
            Ok(Left::after(wave, outcome, || &mut *dice))
        })?);
        Ok(())
    }
}
