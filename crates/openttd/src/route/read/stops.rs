//! A route file's stops, and the order in which they are visited.

use diagnostic::{Code, Result, quoted};
use input::{Given, Value, Whole, names, readable};
use serde::Deserialize;

use super::{Name, RouteKeys, at_most, find, line::Platforms};
use crate::{
    Climate, Settings,
    economy::{
        Cargo,
        houses::House,
        industry::{Industry, Life},
        scale::Yield,
        station,
    },
    route::{Stop, Supply},
    typed::Percent,
    vehicles::{
        Mode,
        line::{Berth, Tile},
        loading::Order,
    },
    within,
};

/// The people of a middling house. Such houses make two bags of mail for five passengers.
const PEOPLE_A_HOUSE: u64 = 60;

#[derive(Deserialize)]
pub(super) struct StopKeys {
    name: Option<String>,
    at: Option<Value>,
    order: Option<Order>,
    platforms: Option<Platforms>,
    /// A number of the route's cargo, or a table of cargoes.
    production: Option<Value>,
    #[serde(default)]
    houses: Vec<Whole<0, { House::LAST_TYPE as u64 }>>,
    #[serde(default)]
    population: Whole<0, 100_000>,
    #[serde(default)]
    rivals: Vec<Given<Percent>>,
    accepts: Option<Vec<Name>>,
    #[serde(default)]
    statue: bool,
}

readable!(Order as String, |value| {
    let orders = [
        ("load", Order::Load),
        ("full load", Order::FullLoad),
        ("full load any", Order::FullLoadAny),
        ("no loading", Order::NoLoading),
    ];
    value.choice("order", &orders)
});

/// What all stops have in common.
pub(super) struct Site<'a> {
    pub(super) tiles: &'a [Tile],
    /// Of each stop, in tiles.
    pub(super) length: usize,
    pub(super) platforms: usize,
    pub(super) climate: Climate,
    pub(super) mode: Mode,
    pub(super) settings: Settings,
}

