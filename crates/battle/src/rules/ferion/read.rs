//! A Ferion scenario's keys, checked.

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::{Amount, Given, Value, Whole, keys_of, readable};
use serde::Deserialize;

use super::{
    battle::Battle,
    rules::{self, Design, Ministers, Planet, round_up},
    switches::{SwitchKeys, Switches},
};
use crate::engine::{Draft, Entry, Keys, MAX_RECORDED, PlanetState, Side, Sides};

const MAX_POINTS: u64 = 1_000_000_000_000;

pub(crate) const PERCENT_KEYS: &[&str] = &["health"];

type Points = Amount<MAX_POINTS>;

#[derive(Deserialize)]
struct SideKeys {
    #[serde(default)]
    ministers: Vec<Given<Minister>>,
}

#[derive(Deserialize)]
struct DefenderKeys {
    planet: Option<Given<PlanetKeys>>,
    #[serde(rename = "..")]
    side: SideKeys,
}

#[derive(Deserialize)]
pub(crate) struct ShipKeys {
    attack_ships: Option<Points>,
    attack_planets: Option<Points>,
    #[serde(default)]
    shields: Points,
    hit_points: Points,
    health: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct PlanetKeys {
    attack_ships: Option<Points>,
    shields: Points,
    energy: Option<Points>,
    troops: Option<Points>,
    population: Option<Whole<0, MAX_POINTS>>,
    buildings: Whole<0, MAX_RECORDED>,
    defence_buildings: Whole<0, MAX_RECORDED>,
    energy_capacity: Option<Given<Points>>,
    max_population: Option<Given<Points>>,
    energy_per_day: Option<Points>,
    troops_per_day: Option<Points>,
}

#[derive(Clone, Copy)]
pub(crate) struct Minister {
    serves: Side,
    pub(crate) appoint: fn(&mut Ministers),
}

const MINISTERS: [(&str, Minister); 4] = [
    ("vesper", Minister { serves: Side::Attacker, appoint: |ministers| ministers.vesper = true }),
    ("orin", Minister { serves: Side::Attacker, appoint: |ministers| ministers.orin = true }),
    ("bonucus", Minister { serves: Side::Defender, appoint: |ministers| ministers.bonucus = true }),
    ("olyx", Minister { serves: Side::Attacker, appoint: |ministers| ministers.olyx = true }),
];

readable!(Minister as String, |value| value.choice("minister", &MINISTERS));

pub(super) fn keys() -> Keys {
    let sides = Sides { attacker: keys_of::<SideKeys>(), defender: keys_of::<DefenderKeys>() };
    Keys { top: keys_of::<SwitchKeys>(), sides, group: keys_of::<ShipKeys>() }
}

pub(super) fn read(draft: &Draft, warnings: &mut Vec<Diagnostic>) -> Result<Battle> {
    let defender: DefenderKeys = draft.sides.defender.keys.read()?;
    let sides = Sides { attacker: draft.sides.attacker.keys.read::<SideKeys>()?, defender: defender.side };
    let battle = Battle {
        switches: Switches::read(&draft.top.read()?)?,
        hit_points: Sides::default(),
        ministers: ministers(&sides, warnings)?,
        groups: Sides::try_new(|side| {
            draft.sides[side].groups(MAX_RECORDED, |keys, entry| ship(keys, entry, warnings))
        })?,
        planet: defender.planet.as_ref().map(|keys| besieged_planet(keys, warnings)).transpose()?,
    };
    if battle.is_endless() {
        return Err(draft.sides.defender.keys.place(rules::drags_on()));
    }
    Ok(battle)
}

fn ministers(sides: &Sides<SideKeys>, warnings: &mut Vec<Diagnostic>) -> Result<Ministers> {
    let mut ministers = Ministers::default();
    for side in Side::BOTH {
        for minister in &sides[side].ministers {
            if minister.serves == side {
                (minister.appoint)(&mut ministers);
            } else {
                let message =
                    format!("{} does nothing for the {}", quoted(minister.source.text()?), side.key());
                let hint = format!("this minister serves the {}", minister.serves.key());
                warnings.push(minister.error(message).code(Code::Unused).hint(hint));
            }
        }
    }
    Ok(ministers)
}

pub(crate) fn ship(keys: ShipKeys, entry: &Entry, warnings: &mut Vec<Diagnostic>) -> Result<Design> {
    let most = keys.hit_points.0;
    let health = keys.health.map_or(Ok(100.0), |health| health.percent(0.0..=100.0))?;
    if let Some((key, _)) = [("hit_points", most), ("health", health)].into_iter().find(|&(_, it)| it == 0.0)
    {
        let error = entry.error(key, format!("`{key}` must be above 0")).code(Code::OutOfRange);
        return Err(error.hint("a ship with no hit points is already destroyed"));
    }
    if keys.attack_ships.is_none() && keys.attack_planets.is_none() {
        let name = quoted(&entry.listing.name);
        let message = format!("{name} has no `attack_ships` or `attack_planets`, so it does no harm");
        warnings.push(
            entry.table.error(message).code(Code::Missing).hint("if that is meant, write `attack_ships = 0`"),
        );
    }
    Ok(Design {
        attack_ships: keys.attack_ships.unwrap_or_default().0,
        attack_planets: keys.attack_planets.unwrap_or_default().0,
        shields: keys.shields.0,
        // Damage is whole, so a part of a hit point takes a whole one to remove.
        hit_points: round_up(most * health / 100.0).max(1),
        most_hit_points: round_up(most).max(1),
    })
}

fn besieged_planet(keys: &Given<PlanetKeys>, warnings: &mut Vec<Diagnostic>) -> Result<Planet> {
    warnings.extend(keys.omissions("the planet").map(|warning| keys.source.place(warning)));
    keys.planet()
}

impl PlanetKeys {
    /// A warning for each part of its defence that is left out, and so is taken as 0.
    pub(crate) fn omissions(&self, name: &str) -> impl Iterator<Item = Diagnostic> + use<> {
        let warning =
            |lack, hint| Diagnostic::new(format!("{name} has no {lack}")).code(Code::Missing).hint(hint);
        [
            (self.troops.is_none() && self.population.is_none()).then(|| {
                warning(
                    "`troops` or `population`, so nobody holds it",
                    "if that is meant, write `troops = 0`",
                )
            }),
            self.attack_ships.is_none().then(|| {
                warning("`attack_ships`, so it does not fire", "if that is meant, write `attack_ships = 0`")
            }),
            self.energy.is_none().then(|| {
                warning("`energy`, so its shields stop nothing", "if that is meant, write `energy = 0`")
            }),
        ]
        .into_iter()
        .flatten()
    }

    pub(crate) fn planet(&self) -> Result<Planet> {
        let state = PlanetState {
            energy: round_up(self.energy.unwrap_or_default().0),
            troops: round_up(self.troops.unwrap_or_default().0),
            population: self.population.unwrap_or_default().0,
            buildings: self.buildings.0,
            defence_buildings: self.defence_buildings.0,
        };
        let capacity = |stated: &Option<Given<Points>>, now: u64, key: &str| match stated {
            Some(most) if round_up(most.0) < now => {
                let error = most.source.must_be(&format!("at least {now}")).code(Code::OutOfRange);
                Err(error.hint(format!("it cannot be under `{key}`")))
            }
            Some(most) => Ok(round_up(most.0)),
            None => Ok(now),
        };
        let daily = [self.energy_per_day, self.troops_per_day];
        Ok(Planet {
            attack_ships: self.attack_ships.unwrap_or_default().0,
            shields: self.shields.0,
            has_troops: self.troops.is_some(),
            energy_capacity: capacity(&self.energy_capacity, state.energy, "energy")?,
            max_population: capacity(&self.max_population, state.population, "population")?,
            recovery: daily.iter().any(Option::is_some).then(|| daily.map(|it| it.unwrap_or_default().0)),
            state,
        })
    }
}
