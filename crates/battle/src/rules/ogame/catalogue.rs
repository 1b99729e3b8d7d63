//! OGame's units and their rapid fire.

use Kind::*;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::{Figure, UnitRow};

/// A type of ship or defence, in the order in which a fleet fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    SmallCargo,
    LargeCargo,
    LightFighter,
    HeavyFighter,
    Cruiser,
    Battleship,
    ColonyShip,
    Recycler,
    EspionageProbe,
    Bomber,
    SolarSatellite,
    Destroyer,
    Deathstar,
    Battlecruiser,
    Crawler,
    Reaper,
    Pathfinder,
    /// A private server's.
    OwnShip,
    RocketLauncher,
    LightLaser,
    HeavyLaser,
    GaussCannon,
    IonCannon,
    PlasmaTurret,
    SmallShieldDome,
    LargeShieldDome,
    OwnDefence,
}

/// Kind, the game's id, key, metal with crystal and deuterium, shield, weapon, cargo; as of version 7.
type Row = (Kind, u64, &'static str, [u64; 3], u64, u64, u64);

#[rustfmt::skip]
const UNITS: [Row; 25] = [
    (SmallCargo,       202, "small_cargo",       [2_000, 2_000, 0], 10, 5, 5_000),
    (LargeCargo,       203, "large_cargo",       [6_000, 6_000, 0], 25, 5, 25_000),
    (LightFighter,     204, "light_fighter",     [3_000, 1_000, 0], 10, 50, 50),
    (HeavyFighter,     205, "heavy_fighter",     [6_000, 4_000, 0], 25, 150, 100),
    (Cruiser,          206, "cruiser",           [20_000, 7_000, 2_000], 50, 400, 800),
    (Battleship,       207, "battleship",        [45_000, 15_000, 0], 200, 1_000, 1_500),
    (ColonyShip,       208, "colony_ship",       [10_000, 20_000, 10_000], 100, 50, 7_500),
    (Recycler,         209, "recycler",          [10_000, 6_000, 2_000], 10, 1, 20_000),
    (EspionageProbe,   210, "espionage_probe",   [0, 1_000, 0], 0, 0, 0),
    (Bomber,           211, "bomber",            [50_000, 25_000, 15_000], 500, 1_000, 500),
    (SolarSatellite,   212, "solar_satellite",   [0, 2_000, 500], 1, 1, 0),
    (Destroyer,        213, "destroyer",         [60_000, 50_000, 15_000], 500, 2_000, 2_000),
    (Deathstar,        214, "deathstar",         [5_000_000, 4_000_000, 1_000_000], 50_000, 200_000, 1_000_000),
    (Battlecruiser,    215, "battlecruiser",     [30_000, 40_000, 15_000], 400, 700, 750),
    (Crawler,          217, "crawler",           [2_000, 2_000, 1_000], 1, 1, 0),
    (Reaper,           218, "reaper",            [85_000, 55_000, 20_000], 700, 2_800, 10_000),
    (Pathfinder,       219, "pathfinder",        [8_000, 15_000, 8_000], 100, 200, 10_000),
    (RocketLauncher,   401, "rocket_launcher",   [2_000, 0, 0], 20, 80, 0),
    (LightLaser,       402, "light_laser",       [1_500, 500, 0], 25, 100, 0),
    (HeavyLaser,       403, "heavy_laser",       [6_000, 2_000, 0], 100, 250, 0),
    (GaussCannon,      404, "gauss_cannon",      [20_000, 15_000, 2_000], 200, 1_100, 0),
    (IonCannon,        405, "ion_cannon",        [5_000, 3_000, 0], 500, 150, 0),
    (PlasmaTurret,     406, "plasma_turret",     [50_000, 50_000, 30_000], 300, 3_000, 0),
    (SmallShieldDome,  407, "small_shield_dome", [10_000, 10_000, 0], 2_000, 1, 0),
    (LargeShieldDome,  408, "large_shield_dome", [50_000, 50_000, 0], 10_000, 1, 0),
];

pub(crate) const RESOURCES: [&str; 3] = ["metal", "crystal", "deuterium"];

/// A unit's figures without technology.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub(crate) kind: Kind,
    pub(crate) id: u64,
    pub(crate) key: &'static str,
    pub(crate) cost: [u64; 3],
    /// In the game, what it costs in metal and crystal.
    pub(crate) structure: u64,
    pub(crate) shield: u64,
    pub(crate) weapon: u64,
    pub(crate) cargo: u64,
}

impl Kind {
    pub(crate) fn is_defence(self) -> bool {
        self >= RocketLauncher
    }

