//! What the page asks a player of Ferion for.

use crate::engine::{Field, Form, Section, Sides};

pub(super) const FORM: Form = Form {
    example: Some("ferion-invasion"),
    top: &[
        Field::number("log_base", "Logarithm base").usual("Not known"),
        Field::choice("order", "Order of attacks", &["sides", "interleaved"]).usual("Not known"),
    ],
    sides: Sides {
        attacker: &[Section {
            heading: "Ministers",
            fields: &[
                Field::member("ministers.vesper", "Vesper"),
                Field::member("ministers.orin", "Orin"),
                Field::member("ministers.olyx", "Olyx"),
            ],
        }],
        defender: &[
            Section { heading: "Ministers", fields: &[Field::member("ministers.bonucus", "Bonucus")] },
            Section {
                heading: "Planet",
                fields: &[
                    Field::number("planet.attack_ships", "Attack"),
                    Field::number("planet.shields", "Shields"),
                    Field::number("planet.energy", "Energy"),
                    Field::number("planet.troops", "Troops"),
                    Field::number("planet.population", "Population"),
                    Field::number("planet.buildings", "Buildings"),
                    Field::number("planet.defence_buildings", "Defence buildings"),
                ],
            },
        ],
    },
    group: &[
        Field::NAME,
        Field::COUNT,
        Field::number("attack_ships", "Attack on ships").usual("0").start("100"),
        Field::number("attack_planets", "Attack on planets").usual("0"),
        Field::number("shields", "Shields").usual("0"),
        Field::number("hit_points", "Hit points").start("500"),
        Field::number("health", "Health, in %").usual("100"),
        Field::COST,
    ],
    more: &[Field::WAVE],
    shipyard: &[
        Field::number("base_cost", "Cost of an empty ship"),
        Field::number("most_cost", "Most that a ship may cost"),
        Field::number("price.attack_ships", "Price of 1 attack on ships"),
        Field::number("price.attack_planets", "Price of 1 attack on planets"),
        Field::number("price.shields", "Price of 1 shield"),
        Field::number("price.hit_points", "Price of 1 hit point"),
    ],
    shipyard_lists: &[],
};
