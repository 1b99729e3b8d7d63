//! A campaign file's keys, checked.

use diagnostic::{Code, Diagnostic, Result, quoted};
use indexmap::IndexMap;
use input::{Content, Given, Value, Whole, names};
use serde::Deserialize;

use super::model::{Campaign, Fleet, Order, Place, Player, Step, World};
use crate::{
    engine::{self, Lineup, Shipyard, Side},
    rules::Game,
    rules::ferion::{Minister, Ministers, PERCENT_KEYS, PlanetKeys, SwitchKeys, Switches, ship},
    scenario::{refuse_designs_file, shipyard},
};

/// Of players, planets, fleets, groups, and steps of orders.
const MOST_ENTRIES: usize = 2000;
const MOST_SHIPS: u64 = 10_000_000;
const LAST_DAY: u64 = 1_000_000;

#[derive(Deserialize)]
struct CampaignKeys {
    rules: Option<Value>,
    #[serde(default)]
    designs: Vec<Value>,
    #[expect(dead_code, reason = "it is read with the rest of the top")]
    shipyard: Option<Value>,
    players: Vec<PlayerKeys>,
    #[serde(default)]
    planets: Vec<WorldKeys>,
    #[serde(default)]
    fleets: Vec<FleetKeys>,
    #[serde(default)]
    orders: Vec<Given<OrderKeys>>,
    #[serde(rename = "..")]
    switches: SwitchKeys,
}

#[derive(Deserialize)]
struct PlayerKeys {
    name: Value,
    #[serde(default)]
    ministers: Vec<Minister>,
    #[serde(default)]
    conquest_queue: Vec<String>,
}

#[derive(Deserialize)]
struct WorldKeys {
    name: Option<Value>,
    at: Value,
    owner: Value,
    #[serde(default)]
    queue: Vec<String>,
    #[serde(rename = "..")]
    planet: PlanetKeys,
}

#[derive(Deserialize)]
struct FleetKeys {
    name: Value,
    owner: Value,
    at: Value,
    units: Vec<Value>,
}

#[derive(Deserialize)]
struct OrderKeys {
    day: Whole<1, LAST_DAY>,
    fleet: Value,
    r#move: Option<Value>,
    attack: Option<Value>,
}

fn too_many(place: &Value, what: &str) -> Diagnostic {
    let error = place.error(format!("the campaign has more than the limit of {what}"));
    error.code(Code::Limit).hint("split it, or make it smaller")
}

/// The names that are taken among one kind of thing.
struct Names {
    kind: &'static str,
    /// As written, by their folded form.
    taken: IndexMap<String, String>,
}

impl Names {
    fn new(kind: &'static str) -> Self {
        Self { kind, taken: IndexMap::new() }
    }

    fn add(&mut self, name: &str, at: &Value) -> Result<String> {
        if name.is_empty() || self.taken.insert(names::fold(name), name.into()).is_some() {
            let error = at.error(format!("{} cannot name this {}", quoted(name), self.kind));
            return Err(error.code(Code::Conflict).hint("give each a name of its own"));
        }
        Ok(name.into())
    }

    fn find(&self, name: &Value) -> Result<usize> {
        let typed = name.text()?;
        self.taken.get_index_of(&names::fold(typed)).ok_or_else(|| {
            name.place(names::unknown(
                self.kind,
                typed,
                &Vec::from_iter(self.taken.values().map(String::as_str)),
            ))
        })
    }
}

/// `[3, 4]` or `"3:4"`, and likewise with three.
fn coordinates(value: &Value) -> Option<Place> {
    let text = value.list().iter().map(Value::text).collect::<Result<Vec<_>>>().ok()?.join(":");
    let numbers =
        text.trim_matches(['[', ']', '(', ')']).split([':', ',']).map(|number| number.trim().parse().ok());
    let numbers: Vec<_> = numbers.collect::<Option<_>>()?;
    (2..=3).contains(&numbers.len()).then(|| Place(std::array::from_fn(|axis| numbers.get(axis).copied())))
}

/// A campaign as far as it has been read, with the names that later entries can refer to.
struct Reader {
    campaign: Campaign,
    players: Names,
    worlds: Names,
    fleets: Names,
    ships: u64,
    groups: usize,
    steps: usize,
}

impl Reader {
    fn place(&self, value: &Value) -> Result<Place> {
        coordinates(value)
            .map_or_else(|| self.worlds.find(value).map(|world| self.campaign.worlds[world].at), Ok)
    }

    fn player(&mut self, keys: PlayerKeys) -> Result<()> {
        let mut ministers = Ministers::default();
        keys.ministers.iter().for_each(|minister| (minister.appoint)(&mut ministers));
        let name = self.players.add(keys.name.text()?, &keys.name)?;
        self.campaign.players.push(Player { name, ministers, conquest_queue: keys.conquest_queue });
        Ok(())
    }

