//! The base set's engines and wagons.

use std::sync::LazyLock;

use diagnostic::{Diagnostic, Result};
use input::names;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Climate, Rules, Settings, TICKS_A_DAY,
    economy::{Cargo, payment::Inflation},
};

/// A kind of transport.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "TransportMode")]
pub enum Mode {
    /// Trains.
    Train,
    /// Buses and lorries.
    Road,
    /// Ships.
    Ship,
    /// Aeroplanes and helicopters.
    Aircraft,
}

impl Mode {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Train, Self::Road, Self::Ship, Self::Aircraft];

    /// The mode with this name.
    pub fn named(typed: &str) -> Result<Self> {
        let (train, road, ship, aircraft) = (Self::Train, Self::Road, Self::Ship, Self::Aircraft);
        let names = [
            ("train", train),
            ("rail", train),
            ("road", road),
            ("bus", road),
            ("truck", road),
            ("ship", ship),
            ("aircraft", aircraft),
            ("plane", aircraft),
        ];
        names::choose("kind of vehicle", typed, &names)
    }

    /// Its own units of speed in one km-ish/h.
    pub fn units_a_kmish(self) -> i64 {
        if matches!(self, Self::Road | Self::Ship) { 2 } else { 1 }
    }

    /// The ticks of a round of loading or unloading.
    pub fn round_ticks(self) -> u64 {
        [40, 20, 10, 20][self as usize]
    }

    /// The tiles of a route's line from its depot to its first stop.
    pub fn lead_in(self) -> usize {
        [3, 3, 5, 0][self as usize]
    }

    /// A top speed as a station's rating counts it.
    pub fn rated_speed(self, speed: i64) -> i64 {
        [speed, speed, 2 * speed, speed * 10 / 128][self as usize].min(255)
    }

    /// The tiles covered in a day along an axis, at a steady speed.
    pub fn tiles_a_day(self, speed: i64, settings: &Settings, rules: Rules) -> f64 {
        let own = speed * self.units_a_kmish();
        let steps_a_tick = match self {
            Self::Train => (2 * (3 * own / 4)) as f64 / 192.0,
            Self::Ship if rules < Rules::V14 => (own + own.signum()) as f64 / 256.0,
            Self::Road | Self::Ship => (3 * own / 4) as f64 / 192.0,
            Self::Aircraft => (2 * (own / settings.plane_speed)) as f64 / 256.0,
        };
        steps_a_tick * TICKS_A_DAY as f64 / 16.0
    }
}

/// A kind of track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RailType {
    /// Plain.
    Rail,
    /// With wires.
    Electric,
    /// Monorail.
    Monorail,
    /// Maglev.
    Maglev,
}

impl RailType {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Rail, Self::Electric, Self::Monorail, Self::Maglev];

    /// The track that must be built for its trains. A game can let electric engines run without wires.
    #[must_use]
    pub fn to_build(self, settings: &Settings) -> Self {
        if self == Self::Electric && settings.no_wires == 1 { Self::Rail } else { self }
    }
}

/// A model of vehicle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Engine {
    /// The number that saves use.
    pub id: u16,
    climates: &'static str,
    /// Its kind of transport.
    pub mode: Mode,
    /// Whether it is a train's wagon.
    pub is_wagon: bool,
    /// A train's track, or an aircraft's `small`, `large` or `helicopter`.
    pub subtype: &'static str,
    /// Its English name.
    pub name: &'static str,
    /// The earliest date on which it comes on sale, as year-month-day.
    pub introduced: &'static str,
    /// The years after which it is old.
    pub life: i64,
    /// In its mode's own unit; 0 for a wagon, which has no limit.
    pub top_speed: i64,
    /// In horsepower.
    pub power: i64,
    /// In tonnes.
    pub weight: i64,
    cargo: &'static str,
    capacity: i64,
    /// An aircraft's bags of mail beside its passengers.
    pub mail: i64,
    /// 2 for an engine with a unit at each end of the train.
    pub units: i64,
    /// An aircraft's.
    pub acceleration: i64,
    price_factor: i64,
    running_base: i64,
    running_factor: i64,
    /// What its reliability, out of 65,535, loses in a day.
    pub decay: i64,
}

static ENGINES: LazyLock<Vec<Engine>> = LazyLock::new(|| {
    let engine = |line: &'static str| {
        let cells: Vec<&str> = line.split(',').collect();
        let number = |column: usize| cells[column].parse().unwrap_or(0);
        Engine {
            id: number(0) as u16,
            climates: cells[1],
            mode: match cells[2] {
                "road" => Mode::Road,
                "ship" => Mode::Ship,
                "aircraft" => Mode::Aircraft,
                _ => Mode::Train,
            },
            is_wagon: cells[2] == "wagon",
            subtype: cells[3],
            name: cells[4],
            introduced: cells[5],
            life: number(6),
            top_speed: number(7),
            power: number(8),
            weight: number(9),
            cargo: cells[10],
            capacity: number(11),
            mail: number(12),
            units: number(13),
            acceleration: number(14),
            price_factor: number(15),
            running_base: number(16),
            running_factor: number(17),
            decay: number(18),
        }
    };
    include_str!("engines.csv").lines().skip(1).map(engine).collect()
});

