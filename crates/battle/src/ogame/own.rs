//! What a group states beyond the catalogue: a bonus, or the figures and rapid fire of a private server's unit.

use std::collections::{BTreeMap, HashMap};

use diagnostic::{Diagnostic, Result, quoted};
use input::{names, old::Table, old::Value};

use super::{
    Catalogue, aftermath,
    catalogue::{Kind, Unit},
    rules::{Design, Tech},
};

/// With the highest research and bonus, a hull still fits the fast engines' 32 bits.
const MOST_POINTS: u64 = 100_000_000;

/// Above the catalogue's ids.
const FIRST_ID: u64 = 1000;

#[derive(Default)]
pub(super) struct OwnUnits {
    /// By folded name.
    ids: HashMap<String, u64>,
    /// Each stated rapid fire: the shooter's `guns`, the target's name, the shots, and where it stands.
    stated: Vec<(u16, String, u32, std::ops::Range<usize>)>,
    groups: u16,
}

impl OwnUnits {
    /// The catalogue's unit with any figures that the group states, or a unit that has only those.
    pub(super) fn unit(&mut self, table: Table, named: Value, listed: Result<Unit>) -> Result<Unit> {
        let figure = |key, least| table.read(key, |value| value.whole(least..=MOST_POINTS));
        let cost = table.read("cost", aftermath::resources)?.map(|cost| cost.map(|amount| amount as u64));
        let unit = match listed {
            Ok(unit) => unit,
            Err(unknown) if table.get("weapon").is_none() => return Err(unknown),
            Err(_) => {
                let kinds = [("ship", Kind::OwnShip), ("defence", Kind::OwnDefence)];
                let kind = table.read("kind", |kind| kind.choice("kind", &kinds))?.unwrap_or(Kind::OwnShip);
                let next = FIRST_ID + self.ids.len() as u64;
                let id = *self.ids.entry(names::fold(named.text()?)).or_insert(next);
                let structure = cost.map_or(0, |cost| cost[0] + cost[1]);
                Unit { kind, id, key: "", cost: [0; 3], structure, shield: 0, weapon: 0, cargo: 0 }
            }
        };
        if let Some(kind) = table.get("kind").filter(|_| unit.id < FIRST_ID) {
            return Err(kind
                .error(format!("the kind of {} is the catalogue's", quoted(unit.key)))
                .hint("leave `kind` out"));
        }
        let structure = figure("structure", 10)?.unwrap_or(unit.structure);
        if !(10..=MOST_POINTS).contains(&structure) {
            let hint = "give it a `structure` from 10 to 100,000,000, which is ten times its hull";
            return Err(named.error(format!("{} has no usable structure", quoted(named.text()?))).hint(hint));
        }
        Ok(Unit {
            cost: cost.unwrap_or(unit.cost),
            structure,
            shield: figure("shield", 0)?.unwrap_or(unit.shield),
            weapon: figure("weapon", 0)?.unwrap_or(unit.weapon),
            cargo: figure("cargo", 0)?.unwrap_or(unit.cargo),
            ..unit
        })
    }

    pub(super) fn design(&mut self, table: Table, unit: Unit, tech: Tech) -> Result<Design> {
        let (keys, mut bonus) = (["weapon", "shield", "hull", "cargo"], [0; 4]);
        if let Some(stated) = table.read("bonus", |bonus| bonus.table()?.allow(&keys))? {
            for (key, bonus) in keys.into_iter().zip(&mut bonus) {
                *bonus = (100.0 * stated.read(key, |percent| percent.number(0.0..=10_000.0))?.unwrap_or(0.0))
                    .round() as u64;
            }
        }
        self.groups += 1;
        let hint = "the server's switch belongs at the top of the file, above the first heading";
        for shots in table
            .read("rapid_fire", |shots| shots.table().map_err(|error| error.hint(hint)))?
            .into_iter()
            .flat_map(Table::values)
        {
            self.stated.push((
                self.groups,
                shots.key().into(),
                shots.whole(1..=10_000)? as u32,
                shots.span(),
            ));
        }
        Ok(Design { guns: self.groups, ..Design::new(unit, tech, bonus) })
    }

    /// The stated rapid fire, once every unit is known. A design may name one that is not in this battle.
    pub(super) fn rapid_fire(
        self,
        catalogue: Catalogue,
        warnings: &mut Vec<Diagnostic>,
    ) -> BTreeMap<(u16, u16), u32> {
        let mut ids = self.ids;
        ids.extend(catalogue.units().map(|unit| (names::fold(unit.key), unit.id)));
        let find = |(guns, target, shots, span): (u16, String, u32, _)| {
            let id = ids.get(&names::fold(&target));
            if id.is_none() {
                let keys: Vec<_> = catalogue.units().map(|unit| unit.key).collect();
                warnings.push(names::unknown("target", &target, &keys).at(span).warning());
            }
            Some(((guns, *id? as u16), shots))
        };
        self.stated.into_iter().filter_map(find).collect()
    }
}
