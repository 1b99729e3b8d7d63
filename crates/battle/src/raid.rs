//! A whole raid: one wave after another, each meeting what the last one left, and what follows each.

use dice::{Dice, Stream, Vectors, trials::Halt};

use crate::{
    DamageSplit, Engine, Event, Figure, Outcome, Side, Sides, Sink, UnitId, Winner,
    log::{Log, add_damage},
    odds::choose,
    ogame::Aftermath,
    outcome::Fought,
    roster::Listing,
    ruleset::{Build, FastEngine, Offer, Regime, Ruleset},
    scenario::Battle,
};

/// Passes events on, and notes the hulls of the units that are left.
pub(crate) struct Wounds<'a, S> {
    pub(crate) sink: &'a mut S,
    pub(crate) hulls: Sides<Vec<u64>>,
}

impl<S: Sink> Sink for Wounds<'_, S> {
    #[inline]
    fn record(&mut self, event: Event) {
        self.sink.record(event);
    }

    fn begin(&mut self, wave: &Battle) {
        self.sink.begin(wave);
    }

    fn fire(&mut self, damage: &Sides<DamageSplit>) {
        self.sink.fire(damage);
    }

    fn survivor(&mut self, unit: UnitId, state: [u64; 2]) {
        self.hulls[unit.side].push(state[0]);
        self.sink.survivor(unit, state);
    }

    fn end(&mut self, outcome: &Outcome, rebuilt: &[u64]) {
        self.sink.end(outcome, rebuilt);
    }
}

/// What one wave leaves to the next.
struct Left {
    outcome: Outcome,
    /// For each of the defender's groups.
    rebuilt: Vec<u64>,
    /// Of the defender's ships, in Ferion.
    hit_points: Vec<u64>,
}

impl Left {
    /// Lets what follows a battle happen.
    fn after<D: std::borrow::BorrowMut<Dice>>(
        wave: &Battle,
        mut outcome: Outcome,
        dice: impl FnOnce() -> D,
    ) -> Self {
        let mut rebuilt = Vec::new();
        outcome.spoils = wave
            .aftermath()
            .map(|rules| rules.spoils(&outcome, dice().borrow_mut(), |count| rebuilt.push(count)));
        Self { outcome, rebuilt, hit_points: Vec::new() }
    }

    /// Makes the defender what the next wave meets.
    fn pass_to(self, next: &mut Battle) {
        let rebuilt = self.rebuilt.into_iter().chain(std::iter::repeat(0));
        for ((group, left), rebuilt) in
            next.listings_mut().defender.into_iter().zip(self.outcome.survivors.defender).zip(rebuilt)
        {
            group.count = left + rebuilt;
        }
        match (next, self.outcome.spoils) {
            (Battle::Ogame(next), Some(spoils)) => {
                next.resources = std::array::from_fn(|at| next.resources[at] - spoils.plunder[at])
            }
            (Battle::Ferion(next), _) => {
                next.hit_points.defender = self.hit_points;
                next.planet
                    .iter_mut()
                    .zip(self.outcome.planet)
                    .for_each(|(planet, state)| planet.state = state);
            }
            _ => {}
        }
    }
}

impl Battle {
    pub(crate) fn waves(&self) -> usize {
        self.listings().attacker.iter().map(|group| group.wave + 1).max().unwrap_or(1)
    }

    /// The whole raid on the plain engine.
    pub(crate) fn fight(&self, dice: &mut Stream, sink: &mut impl Sink, halt: Halt) -> Fought<Outcome> {
        let has_waves = self.waves() > 1;
        let mut fight = |wave: &Self| {
            sink.begin(wave);
            let mut wounds = Wounds { sink: &mut *sink, hulls: Sides::default() };
            let outcome = match wave {
                Self::Ferion(_) if has_waves => wave.plain(dice, &mut wounds, halt)?,
                _ => wave.plain(dice, wounds.sink, halt)?,
            };
            let left =
                Left { hit_points: wounds.hulls.defender, ..Left::after(wave, outcome, || dice.bulk()) };
            sink.end(&left.outcome, &left.rebuilt);
            Ok(left)
        };
        if has_waves { self.raid(fight) } else { fight(self).map(|left| left.outcome) }
    }

