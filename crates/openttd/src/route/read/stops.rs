//! A route file's stops, and the order in which they are visited.

use diagnostic::{Diagnostic, Result, quoted};
use input::{names, old::Table, old::Value};

use super::{at_most, named, whole};
use crate::{
    Climate,
    economy::{
        Cargo,
        houses::House,
        industry::{self, Industry, Life},
        station,
    },
    route::{Stop, Supply},
    vehicles::{
        Mode,
        line::{Berth, Tile},
        loading::Order,
    },
};

const STOP: [&str; 10] =
    ["name", "at", "order", "platforms", "production", "houses", "population", "rivals", "accepts", "statue"];
const ORDERS: [(&str, Order); 4] = [
    ("load", Order::Load),
    ("full load", Order::FullLoad),
    ("full load any", Order::FullLoadAny),
    ("no loading", Order::NoLoading),
];

/// What all stops have in common.
pub(super) struct Site<'a> {
    pub(super) tiles: &'a [Tile],
    pub(super) start: usize,
    pub(super) length: usize,
    pub(super) platforms: usize,
    pub(super) climate: Climate,
    pub(super) mode: Mode,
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

    pub(super) fn stops(&self, root: Table, line: Table, cargo: Option<Cargo>) -> Result<Vec<Stop>> {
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
pub(super) fn orders(root: Table, stops: &[Stop]) -> Result<Vec<usize>> {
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