impl Site<'_> {
    /// The `production` is what the game shows, which has been scaled already.
    fn supply(&self, cargo: Cargo, production: &Value) -> Result<Supply> {
        let industry = Industry::making(cargo, self.climate);
        let life = industry.map(|industry| industry.life(self.climate));
        let output = Yield::of(life, &self.settings);
        Ok(Supply {
            cargo,
            industry,
            rate: output.rate_for(production.number(1.0..=output.most() as f64)?),
            scale: output.percent,
            threshold: industry.map_or(5, |industry| industry.threshold),
            life: life.unwrap_or(Life::Steady),
        })
    }

    /// The tiles from the first stop to the last.
    fn span(&self) -> usize {
        self.tiles.len() - self.length - self.mode.lead_in()
    }

    pub(super) fn stops(&self, keys: &RouteKeys, root: &Value, cargo: Option<Cargo>) -> Result<Vec<Stop>> {
        let count = keys.stops.len().max(2);
        let bare = |index: usize| Stop {
            name: char::from(b'A' + index as u8).into(),
            berth: Berth {
                first: self.mode.lead_in() + self.span() * index / (count - 1),
                length: self.length,
            },
            order: Order::Load,
            platforms: self.platforms,
            supplies: Vec::new(),
            houses: Vec::new(),
            rivals: Vec::new(),
            accepts: Cargo::all(self.climate).collect(),
            has_statue: false,
        };
        let mut stops: Vec<Stop> = (0..count).map(bare).collect();
        match (&keys.stops[..], cargo) {
            ([], Some(cargo)) => {
                let missing =
                    || root.missing("production").hint("add the units a month, as in `production = 120`");
                stops[0].supplies.push(self.supply(cargo, keys.production.as_ref().ok_or_else(missing)?)?);
                stops[0].order = Order::FullLoadAny;
            }
            ([], None) => {
                let error = root.error("the route has no `cargo` and no [[stops]]").code(Code::Missing);
                return Err(error.of_key("cargo").hint("add `cargo = \"coal\"` and `production = 120`"));
            }
            ([only], _) => {
                return Err(only
                    .error("a route needs at least two stops")
                    .code(Code::Missing)
                    .hint("add another [[stops]]"));
            }
            (listed, _) => {
                stops.iter_mut().zip(listed).try_for_each(|(stop, keys)| self.amend(stop, keys, cargo))?
            }
        }
        for (index, stop) in stops.iter().enumerate() {
            let on_it = &self.tiles[stop.berth.first..][..self.length];
            let (fault, hint) = if stops[..index]
                .iter()
                .any(|earlier| names::fold(&earlier.name) == names::fold(&stop.name))
            {
                ("has the name of an earlier stop", "give each stop its own name")
            } else if index > 0 && stop.berth.first < stops[index - 1].berth.first + self.length {
                (
                    "is not beyond the stop before it",
                    "list the stops in their order along the line, with room for each",
                )
            } else if self.mode != Mode::Aircraft
                && on_it.iter().any(|tile| !tile.is_straight() || tile.slope != 0)
            {
                ("is on a bend or a slope", "a stop needs straight and level tiles, so move it or the hill")
            } else {
                continue;
            };
            let place = keys.stops.get(index).map_or(&keys.line.source, |keys| &keys.source);
            return Err(place
                .error(format!("stop {} {fault}", quoted(&stop.name)))
                .code(Code::Conflict)
                .hint(hint));
        }
        Ok(stops)
    }

    fn amend(&self, stop: &mut Stop, keys: &Given<StopKeys>, cargo: Option<Cargo>) -> Result<()> {
        input::either(&keys.source, "houses", "population")?;
        for (key, most) in [("houses", 2000), ("rivals", 14), ("accepts", 12)] {
            at_most(&keys.source, key, most)?;
        }
        let cargo_named = |typed: &str| Cargo::named(typed, self.climate);
        if let Some(name) = &keys.name {
            stop.name.clone_from(name);
        }
        if let Some(at) = &keys.at {
            stop.berth.first = self.mode.lead_in() + at.whole(0..=self.span() as u64)? as usize;
        }
        stop.order = keys.order.unwrap_or(Order::Load);
        stop.platforms = keys.platforms.map_or(self.platforms, |platforms| platforms.0 as usize);
        stop.has_statue = keys.statue;
        match (&keys.production, cargo) {
            (Some(amounts), _) if amounts.is_table() => {
                for amount in amounts.entries() {
                    stop.supplies.push(
                        self.supply(cargo_named(&amount.key).map_err(|error| amount.place(error))?, amount)?,
                    );
                }
            }
            (Some(amount), Some(cargo)) => stop.supplies.push(self.supply(cargo, amount)?),
            (Some(amount), None) => {
                let error = amount.error("this production has no cargo").code(Code::Missing);
                return Err(error.hint("write `production = { coal = 120 }`, or give the route a `cargo`"));
            }
            (None, _) => {}
        }
        stop.houses.extend(keys.houses.iter().filter_map(|kind| House::of_type(kind.0 as usize)));
        let people = keys.population.0;
        let sizes = (0..people.div_ceil(PEOPLE_A_HOUSE))
            .map(|house| (people - PEOPLE_A_HOUSE * house).min(PEOPLE_A_HOUSE) as u16);
        stop.houses.extend(sizes.map(|population| House {
            population,
            mail: population * 2 / 5,
            penalty: 0,
        }));
        for rating in &keys.rivals {
            let percent = within("rivals", rating.0, 0..=100).map_err(|error| rating.source.place(error))?;
            stop.rivals.push(station::from_percent(percent));
        }
        match &keys.accepts {
            Some(names) => {
                stop.accepts = names.iter().map(|name| find(name, cargo_named)).collect::<Result<_>>()?
            }
            None => stop.accepts.retain(|&cargo| {
                !cargo.is_freight() || stop.supplies.iter().all(|supply| supply.cargo != cargo)
            }),
        }
        Ok(())
    }
}

/// The stops in the order visited: as listed, or else out to the last and back.
pub(super) fn orders(listed: Option<&Given<Vec<Value>>>, stops: &[Stop]) -> Result<Vec<usize>> {
    let Some(listed) = listed else {
        return Ok((0..stops.len()).chain((1..stops.len() - 1).rev()).collect());
    };
    let names: Vec<(&str, usize)> = stops.iter().map(|stop| stop.name.as_str()).zip(0..).collect();
    let orders = listed.iter().map(|name| name.choice("stop", &names)).collect::<Result<Vec<_>>>()?;
    if orders.is_empty() || orders.iter().zip(orders.iter().cycle().skip(1)).any(|(stop, next)| stop == next)
    {
        return Err(listed
            .error("the orders must lead from each stop to another")
            .hint("list the stops in turn; after the last comes the first again"));
    }
    Ok(orders)
}
