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
    ],
    sides: Sides { attacker: &[RESEARCH], defender: &[RESEARCH, RESOURCES] },
    group: &[
        Field::NAME,
        Field::COUNT,
        Field::text("unit", "Unit").usual("As named").start("cruiser"),
        Field::WAVE,
    ],
    more: &[
        Field::text("fleet", "Ally's name").usual("None"),
        Field::number("tech.weapons", "Weapons"),
        Field::number("tech.shielding", "Shielding"),
        Field::number("tech.armour", "Armour"),
        Field::number("bonus.weapon", "Weapon bonus, %").usual("0"),
        Field::number("bonus.shield", "Shield bonus, %").usual("0"),
        Field::number("bonus.hull", "Hull bonus, %").usual("0"),
        Field::number("bonus.cargo", "Cargo bonus, %").usual("0"),
    ],
};