    fn raid(&self, mut fight: impl FnMut(&Self) -> Fought<Left>) -> Fought<Outcome> {
        let (listings, mut next) = (self.listings(), self.clone());
        let survivors = listings.map(|groups| groups.iter().map(|group| group.count).collect());
        let mut whole = Outcome { survivors, ..Outcome::default() };
        for wave in 0..self.waves() {
            let flying: Vec<u64> =
                listings.attacker.iter().map(|group| group.count * u64::from(group.wave == wave)).collect();
            if flying.iter().all(|&count| count == 0) {
                continue;
            }
            next = next.with_counts(Side::Attacker, &flying);
            let left = fight(&next)?;
            let outcome = &left.outcome;
            for ((whole, flown), left) in
                whole.survivors.attacker.iter_mut().zip(flying).zip(&outcome.survivors.attacker)
            {
                *whole -= flown - left;
            }
            whole.survivors.defender.clone_from(&outcome.survivors.defender);
            whole.waves_won |= u32::from(outcome.winner == Winner::Attacker) << wave;
            whole.winner = if whole.waves_won > 0 { Winner::Attacker } else { outcome.winner };
            (whole.rounds, whole.planet) = (whole.rounds + outcome.rounds, outcome.planet);
            outcome.damage.iter().for_each(|damage| add_damage(&mut whole.damage, damage));
            whole.spoils = outcome.spoils.map(|spoils| spoils.after(whole.spoils.unwrap_or_default()));
            // Only in OGame is there anything to come back for.
            if whole.winner == Winner::Attacker && whole.spoils.is_none() {
                break;
            }
            left.pass_to(&mut next);
        }
        Ok(whole)
    }
}

/// Each wave has other numbers, so each gets an engine of its own.
struct Waves<'a>(&'a Battle, Vectors);

impl FastEngine for Waves<'_> {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        log.record(&self.0.raid(|wave| {
            let outcome = match choose(wave.rules(), Engine::Fast)?.regime {
                Regime::Plain => wave.plain(&mut Stream::new(dice.word(), 0), &mut (), halt)?,
                regime => Log::one(|log| wave.rules().fast(regime, self.1).fight(dice, halt, log))?,
            };
            Ok(Left::after(wave, outcome, || &mut *dice))
        })?);
        Ok(())
    }
}

/// A battle follows its game's rules, wave by wave.
impl Ruleset for Battle {
    fn listings(&self) -> Sides<Vec<&Listing>> {
        self.rules().listings()
    }

    fn figures(&self) -> Sides<Vec<Vec<(&'static str, Figure)>>> {
        self.rules().figures()
    }

    fn builds(&self) -> Sides<Vec<Build>> {
        self.rules().builds()
    }

    fn aftermath(&self) -> Option<Aftermath> {
        self.rules().aftermath()
    }

    fn offers(&self) -> Vec<Offer> {
        let (mut offers, waves) = (self.rules().offers(), self.waves());
        // Only Ferion's plain engine keeps each ship's damage from one wave to the next.
        offers
            .retain(|offer| waves == 1 || offer.regime == Regime::Plain || !matches!(self, Self::Ferion(_)));
        for offer in offers.iter_mut().filter(|_| waves > 1) {
            let set_up = if offer.regime == Regime::Plain { 2000.0 } else { 30_000.0 };
            offer.time = waves as f64 * (offer.time + set_up);
        }
        offers
    }

    fn fast(&self, regime: Regime, vectors: Vectors) -> Box<dyn FastEngine + '_> {
        if self.waves() > 1 { Box::new(Waves(self, vectors)) } else { self.rules().fast(regime, vectors) }
    }

    fn other_readings(&self) -> Vec<(&'static str, Battle)> {
        self.rules().other_readings()
    }
}
