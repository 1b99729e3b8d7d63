//! What a group states beyond the catalogue: a bonus, or the figures and rapid fire of a private server's unit.

use std::collections::{BTreeMap, HashMap};

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::{Given, Value, Whole, names};
use serde::Deserialize;

use super::{
    catalogue::{Catalogue, Kind, Unit},
    player::{Bonus, Boosts},
    rules::Design,
};

/// With the highest research and bonus, a hull still fits the fast engines' 32 bits.
const MOST_POINTS: u64 = 100_000_000;

/// Above the catalogue's ids.
const FIRST_ID: u64 = 1000;

#[derive(Deserialize)]
pub(super) struct OwnKeys {
    #[serde(default)]
    pub(super) bonus: Bonus,
    kind: Option<Given<OwnKind>>,
    weapon: Option<Whole<0, MOST_POINTS>>,
    shield: Option<Whole<0, MOST_POINTS>>,
    structure: Option<Whole<10, MOST_POINTS>>,
    cargo: Option<Whole<0, MOST_POINTS>>,
    rapid_fire: Option<Value>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OwnKind {
    Ship,
    Defence,
}

type Resource = Option<Whole<0, 1_000_000_000_000_000>>;

#[derive(Default, Deserialize)]
pub(super) struct Resources {
    metal: Resource,
    crystal: Resource,
    deuterium: Resource,
}

impl Resources {
    /// Those that are stated, and `usual` for the others.
    pub(super) fn or(&self, usual: [u64; 3]) -> [u64; 3] {
        let stated = [self.metal, self.crystal, self.deuterium];
        std::array::from_fn(|at| stated[at].map_or(usual[at], |amount| amount.0))
    }
}

#[derive(Default)]
pub(super) struct OwnUnits {
    /// By folded name.
    ids: HashMap<String, u64>,
    /// Each stated rapid fire: the shooter's `guns`, the shots, and the value, whose key is the target.
    stated: Vec<(u16, u32, Value)>,
    groups: u16,
}

impl OwnUnits {
    /// The catalogue's unit with any figures that the group states, or a unit that has only those.
    pub(super) fn unit(
        &mut self,
        keys: &OwnKeys,
        cost: &Resources,
        name: &Value,
        listed: Result<Unit>,
    ) -> Result<Unit> {
        let unit = match (listed, &keys.kind) {
            (Ok(unit), None) => unit,
            (Ok(unit), Some(kind)) => {
                let error = kind.error(format!("the kind of {} is the catalogue's", quoted(unit.key)));
                return Err(error.hint("leave `kind` out"));
            }
            (Err(unknown), _) if keys.weapon.is_none() => return Err(unknown),
            (Err(_), kind) => {
                let is_defence = kind.as_ref().is_some_and(|kind| kind.value == OwnKind::Defence);
                let kind = if is_defence { Kind::OwnDefence } else { Kind::OwnShip };
                let next = FIRST_ID + self.ids.len() as u64;
                let id = *self.ids.entry(names::fold(name.text()?)).or_insert(next);
                let [metal, crystal, _] = cost.or([0; 3]);
                Unit {
                    kind,
                    id,
                    key: "",
                    cost: [0; 3],
                    structure: metal + crystal,
                    shield: 0,
                    weapon: 0,
                    cargo: 0,
                }
            }
        };
        let structure = keys.structure.map_or(unit.structure, |it| it.0);
        if !(10..=MOST_POINTS).contains(&structure) {
            let hint = "give it a `structure` from 10 to 100,000,000, which is ten times its hull";
            return Err(name.error(format!("{} has no usable structure", quoted(name.text()?))).hint(hint));
        }
        Ok(Unit {
            cost: cost.or(unit.cost),
            structure,
            shield: keys.shield.map_or(unit.shield, |it| it.0),
            weapon: keys.weapon.map_or(unit.weapon, |it| it.0),
            cargo: keys.cargo.map_or(unit.cargo, |it| it.0),
            ..unit
        })
    }

    pub(super) fn design(&mut self, keys: &OwnKeys, unit: Unit, boosts: &Boosts) -> Result<Design> {
        self.groups += 1;
        if let Some(rapid_fire) = &keys.rapid_fire {
            let hint = "the server's switch belongs at the top of the file, above the first heading";
            for shots in rapid_fire.table().map_err(|error| error.hint(hint))?.entries() {
                self.stated.push((self.groups, shots.whole(1..=10_000)?, shots.clone()));
            }
        }
        Ok(Design { guns: self.groups, ..Design::new(unit, boosts.tech, boosts.shares) })
    }

    /// The stated rapid fire, once every unit is known. A design may name a server's own unit that is not in this battle.
    pub(super) fn rapid_fire(
        self,
        catalogue: Catalogue,
        warnings: &mut Vec<Diagnostic>,
    ) -> BTreeMap<(u16, u16), u32> {
        let mut ids = self.ids;
        ids.extend(catalogue.units().map(|unit| (names::fold(unit.key), unit.id)));
        let find = |(guns, shots, target): (u16, u32, Value)| {
            let id = ids.get(&names::fold(&target.key));
            if id.is_none() {
                let keys: Vec<_> = catalogue.units().map(|unit| unit.key).collect();
                warnings.push(target.place(names::unknown("target", &target.key, &keys)).code(Code::Unused));
            }
            Some(((guns, *id? as u16), shots))
        };
        self.stated.into_iter().filter_map(find).collect()
    }
}
