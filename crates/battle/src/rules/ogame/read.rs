//! An OGame scenario's keys, checked.

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::{Given, Value, Whole, keys_of, names};
use serde::Deserialize;

use super::{
    battle::{Battle, Group},
    catalogue::{Catalogue, Kind, RESOURCES, Unit},
    own::{OwnKeys, OwnUnits, Resources},
    rules::Tech,
    settings::Settings,
    unseen::{self, Known, Part},
};
use crate::engine::{Cost, Draft, Entry, Keys, Lineup, MAX_COUNTED, Side, Sides};

#[derive(Deserialize)]
struct Top {
    #[serde(default)]
    catalogue: Catalogue,
    rapid_fire: Option<bool>,
    #[serde(default)]
    settings: Settings,
}

#[derive(Deserialize)]
struct SideKeys {
    #[serde(default)]
    tech: Levels,
    unseen: Option<Given<Vec<Part>>>,
}

#[derive(Deserialize)]
struct DefenderKeys {
    #[serde(default)]
    resources: Resources,
    #[serde(rename = "..")]
    side: SideKeys,
}

#[derive(Deserialize)]
struct GroupKeys {
    unit: Option<Value>,
    fleet: Option<String>,
    tech: Option<Levels>,
    #[serde(rename = "..")]
    own: OwnKeys,
}

/// The levels of research that are stated.
#[derive(Clone, Copy, Default, Deserialize)]
struct Levels {
    weapons: Option<Whole<0, 1000>>,
    shielding: Option<Whole<0, 1000>>,
    armour: Option<Whole<0, 1000>>,
}

impl Levels {
    fn are_all_stated(self) -> bool {
        self.weapons.and(self.shielding).and(self.armour).is_some()
    }

    fn over(self, inherited: Tech) -> Tech {
        Tech {
            weapons: self.weapons.map_or(inherited.weapons, |level| level.0),
            shielding: self.shielding.map_or(inherited.shielding, |level| level.0),
            armour: self.armour.map_or(inherited.armour, |level| level.0),
        }
    }
}

/// Whose a group is.
#[derive(PartialEq)]
enum Fleet {
    /// The side's own.
    Main,
    /// An ally's that the scenario names.
    Named(String),
    /// An ally's that only its research tells apart.
    Researched(Tech),
}

pub(super) fn keys() -> Keys {
    let sides = Sides { attacker: keys_of::<SideKeys>(), defender: keys_of::<DefenderKeys>() };
    Keys { top: keys_of::<Top>(), sides, group: keys_of::<GroupKeys>() }
}

pub(super) fn read(draft: &Draft, warnings: &mut Vec<Diagnostic>) -> Result<Battle> {
    let top: Top = draft.top.read()?;
    let defender: DefenderKeys = draft.sides.defender.keys.read()?;
    let sides = Sides { attacker: draft.sides.attacker.keys.read::<SideKeys>()?, defender: defender.side };

    let mut tech = sides.map(|side| side.tech.over(Tech::default()));
    let unseen_research = sides.defender.unseen.as_ref().filter(|parts| parts.contains(&Part::Research));
    if let Some(unseen) = unseen_research.filter(|_| draft.is_guess && !sides.defender.tech.are_all_stated())
    {
        tech.defender = sides.defender.tech.over(tech.attacker);
        let warning =
            unseen.error("the defender's research is not known, so the guesses have the attacker's");
        warnings.push(warning.code(Code::Unseen).hint("give each guess its own `tech`"));
    }

    let mut own = OwnUnits::default();
    let groups = Sides::try_new(|side| groups(&draft.sides[side], tech[side], top.catalogue, &mut own))?;
    for side in [Side::Defender, Side::Attacker] {
        let known = Known {
            groups: &groups[side],
            has_every_level: sides[side].tech.are_all_stated(),
            is_guess: draft.is_guess && side == Side::Defender,
        };
        sides[side].unseen.iter().try_for_each(|unseen| unseen::check(side, unseen, &known))?;
    }
    Ok(Battle {
        catalogue: top.catalogue,
        own_rapid_fire: own.rapid_fire(top.catalogue, warnings),
        settings: top.settings,
        resources: defender.resources.or([0; 3]).map(|amount| amount as f64),
        has_rapid_fire: top.rapid_fire.unwrap_or(true),
        groups,
    })
}

