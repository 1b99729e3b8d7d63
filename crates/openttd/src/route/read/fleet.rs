//! A route file's vehicles.

use diagnostic::{Code, Diagnostic, Result};
use input::{Given, Value, Whole};
use serde::Deserialize;

use super::{Name, at_most, find, find_cargo};
use crate::{
    Climate,
    economy::Cargo,
    vehicles::{Consist, Engine},
};

/// With its engine, a train may fill the game's 64 tiles.
const MOST_WAGONS: u64 = 127;

/// Some vehicles that are all alike.
#[derive(Deserialize)]
pub(super) struct FleetKeys {
    engine: Name,
    engines: Option<Whole<1, 16>>,
    wagon: Option<Name>,
    /// Each is a number, or a table of [`WagonKeys`].
    #[serde(default)]
    wagons: Vec<Value>,
    cargo: Option<Name>,
    count: Option<Whole<1, 500>>,
}

/// One kind of wagon in a mixed train.
#[derive(Deserialize)]
struct WagonKeys {
    wagon: Option<Name>,
    cargo: Option<Name>,
    count: Option<Whole<0, MOST_WAGONS>>,
}

/// Each kind of vehicle, and how many. There is at least one kind.
pub(super) fn read_all(
    listed: &[Given<FleetKeys>],
    cargo: Option<Cargo>,
    climate: Climate,
    year: i64,
) -> Result<Vec<(Consist, usize)>> {
    let mut fleets: Vec<(Consist, usize)> = Vec::new();
    for keys in listed {
        at_most(&keys.source, "wagons", MOST_WAGONS as usize + 1)?;
        let vehicle = keys.consist(cargo, climate)?;
        vehicle.check_year(year).map_err(|error| keys.engine.source.place(error))?;
        if vehicle.capacity() == 0 {
            let error = keys.engine.error(format!("the {} carries nothing by itself", vehicle.engine.name));
            return Err(error.hint("give it some `wagons`"));
        }
        let shares_way = |first: &Consist| {
            vehicle.mode() == first.mode()
                && (vehicle.engine.runs_on(first.rail()) || first.engine.runs_on(vehicle.rail()))
        };
        if !fleets.first().is_none_or(|(first, _)| shares_way(first)) {
            let error = keys.error("this vehicle cannot use the same line as the first").code(Code::Conflict);
            return Err(error.hint("give each kind of transport its own route"));
        }
        fleets.push((vehicle, keys.count.map_or(1, |count| count.0 as usize)));
    }
    if fleets.is_empty() {
        let error = Diagnostic::new("the route has no vehicle").code(Code::Missing).of_key("vehicle");
        return Err(error.hint("add a [vehicle] section with an `engine`"));
    }
    Ok(fleets)
}

impl FleetKeys {
    /// Whether `wagons` gives a bare number, which `wagon` then names.
    pub(super) fn has_plain_wagons(&self) -> bool {
        self.wagons.iter().any(|entry| !entry.is_table())
    }

    fn consist(&self, route_cargo: Option<Cargo>, climate: Climate) -> Result<Consist> {
        let engine = find(&self.engine, |typed| Engine::named(typed, climate, None))?;
        let wagon = |name: Option<&Name>, cargo: Option<Cargo>, entry: &Value| match (name, cargo) {
            (Some(name), _) => find(name, |typed| Engine::named(typed, climate, Some(engine.rail()))),
            (None, Some(cargo)) => {
                Consist::wagon_for(cargo, engine, climate).map_err(|error| entry.place(error))
            }
            (None, None) => {
                let error = entry.error("these wagons have no `wagon` or `cargo`").code(Code::Missing);
                Err(error.hint("add one, such as `cargo = \"coal\"`"))
            }
        };
        let cargo = find_cargo(self.cargo.as_ref(), climate)?.or(route_cargo);
        let mut wagons = Vec::new();
        for entry in &self.wagons {
            if entry.is_table() {
                let part: WagonKeys = entry.read()?;
                let carried = find_cargo(part.cargo.as_ref(), climate)?;
                let model = wagon(part.wagon.as_ref(), carried.or(cargo), entry)?;
                Consist::new(engine, 1, &[model], carried, climate).map_err(|error| entry.place(error))?;
                wagons.extend(vec![model; part.count.map_or(1, |count| count.0 as usize)]);
            } else if let count @ 1.. = entry.whole(0..=MOST_WAGONS)? {
                wagons.extend(vec![wagon(self.wagon.as_ref(), cargo, entry)?; count as usize]);
            }
        }
        let is_mixed = self.wagons.iter().any(Value::is_table);
        let engines = self.engines.map_or(1, |engines| engines.0 as usize);
        Consist::new(engine, engines, &wagons, cargo.filter(|_| !is_mixed), climate)
            .map_err(|error| self.wagon.as_ref().unwrap_or(&self.engine).source.place(error))
    }
}
