//! A whole vehicle: an engine with its wagons, and what each part holds.

use std::ops::Range;

use diagnostic::{Diagnostic, Result};

use super::{Engine, Mode, RailType};
use crate::{
    Climate, Settings, TICKS_A_DAY,
    economy::{Cargo, payment::Inflation},
};

/// The units of the longest train that the game allows.
const MAX_UNITS: usize = 128;

/// One unit of a train, a whole road vehicle or ship, or one of an aircraft's two holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hold {
    /// What it carries, if anything.
    pub cargo: Option<Cargo>,
    /// How much.
    pub capacity: i64,
    /// What it loads or unloads in a round.
    pub load_amount: i64,
    pub(super) empty_weight: i64,
    pub(super) is_powered: bool,
}

/// A vehicle that could be bought.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Consist {
    /// What leads it.
    pub engine: &'static Engine,
    /// Each engine and wagon that was paid for.
    bought: Vec<&'static Engine>,
    /// From front to back.
    pub holds: Vec<Hold>,
}

fn cannot_carry(engine: &Engine, cargo: Cargo, climate: Climate) -> Diagnostic {
    let fits = |other: &&Engine| {
        other.mode == engine.mode && other.is_wagon == engine.is_wagon && other.capacity(cargo, climate) > 0
    };
    let hint = Engine::all(climate)
        .find(fits)
        .map_or("nothing of its kind can".into(), |other| format!("the {} can", other.name));
    Diagnostic::new(format!("the {} cannot carry {}", engine.name, cargo.name.to_lowercase())).hint(hint)
}

