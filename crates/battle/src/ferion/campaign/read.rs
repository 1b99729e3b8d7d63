//! A campaign file's text.

use diagnostic::{Result, quoted};
use input::{names, old::Document, old::Table, old::Value};

use super::{Campaign, Fleet, Order, Place, Player, Step, World};
use crate::{
    Side,
    ferion::{
        KEYS,
        read::{MINISTERS, PLANET_KEYS, formula, is_interleaved, planet, ship},
        rules::Ministers,
    },
    roster::{self, Section},
};

/// Of players, planets, fleets, groups, and steps of orders.
const MOST_ENTRIES: usize = 2000;
const MOST_SHIPS: u64 = 10_000_000;
const LAST_DAY: u64 = 1_000_000;

fn too_many(table: Table, what: &str) -> diagnostic::Diagnostic {
    table
        .error(format!("the campaign has more than the limit of {what}"))
        .hint("split it, or make it smaller")
}

/// The entries of a list, each with only these keys.
fn entries<'a>(root: Table<'a>, list: &str, keys: &[&str]) -> Result<Vec<Table<'a>>> {
    let tables =
        root.get(list).map_or(Vec::new(), Value::list).into_iter().map(|entry| entry.table()?.allow(keys));
    let tables = tables.collect::<Result<Vec<_>>>()?;
    tables.get(MOST_ENTRIES).map_or(Ok(()), |&extra| Err(too_many(extra, &format!("2,000 {list}"))))?;
    Ok(tables)
}

