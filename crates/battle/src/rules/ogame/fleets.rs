//! A side's groups, each with its owner's research, sorted into that side's own fleet and its allies'.

use diagnostic::{Code, Result, quoted};
use input::{Value, names};
use serde::Deserialize;

use super::{
    battle::{Crew, Fleet, Group},
    catalogue::{Catalogue, Kind, RESOURCES, Unit},
    flight::Engine,
    own::{OwnKeys, OwnUnits},
    player::{Class, Player, PlayerKeys},
    rules::Tech,
    settings::Settings,
};
use crate::engine::{Cost, Entry, Lineup, MAX_COUNTED, Side};

/// What a probe carries on a server that allows it.
const PROBE_CARGO: u64 = 5;

#[derive(Deserialize)]
pub(super) struct GroupKeys {
    unit: Option<Value>,
    fleet: Option<String>,
    #[serde(rename = "..")]
    player: PlayerKeys<OwnKeys>,
}

/// Whose a group is.
#[derive(PartialEq)]
enum Owner {
    /// The side's own.
    Main,
    /// An ally's that the scenario names.
    Named(String),
    /// An ally's that only its research tells apart.
    Researched(Tech),
}

/// One side as it has been read. Its groups are in the scenario's order.
#[derive(Default)]
pub(super) struct Muster {
    pub(super) groups: Vec<Group>,
    pub(super) crews: Vec<Crew>,
    pub(super) fleets: Vec<Fleet>,
    /// The fleet that has what cannot leave a planet.
    pub(super) planets_owner: Option<usize>,
    /// The levels of combat research that some group with units has from nowhere.
    pub(super) unstated: Vec<&'static str>,
}

fn fleet(name: &str, player: &Player, is_presumed: bool) -> Fleet {
    Fleet {
        name: name.into(),
        coordinates: player.coordinates,
        is_general: player.class == Class::General,
        levels: player.combat_levels(),
        drives: player.tech.drives(),
        is_presumed,
        borrowed: Vec::new(),
    }
}

impl Muster {
    pub(super) fn read(
        lineup: &Lineup,
        side: &Player,
        catalogue: Catalogue,
        settings: &Settings,
        own: &mut OwnUnits,
    ) -> Result<Self> {
        let mut muster = Self { fleets: vec![fleet("Main fleet", side, false)], ..Self::default() };
        let mut owners = vec![(Owner::Main, side.clone())];
        let mut domes = Vec::new();
        muster.groups = lineup.groups(MAX_COUNTED, |keys: GroupKeys, entry| {
            let name = keys.unit.as_ref().or(entry.table.get("name")).unwrap_or(&entry.table).clone();
            let cost = entry.table.get("cost").map(Value::read).transpose()?.unwrap_or_default();
            let listed = listed_unit(&name, catalogue).map(|unit| match unit.kind {
                Kind::EspionageProbe if settings.probe_cargo => Unit { cargo: PROBE_CARGO, ..unit },
                _ => unit,
            });
            let unit = own.unit(&keys.player.rest, &cost, &name, listed)?;
            check_place(unit, &name, entry, lineup.side, &mut domes)?;
            if keys.unit.is_none() && !unit.key.is_empty() {
                entry.listing.name = unit.key.to_owned();
            }
            entry.listing.cost =
                Cost(RESOURCES.map(String::from).into_iter().zip(unit.cost.map(|it| it as f64)).collect());

            let alone = side.amended(&keys.player, settings);
            let tech = alone.tech.combat();
            // One level changed on a plainly named group is a what-if about the player's own ships.
            let is_allied =
                tech != side.tech.combat() && (keys.player.tech.missing().is_empty() || keys.unit.is_some());
            let owner = match &keys.fleet {
                Some(name) => Owner::Named(names::fold(name)),
                None if is_allied => Owner::Researched(tech),
                None => Owner::Main,
            };
            let index = owners.iter().position(|(known, _)| *known == owner).unwrap_or(owners.len());
            if index == owners.len() {
                let name = keys.fleet.clone().unwrap_or_else(|| format!("Fleet of {}", entry.listing.name));
                let ally = fleet(&name, &alone, keys.fleet.is_none() && keys.unit.is_none());
                let mut borrowed = side.lends(&keys.player);
                // A defender does not fly.
                borrowed.retain(|&part| {
                    lineup.side == Side::Attacker || !["drives", "coordinates"].contains(&part)
                });
                muster.fleets.push(Fleet { borrowed, ..ally });
                owners.push((owner, alone));
            }
            // An ally's first group speaks for the rest.
            let player = owners[index].1.amended(&keys.player, settings);
            if entry.listing.count > 0 && muster.unstated.is_empty() {
                muster.unstated = player.tech.missing();
            }
            if !unit.kind.can_attack() {
                muster.planets_owner.get_or_insert(index);
            }
            let boosts = player.boosts(unit, keys.player.rest.bonus, settings);
            muster.crews.push(Crew {
                fleet: index,
                engine: Engine::new(unit.kind, player.tech.drives(), &boosts, settings),
            });
            own.design(&keys.player.rest, unit, &boosts)
        })?;
        Ok(muster)
    }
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