impl Consist {
    /// The wagon that carries a cargo behind an engine.
    pub fn wagon_for(cargo: Cargo, engine: &Engine, climate: Climate) -> Result<&'static Engine> {
        let fits = |wagon: &&Engine| {
            wagon.is_wagon && wagon.runs_on(engine.rail()) && wagon.capacity(cargo, climate) > 0
        };
        Engine::all(climate)
            .find(fits)
            .ok_or_else(|| Diagnostic::new(format!("no wagon carries {}", cargo.name.to_lowercase())))
    }

    /// Couples `wagons` to `engines` of one model. With a `cargo`, every wagon must carry it, and an engine is refitted if it can be.
    pub fn new(
        engine: &'static Engine,
        engines: usize,
        wagons: &[&'static Engine],
        cargo: Option<Cargo>,
        climate: Climate,
    ) -> Result<Self> {
        if engine.is_wagon {
            return Err(Diagnostic::new(format!("the {} is a wagon, not an engine", engine.name))
                .hint("`openttd vehicles` lists both"));
        }
        if engine.mode != Mode::Train && (engines > 1 || !wagons.is_empty()) {
            return Err(Diagnostic::new(format!(
                "the {} is no train, so nothing can be coupled to it",
                engine.name
            ))
            .hint("leave the wagons out"));
        }
        if let Some(wagon) = wagons.iter().find(|wagon| !wagon.is_wagon || !wagon.runs_on(engine.rail())) {
            let message = format!(
                "the {} (id {}) is not a wagon for the {}'s track",
                wagon.name, wagon.id, engine.name
            );
            return Err(Diagnostic::new(message).hint("name the wagon, and the one for that track is taken"));
        }
        let alone = [engine];
        let carriers = if wagons.is_empty() { &alone[..] } else { wagons };
        if let Some((cargo, misfit)) = cargo
            .and_then(|cargo| Some((cargo, carriers.iter().find(|one| one.capacity(cargo, climate) == 0)?)))
        {
            let error = cannot_carry(misfit, cargo, climate);
            return Err(if misfit.mode == Mode::Train && !misfit.is_wagon {
                error.hint("give it some `wagons`")
            } else {
                error
            });
        }

        let hold = |part: &Engine| {
            let cargo = cargo.filter(|&cargo| part.capacity(cargo, climate) > 0).or(part.cargo(climate));
            Hold {
                cargo,
                capacity: cargo.map_or(0, |cargo| part.capacity(cargo, climate)) / part.units,
                load_amount: [5, 5, 10, 20][part.mode as usize],
                empty_weight: part.weight / part.units,
                is_powered: !part.is_wagon,
            }
        };
        let mut holds = vec![hold(engine); engines];
        holds.extend(wagons.iter().map(|wagon| hold(wagon)));
        holds.extend(std::iter::repeat_n(hold(engine), engines * (engine.units as usize - 1)));
        if engine.mail > 0 && holds[0].cargo == Some(Cargo::PASSENGERS) {
            holds.push(Hold { cargo: Some(Cargo::MAIL), capacity: engine.mail, load_amount: 5, ..holds[0] });
        }
        if holds.len() > MAX_UNITS {
            return Err(Diagnostic::new("the train is longer than the game's limit of 64 tiles")
                .hint("two units fill a tile"));
        }
        Ok(Self { engine, bought: [&vec![engine; engines], wagons].concat(), holds })
    }

    /// The same wagons behind one engine of another model. Without wagons, it is refitted to `cargo`.
    pub fn behind(&self, engine: &'static Engine, cargo: Option<Cargo>, climate: Climate) -> Option<Self> {
        let wagons = Vec::from_iter(self.bought.iter().copied().filter(|part| part.is_wagon));
        let refit = if wagons.is_empty() { Some(cargo?) } else { None };
        Self::new(engine, 1, &wagons, refit, climate).ok().filter(|new| new.capacity() > 0)
    }

    /// How many engines were bought for it.
    pub fn engines(&self) -> usize {
        self.bought.iter().filter(|part| !part.is_wagon).count()
    }

    /// Refuses it if some part is not yet on sale.
    pub fn check_year(&self, year: i64) -> Result<()> {
        self.bought.iter().find(|part| part.year() > year).map_or(Ok(()), |part| {
            let message = format!("the {} is not on sale until {}", part.name, part.year());
            Err(Diagnostic::new(message)
                .hint(format!("the `vehicles` calculator lists what is on sale in {year}")))
        })
    }

    /// Its kind of transport.
    pub fn mode(&self) -> Mode {
        self.engine.mode
    }

    /// Its track, if it is a train.
    pub fn rail(&self) -> RailType {
        self.engine.rail()
    }

    /// In horsepower.
    pub fn power(&self) -> i64 {
        self.bought.iter().map(|part| part.power / part.units * part.units).sum()
    }

    /// All that it holds.
    pub fn capacity(&self) -> i64 {
        self.holds.iter().map(|hold| hold.capacity).sum()
    }

    /// All that it holds of one cargo.
    pub fn room_for(&self, cargo: Cargo) -> i64 {
        self.holds.iter().filter(|hold| hold.cargo == Some(cargo)).map(|hold| hold.capacity).sum()
    }

    /// The ticks in which it takes on a full load that is waiting, or gives one up.
    pub fn handling_ticks(&self, settings: &Settings) -> u64 {
        let rounds = self.holds.iter().map(|hold| (hold.capacity as u64).div_ceil(hold.load_amount as u64));
        match settings.gradual_loading {
            1 => rounds.max().unwrap_or(0) * self.mode().round_ticks(),
            _ => self.capacity() as u64,
        }
    }

    /// Each unit's tonnes, with these loads.
    pub fn weights(&self, loads: impl IntoIterator<Item = i64>, settings: &Settings) -> Vec<i64> {
        let weight = |(hold, load): (&Hold, i64)| {
            let factor = |cargo: Cargo| {
                if self.mode() == Mode::Train && cargo.is_freight() { settings.freight_trains } else { 1 }
            };
            hold.empty_weight + hold.cargo.map_or(0, |cargo| load * factor(cargo) * cargo.weight / 16)
        };
        self.holds.iter().zip(loads).map(weight).collect()
    }

    /// What it costs to buy.
    pub fn price(&self, settings: &Settings, inflation: Inflation) -> i64 {
        self.bought.iter().map(|part| part.price(settings, inflation)).sum()
    }

    /// What it costs to run, in 256ths of a pound a year.
    pub fn running_cost(&self, settings: &Settings, inflation: Inflation) -> i64 {
        self.bought.iter().map(|part| part.running_cost(settings, inflation)).sum()
    }

    /// The 256ths charged in these ticks to the vehicle with this index, if it was started in tick 0.
    pub fn charged(running_cost: i64, index: u64, ticks: Range<u64>) -> i64 {
        let charge = |ticks: u64| running_cost * ticks as i64 / (365 * TICKS_A_DAY as i64);
        let first = (index + TICKS_A_DAY - 1) % TICKS_A_DAY + 1;
        let before = |tick: u64| match tick.saturating_sub(first).div_ceil(TICKS_A_DAY) {
            0 => 0,
            charges => charge(first - 1) + (charges as i64 - 1) * charge(TICKS_A_DAY),
        };
        before(ticks.end) - before(ticks.start)
    }
}
