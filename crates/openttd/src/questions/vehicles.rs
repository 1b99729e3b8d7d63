//! The vehicles on sale.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Climate, Settings,
    economy::{Cargo, payment::Inflation},
    vehicles::{Engine, Mode},
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    pub climate: Climate,
    pub settings: Settings,
    pub year: Option<i64>,
    /// Keeps what can carry it, and the engines that can pull that.
    pub cargo: Option<Cargo>,
    pub mode: Option<Mode>,
}

/// A model of vehicle. Money is in pounds, before inflation.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "VehicleModel")]
pub struct Listing {
    /// The game's number for it.
    pub id: u16,
    /// Its English name.
    pub name: &'static str,
    /// Its kind of transport.
    pub kind: Mode,
    /// Whether it is a train's wagon.
    pub wagon: bool,
    /// A train's track, or an aircraft's `small`, `large` or `helicopter`.
    pub subtype: &'static str,
    /// The earliest date on which it comes on sale.
    pub introduced: &'static str,
    /// The years after which it is old.
    pub life: i64,
    /// Its top speed in km-ish/h, or 0 for a wagon.
    pub speed: i64,
    /// In horsepower.
    pub power: i64,
    /// In tonnes.
    pub weight: i64,
    /// What it carries.
    pub cargo: Option<&'static str>,
    /// How many units of that.
    pub capacity: i64,
    /// What it costs to buy.
    pub price: i64,
    /// What it costs to run for a year.
    pub running_cost: i64,
}

/// Lists them by id, with their prices before inflation.
pub fn answer(request: &Request) -> Vec<Listing> {
    let Request { climate, settings, .. } = request;
    let is_wanted = |engine: &&Engine| {
        let serves =
            |cargo| engine.capacity(cargo, *climate) > 0 || engine.mode == Mode::Train && !engine.is_wagon;
        // A wagon is of no use before its kind of track has an engine.
        let pulls = |other: &Engine, year| {
            other.mode == Mode::Train
                && !other.is_wagon
                && other.rail() == engine.rail()
                && other.year() <= year
        };
        let is_out = |year| {
            engine.year() <= year
                && (!engine.is_wagon || Engine::all(*climate).any(|other| pulls(other, year)))
        };
        request.year.is_none_or(is_out)
            && request.mode.is_none_or(|mode| engine.mode == mode)
            && request.cargo.is_none_or(serves)
    };
    let listing = |engine: &'static Engine| {
        let cargo =
            request.cargo.filter(|&cargo| engine.capacity(cargo, *climate) > 0).or(engine.cargo(*climate));
        Listing {
            id: engine.id,
            name: engine.name,
            kind: engine.mode,
            wagon: engine.is_wagon,
            subtype: engine.subtype,
            introduced: engine.introduced,
            life: engine.life,
            speed: engine.speed(),
            power: engine.power,
            weight: engine.weight,
            cargo: cargo.map(|cargo| cargo.name),
            capacity: cargo.map_or(0, |cargo| engine.capacity(cargo, *climate)),
            price: engine.price(settings, Inflation::NONE),
            running_cost: engine.listed_running_cost(settings, Inflation::NONE) >> 8,
        }
    };
    Engine::all(*climate).filter(is_wanted).map(listing).collect()
}
