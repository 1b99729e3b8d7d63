//! An Aleryos scenario's keys, checked.

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::{Amount, Chance, Value, Whole, either, keys_of, readable};
use serde::Deserialize;

use super::{
    battle::{Battle, FiringOrder, Group},
    rules::{self, CHASSIS, Design, Kind, MAX_ROUNDS, THOUSANDTHS, common_divisor, thousandths},
};
use crate::engine::{self, Draft, Entry, Keys, Lineup, MAX_COUNTED, MAX_RECORDED, Side, Sides};

/// With the largest bonus and critical hit, this still fits 64 bits as thousandths.
type Points = Amount<10_000_000_000>;

const MAX_MASS: f64 = 1e15;

/// Counts of shots stay exact as doubles.
const MAX_SHOTS_A_ROUND: u64 = 1_000_000_000_000_000;

/// The fast engines add up amounts as doubles, so a finer fixed point must keep each under this.
const MAX_REFINED: i64 = 1 << 50;

#[derive(Deserialize)]
struct Top {
    targeting: Option<Targeting>,
    max_rounds: Option<Whole<1, MAX_ROUNDS>>,
    /// As the answer's readings name it. The defender's own comes first.
    dock_protection: Option<Chance>,
    attacker_firing_order: Option<FiringOrder>,
    defender_firing_order: Option<FiringOrder>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Targeting {
    Space,
    Ground,
}

#[derive(Deserialize)]
struct SideKeys {
    #[serde(default)]
    bonus: Bonus,
}

#[derive(Deserialize)]
struct DefenderKeys {
    dock_protection: Option<Chance>,
    #[serde(rename = "..")]
    side: SideKeys,
}

/// What research adds to each figure.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Bonus {
    attack: Percent,
    hull: Percent,
    shield: Percent,
}

#[derive(Clone, Copy, Default)]
struct Percent(f64);

readable!(Percent as f64, |value| value.percent(-99.0..=10_000.0).map(Self));

impl Percent {
    fn added_to(self, points: Option<Points>) -> i64 {
        thousandths(points.unwrap_or_default().0 * (1.0 + self.0 / 100.0))
    }
}

#[derive(Deserialize)]
struct GroupKeys {
    #[serde(default)]
    kind: Kind,
    hull: Points,
    shield: Option<Points>,
    shots: Option<Whole<0, 1_000_000>>,
    damage: Option<Points>,
    attack: Option<Points>,
    chassis: Option<Chassis>,
    chassis_mass: Option<Value>,
    component_mass: Option<Value>,
    total_mass: Option<Value>,
    dodge: Option<Chance>,
    design: Option<Origin>,
    #[serde(default)]
    monarch: bool,
    critical: Option<Critical>,
    weight: Option<Value>,
    /// A shipyard takes them, and puts their figures in their place.
    #[expect(dead_code, reason = "it only makes the key known")]
    components: Option<Value>,
}

struct Chassis {
    dodge_cap: f64,
}

readable!(Chassis as String, |value| {
    let names = CHASSIS.iter().flat_map(|&(cap, names)| names.map(|name| (name, cap)));
    value.choice("chassis", &Vec::from_iter(names)).map(|dodge_cap| Self { dodge_cap })
});

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Origin {
    Player,
    Catalogue,
    Legacy,
}

#[derive(Deserialize)]
struct Critical {
    chance: Chance,
    multiplier: Value,
}

/// A design in thousandths, whose damage is not yet divided among its shots.
struct Stated {
    design: Design,
    /// The shots that `design.damage` is the power of.
    shared_by: i64,
    multiplier: f64,
}

pub(super) fn keys() -> Keys {
    let sides = Sides { attacker: keys_of::<SideKeys>(), defender: keys_of::<DefenderKeys>() };
    Keys { top: keys_of::<Top>(), sides, group: keys_of::<GroupKeys>() }
}

