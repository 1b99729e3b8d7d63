//! A route file's text.

use diagnostic::{Diagnostic, Document, Result, Table, Value, names, quoted};

use super::{Route, Stop, Supply};
use crate::{
    Climate, Date, Rules, Settings,
    economy::{
        Cargo,
        construction::{AIRPORTS, Airport},
        houses::House,
        industry::{self, Industry, Life},
        payment::Inflation,
        station,
    },
    vehicles::{
        Consist, Engine, Mode,
        line::{self, Berth, LONGEST, Tile},
        loading::Order,
    },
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
const STOP: [&str; 10] =
    ["name", "at", "order", "platforms", "production", "houses", "population", "rivals", "accepts", "statue"];
const ORDERS: [(&str, Order); 4] = [
    ("load", Order::Load),
    ("full load", Order::FullLoad),
    ("full load any", Order::FullLoadAny),
    ("no loading", Order::NoLoading),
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

/// The line's tiles, and the first stop's place among them.
fn tiles(line: Table, mode: Mode, platform: usize) -> Result<(Vec<Tile>, usize)> {
    let is_on_land = matches!(mode, Mode::Train | Mode::Road);
    let misplaced = [
        ("path", is_on_land),
        ("hills", is_on_land),
        ("tracks", mode == Mode::Train),
        ("distance_y", mode == Mode::Aircraft),
        ("airport", mode == Mode::Aircraft),
    ];
    if let Some(value) =
        misplaced.into_iter().filter(|&(_, applies)| !applies).find_map(|(key, _)| line.get(key))
    {
        return Err(value
            .error(format!("{} is not for this kind of vehicle", quoted(value.key())))
            .hint("leave it out"));
    }
    let (stated, path) = match line.either("distance", "path")? {
        (_, Some(path)) => (path, named(path, line::read_path)?),
        _ => {
            let distance = line.require("distance", "60")?;
            let across = distance.whole(platform as u64..=LONGEST as u64)? as usize + 1 - platform;
            (distance, [vec![0; across], vec![2; whole(line, "distance_y", 0, 0..=4095)?]].concat())
        }
    };
    let start = mode.lead_in();
    let last = path.last().copied().unwrap_or(0);
    let moves = [vec![0; start + platform - 1], path, vec![last; platform - 1]].concat();
    let mut tiles = line::lay(&moves).map_err(|error| error.at(stated.span()))?;
    for hill in at_most(line.get("hills"), 2000)? {
        let table = hill.table()?.allow(&["after", "climb", "level"])?;
        let figure =
            |key, least| table.require(key, "4")?.whole(least..=LONGEST as u64).map(|number| number as i64);
        let level = whole(table, "level", 0, 0..=LONGEST as u64)? as i64;
        line::raise(&mut tiles, start as i64 + figure("after", 0)?, figure("climb", 1)?, level)
            .map_err(|error| error.at(hill.span()))?;
    }
    Ok((tiles, start))
}

/// The kind of airport, and how many of these aircraft it has room for.
fn airport(line: Table, engine: &Engine, year: i64) -> Result<(Airport, usize)> {
    let stands = |airport: Airport| {
        airport.stands[0] + usize::from(engine.subtype == "helicopter") * airport.stands[1]
    };
    let airport = match line.get("airport") {
        None => {
            return Ok((
                AIRPORTS[usize::from(year >= AIRPORTS[1].year)],
                stands(AIRPORTS[usize::from(year >= AIRPORTS[1].year)]),
            ));
        }
        Some(value) if value.is_text() => {
            value.choice("airport", &AIRPORTS.map(|airport| (airport.name, airport)))?
        }
        Some(value) => AIRPORTS[value.whole(0..=8)? as usize],
    };
    let refuse = |why: String| {
        Err(line.error(format!("the {} airport {why}", airport.name)).hint("choose another `airport`"))
    };
    match stands(airport) {
        0 => refuse("takes only helicopters".into()),
        _ if year < airport.year => refuse(format!("cannot be built until {}", airport.year)),
        stands => Ok((airport, stands)),
    }
}

/// What all stops have in common.
struct Site<'a> {
    tiles: &'a [Tile],
    start: usize,
    length: usize,
    platforms: usize,
    climate: Climate,
    mode: Mode,
}

impl Site<'_> {
    fn supply(&self, cargo: Cargo, production: Value) -> Result<Supply> {
        let source = Industry::making(cargo, self.climate);
        Ok(Supply {
            cargo,
            rate: industry::rate_for(production.number(1.0..=2550.0)?),
            threshold: source.map_or(5, |source| source.threshold),
            life: source.map_or(Life::Steady, |source| source.life(self.climate)),
        })
    }

    fn stops(&self, root: Table, line: Table, cargo: Option<Cargo>) -> Result<Vec<Stop>> {
        let listed = at_most(root.either("production", "stops")?.1, 16)?;
        let (count, span) = (listed.len().max(2), self.tiles.len() - self.length - self.start);
        let bare = |index: usize| Stop {
            name: char::from(b'A' + index as u8).into(),
            berth: Berth { first: self.start + span * index / (count - 1), length: self.length },
            order: Order::Load,
            platforms: self.platforms,
            supplies: Vec::new(),
            houses: Vec::new(),
            rivals: Vec::new(),
            accepts: Cargo::all(self.climate).collect(),
            has_statue: false,
        };
        let mut stops: Vec<Stop> = (0..count).map(bare).collect();
        match (&listed[..], cargo) {
            ([], Some(cargo)) => {
                stops[0].supplies.push(self.supply(cargo, root.require("production", "120")?)?);
                stops[0].order = Order::FullLoadAny;
            }
            ([], None) => {
                return Err(root
                    .error("the route has no `cargo` and no [[stops]]")
                    .hint("add `cargo = \"coal\"` and `production = 120`"));
            }
            ([only], _) => {
                return Err(only.error("a route needs two stops at least").hint("add another [[stops]]"));
            }
            _ => stops
                .iter_mut()
                .zip(&listed)
                .try_for_each(|(stop, value)| self.amend(stop, value.table()?.allow(&STOP)?, cargo, span))?,
        }
        for (index, stop) in stops.iter().enumerate() {
            let on_it = &self.tiles[stop.berth.first..][..self.length];
            let fault =
                if stops[..index].iter().any(|earlier| names::fold(&earlier.name) == names::fold(&stop.name))
                {
                    "has the name of an earlier stop"
                } else if index > 0 && stop.berth.first < stops[index - 1].berth.first + self.length {
                    "is not beyond the stop before it"
                } else if self.mode != Mode::Aircraft
                    && on_it.iter().any(|tile| !tile.is_straight() || tile.slope != 0)
                {
                    "is on a bend or a slope"
                } else {
                    continue;
                };
            let error = Diagnostic::new(format!("stop {} {fault}", quoted(&stop.name)))
                .at(listed.get(index).map_or(line.span(), |value| value.span()));
            return Err(
                error.hint("stops lie in order along the line, each on its own straight and level tiles")
            );
        }
        Ok(stops)
    }

    fn amend(&self, stop: &mut Stop, table: Table, cargo: Option<Cargo>, span: usize) -> Result<()> {
        let find = |typed: &str| Cargo::named(typed, self.climate);
        stop.name = table.read("name", Value::text)?.map_or(stop.name.clone(), String::from);
        stop.berth.first = self.start + whole(table, "at", stop.berth.first - self.start, 0..=span as u64)?;
        stop.order = table.read("order", |value| value.choice("order", &ORDERS))?.unwrap_or(Order::Load);
        stop.platforms = whole(table, "platforms", self.platforms, 1..=1000)?;
        stop.has_statue = table.read("statue", Value::flag)?.unwrap_or(false);
        match (table.get("production"), cargo) {
            (Some(amount), Some(cargo)) if !amount.is_table() => {
                stop.supplies.push(self.supply(cargo, amount)?)
            }
            (Some(amounts), _) => {
                for amount in amounts.table()?.values() {
                    stop.supplies.push(
                        self.supply(find(amount.key()).map_err(|error| error.at(amount.span()))?, amount)?,
                    );
                }
            }
            (None, _) => {}
        }
        let (houses, population) = table.either("houses", "population")?;
        for value in at_most(houses, 2000)? {
            stop.houses.extend(House::of_type(value.whole(0..=House::LAST_TYPE as u64)? as usize));
        }
        if let Some(population) = population {
            // Middling houses, with mail in the proportion that such houses have.
            let people = population.whole(0..=100_000)?;
            let sizes = (0..people.div_ceil(60)).map(|house| (people - 60 * house).min(60) as u16);
            stop.houses.extend(sizes.map(|population| House {
                population,
                mail: population * 2 / 5,
                penalty: 0,
            }));
        }
        for rating in at_most(table.get("rivals"), 14)? {
            stop.rivals.push(station::from_percent(rating.whole(0..=100)? as i64));
        }
        match table.get("accepts") {
            Some(list) => {
                stop.accepts = at_most(Some(list), 12)?
                    .into_iter()
                    .map(|value| named(value, find))
                    .collect::<Result<_>>()?
            }
            None => stop.accepts.retain(|&cargo| {
                !cargo.is_freight() || stop.supplies.iter().all(|supply| supply.cargo != cargo)
            }),
        }
        Ok(())
    }
}

/// The stops in the order visited: as listed, or else out to the last and back.
fn orders(root: Table, stops: &[Stop]) -> Result<Vec<usize>> {
    let Some(listed) = root.get("orders") else {
        return Ok((0..stops.len()).chain((1..stops.len() - 1).rev()).collect());
    };
    let names: Vec<(&str, usize)> = stops.iter().map(|stop| stop.name.as_str()).zip(0..).collect();
    let orders = at_most(Some(listed), 32)?
        .into_iter()
        .map(|name| name.choice("stop", &names))
        .collect::<Result<Vec<_>>>()?;
    if orders.is_empty() || orders.iter().zip(orders.iter().cycle().skip(1)).any(|(stop, next)| stop == next)
    {
        return Err(listed
            .error("the orders must lead from each stop to another")
            .hint("list the stops in turn; after the last comes the first again"));
    }
    Ok(orders)
}
