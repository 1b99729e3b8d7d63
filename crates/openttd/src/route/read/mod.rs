//! A route file's text.

mod fleet;
mod line;
mod stops;

use diagnostic::{Code, Diagnostic, Result, quoted};
use fleet::FleetKeys;
use input::{Amount, Given, Value, Whole, readable};
use line::LineKeys;
use serde::Deserialize;
use stops::{Site, StopKeys};

use super::Route;
use crate::{
    Climate, Date, Rules, Settings,
    economy::{Cargo, construction::Infrastructure, payment::Inflation},
    vehicles::{Mode, loading::Order},
};

const USUAL_YEARS: u64 = 10;

/// That of a good model in its best years.
const USUAL_RELIABILITY: f64 = 0.85;

/// The game's default service interval for trains and road vehicles.
const USUAL_SERVICE_DAYS: u64 = 150;

/// The keys at the top of the file.
#[derive(Deserialize)]
struct RouteKeys {
    #[serde(default)]
    rules: Rules,
    #[serde(default)]
    climate: Climate,
    year: Whole<0, { Date::LAST_YEAR as u64 }>,
    years: Option<Whole<1, 200>>,
    warm_up_years: Option<Value>,
    cargo: Option<Name>,
    production: Option<Value>,
    inflation: Option<InflationKeys>,
    reliability: Option<Reliability>,
    service_days: Option<Whole<1, 100_000>>,
    orders: Option<Given<Vec<Value>>>,
    #[serde(default)]
    fixed_ratings: bool,
    #[serde(default)]
    owned: OwnedKeys,
    vehicle: Option<Vec<Given<FleetKeys>>>,
    vehicles: Option<Vec<Given<FleetKeys>>>,
    line: Given<LineKeys>,
    #[serde(default)]
    stops: Vec<Given<StopKeys>>,
    #[serde(default)]
    settings: Settings,
}

type InflationFactor = Amount<{ (Inflation::HIGHEST >> 16) as u64 }>;

#[derive(Deserialize)]
struct InflationKeys {
    prices: InflationFactor,
    payments: InflationFactor,
}

/// The most pieces of one kind that a company is taken to own.
const MOST_PIECES: u64 = 10_000_000;

type Pieces = Whole<0, MOST_PIECES>;

/// The counts of the game's Infrastructure window.
#[derive(Default, Deserialize)]
#[serde(default)]
struct OwnedKeys {
    rail: Pieces,
    electric: Pieces,
    monorail: Pieces,
    maglev: Pieces,
    signals: Pieces,
    road: Pieces,
    canals: Pieces,
    stations: Pieces,
}

impl OwnedKeys {
    fn infrastructure(&self) -> Infrastructure {
        let mut owned = Infrastructure::default();
        owned.track = [self.rail, self.electric, self.monorail, self.maglev].map(|pieces| pieces.0 as i64);
        owned.signals = self.signals.0 as i64;
        owned.half_roads = self.road.0 as i64;
        owned.canals = self.canals.0 as i64;
        owned.stations = self.stations.0 as i64;
        owned
    }
}

/// A fraction, or a number of percent.
struct Reliability(f64);

readable!(Reliability as f64, |value| value
    .chance()
    .or_else(|_| Ok(value.percent(0.0..=100.0)? / 100.0))
    .map(Self));

/// A name whose meaning depends on other keys, such as the climate.
type Name = Given<String>;

fn find<T>(name: &Name, find: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    find(name).map_err(|error| name.source.place(error))
}

fn find_cargo(name: Option<&Name>, climate: Climate) -> Result<Option<Cargo>> {
    name.map(|name| find(name, |typed| Cargo::named(typed, climate))).transpose()
}

/// Refuses a table whose list under `key` is too long.
fn at_most(table: &Value, key: &str, most: usize) -> Result<()> {
    let entries = table.get(key).map_or(&[][..], Value::list);
    crate::at_most(key, entries.len(), most).map_err(|error| entries[most].place(error))
}

/// A warning for a key that is given and changes nothing.
fn unused(table: &Value, key: &str, why: &str) -> Option<Diagnostic> {
    let warning = table.get(key)?.error(format!("`{key}` changes nothing, because {why}"));
    Some(warning.code(Code::Unused).hint("leave it out"))
}