    fn world(&mut self, keys: WorldKeys) -> Result<()> {
        let at =
            coordinates(&keys.at).filter(|&at| self.campaign.world_at(at).is_none()).ok_or_else(|| {
                keys.at
                    .error("a planet needs coordinates that no other has")
                    .hint("write them as `at = \"3:4\"`")
            })?;
        let name = match &keys.name {
            Some(name) => self.worlds.add(name.text()?, name)?,
            None => self.worlds.add(&at.to_string(), &keys.at)?,
        };
        let owner = self.players.find(&keys.owner)?;
        let omissions = keys.planet.omissions(&quoted(&name));
        self.campaign.worlds.push(World {
            warnings: omissions
                .map(|warning| keys.name.as_ref().unwrap_or(&keys.at).place(warning))
                .collect(),
            name,
            at,
            owner,
            planet: keys.planet.planet()?,
            queue: keys.queue,
        });
        Ok(())
    }

    fn fleet(&mut self, keys: &FleetKeys, designs: &[Value], shipyard: Option<&dyn Shipyard>) -> Result<()> {
        let lineup = Lineup {
            side: Side::Defender,
            owner: "this fleet".into(),
            keys: Value::default(),
            units: &keys.units,
            guessed: &[],
            designs,
            outfitter: &|group| shipyard.map_or(Ok(None), |shipyard| shipyard.fit(group)),
        };
        let mut warnings = Vec::new();
        let groups = lineup.groups(MOST_SHIPS, |keys, entry| ship(keys, entry, &mut warnings))?;
        lineup.doubt_fractions(PERCENT_KEYS, &mut warnings);
        self.ships += engine::units(&groups);
        self.groups += groups.len();
        if self.ships > MOST_SHIPS || self.groups > MOST_ENTRIES {
            return Err(too_many(&keys.name, "10,000,000 ships or 2,000 groups"));
        }
        let at = self.place(&keys.at)?;
        let name = self.fleets.add(keys.name.text()?, &keys.name)?;
        self.campaign.fleets.push(Fleet {
            name,
            owner: self.players.find(&keys.owner)?,
            at,
            groups,
            warnings,
        });
        Ok(())
    }

    fn order(&mut self, keys: &Given<OrderKeys>) -> Result<()> {
        let mut steps = Vec::new();
        let given = [(&keys.r#move, false), (&keys.attack, true)];
        let mut given = Vec::from_iter(
            given.into_iter().filter_map(|(places, attacks)| Some((places.as_ref()?, attacks))),
        );
        // An order with both is carried out as it is written.
        given.sort_by_key(|(places, _)| places.span.as_ref().map(|span| span.start));
        for (places, attacks) in given {
            let is_bare = |part: &Value| matches!(part.content, Content::Number { .. });
            let is_one = places.list().iter().all(is_bare) && coordinates(places).is_some();
            for to in if is_one { std::slice::from_ref(places) } else { places.list() } {
                steps.push(Step { to: self.place(to)?, attacks });
            }
        }
        self.steps += steps.len();
        if steps.is_empty() {
            let error = keys.error("this order goes nowhere").code(Code::Missing);
            return Err(error.hint("add a line such as `attack = \"3:4\"` or `move = \"Home\"`"));
        } else if self.steps > MOST_ENTRIES {
            return Err(too_many(&keys.source, "2,000 moves and attacks"));
        }
        self.campaign.orders.push(Order { day: keys.day.0, fleet: self.fleets.find(&keys.fleet)?, steps });
        Ok(())
    }
}

impl Campaign {
    /// Reads a campaign file's text.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(&Value::parse(text)?)
    }

    /// Reads a campaign file's values.
    pub fn read(root: &Value) -> Result<Self> {
        refuse_designs_file(root)?;
        if let Some(attacker) = root.get("attacker") {
            let error = attacker.error("this is one battle's scenario, not a campaign").code(Code::WrongFile);
            return Err(error.hint("`battle odds` fights it"));
        }
        for list in ["players", "planets", "fleets", "orders"] {
            if let Some(extra) = root.get(list).and_then(|entries| entries.list().get(MOST_ENTRIES)) {
                return Err(too_many(extra, &format!("2,000 {list}")));
            }
        }
        let keys: CampaignKeys = root.read()?;
        keys.rules.iter().try_for_each(|rules| rules.choice("game with campaigns", &[("ferion", ())]))?;
        let shipyard = shipyard(Game::Ferion, root)?;
        let switches = Switches::read(&keys.switches)?;
        let mut reader = Reader {
            campaign: Self {
                players: Vec::new(),
                worlds: Vec::new(),
                fleets: Vec::new(),
                orders: Vec::new(),
                switches,
            },
            players: Names::new("player"),
            worlds: Names::new("place"),
            fleets: Names::new("fleet"),
            ships: 0,
            groups: 0,
            steps: 0,
        };
        keys.players.into_iter().try_for_each(|player| reader.player(player))?;
        keys.planets.into_iter().try_for_each(|planet| reader.world(planet))?;
        keys.fleets.iter().try_for_each(|fleet| reader.fleet(fleet, &keys.designs, shipyard.as_deref()))?;
        keys.orders.iter().try_for_each(|order| reader.order(order))?;
        reader.campaign.orders.sort_by_key(|order| order.day);
        Ok(reader.campaign)
    }
}
