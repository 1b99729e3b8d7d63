//! What the page asks a player of Aleryos for.

use super::rules::CHASSIS;
use crate::engine::{Field, Form, Section, Sides};

const RESEARCH: Section = Section {
    heading: "Research bonuses, in percent",
    fields: &[
        Field::number("bonus.attack", "Attack").usual("0"),
        Field::number("bonus.hull", "Hull").usual("0"),
        Field::number("bonus.shield", "Shield").usual("0"),
    ],
};

const FIRING_ORDERS: &[&str] = &["listed", "reversed", "heaviest first", "lightest first"];

const CHASSIS_NAMES: [&str; CHASSIS.len()] = {
    let mut english = [""; CHASSIS.len()];
    let mut index = 0;
    while index < english.len() {
        english[index] = CHASSIS[index].1[0];
        index += 1;
    }
    english
};

pub(super) const FORM: Form = Form {
    example: Some("aleryos-ambush"),
    top: &[
        Field::choice("targeting", "Targeting", &["ground"]).usual("Space"),
        Field::number("max_rounds", "Round limit").usual("8"),
        Field::choice("attacker_firing_order", "Attacker's firing order", FIRING_ORDERS).usual("Not known"),
        Field::choice("defender_firing_order", "Defender's firing order", FIRING_ORDERS).usual("Not known"),
    ],
    sides: Sides {
        attacker: &[RESEARCH],
        defender: &[
            RESEARCH,
            Section {
                heading: "Docks",
                fields: &[Field::number("dock_protection", "Dock protection").usual("0%")],
            },
        ],
    },
    group: &[
        Field::NAME,
        Field::COUNT,
        Field::number("hull", "Hull").start("1000"),
        Field::number("shield", "Shield").usual("0"),
        Field::number("shots", "Shots").usual("1"),
        Field::number("damage", "Damage per shot").start("100"),
        Field::number("attack", "Total attack"),
        Field::COST,
        Field::choice("chassis", "Chassis", &CHASSIS_NAMES).usual("None"),
        Field::number("chassis_mass", "Chassis mass"),
        Field::number("component_mass", "Component mass"),
    ],
    shipyard: &[Field::number("most_cost", "Most that a ship may cost").usual("No limit")],
    shipyard_lists: &[
        Section {
            heading: "chassis",
            fields: &[
                Field::NAME,
                Field::choice("class", "Class", &CHASSIS_NAMES).usual("As named"),
                Field::choice("kind", "Kind", &["ship", "civilian", "defence", "aegis"]).usual("Ship"),
                Field::number("mass", "Mass"),
                Field::COST,
                Field::number("hull", "Hull"),
                Field::number("shield", "Shield").usual("0"),
                Field::number("slots", "Slots").usual("No limit"),
                Field::number("capacity", "Capacity, in mass").usual("No limit"),
            ],
        },
        Section {
            heading: "components",
            fields: &[
                Field::NAME,
                Field::number("mass", "Mass"),
                Field::COST,
                Field::number("shots", "Shots").usual("1, if armed"),
                Field::number("damage", "Damage per shot").usual("0"),
                Field::number("hull", "Hull").usual("0"),
                Field::number("shield", "Shield").usual("0"),
                Field::number("slots", "Slots").usual("1"),
                Field::number("most", "Most on a ship").usual("No limit"),
                Field::switch("monarch", "Monarch weapon"),
            ],
        },
    ],
    more: &[
        Field::choice("kind", "Kind", &["civilian", "defence", "aegis"]).usual("Ship"),
        Field::number("total_mass", "Total mass"),
        Field::number("dodge", "Dodge"),
        Field::number("critical.chance", "Critical chance"),
        Field::number("critical.multiplier", "Critical multiplier"),
        Field::choice("design", "Design", &["catalogue", "legacy"]).usual("Player"),
        Field::number("weight", "Ground weight").usual("1"),
        Field::WAVE,
        Field::switch("monarch", "Monarch weapon"),
    ],
};
