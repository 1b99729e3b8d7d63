//! What the three games' scenarios share: two sides, each a list of named, counted groups.

use std::{collections::HashSet, ops::Deref};

use diagnostic::{Result, Table, Value, names, numbers::grouped, quoted};

use crate::{Game, Side, Sides};

const MAX_GROUPS: usize = 2000;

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

/// The keys that a game knows, by where they go.
pub(crate) struct Keys {
    pub(crate) game: Game,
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
    pub(crate) fn sections<'a>(&self, root: Table<'a>) -> Result<Sides<Option<Table<'a>>>> {
        self.allow(root, self.top)?;
        Sides::try_new(|side| root.read(side.key(), |section| self.allow(section.table()?, self.sides[side])))
    }

    /// Reads a side's groups. `design` reads what is the game's own, and may amend the listing.
    pub(crate) fn groups<D>(
        &self,
        side: Side,
        section: Option<Table>,
        max_units: u64,
        mut design: impl FnMut(Table, &mut Listing) -> Result<D>,
    ) -> Result<Vec<Group<D>>> {
        let entries = section.and_then(|section| section.get("units")).map_or(Vec::new(), Value::list);
        if let Some(extra) = entries.get(MAX_GROUPS) {
            let message = format!("the {} has more than the limit of 2,000 groups", side.key());
            return Err(extra.error(message).hint("put equal units in one group, with a `count`"));
        }
        let (mut groups, mut taken, mut total) = (Vec::new(), HashSet::new(), 0);
        for entry in &entries {
            let table = self.allow(entry.table()?, self.group)?;
            let (name, count) = (table.require("name", "\"Cruiser\"")?, table.require("count", "10")?);
            let mut listing = Listing {
                name: name.text()?.to_owned(),
                count: count.whole(0..=max_units)?,
                cost: table.read("cost", Cost::read)?.unwrap_or_default(),
            };
            if listing.name.is_empty() {
                return Err(name
                    .error("`name` is empty")
                    .hint("give the group a name to show in the results"));
            }
            let design = design(table, &mut listing)?;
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
            let place = entries.first().map(|entry| entry.span()).or(section.map(Table::span));
            return Err(diagnostic::Diagnostic::new("the attacker has no units")
                .at(place.unwrap_or(0..0))
                .hint("add a group under [[attacker.units]], with a `name` and a `count` above 0"));
        }
        Ok(groups)
    }
}
