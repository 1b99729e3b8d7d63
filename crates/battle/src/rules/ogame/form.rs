//! What the page asks a player of OGame for.

use crate::engine::{Field, Form, Section, Sides};

const RESEARCH: Section = Section {
    heading: "Research",
    fields: &[
        Field::number("tech.weapons", "Weapons").usual("0"),
        Field::number("tech.shielding", "Shielding").usual("0"),
        Field::number("tech.armour", "Armour").usual("0"),
    ],
};

const CLASS: Field = Field::choice("class", "Class", &["collector", "general", "discoverer"]);
const ALLIANCE_CLASS: Field =
    Field::choice("alliance_class", "Alliance class", &["warriors", "traders", "researchers"]);
const COORDINATES: Field = Field::text("coordinates", "Coordinates");

const PLAYER: Section = Section {
    heading: "Class and place",
    fields: &[
        CLASS.usual("None"),
        ALLIANCE_CLASS.usual("None"),
        COORDINATES.usual("Not known"),
        Field::number("class_booster", "Class booster, %").usual("0"),
        Field::number("space_dock", "Space dock").usual("None"),
    ],
};

const FLIGHT: Section = Section {
    heading: "Holds and drives",
    fields: &[
        Field::number("tech.hyperspace", "Hyperspace Technology").usual("0"),
        Field::number("tech.combustion_drive", "Combustion Drive").usual("Not known"),
        Field::number("tech.impulse_drive", "Impulse Drive").usual("Not known"),
        Field::number("tech.hyperspace_drive", "Hyperspace Drive").usual("Not known"),
        Field::number("throttle", "Speed, %").usual("100"),
    ],
};

const TARGET: Section = Section {
    heading: "The target",
    fields: &[
        Field::switch("engineer", "Engineer"),
        Field::switch("admiral", "Admiral"),
        Field::switch("inactive", "Inactive"),
        Field::switch("retreats", "Tactical retreat"),
        Field::switch("is_moon", "It is a moon"),
        Field::number("points", "Points").usual("Not known"),
        Field::number("moon_diameter", "Moon's diameter, km").usual("Not known"),
        Field::number("anti_ballistic_missiles", "Anti-ballistic missiles").usual("Not known"),
    ],
};

const RESOURCES: Section = Section {
    heading: "Resources",
    fields: &[
        Field::number("resources.metal", "Metal").usual("0"),
        Field::number("resources.crystal", "Crystal").usual("0"),
        Field::number("resources.deuterium", "Deuterium").usual("0"),
    ],
};

pub(super) const FORM: Form = Form {
    example: Some("ogame-raid"),
    top: &[
        Field::choice("catalogue", "Catalogue", &["classic"]).usual("Version 7"),
        Field::switch("rapid_fire", "Rapid fire").usual("true"),
        Field::number("settings.ship_debris", "Debris from ships").usual("30%"),
        Field::number("settings.defence_debris", "Debris from defences").usual("0%"),
        Field::number("settings.rebuild", "Defences rebuilt").usual("70%"),
        Field::number("settings.plunder", "Plunder").usual("50%"),
        Field::number("settings.moon_cap", "Highest moon chance").usual("20%"),
        Field::switch("settings.deuterium_debris", "Deuterium in debris"),
        Field::number("settings.reaper_share", "Reapers' share").usual("25%"),
        Field::number("settings.hyperspace_cargo", "Cargo for a hyperspace level").usual("5%"),
        Field::switch("settings.probe_cargo", "Probes carry cargo"),
        Field::number("settings.fleet_speed", "Fleet speed").usual("1"),
        Field::number("settings.fuel_factor", "Fuel factor").usual("1"),
        Field::number("settings.general_fuel_saving", "Fuel that a General saves").usual("25%"),
        Field::number("settings.galaxies", "Galaxies").usual("9"),
        Field::number("settings.systems", "Systems").usual("499"),
        Field::switch("settings.circular_galaxy", "Galaxies form a ring").usual("true"),
        Field::switch("settings.circular_system", "Systems form a ring").usual("true"),
        Field::choice("firing_order", "Order of firing", &["id", "fleet_screen"]).usual("Not known"),
    ],
    sides: Sides { attacker: &[RESEARCH, PLAYER, FLIGHT], defender: &[RESEARCH, RESOURCES, PLAYER, TARGET] },
    group: &[
        Field::NAME,
        Field::COUNT,
        Field::text("unit", "Unit").usual("As named").start("cruiser"),
        Field::WAVE,
    ],
    shipyard: &[],
    shipyard_lists: &[],
    more: &[
        Field::text("fleet", "Ally's name").usual("None"),
        Field::number("tech.weapons", "Weapons"),
        Field::number("tech.shielding", "Shielding"),
        Field::number("tech.armour", "Armour"),
        CLASS,
        ALLIANCE_CLASS,
        COORDINATES,
        Field::number("bonus.weapon", "Weapon bonus, %").usual("0"),
        Field::number("bonus.shield", "Shield bonus, %").usual("0"),
        Field::number("bonus.hull", "Hull bonus, %").usual("0"),
        Field::number("bonus.cargo", "Cargo bonus, %").usual("0"),
        Field::number("bonus.speed", "Speed bonus, %").usual("0"),
        Field::number("bonus.fuel", "Fuel saved, %").usual("0"),
    ],
};
