//! Interplanetary missiles. They roll no dice, ignore shields, and hit only defences.

use std::any::Any;

use diagnostic::{Code, Diagnostic, Result};
use input::{names, numbers::grouped};
use schemars::JsonSchema;
use serde::Serialize;

use super::battle::{Battle, Group};
use crate::engine::Ruleset;

/// What one does to hulls, before research.
const DAMAGE: u64 = 12_000;

/// Metal, crystal and deuterium.
const COST: [f64; 3] = [12_500.0, 2500.0, 10_000.0];

/// Each level of Impulse Drive reaches so many systems further. The first reaches one less.
const SYSTEMS_A_LEVEL: u64 = 5;

/// At a fleet speed of 1, the seconds that any flight takes, and those that each system adds.
const LAUNCH_SECONDS: u64 = 30;
const SECONDS_A_SYSTEM: u64 = 60;

/// What missiles do to a planet's defence.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Missiles {
    /// The guess at the defender that this is for.
    pub guess: Option<String>,
    /// What one missile does to hulls.
    pub damage: u64,
    /// Each stops one missile. Null if their number is not known, and then none is counted.
    pub anti_ballistic_missiles: Option<u64>,
    /// The missiles that destroy every defence, with those that are stopped.
    pub to_clear: u64,
    /// Their metal, crystal and deuterium.
    pub cost: [f64; 3],
    /// What the whole defence cost its owner.
    pub value: f64,
    /// Each group of defences, in the game's order.
    pub defences: Vec<MissileTarget>,
    /// What a given number of missiles does.
    pub salvo: Option<Salvo>,
    /// The systems that the attacker's missiles reach, if the Impulse Drive is known.
    pub range: Option<u64>,
    /// The flight, if both coordinates are known and lie in one galaxy.
    pub flight: Option<MissileFlight>,
    /// Why the missiles cannot get there, if they cannot.
    pub why: Option<String>,
    /// What is not known of the game's rules, and matters here.
    pub assumptions: Vec<String>,
}

/// One group of defences.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct MissileTarget {
    /// Its name.
    pub name: String,
    /// Its units.
    pub count: u64,
    /// Each one's hull.
    pub hull: u64,
    /// The missiles that must get through to destroy this group alone.
    pub missiles: u64,
    /// The units that the salvo destroys, if there is one.
    pub destroyed: Option<u64>,
}

/// Some missiles, fired together.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Salvo {
    /// How many are fired.
    pub missiles: u64,
    /// Those that anti-ballistic missiles stop.
    pub stopped: u64,
    /// The group that they are aimed at. Null on a planet with no defence.
    pub target: Option<String>,
    /// Their metal, crystal and deuterium.
    pub cost: [f64; 3],
    /// What the destroyed defences cost their owner.
    pub value_destroyed: f64,
}

/// The missiles' way to the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct MissileFlight {
    /// How far it is.
    pub systems: u64,
    /// How long it takes.
    pub seconds: u64,
    /// The lowest level of Impulse Drive that reaches it.
    pub impulse_drive: u64,
}

/// What is fired, and what is known of the target beside its scenario.
#[derive(Clone, Copy, Debug, Default)]
pub struct Launch<'a> {
    /// The size of a salvo.
    pub missiles: Option<u64>,
    /// The defence that it is aimed at. By default it is the first.
    pub target: Option<&'a str>,
    /// In place of the scenario's.
    pub anti_ballistic_missiles: Option<u64>,
}

fn hull_of(group: &Group) -> u128 {
    u128::from(group.count) * u128::from(group.design.hull)
}

/// The units that so much damage destroys.
fn felled(group: &Group, damage: u128) -> u64 {
    (damage / u128::from(group.design.hull)).min(group.count.into()) as u64
}

fn worth(group: &Group, count: u64) -> f64 {
    count as f64 * group.cost.total().unwrap_or(0.0)
}

fn cost_of(missiles: u64) -> [f64; 3] {
    COST.map(|price| price * missiles as f64)
}

/// Each group's losses to pooled damage, and whether they depend on the order in which what is left goes to the others.
fn losses(defences: &[&Group], aimed_at: u16, mut damage: u128) -> (Vec<u64>, bool) {
    let mut lost = vec![0; defences.len()];
    let (chosen, others): (Vec<_>, Vec<_>) =
        (0..defences.len()).partition(|&at| defences[at].design.model == aimed_at);
    let mut hit = |groups: &[usize]| {
        for &at in groups {
            lost[at] = felled(defences[at], damage);
            damage -= u128::from(lost[at]) * u128::from(defences[at].design.hull);
        }
        damage
    };
    let left_over = hit(&chosen);
    hit(&others);
    let would_lose_more_if_next = |&at: &usize| felled(defences[at], left_over) > lost[at];
    let order_matters = others.iter().any(would_lose_more_if_next);
    (lost, order_matters)
}