/// The names that are taken among one kind of thing, folded and as written.
struct Register(&'static str, indexmap::IndexMap<String, String>);

impl Register {
    fn new(kind: &'static str) -> Self {
        Self(kind, indexmap::IndexMap::new())
    }

    fn add(&mut self, name: &str, at: Value) -> Result<String> {
        if name.is_empty() || self.1.insert(names::fold(name), name.into()).is_some() {
            return Err(at
                .error(format!("{} cannot name this {}", quoted(name), self.0))
                .hint("give each a name of its own"));
        }
        Ok(name.into())
    }

    fn find(&self, name: Value) -> Result<usize> {
        let (typed, known) = (name.text()?, || self.1.values().map(String::as_str).collect::<Vec<_>>());
        self.1
            .get_index_of(&names::fold(typed))
            .ok_or_else(|| names::unknown(self.0, typed, &known()).at(name.span()))
    }
}

/// `[3, 4]` or `"3:4"`, and likewise with three.
fn coordinates(value: Value) -> Option<Place> {
    let texts = value.list().into_iter().map(Value::text).collect::<Result<Vec<_>>>().ok()?.join(":");
    let numbers: Vec<_> = texts
        .trim_matches(['[', ']', '(', ')'])
        .split([':', ','])
        .map(|number| number.trim().parse().ok())
        .collect();
    let is_place = (2..=3).contains(&numbers.len()) && numbers.iter().all(Option::is_some);
    is_place.then(|| Place(std::array::from_fn(|axis| numbers.get(axis).copied().flatten())))
}

fn texts(table: Table, key: &str) -> Result<Vec<String>> {
    table.get(key).map_or(Vec::new(), Value::list).into_iter().map(|text| Ok(text.text()?.into())).collect()
}

impl Campaign {
    /// Reads a campaign file's text.
    pub fn parse(text: &str) -> Result<Self> {
        let document = Document::parse(text)?;
        let keys = [
            "rules",
            "log_base",
            "observed_hit",
            "order",
            "designs",
            "players",
            "planets",
            "fleets",
            "orders",
        ];
        let root = document.root().allow_or_explain(&keys, |key| {
            (key == "attacker").then(|| "this is one battle's scenario, not a campaign".into())
        })?;
        root.read("rules", |rules| rules.choice("game with campaigns", &[("ferion", ())]))?;
        root.require("players", "[{ name = \"Ada\" }, { name = \"Bors\" }]")?;
        let [mut player_names, mut world_names, mut fleet_names] =
            ["player", "place", "fleet"].map(Register::new);

        let mut players = Vec::new();
        for table in entries(root, "players", &["name", "ministers", "conquest_queue"])? {
            let (name, mut ministers) = (table.require("name", "\"Ada\"")?, Ministers::default());
            for minister in table.get("ministers").map_or(Vec::new(), Value::list) {
                minister.choice("minister", &MINISTERS)?.1(&mut ministers);
            }
            players.push(Player {
                name: player_names.add(name.text()?, name)?,
                ministers,
                conquest_queue: texts(table, "conquest_queue")?,
            });
        }
        let owner = |table: Table| player_names.find(table.require("owner", "\"Ada\"")?);

        let mut worlds: Vec<World> = Vec::new();
        for table in
            entries(root, "planets", &[&["name", "at", "owner", "queue"], &PLANET_KEYS[..]].concat())?
        {
            let given = table.require("at", "\"3:4\"")?;
            let at = coordinates(given).filter(|&at| worlds.iter().all(|world| world.at != at));
            let at = at.ok_or_else(|| {
                given
                    .error("a planet needs coordinates that no other has")
                    .hint("write them as `at = \"3:4\"`")
            })?;
            let name = table.read("name", Value::text)?.map_or(at.to_string(), String::from);
            let name = world_names.add(&name, table.get("name").unwrap_or(given))?;
            worlds.push(World {
                name,
                at,
                owner: owner(table)?,
                planet: planet(table)?,
                queue: texts(table, "queue")?,
            });
        }
        let place = |value: Value| {
            coordinates(value).map_or_else(|| world_names.find(value).map(|world| worlds[world].at), Ok)
        };

        let (mut fleets, mut ships, mut all_groups) = (Vec::new(), 0, 0);
        for table in entries(root, "fleets", &["name", "owner", "at", "units"])? {
            let (name, _) = (
                table.require("name", "\"First Fleet\"")?,
                table.require("units", "[{ name = \"Escort\", count = 5 }]")?,
            );
            let section = Section { table, designs: root.get("designs") };
            let groups = KEYS
                .groups(Side::Defender, Some(section), MOST_SHIPS, |table, _| ship(table))
                .map_err(|mut error| {
                    error.message = error.message.replacen("the defender has", "this fleet has", 1);
                    error
                })?;
            (ships, all_groups) = (ships + roster::units(&groups), all_groups + groups.len());
            if ships > MOST_SHIPS || all_groups > MOST_ENTRIES {
                return Err(too_many(table, "10,000,000 ships or 2,000 groups"));
            }
            let at = place(table.require("at", "\"3:4\"")?)?;
            fleets.push(Fleet {
                name: fleet_names.add(name.text()?, name)?,
                owner: owner(table)?,
                at,
                groups,
            });
        }

        let (mut orders, mut all_steps) = (Vec::new(), 0);
        for table in entries(root, "orders", &["day", "fleet", "move", "attack"])? {
            let mut steps = Vec::new();
            for (key, attacks) in [("move", false), ("attack", true)] {
                let Some(given) = table.get(key) else { continue };
                let is_one = given.list().iter().all(|part| !part.is_text()) && coordinates(given).is_some();
                for to in if is_one { vec![given] } else { given.list() } {
                    steps.push(Step { to: place(to)?, attacks });
                }
            }
            all_steps += steps.len();
            if steps.is_empty() {
                return Err(table
                    .error("this order goes nowhere")
                    .hint("add a line such as `attack = \"3:4\"` or `move = \"Home\"`"));
            } else if all_steps > MOST_ENTRIES {
                return Err(too_many(table, "2,000 moves and attacks"));
            }
            let (day, fleet) =
                (table.require("day", "1")?.whole(1..=LAST_DAY)?, table.require("fleet", "\"First Fleet\"")?);
            orders.push(Order { day, fleet: fleet_names.find(fleet)?, steps });
        }
        orders.sort_by_key(|order| order.day);
        Ok(Self {
            players,
            worlds,
            fleets,
            orders,
            formula: formula(root)?,
            is_interleaved: is_interleaved(root)?,
        })
    }
}
