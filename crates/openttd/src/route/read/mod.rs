//! A route file's text.

mod line;
mod stops;

use diagnostic::{Diagnostic, Result, quoted};
use input::{old::Document, old::Table, old::Value};
use line::{airport, tiles};
use stops::{Site, orders};

use super::Route;
use crate::{
    Climate, Date, Rules, Settings,
    economy::{Cargo, payment::Inflation},
    vehicles::{Consist, Engine, Mode, loading::Order},
};

const TOP: [&str; 16] = [
    "rules",
    "climate",
    "year",
    "years",
    "warm_up_years",
    "cargo",
    "production",
    "inflation",
    "reliability",
    "service_days",
    "orders",
    "vehicle",
    "vehicles",
    "line",
    "stops",
    "settings",
];

/// Reads a value by a function of its text, and points any error at it.
fn named<T>(value: Value, find: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    find(value.text()?).map_err(|error| error.at(value.span()))
}

fn whole(table: Table, key: &str, default: usize, range: std::ops::RangeInclusive<u64>) -> Result<usize> {
    Ok(table.read(key, |value| value.whole(range))?.map_or(default, |number| number as usize))
}

fn at_most<'a>(list: Option<Value<'a>>, most: usize) -> Result<Vec<Value<'a>>> {
    let entries = list.map_or(Vec::new(), Value::list);
    match entries.get(most) {
        Some(extra) => Err(extra
            .error(format!("{} has more than the limit of {most} entries", quoted(extra.key())))
            .hint("split the route")),
        None => Ok(entries),
    }
}

impl Route {
    /// Reads a route file's text.
    pub fn parse(text: &str) -> Result<Self> {
        let document = Document::parse(text)?;
        let root = document.root().allow(&TOP)?;
        let climate = root.read("climate", |value| named(value, Climate::named))?.unwrap_or_default();
        let year = root.require("year", "1990")?.whole(0..=Date::LAST_YEAR as u64)? as i64;
        let cargo = root.read("cargo", |value| named(value, |typed| Cargo::named(typed, climate)))?;
        let mut settings = Settings::default();
        root.read("settings", |value| settings.read("", value.table()?))?;

        let (one, several) = root.either("vehicle", "vehicles")?;
        let vehicles = at_most(one.or(several), 16)?;
        let fleets = vehicles
            .iter()
            .map(|value| fleet(value.table()?, cargo, climate, year))
            .collect::<Result<Vec<_>>>()?;
        let Some((first, _)) = fleets.first() else {
            return Err(root
                .error("the route has no vehicle")
                .hint("add a [vehicle] section with an `engine`"));
        };
        let shares_way = |other: &Consist| {
            other.mode() == first.mode()
                && (other.engine.runs_on(first.rail()) || first.engine.runs_on(other.rail()))
        };
        if let Some(odd) = fleets.iter().position(|(other, _)| !shares_way(other)) {
            return Err(vehicles[odd]
                .error("this vehicle cannot use the same line as the first")
                .hint("give each kind of transport its own route"));
        }

        let keys = ["distance", "distance_y", "path", "platform", "platforms", "tracks", "hills", "airport"];
        let line = root.require("line", "{ distance = 60 }")?.table()?.allow(&keys)?;
        let longest = fleets.iter().map(|(vehicle, _)| vehicle.holds.len().div_ceil(2)).max().unwrap_or(1);
        let length = if first.mode() == Mode::Train { whole(line, "platform", longest, 1..=64)? } else { 1 };
        let (tiles, start) = tiles(line, first.mode(), length)?;
        let (airport, stands) = airport(line, first.engine, year)?;
        let platforms = whole(line, "platforms", [1, 2, 1000, stands][first.mode() as usize], 1..=1000)?;
        let site = Site { tiles: &tiles, start, length, platforms, climate, mode: first.mode() };
        let stops = site.stops(root, line, cargo)?;

        let years = whole(root, "years", 10, 1..=200)?;
        let route = Self {
            rules: root.read("rules", |value| named(value, Rules::named))?.unwrap_or_default(),
            warm_up: whole(root, "warm_up_years", usize::from(years > 1), 0..=years as u64 - 1)?,
            orders: orders(root, &stops)?,
            reliability: root.read("reliability", reliability)?.unwrap_or(0.85),
            service_days: whole(root, "service_days", 150, 1..=100_000)? as u64,
            tracks: whole(line, "tracks", 1, 1..=2)? as i64,
            inflation: root.read("inflation", inflation)?,
            is_quick: false,
            climate,
            year,
            years,
            settings,
            tiles,
            airport,
            stops,
            fleets,
        };
        route.check_full_loads().map_err(|error| error.at(vehicles[0].span()))?;
        Ok(route)
    }

