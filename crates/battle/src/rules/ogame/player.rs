//! What a player brings to every unit: research, classes and lifeforms.

use std::collections::BTreeMap;

use diagnostic::Result;
use input::{Value, Whole, readable};
use serde::Deserialize;

use super::{
    catalogue::{Catalogue, Kind, Unit},
    coordinates::Coordinates,
    rules::Tech,
    settings::Settings,
};

/// Shares of a base figure are in hundredths of a percent.
const WHOLE: u64 = 10_000;

/// The levels of weapons, shielding and armour that a General and an alliance of Warriors add.
const GENERAL_LEVELS: u64 = 2;
const WARRIOR_LEVELS: u64 = 1;

/// What a General adds to the holds of recyclers and pathfinders, and Traders to the speed of cargo ships.
const GENERAL_CARGO: f64 = 0.2;
const TRADER_SPEED: f64 = 0.1;

/// Lifeforms save no more of the fuel than this percentage.
const MOST_FUEL_SAVED: f64 = 30.0;

type Level = Option<Whole<0, 1000>>;

/// The researched levels that are stated, without those of any class.
#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Levels {
    weapons: Level,
    shielding: Level,
    armour: Level,
    hyperspace: Level,
    combustion_drive: Level,
    impulse_drive: Level,
    hyperspace_drive: Level,
}

