//! What OGame's raid leaves behind, in sentences, and each ally's part in it.

use battle::{
    Flight, Side, Sides,
    questions::{AllyOdds, SpoilsOdds},
};
use dice::Summary;
use input::numbers::counted;

use super::words::{amount, indented};
use crate::output::{Table, percent, title};

/// As the game shows it, such as 1:08:01.
pub(super) fn clock(seconds: u64) -> String {
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn debris(spoils: &SpoilsOdds) -> Option<String> {
    let Summary { median, p95, .. } = spoils.recyclers;
    let to_be_safe = if p95 > median { format!(", or {} to be safe", amount(p95, 0)) } else { String::new() };
    let moon = percent(spoils.moon_chance.mean);
    let sentence = format!(
        "The debris takes {}{to_be_safe}. The chance of a moon is {moon}.",
        counted(median.round() as u64, "recycler")
    );
    (spoils.debris.max > 0.0).then_some(sentence)
}

fn flight(spoils: &SpoilsOdds) -> String {
    let Some(flight) = spoils.flight else {
        return "No fuel is counted. For that, give both sides' coordinates and the attacker's drives."
            .into();
    };
    format!(
        "The flight takes {} each way, and {} deuterium. After that fuel, the profit is {} an hour.",
        clock(flight.seconds),
        amount(flight.fuel, 0),
        amount(flight.an_hour(spoils.attacker_profit.mean), 0)
    )
}

/// What reapers and space docks save, and what becomes of a moon.
pub(super) fn rarities(
    reaped: Sides<f64>,
    repairable: Sides<f64>,
    [destroyed, backfire]: [f64; 2],
) -> Vec<String> {
    let mut sentences = Vec::new();
    for side in Side::BOTH {
        let name = side.key();
        sentences.extend((reaped[side] > 0.0).then(|| {
            format!("The {name}'s reapers take {} of the debris at once.", amount(reaped[side], 0))
        }));
        sentences.extend((repairable[side] > 0.0).then(|| {
            format!("The {name}'s space dock can repair ships worth {}.", amount(repairable[side], 0))
        }));
    }
    sentences.extend((destroyed > 0.0).then(|| {
        format!(
            "A mission to destroy the moon succeeds {} of the time, and loses the whole fleet {} of the time. That loss is not in the profit.",
            percent(destroyed),
            percent(backfire)
        )
    }));
    sentences
}

pub(super) fn sentences(spoils: &SpoilsOdds) -> Vec<String> {
    let rare =
        rarities(spoils.reaped, spoils.repairable, [spoils.moon_destroyed, spoils.deathstars_backfire]);
    debris(spoils).into_iter().chain(rare).chain([flight(spoils)]).collect()
}

pub(super) fn allies(fleets: &[AllyOdds]) -> String {
    let mut table = Table::new("l");
    for fleets in fleets.chunk_by(|a, b| a.side == b.side) {
        let side = fleets[0].side;
        let columns = if side == Side::Attacker { 5 } else { 2 };
        table.heading(
            [&format!("{}s", title(side.key())), "Value lost", "Flight", "Fuel", "Plunder"]
                .into_iter()
                .take(columns),
        );
        for ally in fleets {
            let [time, fuel] = ally.flight.map_or(["?".into(), "?".into()], |Flight { seconds, fuel }| {
                [clock(seconds), amount(fuel, 0)]
            });
            table.row(
                [indented(&ally.name), amount(ally.value_lost, 0), time, fuel, amount(ally.plunder, 0)]
                    .into_iter()
                    .take(columns),
            );
        }
    }
    if fleets.is_empty() { String::new() } else { table.draw() }
}