impl Battle {
    /// A defence is chosen by its group's name, or by its unit's.
    fn aim<'a>(&self, defences: &[&'a Group], typed: Option<&str>) -> Result<Option<&'a Group>> {
        let Some(typed) = typed.filter(|_| !defences.is_empty()) else {
            return Ok(defences.first().copied());
        };
        let mut known = Vec::from_iter(defences.iter().map(|&group| (group.name.as_str(), group)));
        for unit in self.catalogue.units() {
            let group = defences.iter().find(|group| group.design.kind == unit.kind);
            let is_named = known.iter().any(|&(name, _)| name == unit.key);
            known.extend(group.filter(|_| !is_named).map(|&group| (unit.key, group)));
        }
        let chosen = names::choose("defence of this planet", typed, &known);
        chosen.map(Some).map_err(|error| error.of_key("target"))
    }

    /// The flight, or why there can be none. `None` without both coordinates.
    fn missile_flight(&self) -> Option<std::result::Result<MissileFlight, &'static str>> {
        let from = self.fleets.attacker[0].coordinates?;
        let to = self.fleets.defender[0].coordinates?;
        let [0, systems, _] = from.apart(to, &self.settings) else {
            return Some(Err("The target is in another galaxy, and missiles cannot leave theirs."));
        };
        let seconds =
            (LAUNCH_SECONDS + SECONDS_A_SYSTEM * systems) as f64 / self.settings.fleet_speed.0 as f64;
        let impulse_drive = (systems + 1).div_ceil(SYSTEMS_A_LEVEL);
        Some(Ok(MissileFlight { systems, seconds: seconds.round().max(1.0) as u64, impulse_drive }))
    }

    fn missiles(&self, launch: Launch) -> Result<Missiles> {
        let attacker = &self.fleets.attacker[0];
        let damage = DAMAGE * (10 + attacker.levels.weapons) / 10;
        let needed = |hull: u128| hull.div_ceil(damage.into()) as u64;
        let mut defences = Vec::from_iter(
            self.groups.defender.iter().filter(|it| it.count > 0 && it.design.kind.is_defence()),
        );
        defences.sort_by_key(|group| group.design.kind);
        let anti_ballistic_missiles = launch.anti_ballistic_missiles.or(self.target.anti_ballistic_missiles);
        let interceptors = anti_ballistic_missiles.unwrap_or(0);
        let to_clear = match needed(defences.iter().copied().map(hull_of).sum()) {
            0 => 0,
            through => through + interceptors,
        };

        let target = self.aim(&defences, launch.target)?;
        let fired = launch.missiles.unwrap_or(0);
        let stopped = fired.min(interceptors);
        let pooled = u128::from(fired - stopped) * u128::from(damage);
        let (lost, order_matters) = losses(&defences, target.map_or(0, |group| group.design.model), pooled);
        let order = "It is not known in which order the game passes the damage that is left on to the other defences, and \
                     that matters here. These figures use the order of the list.";

        let [_, impulse_drive, _] = attacker.drives;
        let flight = self.missile_flight();
        let why = match (flight, impulse_drive) {
            (Some(Err(why)), _) => Some(why.to_owned()),
            (Some(Ok(flight)), Some(level)) if level < flight.impulse_drive => Some(format!(
                "The target is out of range. At a distance of {} systems it needs Impulse Drive {}, and the attacker has level {level}.",
                grouped(flight.systems as f64, 0),
                flight.impulse_drive
            )),
            _ => None,
        };

        let row = |(group, &lost): (&&Group, &u64)| MissileTarget {
            name: group.name.clone(),
            count: group.count,
            hull: group.design.hull,
            missiles: needed(hull_of(group)),
            destroyed: launch.missiles.map(|_| lost),
        };
        Ok(Missiles {
            guess: None,
            damage,
            anti_ballistic_missiles,
            to_clear,
            cost: cost_of(to_clear),
            value: defences.iter().fold(0.0, |sum, group| sum + worth(group, group.count)),
            defences: defences.iter().zip(&lost).map(row).collect(),
            salvo: launch.missiles.map(|missiles| Salvo {
                missiles,
                stopped,
                target: target.map(|group| group.name.clone()),
                cost: cost_of(missiles),
                value_destroyed: defences
                    .iter()
                    .zip(&lost)
                    .fold(0.0, |sum, (group, &lost)| sum + worth(group, lost)),
            }),
            range: impulse_drive.map(|level| (SYSTEMS_A_LEVEL * level).saturating_sub(1)),
            flight: flight.and_then(std::result::Result::ok),
            why,
            assumptions: Vec::from_iter(order_matters.then(|| order.to_owned())),
        })
    }
}

/// The error for a scenario of another game.
pub(crate) fn no_missiles() -> Diagnostic {
    Diagnostic::new("only OGame has missiles")
        .code(Code::WrongFile)
        .hint("give an OGame scenario or espionage report")
}

/// What the attacker's missiles do to a battle's defences.
pub(crate) fn fire(battle: &dyn Ruleset, launch: Launch) -> Result<Missiles> {
    (battle as &dyn Any).downcast_ref::<Battle>().ok_or_else(no_missiles)?.missiles(launch)
}