/// A side's groups, in the order in which the game fires them.
fn groups(lineup: &Lineup, side_tech: Tech, catalogue: Catalogue, own: &mut OwnUnits) -> Result<Vec<Group>> {
    let mut fleets = vec![Fleet::Main];
    let mut fleet_of_group = Vec::new();
    let mut planets_owner = None;
    let mut domes = Vec::new();
    let mut groups = lineup.groups(MAX_COUNTED, |keys: GroupKeys, entry| {
        let name = keys.unit.as_ref().or(entry.table.get("name")).unwrap_or(&entry.table).clone();
        let cost = entry.table.get("cost").map(Value::read).transpose()?.unwrap_or_default();
        let unit = own.unit(&keys.own, &cost, &name, listed_unit(&name, catalogue))?;
        check_place(unit, &name, entry, lineup.side, &mut domes)?;
        if keys.unit.is_none() && !unit.key.is_empty() {
            entry.listing.name = unit.key.to_owned();
        }
        entry.listing.cost =
            Cost(RESOURCES.map(String::from).into_iter().zip(unit.cost.map(|it| it as f64)).collect());

        let levels = keys.tech.unwrap_or_default();
        let tech = levels.over(side_tech);
        // One level changed on a plainly named group is a what-if about the player's own ships.
        let is_allied = tech != side_tech && (levels.are_all_stated() || keys.unit.is_some());
        let fleet = match &keys.fleet {
            Some(name) => Fleet::Named(names::fold(name)),
            None if is_allied => Fleet::Researched(tech),
            None => Fleet::Main,
        };
        let rank = fleets.iter().position(|known| *known == fleet).unwrap_or(fleets.len());
        fleets.extend((rank == fleets.len()).then_some(fleet));
        fleet_of_group.push(rank);
        if !unit.kind.can_attack() {
            planets_owner.get_or_insert(rank);
        }
        own.design(&keys.own, unit, tech)
    })?;
    groups.sort_by_key(|group| {
        let fleet = fleet_of_group[group.place];
        (group.wave, Some(fleet) != planets_owner, fleet, group.design.kind)
    });
    Ok(groups)
}

fn listed_unit(name: &Value, catalogue: Catalogue) -> Result<Unit> {
    let find = |catalogue: Catalogue| {
        name.choice("unit", &catalogue.units().map(|unit| (unit.key, unit)).collect::<Vec<_>>())
    };
    let newest = find(Catalogue::V7)?;
    find(catalogue).map_err(|_| {
        let error = name.error(format!("{} is not in the classic catalogue", quoted(newest.key)));
        error.code(Code::UnknownName).hint("it came with version 7, so leave `catalogue` out")
    })
}

/// Refuses a defence that attacks, and a second dome of one size.
fn check_place(unit: Unit, name: &Value, entry: &mut Entry, side: Side, domes: &mut Vec<Kind>) -> Result<()> {
    let count = entry.listing.count;
    if side == Side::Attacker && !unit.kind.can_attack() {
        entry.listing.most = 0;
        if count > 0 {
            let error =
                name.error(format!("{} cannot attack: it never leaves its planet", quoted(name.text()?)));
            return Err(error.hint("move it to the defender, or leave it out"));
        }
    } else if unit.kind.is_dome() {
        entry.listing.most = 1;
        if count > 1 || count == 1 && domes.contains(&unit.kind) {
            let error = entry.error("count", format!("a planet has at most one {}", quoted(unit.key)));
            return Err(error.hint("list it once, with `count = 1`"));
        }
        domes.extend((count == 1).then_some(unit.kind));
    }
    Ok(())
}
