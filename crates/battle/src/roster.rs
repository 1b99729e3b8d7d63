//! What the three games' scenarios share: two sides, each a list of named, counted groups.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Deref,
};

use diagnostic::{Result, quoted};
use input::{names, numbers::grouped, old::Table, old::Value};

use crate::{Game, Side, Sides};

pub(crate) const MAX_GROUPS: usize = 2000;

const MAX_WAVES: u64 = 20;

/// The most units a side where equal ones can be kept as a count.
pub(crate) const MAX_COUNTED: u64 = 1_000_000_000_000;

/// The most units a side where each needs its own record.
pub(crate) const MAX_RECORDED: u64 = 100_000_000;

/// What one unit costs: amounts of resources, or one amount with an empty name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cost(pub(crate) Vec<(String, f64)>);

impl Cost {
    pub(crate) fn total(&self) -> Option<f64> {
        self.0.iter().map(|&(_, amount)| amount).reduce(|sum, amount| sum + amount)
    }

    fn read(value: Value) -> Result<Self> {
        let amount = |value: Value| value.number(0.0..=1e15);
        if !value.is_table() {
            return Ok(Self(vec![(String::new(), amount(value)?)]));
        }
        let parts = value.table()?.values().map(|part| Ok((part.key().to_lowercase(), amount(part)?)));
        parts.collect::<Result<_>>().map(Self)
    }
}

/// What every game says of a group.
#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub(crate) name: String,
    pub(crate) count: u64,
    pub(crate) cost: Cost,
    /// The wave that it attacks in, from 0.
    pub(crate) wave: usize,
    /// The most that there can be on its side: 1 of a shield dome.
    pub(crate) most: u64,
}

/// So many units of one design.
#[derive(Clone, Debug)]
pub(crate) struct Group<D> {
    pub(crate) listing: Listing,
    pub(crate) design: D,
}

impl<D> Deref for Group<D> {
    type Target = Listing;

    fn deref(&self) -> &Listing {
        &self.listing
    }
}

impl<D> Sides<Vec<Group<D>>> {
    pub(crate) fn listings(&self) -> Sides<Vec<&Listing>> {
        self.map(|groups| groups.iter().map(|group| &group.listing).collect())
    }

    pub(crate) fn listings_mut(&mut self) -> Sides<Vec<&mut Listing>> {
        let [attacker, defender] = [&mut self.attacker, &mut self.defender]
            .map(|groups| groups.iter_mut().map(|group| &mut group.listing).collect());
        Sides { attacker, defender }
    }

    /// The units of both sides.
    pub(crate) fn units(&self) -> u64 {
        self.all().map(|group| group.count).sum()
    }

    /// The units of the larger side.
    pub(crate) fn most_units(&self) -> u64 {
        units(&self.attacker).max(units(&self.defender))
    }
}

pub(crate) fn units<D>(groups: &[Group<D>]) -> u64 {
    groups.iter().map(|group| group.count).sum()
}

/// A scenario's top, and the guess at the defender that is being read.
#[derive(Clone, Copy)]
pub(crate) struct Root<'a> {
    pub(crate) table: Table<'a>,
    pub(crate) guess: Option<Table<'a>>,
}

/// What lists a side's groups, and the designs that they can name.
#[derive(Clone, Copy)]
pub(crate) struct Section<'a> {
    pub(crate) table: Table<'a>,
    pub(crate) designs: Option<Value<'a>>,
}

impl<'a> Deref for Root<'a> {
    type Target = Table<'a>;

    fn deref(&self) -> &Table<'a> {
        &self.table
    }
}

impl<'a> Deref for Section<'a> {
    type Target = Table<'a>;

    fn deref(&self) -> &Table<'a> {
        &self.table
    }
}

/// The keys that a game knows, by where they go, and what else is the same in all its scenarios.
pub(crate) struct Keys {
    pub(crate) game: Game,
    /// So many of its engines' whole amounts make a point.
    pub(crate) scale: u64,
    /// The figures of an attacker that any defender can be checked against.
    pub(crate) stand_in: &'static str,
    pub(crate) top: &'static [&'static str],
    pub(crate) sides: Sides<&'static [&'static str]>,
    pub(crate) group: &'static [&'static str],
}