impl Route {
    /// Reads a route file's text.
    pub fn parse(text: &str) -> Result<Self> {
        let root = Value::parse(text)?;
        input::either(&root, "vehicle", "vehicles")?;
        input::either(&root, "production", "stops")?;
        for (key, most) in [("vehicle", 16), ("vehicles", 16), ("stops", 16), ("orders", 32)] {
            at_most(&root, key, most)?;
        }
        let keys: RouteKeys = root.read()?;
        let RouteKeys { climate, settings, ref line, .. } = keys;
        settings.check(keys.rules).map_err(|error| root.get("settings").unwrap_or(&root).place(error))?;
        let year = keys.year.0 as i64;
        let cargo = find_cargo(keys.cargo.as_ref(), climate)?;

        let vehicles = keys.vehicle.as_ref().or(keys.vehicles.as_ref()).map_or(&[][..], Vec::as_slice);
        let fleets = fleet::read_all(vehicles, cargo, climate, year).map_err(|error| root.place(error))?;
        let first = &fleets[0].0;
        let mode = first.mode();
        let longest = fleets.iter().map(|(vehicle, _)| vehicle.holds.len().div_ceil(2)).max().unwrap_or(1);
        let length = if mode == Mode::Train { line.platform.map_or(longest, |it| it.0 as usize) } else { 1 };
        let tiles = line::tiles(line, mode, length)?;
        let (airport, stands) = line::airport(line, first.engine, year)?;
        let platforms = line.platforms(mode, stands);
        let stops =
            Site { tiles: &tiles, length, platforms, climate, mode, settings }.stops(&keys, &root, cargo)?;

        let trains = if mode == Mode::Train { fleets.iter().map(|(_, count)| count).sum() } else { 0 };
        let years = keys.years.map_or(USUAL_YEARS, |years| years.0);
        let warm_up = keys.warm_up_years.as_ref().map(|value| value.whole(0..=years - 1)).transpose()?;
        let index = |factor: InflationFactor| (factor.0 * Inflation::NONE.prices as f64).round() as i64;
        let mut route = Self {
            rules: keys.rules,
            years: years as usize,
            warm_up: warm_up.map_or(usize::from(years > 1), |years| years as usize),
            orders: stops::orders(keys.orders.as_ref(), &stops)?,
            reliability: keys.reliability.as_ref().map_or(USUAL_RELIABILITY, |it| it.0),
            service_days: keys.service_days.map_or(USUAL_SERVICE_DAYS, |days| days.0),
            // Several trains cannot share one track without signals.
            tracks: line.tracks.map_or(if trains > 1 { 2 } else { 1 }, |tracks| tracks.0 as i64),
            inflation: keys
                .inflation
                .as_ref()
                .map(|it| Inflation { prices: index(it.prices), payments: index(it.payments) }),
            owned: keys.owned.infrastructure(),
            are_ratings_fixed: keys.fixed_ratings,
            haste: None,
            warnings: Vec::new(),
            climate,
            year,
            settings,
            tiles,
            airport,
            stops,
            fleets,
        };
        route.check_full_loads().map_err(|error| vehicles[0].source.place(error))?;
        route.warnings = route.unused_keys(&keys, &root, vehicles);
        if let Some(tracks) = line.source.get("tracks").filter(|_| trains > 1 && route.tracks == 1) {
            let warning = tracks
                .error(format!("{trains} trains cannot share one track, so this line costs too little"));
            route
                .warnings
                .push(warning.code(Code::Conflict).hint("leave `tracks` out, to build two with signals"));
        }
        Ok(route)
    }

    fn unused_keys(&self, keys: &RouteKeys, root: &Value, vehicles: &[Given<FleetKeys>]) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        if self.mode() != Mode::Train {
            warnings.extend(unused(&keys.line.source, "platform", "only a rail station has a length"));
        }
        if self.settings.maintenance == 0 {
            warnings.extend(unused(root, "owned", "`economy.infrastructure_maintenance` is off"));
        }
        if self.settings.breakdowns == 0 {
            warnings.extend(
                ["reliability", "service_days"]
                    .iter()
                    .filter_map(|key| unused(root, key, "breakdowns are off")),
            );
        }
        for vehicle in vehicles.iter().filter(|vehicle| !vehicle.has_plain_wagons()) {
            warnings.extend(unused(&vehicle.source, "wagon", "`wagons` does not give a number of them"));
        }
        for (stop, given) in self.stops.iter().zip(&keys.stops) {
            if stop.supplies.is_empty() && stop.houses.is_empty() {
                warnings.extend(unused(&given.source, "rivals", "nothing is produced at this stop"));
            }
        }
        warnings
    }

    /// Refuses a vehicle that would wait for ever for cargo that does not come.
    fn check_full_loads(&self) -> Result<()> {
        for (stop, (vehicle, _)) in
            self.stops.iter().flat_map(|stop| self.fleets.iter().map(move |fleet| (stop, fleet)))
        {
            let mut carried = vehicle.holds.iter().filter_map(|hold| hold.cargo);
            let missing = match stop.order {
                Order::FullLoad => carried.find(|&cargo| !stop.makes(cargo)),
                Order::FullLoadAny if !carried.clone().any(|cargo| stop.makes(cargo)) => carried.next(),
                _ => None,
            };
            if let Some(cargo) = missing {
                let message = format!(
                    "the {} would wait for ever at {} for a full load of {}",
                    vehicle.engine.name,
                    quoted(&stop.name),
                    cargo.name.to_lowercase()
                );
                return Err(Diagnostic::new(message)
                    .code(Code::Conflict)
                    .hint("give the stop that cargo, or another `order`"));
            }
        }
        Ok(())
    }
}