    pub(crate) fn can_attack(self) -> bool {
        !self.is_defence() && !matches!(self, SolarSatellite | Crawler)
    }

    pub(crate) fn is_warship(self) -> bool {
        self.can_attack() && !matches!(self, SmallCargo | LargeCargo | ColonyShip | Recycler | EspionageProbe)
    }

    pub(crate) fn is_dome(self) -> bool {
        matches!(self, SmallShieldDome | LargeShieldDome)
    }
}

/// OGame's list of units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Catalogue {
    /// Before version 7.
    Classic,
    /// Since then, with reapers, pathfinders and crawlers.
    #[default]
    V7,
}

impl Catalogue {
    pub(crate) fn has(self, kind: Kind) -> bool {
        self == Self::V7 || !matches!(kind, Crawler | Reaper | Pathfinder)
    }

    pub(crate) fn units(self) -> impl Iterator<Item = Unit> {
        UNITS.into_iter().filter(move |row| self.has(row.0)).map(
            move |(kind, id, key, cost, shield, weapon, cargo)| {
                let cost = if (self, kind) == (Self::Classic, IonCannon) { [2_000, 6_000, 0] } else { cost };
                Unit { kind, id, key, cost, structure: cost[0] + cost[1], shield, weapon, cargo }
            },
        )
    }

    /// The shots that `shooter` fires on average while it keeps hitting `target`.
    pub(crate) fn rapid_fire(self, shooter: Kind, target: Kind) -> u32 {
        let v7 = self == Self::V7;
        match (shooter, target) {
            (Deathstar, EspionageProbe | SolarSatellite | Crawler) => 1250,
            (Deathstar, SmallCargo | LargeCargo | ColonyShip | Recycler) => 250,
            (Deathstar, LightFighter | RocketLauncher | LightLaser) => 200,
            (Deathstar, HeavyFighter | HeavyLaser | IonCannon) => 100,
            (Deathstar, GaussCannon) => 50,
            (Deathstar, Cruiser) => 33,
            (Deathstar, Battleship | Pathfinder) => 30,
            (Deathstar, Bomber) => 25,
            (Deathstar, Battlecruiser) => 15,
            (Deathstar, Reaper) => 10,
            (Deathstar, Destroyer) => 5,
            (_, EspionageProbe | SolarSatellite | Crawler)
                if shooter.can_attack() && !matches!(shooter, EspionageProbe | OwnShip) =>
            {
                5
            }
            (HeavyFighter, SmallCargo) => 3,
            (Cruiser, LightFighter) => 6,
            (Cruiser, RocketLauncher) => 10,
            (Battleship, Pathfinder) => 5,
            (Bomber, RocketLauncher | LightLaser) => 20,
            (Bomber, HeavyLaser | IonCannon) => 10,
            (Bomber, GaussCannon | PlasmaTurret) if v7 => 5,
            (Destroyer, LightLaser) => 10,
            (Destroyer, Battlecruiser) => 2,
            (Battlecruiser, SmallCargo | LargeCargo) => 3,
            (Battlecruiser, HeavyFighter | Cruiser) => 4,
            (Battlecruiser | Reaper, Battleship) => 7,
            (Reaper, Bomber) => 4,
            (Reaper, Destroyer) => 3,
            (Pathfinder, LightFighter | Cruiser) => 3,
            (Pathfinder, HeavyFighter) => 2,
            (IonCannon, Reaper) => 2,
            _ => 1,
        }
    }

    /// A row of figures for each unit.
    pub fn figures(self) -> Vec<UnitRow> {
        let row = |unit: Unit| {
            let rapid_fire = self
                .units()
                .map(|target| (target.key.to_owned(), self.rapid_fire(unit.kind, target.kind).into()));
            let mut row = UnitRow::from([
                ("id", Figure::Whole(unit.id)),
                ("name", Figure::Text(unit.key.into())),
                ("kind", Figure::Text(if unit.kind.is_defence() { "defence" } else { "ship" }.into())),
            ]);
            row.extend(RESOURCES.into_iter().zip(unit.cost.map(Figure::Whole)));
            row.extend([
                ("structure", Figure::Whole(unit.structure)),
                ("shield", Figure::Whole(unit.shield)),
                ("weapon", Figure::Whole(unit.weapon)),
                ("cargo", Figure::Whole(unit.cargo)),
                ("rapid_fire", Figure::Against(rapid_fire.filter(|&(_, shots)| shots > 1).collect())),
            ]);
            row
        };
        self.units().map(row).collect()
    }
}
