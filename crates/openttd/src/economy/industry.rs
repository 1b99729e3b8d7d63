//! The types of industry, and how their production changes.

use diagnostic::Result;
use dice::Roll;
use input::{names, numbers};
use schemars::JsonSchema;
use serde::Serialize;

use super::Cargo;
use crate::{Climate, TICKS_A_DAY, world::DAYS_A_MONTH};

/// An industry produces once in this many ticks.
pub const PRODUCTION_TICKS: u64 = 256;

/// So it produces this many times in an average month of the calendar.
pub const BATCHES_A_MONTH: f64 = DAYS_A_MONTH * TICKS_A_DAY as f64 / PRODUCTION_TICKS as f64;

/// A type of industry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Industry {
    /// The game's number for it.
    pub id: u8,
    /// Its English name.
    pub name: &'static str,
    climates: &'static str,
    /// The label and base rate of each output. A processor's rate is 0, and a consumer has none.
    pub outputs: &'static [(&'static str, i64)],
    /// What its store must be above before any leaves it.
    pub threshold: i64,
}

const fn industry(
    id: u8,
    name: &'static str,
    climates: &'static str,
    outputs: &'static [(&'static str, i64)],
    threshold: i64,
) -> Industry {
    Industry { id, name, climates, outputs, threshold }
}

const INDUSTRIES: [Industry; 37] = [
    industry(0, "coal mine", "TA", &[("COAL", 15)], 5),
    industry(1, "power station", "TA", &[], 5),
    industry(2, "sawmill", "T", &[("GOOD", 0)], 5),
    industry(3, "forest", "TA", &[("WOOD", 13)], 30),
    industry(4, "oil refinery", "TAS", &[("GOOD", 0)], 5),
    industry(5, "oil rig", "T", &[("OIL_", 15), ("PASS", 2)], 5),
    industry(6, "factory", "T", &[("GOOD", 0)], 5),
    industry(7, "printing works", "A", &[("GOOD", 0)], 5),
    industry(8, "steel mill", "T", &[("STEL", 0)], 5),
    industry(9, "farm", "TA", &[("GRAI", 10), ("LVST", 10)], 5),
    industry(10, "copper ore mine", "S", &[("CORE", 10)], 5),
    industry(11, "oil wells", "TAS", &[("OIL_", 12)], 5),
    industry(12, "bank", "T", &[("VALU", 6)], 5),
    industry(13, "food processing plant", "AS", &[("FOOD", 0)], 5),
    industry(14, "paper mill", "A", &[("PAPR", 0)], 5),
    industry(15, "gold mine", "A", &[("GOLD", 7)], 5),
    industry(16, "bank", "AS", &[], 5),
    industry(17, "diamond mine", "S", &[("DIAM", 7)], 5),
    industry(18, "iron ore mine", "T", &[("IORE", 10)], 5),
    industry(19, "fruit plantation", "S", &[("FRUT", 10)], 15),
    industry(20, "rubber plantation", "S", &[("RUBR", 10)], 15),
    industry(21, "water supply", "S", &[("WATR", 12)], 5),
    industry(22, "water tower", "S", &[], 5),
    industry(23, "factory", "S", &[("GOOD", 0)], 5),
    industry(24, "farm", "S", &[("MAIZ", 11)], 5),
    industry(25, "lumber mill", "S", &[("WOOD", 0)], 5),
    industry(26, "candyfloss forest", "Y", &[("CTCD", 13)], 30),
    industry(27, "sweet factory", "Y", &[("SWET", 0)], 5),
    industry(28, "battery farm", "Y", &[("BATT", 11)], 30),
    industry(29, "cola wells", "Y", &[("COLA", 12)], 5),
    industry(30, "toy shop", "Y", &[], 5),
    industry(31, "toy factory", "Y", &[("TOYS", 0)], 5),
    industry(32, "plastic fountains", "Y", &[("PLST", 14)], 5),
    industry(33, "fizzy drink factory", "Y", &[("FZDR", 0)], 5),
    industry(34, "bubble generator", "Y", &[("BUBL", 13)], 5),
    industry(35, "toffee quarry", "Y", &[("TOFF", 10)], 5),
    industry(36, "sugar mine", "Y", &[("SUGR", 11)], 5),
];

