//! An OGame scenario's text.

use diagnostic::{Diagnostic, Result, quoted};
use input::old::Value;

use super::{
    Battle, Catalogue, Group,
    aftermath::{self, Settings},
    catalogue::{RESOURCES, Unit},
    own::OwnUnits,
    rules::Tech,
};
use crate::{
    Game, Side, Sides,
    roster::{Cost, Keys, MAX_COUNTED, Root, Section},
};

pub(crate) const KEYS: Keys = Keys {
    game: Game::Ogame,
    scale: 100,
    stand_in: "",
    top: &["rules", "catalogue", "rapid_fire", "settings", "designs", "guesses", "attacker", "defender"],
    sides: Sides { attacker: &["tech", "units"], defender: &["tech", "resources", "units"] },
    group: &[
        "name",
        "unit",
        "count",
        "wave",
        "tech",
        "bonus",
        "kind",
        "weapon",
        "shield",
        "structure",
        "cargo",
        "cost",
        "rapid_fire",
    ],
};

pub(crate) fn read(root: Root, warnings: &mut Vec<Diagnostic>) -> Result<Battle> {
    let sections = KEYS.sections(root)?;
    let catalogue = root.read("catalogue", |value| value.choice("catalogue", &Catalogue::NAMES))?;
    let catalogue = catalogue.unwrap_or(Catalogue::V7);
    let mut own = OwnUnits::default();
    let groups = Sides::try_new(|side| groups(side, sections[side], catalogue, &mut own, warnings))?;
    let resources = sections.defender.and_then(|section| section.get("resources"));
    Ok(Battle {
        catalogue,
        own_rapid_fire: own.rapid_fire(catalogue, warnings),
        settings: root.read("settings", Settings::read)?.unwrap_or_default(),
        resources: resources.map(aftermath::resources).transpose()?.unwrap_or_default(),
        has_rapid_fire: root.read("rapid_fire", Value::flag)?.unwrap_or(true),
        groups,
    })
}

fn groups(
    side: Side,
    section: Option<Section>,
    catalogue: Catalogue,
    own: &mut OwnUnits,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Group>> {
    let side_tech =
        section.and_then(|section| section.get("tech")).map(tech).transpose()?.unwrap_or_default();
    let mut order = FiringOrder::default();
    let mut domes = Vec::new();
    let groups = KEYS.groups(side, section, MAX_COUNTED, |table, listing| {
        let is_renamed = table.get("unit").is_some();
        let named = table.require(if is_renamed { "unit" } else { "name" }, "\"cruiser\"")?;
        let unit = own.unit(table, named, unit(named, catalogue))?;
        if side == Side::Attacker && !unit.kind.can_attack() && listing.count > 0 {
            let message = format!("{} cannot attack: it never leaves its planet", quoted(named.text()?));
            return Err(named.error(message).hint("list it under [[defender.units]], or leave it out"));
        }
        if unit.kind.is_dome() && listing.count > 0 {
            if listing.count > 1 || domes.contains(&unit.kind) {
                let message = format!("a planet has at most one {}", quoted(unit.key));
                return Err(table
                    .require("count", "1")?
                    .error(message)
                    .hint("list it once, with `count = 1`"));
            }
            domes.push(unit.kind);
        }
        if unit.kind.is_dome() || side == Side::Attacker && !unit.kind.can_attack() {
            listing.most = u64::from(side == Side::Defender);
        }
        if !is_renamed && !unit.key.is_empty() {
            listing.name = unit.key.to_owned();
        }
        listing.cost =
            Cost(RESOURCES.map(String::from).into_iter().zip(unit.cost.map(|n| n as f64)).collect());
        let tech = table.read("tech", tech)?.unwrap_or(side_tech);
        if !unit.key.is_empty() {
            order.note(unit, (tech, is_renamed, listing.wave), named);
        }
        own.design(table, unit, tech)
    })?;
    warnings.extend(order.warning);
    Ok(groups)
}

fn unit(named: Value, catalogue: Catalogue) -> Result<Unit> {
    let find = |catalogue: Catalogue| {
        named.choice("unit", &catalogue.units().map(|unit| (unit.key, unit)).collect::<Vec<_>>())
    };
    let newest = find(Catalogue::V7)?;
    find(catalogue).map_err(|_| {
        let message = format!("{} is not in the classic catalogue", quoted(newest.key));
        named.error(message).hint("it came with version 7: write `catalogue = \"v7\"`")
    })
}

fn tech(value: Value) -> Result<Tech> {
    let table = value.table()?.allow(&["weapons", "shielding", "armour"])?;
    let level = |key| table.read(key, |level| level.whole(0..=1000)).map(Option::unwrap_or_default);
    Ok(Tech { weapons: level("weapons")?, shielding: level("shielding")?, armour: level("armour")? })
}

/// Looks out for a fleet that is not listed as the game fires it.
///
/// A file does not mark its fleets. A new one is taken to start where the technology changes,
/// with each wave, where groups start or stop having names of their own, or where a unit comes up again.
#[derive(Default)]
struct FiringOrder {
    marks: (Tech, bool, usize),
    fleet: Vec<Unit>,
    warning: Option<Diagnostic>,
}

impl FiringOrder {
    fn note(&mut self, unit: Unit, marks: (Tech, bool, usize), named: Value) {
        if marks != self.marks || self.fleet.iter().any(|earlier| earlier.kind == unit.kind) {
            self.fleet.clear();
            self.marks = marks;
        }
        if let (None, Some(later)) = (&self.warning, self.fleet.iter().find(|earlier| earlier.id > unit.id)) {
            let message = format!("in the game, a fleet's `{}` fires before its `{}`", unit.key, later.key);
            let hint = "groups fire as listed, and that changes the odds; list them as `battle units` does";
            self.warning = Some(named.error(message).hint(hint).warning());
        }
        self.fleet.push(unit);
    }
}
