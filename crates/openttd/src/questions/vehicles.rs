//! The vehicles on sale.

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

#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    pub id: u16,
    pub name: &'static str,
    pub kind: Mode,
    pub wagon: bool,
    pub subtype: &'static str,
    pub introduced: &'static str,
    pub life: i64,
    pub speed: i64,
    pub power: i64,
    pub weight: i64,
    pub cargo: Option<&'static str>,
    pub capacity: i64,
    pub price: i64,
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
