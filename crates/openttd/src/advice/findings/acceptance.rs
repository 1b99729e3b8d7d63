//! Deliveries that hang on a house or two. Towns replace their houses all the time, and a statue can take one's place.

use std::collections::BTreeMap;

use super::super::{
    finding::{Case, Kind, Priority},
    model::Dock,
    review::Review,
    todo::Plan,
};
use crate::{
    economy::{Cargo, houses::House},
    save::Structure,
};

/// One for a statue, and one that the town replaces.
const HOUSES_AT_RISK: usize = 2;

/// Whether only houses accept a cargo at a station, and would not if their best were gone.
fn hangs_on_a_house(review: &Review, (id, slot): Dock) -> bool {
    let save = review.save;
    let station = &save.stations[&id];
    let types = station.houses.iter().filter_map(|&house| match save.map.building(house).structure {
        Structure::House { kind, .. } => Some(kind),
        _ => None,
    });
    let types = Vec::from_iter(types);
    let has_industry = station.industries.iter().any(|id| save.industries[id].accepts.contains(&slot));
    !has_industry
        && station.accepts(slot)
        && House::accept(&types, slot)
        && !House::accept_without(&types, slot, HOUSES_AT_RISK)
}

/// Each such station and freight, with the lines that deliver it there.
pub(crate) fn at_risk(review: &Review) -> BTreeMap<Dock, Vec<usize>> {
    let mut delivered = BTreeMap::<Dock, Vec<usize>>::new();
    let is_known = !review.save.doubts.houses && !review.save.doubts.cargoes;
    for (index, line) in review.model.lines.iter().enumerate().filter(|_| is_known) {
        let freights =
            line.holds.iter().filter(|(slot, _)| ![Cargo::PASSENGERS.slot, Cargo::MAIL.slot].contains(slot));
        for &(slot, _) in freights {
            let stops = line.stops.iter().filter(|stop| stop.unloads && !stop.transfers);
            stops.for_each(|stop| delivered.entry((stop.station, slot)).or_default().push(index));
        }
    }
    delivered.retain(|&dock, _| hangs_on_a_house(review, dock));
    delivered
}

pub(super) fn cases(review: &Review, _: &Plan) -> Vec<Case> {
    let model = review.model;
    let case = |((id, slot), lines): (Dock, Vec<usize>)| {
        let station = &review.save.stations[&id];
        let cargo = review.save.cargo_name(slot);
        let income: f64 =
            lines.iter().map(|&line| model.trust(line) * model.work(&model.now, line).income).sum();
        let what = format!("only just accepts {cargo}");
        Case::new(Kind::AcceptanceAtRisk, (&station.name, station.spot), &what, "stations only just accept what they are brought")
            .because(format!("If the town pulls down a house or two, it may stop. The vehicles that bring {cargo} there are paid {} a year.", review.about(income)))
            .remedy("Extend the station towards the town's centre, with a bus stop for instance, so that it covers more shops and offices.")
            .affecting(lines.iter().flat_map(|&line| &model.lines[line].vehicles).map(|&(id, _)| id))
            .priority(if income >= review.least_gain() { Priority::Notable } else { Priority::Minor })
    };
    at_risk(review).into_iter().map(case).collect()
}