impl Engine {
    /// Those of a climate, by id.
    pub fn all(climate: Climate) -> impl Iterator<Item = &'static Self> + Clone {
        ENGINES.iter().filter(move |engine| climate.is_among(engine.climates))
    }

    /// The model with the number that saves use.
    pub fn with_id(id: usize) -> Option<&'static Self> {
        ENGINES.get(id)
    }

    /// The model with this id or name, with or without its quotes and its "(Steam)".
    ///
    /// Each kind of track has wagons of the same names, so `rail` says which is meant.
    pub fn named(typed: &str, climate: Climate, rail: Option<RailType>) -> Result<&'static Self> {
        let fold = |name: &str| {
            names::fold(&name.split('(').next().unwrap_or(name).replace(['\'', '‘', '’', '"'], ""))
        };
        let (id, wanted) = (typed.trim().parse().ok(), fold(typed));
        let is_it =
            |engine: &&Self| id.map_or_else(|| fold(engine.name) == wanted, |id: u16| id == engine.id);
        let matches = || ENGINES.iter().filter(is_it);
        let here = matches().filter(|engine| climate.is_among(engine.climates));
        here.min_by_key(|engine| !rail.is_some_and(|rail| engine.runs_on(rail))).ok_or_else(
            || match matches().next() {
                Some(engine) => {
                    Diagnostic::new(format!("the {} is not on sale in the {climate} climate", engine.name))
                        .hint(format!("its climates are: {}", Climate::list(engine.climates)))
                }
                None => names::unknown(
                    "vehicle",
                    typed,
                    &Self::all(climate).map(|engine| engine.name).collect::<Vec<_>>(),
                ),
            },
        )
    }

    /// The year in which it can first come on sale.
    pub fn year(&self) -> i64 {
        self.introduced[..4].parse().unwrap_or(0)
    }

    /// In km-ish/h.
    pub fn speed(&self) -> i64 {
        self.top_speed / self.mode.units_a_kmish()
    }

    /// The track that it needs, if it is a train's.
    pub fn rail(&self) -> RailType {
        let index = ["rail", "electric", "monorail", "maglev"].iter().position(|&name| name == self.subtype);
        RailType::ALL[index.unwrap_or(0)]
    }

    /// Whether it can run on this track.
    pub fn runs_on(&self, rail: RailType) -> bool {
        self.rail() == rail || (self.rail(), rail) == (RailType::Rail, RailType::Electric)
    }

    /// What it comes fitted for, if anything.
    pub fn cargo(&self, climate: Climate) -> Option<Cargo> {
        Cargo::standing_for(self.cargo, climate).filter(|_| self.capacity > 0)
    }

    /// How much of a cargo it holds, refitted if need be. 0 if it cannot carry it.
    pub fn capacity(&self, cargo: Cargo, climate: Climate) -> i64 {
        let Some(own) = self.cargo(climate) else { return 0 };
        let bulk = |cargo: Cargo| match cargo.label {
            "PASS" => 4,
            "MAIL" | "GOOD" | "SWET" => 2,
            _ => 1,
        };
        let refitted = |capacity: i64| (capacity * bulk(cargo) + bulk(own) / 2) / bulk(own);
        let is_liquid = |cargo: Cargo| matches!(cargo.label, "OIL_" | "RUBR" | "WATR");
        match (self.mode, cargo.label) {
            _ if cargo == own => self.capacity,
            (Mode::Train, _) if !self.is_wagon => self.units * refitted(self.capacity / self.units),
            (Mode::Ship, label)
                if own.is_freight() && label != "PASS" && is_liquid(own) == is_liquid(cargo) =>
            {
                self.capacity
            }
            (Mode::Aircraft, "MAIL") => self.capacity + self.mail,
            (Mode::Aircraft, "GOOD" | "SWET" | "FOOD" | "VALU" | "GOLD" | "DIAM") => {
                refitted(self.capacity + self.mail)
            }
            _ => 0,
        }
    }

    /// What it costs to buy.
    pub fn price(&self, settings: &Settings, inflation: Inflation) -> i64 {
        let base = if self.is_wagon { 2000 } else { [400_000, 14_000, 65_000, 700_000][self.mode as usize] };
        (inflation.price(base, settings.construction_cost) * self.price_factor) >> 8
    }

    /// What it costs to run as the purchase list shows it, in 256ths of a pound a year.
    pub fn listed_running_cost(&self, settings: &Settings, inflation: Inflation) -> i64 {
        inflation.price(self.running_base, settings.vehicle_costs) * self.running_factor
    }

    /// What it really costs to run, in 256ths of a pound a year.
    pub fn running_cost(&self, settings: &Settings, inflation: Inflation) -> i64 {
        // QUIRK: each of two units pays half of the factor, so an odd one loses 1.
        inflation.price(self.running_base, settings.vehicle_costs)
            * (self.running_factor / self.units * self.units)
    }
}