    /// Refuses a vehicle that would wait for ever for cargo that does not come.
    fn check_full_loads(&self) -> Result<()> {
        for (stop, (vehicle, _)) in
            self.stops.iter().flat_map(|stop| self.fleets.iter().map(move |fleet| (stop, fleet)))
        {
            let comes = |cargo: Cargo| {
                stop.supplies.iter().any(|supply| supply.cargo == cargo)
                    || !cargo.is_freight() && !stop.houses.is_empty()
            };
            let mut carried = vehicle.holds.iter().filter_map(|hold| hold.cargo);
            let missing = match stop.order {
                Order::FullLoad => carried.find(|&cargo| !comes(cargo)),
                Order::FullLoadAny if !carried.clone().any(comes) => carried.next(),
                _ => None,
            };
            if let Some(cargo) = missing {
                let message = format!(
                    "the {} would wait for ever at {} for a full load of {}",
                    vehicle.engine.name,
                    quoted(&stop.name),
                    cargo.name.to_lowercase()
                );
                return Err(Diagnostic::new(message).hint("give the stop that cargo, or another `order`"));
            }
        }
        Ok(())
    }
}

fn inflation(value: Value) -> Result<Inflation> {
    let table = value.table()?.allow(&["prices", "payments"])?;
    let most = (Inflation::HIGHEST >> 16) as f64;
    let index = |key| Ok((table.require(key, "1.5")?.number(0.0..=most)? * 65_536.0).round() as i64);
    Ok(Inflation { prices: index("prices")?, payments: index("payments")? })
}

/// A fraction, or a number of percent.
fn reliability(value: Value) -> Result<f64> {
    value.fraction().or_else(|_| Ok(value.number(0.0..=100.0)? / 100.0))
}

fn fleet(table: Table, cargo: Option<Cargo>, climate: Climate, year: i64) -> Result<(Consist, usize)> {
    let table = table.allow(&["engine", "engines", "wagon", "wagons", "cargo", "count"])?;
    let stated = table.require("engine", "\"Ginzu 'A4'\"")?;
    let engine = named(stated, |typed| Engine::named(typed, climate, None))?;
    let own_cargo =
        |table: Table| table.read("cargo", |value| named(value, |typed| Cargo::named(typed, climate)));
    let wagon = |table: Table, cargo: Option<Cargo>| match (table.get("wagon"), cargo) {
        (Some(wagon), _) => named(wagon, |typed| Engine::named(typed, climate, Some(engine.rail()))),
        (None, Some(cargo)) => {
            Consist::wagon_for(cargo, engine, climate).map_err(|error| error.at(stated.span()))
        }
        (None, None) => Err(table
            .error("these wagons have no `wagon` or `cargo`")
            .hint("add one, such as `cargo = \"coal\"`")),
    };
    let (mut cargo, mut wagons) = (own_cargo(table)?.or(cargo), Vec::new());
    for value in at_most(table.get("wagons"), 128)? {
        if value.is_table() {
            let part = value.table()?.allow(&["wagon", "cargo", "count"])?;
            wagons.extend(vec![wagon(part, own_cargo(part)?)?; whole(part, "count", 1, 0..=127)?]);
            cargo = None;
        } else if let count @ 1.. = value.whole(0..=127)? {
            wagons.extend(vec![wagon(table, cargo)?; count as usize]);
        }
    }
    let place = table.get("wagon").unwrap_or(stated).span();
    let consist = Consist::new(engine, whole(table, "engines", 1, 1..=16)?, &wagons, cargo, climate)
        .map_err(|error| error.at(place))?;
    consist.check_year(year).map_err(|error| error.at(stated.span()))?;
    if consist.capacity() == 0 {
        return Err(stated
            .error(format!("the {} carries nothing by itself", engine.name))
            .hint("give it some `wagons`"));
    }
    Ok((consist, whole(table, "count", 1, 1..=500)?))
}
