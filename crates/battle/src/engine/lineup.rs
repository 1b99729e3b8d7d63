//! A battle as it is written, and the part of its reading that is the same in every game.

use std::collections::{HashMap, HashSet};

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::{Value, keys_of, names, numbers::grouped};
use serde::de::DeserializeOwned;

use super::{
    cost::Cost,
    roster::{Group, Listing, MAX_GROUPS},
    side::{Side, Sides},
};

/// The keys that a group has in every game. A design has all but the first two.
pub(crate) const GROUP_KEYS: [&str; 4] = ["count", "wave", "name", "cost"];

const MAX_WAVES: u64 = 20;

/// One battle of a scenario, for its game to check.
pub(crate) struct Draft<'a> {
    /// The game's own keys at the top of the file.
    pub(crate) top: &'a Value,
    pub(crate) sides: Sides<Lineup<'a>>,
    /// Whether the defender is one of the scenario's guesses.
    pub(crate) is_guess: bool,
}

/// One side, or one fleet, as it is written.
pub(crate) struct Lineup<'a> {
    pub(crate) side: Side,
    /// Whose groups they are in a message, such as "the attacker".
    pub(crate) owner: String,
    /// The side's own keys.
    pub(crate) keys: Value,
    pub(crate) units: &'a [Value],
    /// The groups that a guess adds to those.
    pub(crate) guessed: &'a [Value],
    /// What a group of the same name inherits from.
    pub(crate) designs: &'a [Value],
    pub(crate) outfitter: Outfitter<'a>,
}

/// Gives a written group the figures that follow from its parts, and returns its cost if it can tell that.
pub(crate) type Outfitter<'a> = &'a dyn Fn(&mut Value) -> Result<Option<Cost>>;

/// One group while its game reads it.
pub(crate) struct Entry {
    /// All its keys, with those that it inherits from its design.
    pub(crate) table: Value,
    /// The game may amend it.
    pub(crate) listing: Listing,
}

impl Entry {
    /// An error that points at one of its keys, or at the group if it has no such key.
    pub(crate) fn error(&self, key: &str, message: impl Into<String>) -> Diagnostic {
        self.table.get(key).unwrap_or(&self.table).error(message)
    }
}

fn required<'a>(table: &'a Value, key: &str) -> Result<&'a Value> {
    table.get(key).ok_or_else(|| table.missing(key))
}

impl Lineup<'_> {
    /// Reads the groups. `design` is given each one's own keys as a `K`.
    pub(crate) fn groups<K: DeserializeOwned, D>(
        &self,
        most_units: u64,
        mut design: impl FnMut(K, &mut Entry) -> Result<D>,
    ) -> Result<Vec<Group<D>>> {
        let keys = [&GROUP_KEYS[..], &keys_of::<K>()].concat();
        let designs = self.designs_by_name(&keys[2..])?;
        let tables = || self.units.iter().chain(self.guessed);
        if let Some(extra) = tables().nth(MAX_GROUPS) {
            let error = extra.error(format!("{} has more than the limit of 2,000 groups", self.owner));
            return Err(error.code(Code::Limit).hint("put equal units in one group, with a `count`"));
        }
        let mut groups = Vec::new();
        let mut taken_names = HashSet::new();
        let mut total = 0;
        for (place, table) in tables().enumerate() {
            let name = required(table.allow(&keys)?, "name")?.text()?;
            let inherited = designs.get(&names::fold(name));
            let mut table = inherited.map_or_else(|| table.clone(), |design| table.clone().over(design));
            let cost = (self.outfitter)(&mut table)?;
            if let Some(components) = table.get("components") {
                let error = components.error("these components are in no shipyard").code(Code::Missing);
                return Err(error.hint("add a [shipyard] that lists them, or write the group's own figures"));
            }
            let mut entry = Entry { listing: self.listing(&table, place, most_units)?, table };
            if let Some(cost) = cost.filter(|_| entry.listing.cost.total().is_none()) {
                entry.listing.cost = cost;
            }

            let mut own_keys = entry.table.clone();
            GROUP_KEYS.iter().for_each(|key| _ = own_keys.take(key));
            let design = own_keys.read().and_then(|keys| design(keys, &mut entry)).map_err(|error| {
                let known = self.designs.iter().filter_map(|design| design.get("name")?.text().ok());
                match names::nearest(name, known)
                    .filter(|_| inherited.is_none() && error.code == Code::Missing)
                {
                    Some(near) => {
                        error.hint(format!("no design has this name; did you mean {}?", quoted(near)))
                    }
                    None => error,
                }
            })?;

            self.tell_apart(&mut entry, &mut taken_names, keys.contains(&"unit"))?;
            total += entry.listing.count;
            if total > most_units {
                let message = format!(
                    "{} has more than the limit of {} units",
                    self.owner,
                    grouped(most_units as f64, 0)
                );
                let hint = "divide both sides' counts by the same number";
                return Err(entry.error("count", message).code(Code::Limit).hint(hint));
            }
            groups.push(Group { listing: entry.listing, design });
        }
        Ok(groups)
    }

    fn designs_by_name(&self, keys: &[&str]) -> Result<HashMap<String, &Value>> {
        let mut designs = HashMap::new();
        for design in self.designs {
            let name = required(design.allow(keys)?, "name")?;
            if designs.insert(names::fold(name.text()?), design).is_some() {
                let error = name.error(format!("two designs are named {}", quoted(name.text()?)));
                return Err(error.code(Code::Conflict).hint("rename one"));
            }
        }
        Ok(designs)
    }

    fn listing(&self, table: &Value, place: usize, most_units: u64) -> Result<Listing> {
        let name = required(table, "name")?;
        if name.text()?.is_empty() {
            return Err(name.error("`name` is empty").hint("give the group a name to show in the results"));
        }
        let wave = match (table.get("wave"), self.side) {
            (None, _) => 1,
            (Some(wave), Side::Attacker) => wave.whole(1..=MAX_WAVES)?,
            (Some(wave), Side::Defender) => {
                return Err(wave.error("only an attacker comes in waves").hint("leave `wave` out"));
            }
        };
        Ok(Listing {
            name: name.text()?.into(),
            place,
            count: required(table, "count")?.whole(0..=most_units)?,
            cost: table.get("cost").map(Cost::read).transpose()?.unwrap_or_default(),
            wave: wave as usize - 1,
            most: u64::MAX,
        })
    }

    /// Gives a group of a later wave, or of a guess, a name of its own. Any other two with one name are a mistake.
    fn tell_apart(&self, entry: &mut Entry, taken: &mut HashSet<String>, has_unit_key: bool) -> Result<()> {
        let listing = &mut entry.listing;
        if listing.wave > 0 {
            listing.name += &format!(" (wave {})", listing.wave + 1);
        }
        if listing.place >= self.units.len() && taken.contains(&names::fold(&listing.name)) {
            listing.name += " (guessed)";
        }
        if taken.insert(names::fold(&listing.name)) {
            return Ok(());
        }
        let message = format!("{} has two groups named {}", self.owner, quoted(&listing.name));
        let other_way =
            if has_unit_key { "give this one its own `name` and its type as `unit`" } else { "rename one" };
        Err(entry
            .error("name", message)
            .code(Code::Conflict)
            .hint(format!("add up their counts, or {other_way}")))
    }
}