/// How an industry's production can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "IndustryLife")]
pub enum Life {
    /// Up or down, by how well it is served.
    Grows,
    /// Only down: temperate oil wells.
    Dwindles,
    /// With what is delivered to it. It may close once idle for five years.
    Processes,
    /// Not at all.
    Steady,
}

impl Industry {
    /// Those of a climate.
    pub fn all(climate: Climate) -> impl Iterator<Item = Self> {
        INDUSTRIES.into_iter().filter(move |industry| climate.is_among(industry.climates))
    }

    /// The type with this name, or the one that makes the cargo with this name.
    pub fn named(typed: &str, climate: Climate) -> Result<Self> {
        let types: Vec<_> = Self::all(climate).map(|industry| (industry.name, industry)).collect();
        names::choose(&format!("{climate} industry"), typed, &types).or_else(|error| {
            Cargo::named(typed, climate).ok().and_then(|cargo| Self::making(cargo, climate)).ok_or(error)
        })
    }

    /// The type that a cargo usually comes from. Passengers and mail have none.
    pub fn making(cargo: Cargo, climate: Climate) -> Option<Self> {
        let makes = |industry: &Self| {
            industry.outputs.iter().any(|(label, _)| Cargo::standing_for(label, climate) == Some(cargo))
        };
        // Oil wells are there from the start, and rigs are not.
        Self::all(climate).filter(|industry| industry.id != 5).find(makes)
    }

    /// The slots of the cargoes that it makes in a climate.
    pub fn output_slots(self, climate: Climate) -> impl Iterator<Item = u8> {
        self.outputs.iter().filter_map(move |(label, _)| Some(Cargo::standing_for(label, climate)?.slot))
    }

    /// The slots of those that it takes.
    pub fn input_slots(self) -> &'static [u8] {
        match self.id {
            1 => &[1],
            2 | 14 => &[7],
            4 | 30 => &[3],
            6 => &[4, 6, 9],
            7 | 22 => &[9],
            8 => &[8],
            12 | 16 => &[10],
            13 => &[4, 6],
            23 => &[1, 7, 8],
            27 => &[1, 6, 8],
            31 => &[4, 10],
            33 => &[7, 9],
            _ => &[],
        }
    }

    /// How its production can change.
    pub fn life(self, climate: Climate) -> Life {
        match (self.id, self.outputs.first()) {
            (12, _) | (_, None) => Life::Steady,
            (_, Some((_, 0))) => Life::Processes,
            (11, _) if climate == Climate::Temperate => Life::Dwindles,
            _ => Life::Grows,
        }
    }
}

/// How much of last month's production reached a station.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "IndustryService")]
pub enum Service {
    /// Up to 60%.
    Poor,
    /// Over 60%.
    Good,
    /// Over 80%.
    Excellent,
}

impl Service {
    /// From worst to best.
    pub const ALL: [Self; 3] = [Self::Poor, Self::Good, Self::Excellent];

    /// The band of a month.
    pub fn of(transported: i64, produced: i64) -> Self {
        match (transported * 256).checked_div(produced).unwrap_or(0) {
            ..=153 => Self::Poor,
            154..=204 => Self::Good,
            _ => Self::Excellent,
        }
    }

    /// The band with this name, or that this percentage falls in.
    pub fn named(typed: &str) -> Result<Self> {
        match numbers::read_decimal(typed.trim_end_matches(['%', ' '])) {
            Ok(percent) => {
                Ok(Self::of((100.0 * crate::within("service", percent, 0.0..=100.0)?) as i64, 10_000))
            }
            Err(_) => names::choose(
                "service",
                typed,
                &[("poor", Self::Poor), ("good", Self::Good), ("excellent", Self::Excellent)],
            ),
        }
    }
}

/// The game's "1 in n", which is a whole number of 65,536ths.
fn one_in(n: i64) -> f64 {
    ((65_536 - n / 2 + n - 1) / n) as f64 / 65_536.0
}

/// The smooth economy, in which each output's rate moves by a few percent.
pub mod smooth {
    use super::{Life, Roll, Service, one_in};

    /// The sizes of a change, in 256ths of the rate, all equally likely.
    pub const SIZES: std::ops::RangeInclusive<i64> = 10..=59;