impl Keys {
    fn home_of(&self, key: &str) -> Option<&'static str> {
        let homes = [
            (self.top, "at the top of the file, above the first heading"),
            (self.group, "in a group, under [[attacker.units]] or [[defender.units]]"),
            (self.sides.attacker, "under [attacker] or [defender]"),
            (self.sides.defender, "under [defender]"),
        ];
        homes.into_iter().find(|(keys, _)| keys.contains(&key)).map(|(_, home)| home)
    }

    /// Refuses any key but `allowed`, and says so if it belongs in another place or another game.
    pub(crate) fn allow<'a>(&self, table: Table<'a>, allowed: &[&str]) -> Result<Table<'a>> {
        table.allow_or_explain(allowed, |key| match self.home_of(key) {
            Some(home) => Some(format!("it belongs {home}")),
            None => {
                let owner = Game::ALL.into_iter().find(|game| game.keys().home_of(key).is_some())?;
                Some(format!("it is a key of {owner}, and this scenario's rules are {}'s", self.game))
            }
        })
    }

    /// The `[attacker]` and `[defender]` sections. The defender's may be left out.
    pub(crate) fn sections<'a>(&self, root: Root<'a>) -> Result<Sides<Option<Section<'a>>>> {
        self.allow(*root, self.top)?;
        let mut tables = Sides::try_new(|side| {
            root.read(side.key(), |section| self.allow(section.table()?, self.sides[side]))
        })?;
        if let Some(guess) = root.guess {
            tables.defender =
                Some(self.allow(guess, &[self.sides.defender, &["name"]].concat())?.over(tables.defender));
        }
        Ok(tables.map(|table| table.map(|table| Section { table, designs: root.get("designs") })))
    }

    /// The designs by their folded names.
    fn designs<'a>(&self, section: Option<Section<'a>>) -> Result<BTreeMap<String, Table<'a>>> {
        let keys: Vec<_> =
            self.group.iter().copied().filter(|&key| key != "count" && key != "wave").collect();
        let mut designs = BTreeMap::new();
        for design in section.and_then(|section| section.designs).map_or(Vec::new(), Value::list) {
            let table = design.table()?.allow(&keys)?;
            let name = table.require("name", "\"Cruiser\"")?;
            if designs.insert(names::fold(name.text()?), table).is_some() {
                return Err(name
                    .error(format!("two designs are named {}", quoted(name.text()?)))
                    .hint("rename one"));
            }
        }
        Ok(designs)
    }

    /// Reads a side's groups. `design` reads what is the game's own, and may amend the listing.
    pub(crate) fn groups<D>(
        &self,
        side: Side,
        section: Option<Section>,
        max_units: u64,
        mut design: impl FnMut(Table, &mut Listing) -> Result<D>,
    ) -> Result<Vec<Group<D>>> {
        // What is known of a defender comes before what a guess adds.
        let lists = section.into_iter().flat_map(|section| section.all("units").rev());
        let (entries, designs): (Vec<_>, _) = (lists.flat_map(Value::list).collect(), self.designs(section)?);
        if let Some(extra) = entries.get(MAX_GROUPS) {
            let message = format!("the {} has more than the limit of 2,000 groups", side.key());
            return Err(extra.error(message).hint("put equal units in one group, with a `count`"));
        }
        let (mut groups, mut taken, mut total) = (Vec::new(), HashSet::new(), 0);
        let known = section
            .and_then(|section| section.all("units").nth(1))
            .map_or(usize::MAX, |units| units.list().len());
        for (index, entry) in entries.iter().enumerate() {
            let table = self.allow(entry.table()?, self.group)?;
            let (name, count) = (table.require("name", "\"Cruiser\"")?, table.require("count", "10")?);
            let named = designs.get(&names::fold(name.text()?)).copied();
            let table = table.over(named);
            let wave = table.read("wave", |wave| match side {
                Side::Attacker => wave.whole(1..=MAX_WAVES),
                Side::Defender => Err(wave.error("only an attacker comes in waves").hint("leave `wave` out")),
            })?;
            let mut listing = Listing {
                wave: wave.unwrap_or(1) as usize - 1,
                most: u64::MAX,
                name: name.text()?.to_owned(),
                count: count.whole(0..=max_units)?,
                cost: table.read("cost", Cost::read)?.unwrap_or_default(),
            };
            if listing.name.is_empty() {
                return Err(name
                    .error("`name` is empty")
                    .hint("give the group a name to show in the results"));
            }
            let design = design(table, &mut listing).map_err(|error| {
                let known = designs.values().filter_map(|design| design.get("name")?.text().ok());
                match names::nearest(&listing.name, known).filter(|_| named.is_none()) {
                    Some(near) if error.span == Some(table.span()) => {
                        error.hint(format!("no design has this name; did you mean {}?", quoted(near)))
                    }
                    _ => error,
                }
            })?;
            if wave.is_some_and(|wave| wave > 1) {
                listing.name += &format!(" (wave {})", listing.wave + 1);
            }
            if index >= known && taken.contains(&names::fold(&listing.name)) {
                listing.name += " (guessed)";
            }
            if !taken.insert(names::fold(&listing.name)) {
                let message = format!("the {} has two groups named {}", side.key(), quoted(&listing.name));
                return Err(name.error(message).hint(match self.game {
                    Game::Ogame => {
                        "add up their counts, or give this one its own `name` and its type as `unit`"
                    }
                    _ => "add up their counts, or rename one",
                }));
            }
            total += listing.count;
            if total > max_units {
                let limit = grouped(max_units as f64, 0);
                let message = format!("the {} has more than the limit of {limit} units", side.key());
                return Err(count.error(message).hint("divide both sides' counts by the same number"));
            }
            groups.push(Group { listing, design });
        }
        if side == Side::Attacker && total == 0 {
            let place = entries.first().map(|entry| entry.span()).or(section.map(|section| section.span()));
            return Err(diagnostic::Diagnostic::new("the attacker has no units")
                .at(place.unwrap_or(0..0))
                .hint("add a group under [[attacker.units]], with a `name` and a `count` above 0"));
        }
        Ok(groups)
    }
}