impl Levels {
    /// The keys of the levels that count in a battle and are not stated.
    pub(super) fn missing(self) -> Vec<&'static str> {
        let levels = [("weapons", self.weapons), ("shielding", self.shielding), ("armour", self.armour)];
        levels.into_iter().filter(|(_, level)| level.is_none()).map(|(key, _)| key).collect()
    }

    pub(super) fn over(self, inherited: Self) -> Self {
        Self {
            weapons: self.weapons.or(inherited.weapons),
            shielding: self.shielding.or(inherited.shielding),
            armour: self.armour.or(inherited.armour),
            hyperspace: self.hyperspace.or(inherited.hyperspace),
            combustion_drive: self.combustion_drive.or(inherited.combustion_drive),
            impulse_drive: self.impulse_drive.or(inherited.impulse_drive),
            hyperspace_drive: self.hyperspace_drive.or(inherited.hyperspace_drive),
        }
    }

    pub(super) fn combat(self) -> Tech {
        let level = |stated: Level| stated.map_or(0, |level| level.0);
        Tech { weapons: level(self.weapons), shielding: level(self.shielding), armour: level(self.armour) }
    }

    /// Combustion, impulse and hyperspace.
    pub(super) fn drives(self) -> [Option<u64>; 3] {
        [self.combustion_drive, self.impulse_drive, self.hyperspace_drive].map(|level| Some(level?.0))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Class {
    #[default]
    None,
    Collector,
    General,
    Discoverer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum AllianceClass {
    #[default]
    None,
    Warriors,
    Traders,
    Researchers,
}

/// Of a base figure, up to `MOST` percent.
#[derive(Clone, Copy)]
struct Share<const MOST: u64 = 10_000>(u64);

readable!([const MOST: u64] Share<MOST> as f64, |value| Ok(Self((100.0 * value.percent(0.0..=MOST as f64)?).round() as u64)));

#[derive(Clone, Copy, Default, Deserialize)]
struct Shares {
    weapon: Option<Share>,
    shield: Option<Share>,
    hull: Option<Share>,
    cargo: Option<Share>,
    speed: Option<Share>,
    /// What is saved.
    fuel: Option<Share<{ MOST_FUEL_SAVED as u64 }>>,
}

/// What lifeforms add to one type of unit. One figure stands for all five, as their research raises them alike.
#[derive(Clone, Copy, Default)]
pub(super) struct Bonus(Shares);

readable!(Bonus as f64, |value| {
    if value.is_table() {
        return value.read().map(Self);
    }
    let all = Some(value.read()?);
    Ok(Self(Shares { weapon: all, shield: all, hull: all, cargo: all, speed: all, fuel: None }))
});

/// The keys that a side and a group both have, and the `rest` of either.
#[derive(Deserialize)]
pub(super) struct PlayerKeys<Rest> {
    #[serde(default)]
    pub(super) tech: Levels,
    class: Option<Class>,
    alliance_class: Option<AllianceClass>,
    class_booster: Option<Share<1000>>,
    coordinates: Option<Coordinates>,
    #[serde(rename = "..")]
    pub(super) rest: Rest,
}

#[derive(Clone, Default)]
pub(super) struct Player {
    pub(super) tech: Levels,
    pub(super) class: Class,
    alliance_class: AllianceClass,
    class_booster: u64,
    pub(super) coordinates: Option<Coordinates>,
    lifeforms: BTreeMap<Kind, Bonus>,
}

/// All that raises one type of unit.
pub(super) struct Boosts {
    /// With the classes' levels.
    pub(super) tech: Tech,
    /// In hundredths of a percent of the base: weapon, shield, hull and cargo.
    pub(super) shares: [u64; 4],
    /// As shares of the base: what is added to its speed beside its drive's, and what is saved of its fuel.
    pub(super) speed: f64,
    pub(super) fuel_saved: f64,
}

impl Player {
    /// The same, with whatever the keys state.
    #[must_use]
    pub(super) fn amended<Rest>(&self, keys: &PlayerKeys<Rest>, settings: &Settings) -> Self {
        let stated = Self {
            tech: keys.tech.over(self.tech),
            class: keys.class.unwrap_or(self.class),
            alliance_class: keys.alliance_class.unwrap_or(self.alliance_class),
            class_booster: keys.class_booster.map_or(self.class_booster, |share| share.0),
            coordinates: keys.coordinates.or(self.coordinates),
            lifeforms: self.lifeforms.clone(),
        };
        if settings.classes { stated } else { Self { class: Class::None, ..stated } }
    }

    /// What an ally with these keys would have from this player, although it is each player's own.
    pub(super) fn lends<Rest>(&self, keys: &PlayerKeys<Rest>) -> Vec<&'static str> {
        let has_drives = |levels: Levels| levels.drives().iter().any(Option::is_some);
        let parts = [
            ("class", self.class != Class::None && keys.class.is_none()),
            ("drives", has_drives(self.tech) && !has_drives(keys.tech)),
            ("coordinates", self.coordinates.is_some() && keys.coordinates.is_none()),
            ("lifeform bonuses", !self.lifeforms.is_empty()),
        ];
        parts.into_iter().filter(|&(_, is_lent)| is_lent).map(|(part, _)| part).collect()
    }

    /// Reads a table of bonuses by unit.
    pub(super) fn set_lifeforms(&mut self, table: &Value) -> Result<()> {
        let units = Vec::from_iter(Catalogue::V7.units().map(|unit| (unit.key, unit.kind)));
        for entry in table.table()?.entries() {
            let kind =
                input::names::choose("unit", &entry.key, &units).map_err(|error| entry.place(error))?;
            self.lifeforms.insert(kind, entry.read()?);
        }
        Ok(())
    }

    /// The researched levels, with those of the classes.
    pub(super) fn combat_levels(&self) -> Tech {
        let of_general = GENERAL_LEVELS * (WHOLE + self.class_booster) / WHOLE;
        let added = u64::from(self.class == Class::General) * of_general
            + u64::from(self.alliance_class == AllianceClass::Warriors) * WARRIOR_LEVELS;
        let Tech { weapons, shielding, armour } = self.tech.combat();
        Tech { weapons: weapons + added, shielding: shielding + added, armour: armour + added }
    }

    /// `own` is a group's bonus, which takes the place of the lifeforms' for each figure that it has.
    pub(super) fn boosts(&self, unit: Unit, Bonus(own): Bonus, settings: &Settings) -> Boosts {
        use Kind::*;
        let Bonus(usual) = self.lifeforms.get(&unit.kind).copied().unwrap_or_default();
        let share = |own: Option<Share>, usual| own.or(usual).map_or(0, |share| share.0);
        let is_freighter = matches!(unit.kind, SmallCargo | LargeCargo);
        let (class_cargo, class_speed) = match (self.class, unit.kind) {
            (Class::Collector, _) if is_freighter => (settings.collector_cargo.0, settings.collector_speed.0),
            (Class::General, Recycler) => (GENERAL_CARGO, settings.general_recycler_speed.0),
            (Class::General, Pathfinder) => (GENERAL_CARGO, settings.general_speed.0),
            (Class::General, kind) if kind.is_warship() && kind != Deathstar => {
                (0.0, settings.general_speed.0)
            }
            _ => (0.0, 0.0),
        };
        let hyperspace =
            self.tech.hyperspace.map_or(0.0, |level| level.0 as f64) * settings.hyperspace_cargo.0;
        let cargo =
            share(own.cargo, usual.cargo) + ((hyperspace + class_cargo) * WHOLE as f64).round() as u64;
        let alliance_speed =
            if is_freighter && self.alliance_class == AllianceClass::Traders { TRADER_SPEED } else { 0.0 };
        let class_fuel = if self.class == Class::General { settings.general_fuel_saving.0 } else { 0.0 };
        Boosts {
            tech: self.combat_levels(),
            shares: [
                share(own.weapon, usual.weapon),
                share(own.shield, usual.shield),
                share(own.hull, usual.hull),
                cargo,
            ],
            speed: class_speed + alliance_speed + share(own.speed, usual.speed) as f64 / WHOLE as f64,
            fuel_saved: class_fuel
                + own.fuel.or(usual.fuel).map_or(0.0, |share| share.0 as f64 / WHOLE as f64),
        }
    }
}
