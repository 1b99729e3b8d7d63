//! Figures and lists within a sentence.

use input::numbers::{counted, grouped};

use crate::{TICKS_A_DAY, save::Vehicle, vehicles::Mode};

pub(super) fn figure(number: f64) -> String {
    grouped(number, 0)
}

pub(super) fn days(ticks: f64) -> String {
    counted((ticks / TICKS_A_DAY as f64).round() as i64, "day")
}

pub(super) fn noun(mode: Mode) -> &'static str {
    ["train", "road vehicle", "ship", "aircraft"][mode as usize]
}

/// "A", "A and B", or "A, B and C".
pub(super) fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Vehicles of one kind, such as "Trains 1 to 4, 9 and Flying Scot". After `most` entries, the rest are counted.
pub(super) fn vehicle_names<'a>(vehicles: impl Iterator<Item = &'a Vehicle>, most: usize) -> String {
    let mut vehicles = Vec::from_iter(vehicles);
    let kind = |vehicle: &'a Vehicle| {
        vehicle
            .name
            .strip_suffix(&format!(" {}", vehicle.number))
            .filter(|kind| kind.eq_ignore_ascii_case(noun(vehicle.mode)))
    };
    vehicles.sort_by_key(|&vehicle| (kind(vehicle).is_none(), vehicle.number));
    let numbered = vehicles.iter().filter(|&&vehicle| kind(vehicle).is_some()).count();
    let mut runs = vehicles.chunk_by(|a, &b| kind(b).is_some() && a.number + 1 == b.number);
    let mut items = Vec::from_iter(runs.by_ref().take(most).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{} to {}", first.number, last.number)],
        _ => run.iter().map(|&it| kind(it).map_or(it.name.clone(), |_| it.number.to_string())).collect(),
    }));
    if let Some(kind) = vehicles.first().and_then(|&first| kind(first)) {
        items[0] =
            format!("{kind}{} {}", if numbered == 1 || kind == "Aircraft" { "" } else { "s" }, items[0]);
    }
    let others: usize = runs.map(<[_]>::len).sum();
    items.extend((others > 0).then(|| format!("{} more", figure(others as f64))));
    listed(&items)
}