    /// The monthly chances of a rise and of a fall.
    pub fn chances(life: Life, service: Service) -> [f64; 2] {
        let up = match (life, service) {
            (Life::Processes | Life::Steady, _) => return [0.0; 2],
            (Life::Dwindles, _) => 0.0,
            (_, Service::Poor) => one_in(3),
            (_, Service::Good) => 1.0 - one_in(3),
            (_, Service::Excellent) => 1.0 - one_in(6),
        };
        [up, 1.0 - up].map(|share| share * one_in(22))
    }

    /// By how much a rate changes.
    pub fn step(rate: i64, size: i64) -> i64 {
        ((rate * size) >> 8).max(1)
    }

    /// A rate at the start, for a roll from 0 to 255.
    pub fn starting_rate(base: i64, roll: i64) -> i64 {
        (base * (128 + roll)) >> 8
    }

    /// A rate after one month.
    pub fn changed(rate: i64, life: Life, service: Service, dice: &mut impl Roll) -> i64 {
        let [up, down] = chances(life, service);
        if !dice.chance(up + down) {
            return rate;
        }
        let step = step(rate, SIZES.start() + dice.below(SIZES.count()) as i64);
        (if dice.chance(up / (up + down)) { rate + step } else { rate - step }).clamp(1, 255)
    }

    /// The monthly chance that an idle processor closes.
    pub fn idle_closing() -> f64 {
        one_in(180)
    }
}

/// The original economy, in which an industry that is picked may double or halve.
pub mod original {
    use super::{DAYS_A_MONTH, Life, Service, one_in};
    use crate::Settings;

    /// The levels of production. An industry starts at 16, and closes if it halves at 4.
    pub const LEVELS: [i64; 6] = [4, 8, 16, 32, 64, 128];

    /// The tiles of the game's default map.
    pub const USUAL_TILES: i64 = 256 * 256;

    /// The industries that such a map starts with, at the normal density.
    pub const USUAL_INDUSTRIES: i64 = 55;

    /// The chance that an idle processor closes when it is picked.
    pub const IDLE_CLOSING: f64 = 0.5;

    /// The rate at a level.
    pub fn rate(base: i64, level: i64) -> i64 {
        ((base * level + 15) / 16).min(255)
    }

    /// The draws in an average month on a map of so many tiles.
    pub fn draws_a_month(tiles: i64) -> f64 {
        (tiles / 31) as f64 * DAYS_A_MONTH / 65_536.0
    }

    /// The tiles of the map that has as many draws in a month of the calendar as this one has in a month of its books.
    pub fn tiles_by_clock(tiles: i64, settings: &Settings) -> i64 {
        (tiles as f64 * settings.days_a_month() / DAYS_A_MONTH).round() as i64
    }

    /// The chance that a draw picks a given one of so many industries, instead of founding one.
    pub fn picked(industries: i64) -> f64 {
        0.97 / industries as f64
    }

    /// The chances that a picked industry doubles, and that it halves.
    pub fn chances(life: Life, service: Service) -> [f64; 2] {
        let (rarely, mostly) = (one_in(3) * one_in(3), one_in(3) * (1.0 - one_in(3)));
        match (life, service) {
            (Life::Processes | Life::Steady, _) => [0.0; 2],
            (Life::Dwindles, _) => [0.0, 1.0],
            (_, Service::Poor) => [rarely, mostly],
            _ => [mostly, rarely],
        }
    }
}

/// What the wiki's page says that production is multiplied by in so many years.
pub fn wiki_growth(service: Service, years: f64) -> f64 {
    let [up, down] = [[0.015, 0.03], [0.03, 0.015], [0.0375, 0.0075]][service as usize];
    libm::pow(1.0 + (up - down) * 0.13, 12.0 * years)
}

/// The counter that brings recessions, in which production is halved.
#[derive(Clone, Copy, Debug)]
pub struct Boom(i64);

impl Boom {
    /// At the start of a game.
    pub fn new(dice: &mut impl Roll) -> Self {
        Self(168 + dice.below(256) as i64)
    }

    /// At the turn of a month.
    pub fn turn(&mut self, dice: &mut impl Roll) {
        self.0 = match self.0 - 1 {
            0 => -(dice.below(4) as i64),
            -12 => 312 + dice.below(256) as i64,
            left => left,
        };
    }

    /// What is left of an offer.
    pub fn applied(self, amount: i64) -> i64 {
        if self.0 <= 0 { (amount + 1) / 2 } else { amount }
    }
}