pub(super) fn read(draft: &Draft, warnings: &mut Vec<Diagnostic>) -> Result<Battle> {
    let top: Top = draft.top.read()?;
    let defender: DefenderKeys = draft.sides.defender.keys.read()?;
    let sides = Sides { attacker: draft.sides.attacker.keys.read::<SideKeys>()?, defender: defender.side };
    let is_on_ground = top.targeting == Some(Targeting::Ground);
    let stated =
        Sides::try_new(|side| groups(&draft.sides[side], sides[side].bonus, is_on_ground, warnings))?;
    let parts = parts_of_a_thousandth(&stated);
    let mut battle = Battle {
        groups: stated.map(|groups| groups.iter().map(|group| refined(group, parts)).collect()),
        scale: THOUSANDTHS * parts as u64,
        is_on_ground,
        max_rounds: top.max_rounds.map(|rounds| rounds.0),
        dock_protection: defender.dock_protection.or(top.dock_protection).map(|chance| chance.0),
        firing_order: Sides::default(),
    };
    for (side, order) in Side::BOTH.into_iter().zip([top.attacker_firing_order, top.defender_firing_order]) {
        order.into_iter().for_each(|order| battle.set_firing_order(side, order));
    }
    Ok(battle)
}

/// The fewest that let every attack be divided exactly among its shots, or else the most that the amounts leave room for.
fn parts_of_a_thousandth(groups: &Sides<Vec<engine::Group<Stated>>>) -> i64 {
    let largest = |Stated { design, multiplier, .. }: &Stated| {
        (design.hull + design.shield).max((design.damage as f64 * multiplier) as i64)
    };
    let room = MAX_REFINED / groups.all().map(|group| largest(&group.design)).max().unwrap_or(1);
    let most = room.clamp(1, MAX_REFINED / THOUSANDTHS as i64);
    let exact = groups.all().try_fold(1, |parts: i64, group| {
        let Stated { design, shared_by, .. } = group.design;
        let needed = shared_by / common_divisor(design.damage, shared_by);
        parts.checked_mul(needed / common_divisor(parts, needed)).filter(|&parts| parts <= most)
    });
    exact.unwrap_or(most)
}

fn refined(group: &engine::Group<Stated>, parts: i64) -> Group {
    let Stated { design, shared_by, multiplier } = group.design;
    // Where it cannot be exact it is rounded up, so that the shots never fall short of the attack.
    let damage = ((design.damage * parts) as u64).div_ceil(shared_by as u64) as i64;
    let design = Design {
        hull: design.hull * parts,
        shield: design.shield * parts,
        damage,
        critical_damage: (damage as f64 * multiplier).round() as i64,
        ..design
    };
    Group { listing: group.listing.clone(), design }
}

fn groups(
    lineup: &Lineup,
    bonus: Bonus,
    is_on_ground: bool,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<engine::Group<Stated>>> {
    let mut shots = 0;
    let mut aegises = 0;
    lineup.groups(if is_on_ground { MAX_RECORDED } else { MAX_COUNTED }, |keys: GroupKeys, entry| {
        let stated = design(&keys, entry, bonus, warnings)?;
        shots += entry.listing.count * stated.design.shots;
        aegises += if keys.kind == Kind::Aegis { entry.listing.count } else { 0 };
        let limit = if shots > MAX_SHOTS_A_ROUND {
            "10¹⁵ shots a round"
        } else if aegises > MAX_RECORDED {
            "100,000,000 Aegises"
        } else {
            return Ok(stated);
        };
        let error = entry.table.error(format!("{} has more than the limit of {limit}", lineup.owner));
        Err(error.code(Code::Limit).hint("divide both sides' counts by the same number"))
    })
}

fn design(keys: &GroupKeys, entry: &Entry, bonus: Bonus, warnings: &mut Vec<Diagnostic>) -> Result<Stated> {
    let hull = bonus.hull.added_to(Some(keys.hull));
    if hull == 0 {
        let error = entry.error("hull", "`hull` must be above 0").code(Code::OutOfRange);
        return Err(error.hint("a unit needs a hull of 0.001 at least"));
    }
    either(&entry.table, "damage", "attack")?;
    let power = keys.damage.or(keys.attack);
    let damage = bonus.attack.added_to(power);
    let shots = if keys.kind == Kind::Civilian { 0 } else { keys.shots.map_or(1, |shots| shots.0) };

    let key = if keys.attack.is_some() { "attack" } else { "damage" };
    let mut warn = |message, hint| warnings.push(entry.error(key, message).code(Code::Unused).hint(hint));
    // An Aegis is there to be shot at, so only one that is given shots needs a weapon.
    let needs_weapon = shots > 0 && (keys.kind != Kind::Aegis || keys.shots.is_some());
    match power {
        Some(Amount(0.0)) => {}
        Some(_) if keys.kind == Kind::Civilian => {
            warn(
                "a civilian has no weapons, so this is not used",
                "leave it out, or make the group a `ship`",
            );
        }
        Some(_) if damage == 0 => {
            warn(
                "this is under a thousandth of a point, so it does no harm",
                "amounts are read to the nearest thousandth",
            );
        }
        None if needs_weapon => {
            let name = quoted(&entry.listing.name);
            let warning = entry.error(key, format!("{name} has no `damage` or `attack`, so it does no harm"));
            warnings.push(warning.code(Code::Missing).hint("if that is meant, write `shots = 0`"));
        }
        _ => {}
    }

    let critical = keys.critical.as_ref();
    let design = Design {
        kind: keys.kind,
        hull,
        shield: bonus.shield.added_to(keys.shield),
        shots,
        damage: if shots == 0 { 0 } else { damage },
        dodge: dodge(keys, entry, warnings)?,
        is_monarch: keys.monarch,
        critical_chance: critical.map_or(0.0, |critical| critical.chance.0),
        critical_damage: 0,
        weight: thousandths(keys.weight.as_ref().map_or(Ok(1.0), |weight| weight.number(0.001..=1e9))?)
            as u64,
    };
    Ok(Stated {
        design,
        shared_by: if keys.attack.is_some() { shots.max(1) as i64 } else { 1 },
        multiplier: critical.map_or(Ok(1.0), |critical| critical.multiplier.number(1.0..=1000.0))?,
    })
}

fn dodge(keys: &GroupKeys, entry: &Entry, warnings: &mut Vec<Diagnostic>) -> Result<f64> {
    either(&entry.table, "dodge", "chassis")?;
    let masses = [&keys.chassis_mass, &keys.component_mass, &keys.total_mass];
    let dodge = match (&keys.chassis, masses.into_iter().flatten().next()) {
        (Some(chassis), _) => {
            let base = base_dodge(chassis, keys, &entry.table)?;
            let is_players_own = keys.design.as_ref().is_none_or(|origin| *origin == Origin::Player);
            if keys.kind == Kind::Civilian && is_players_own { rules::civilian_dodge(base) } else { base }
        }
        (None, Some(mass)) => {
            let error = mass.error("a mass gives a dodge rate only with a `chassis`");
            return Err(error.hint("give it a `chassis` such as frigate, or give `dodge` alone"));
        }
        (None, None) => keys.dodge.unwrap_or_default().0,
    };
    if dodge > 0.0 && !keys.kind.is_fleet() {
        let key = if keys.chassis.is_some() { "chassis" } else { "dodge" };
        let warning = entry.error(key, "an orbital defence never dodges, so this is not used");
        warnings.push(warning.code(Code::Unused).hint("leave it out, or make the group a `ship`"));
        return Ok(0.0);
    }
    Ok(dodge)
}

fn base_dodge(chassis: &Chassis, keys: &GroupKeys, table: &Value) -> Result<f64> {
    either(table, "component_mass", "total_mass")?;
    let chassis_mass = keys.chassis_mass.as_ref().ok_or_else(|| table.missing("chassis_mass"))?;
    let chassis_mass = chassis_mass.number(0.001..=MAX_MASS)?;
    let component_mass = match (&keys.component_mass, &keys.total_mass) {
        (Some(components), _) => components.number(0.0..=MAX_MASS)?,
        (_, Some(total)) => total.number(0.0..=MAX_MASS)? - chassis_mass,
        _ => return Err(table.missing("component_mass")),
    };
    if let Some(total) = keys.total_mass.as_ref().filter(|_| component_mass < 0.0) {
        let error = total.must_be(&format!("at least {chassis_mass}")).code(Code::OutOfRange);
        return Err(error.hint("the total mass includes the chassis's"));
    }
    Ok(rules::base_dodge(chassis.dodge_cap, chassis_mass, component_mass))
}
