//! Upkeep that takes much of the income, in a game with infrastructure maintenance.

use super::super::{
    finding::{Case, Kind, Priority},
    review::Review,
    todo::{Deed, Plan},
};
use crate::{
    economy::construction::{AIRPORTS, Infrastructure, Item},
    vehicles::Mode,
};

/// From this share of the income, upkeep is a finding.
const HIGH: f64 = 0.25;

pub(super) fn cases(review: &Review, plan: &Plan) -> Vec<Case> {
    let save = review.save;
    let company = &save.companies[&review.company];
    let books = company.last_year;
    if save.settings.maintenance == 0 {
        return Vec::new();
    }
    let mut cases = Vec::new();
    let mut of_airports = 0;
    for (id, station) in
        review.stations().filter(|(_, station)| station.centres[Mode::Aircraft as usize].is_some())
    {
        let mut alone = Infrastructure::default();
        AIRPORTS.get(station.airport).into_iter().for_each(|&airport| alone.add(Item::Airport(airport), 1));
        let upkeep = 12 * alone.upkeep(&save.settings, save.inflation);
        of_airports += upkeep;
        // An aircraft's profit is shared among the airports that it needs.
        let aircraft = review
            .vehicles()
            .filter(|(_, it)| it.mode == Mode::Aircraft && it.ordered_stations().any(|other| other == id));
        let (ids, shares): (Vec<_>, Vec<_>) = aircraft
            .map(|(id, it)| (id, it.profit_last_year() as f64 / it.ordered_stations().count() as f64))
            .unzip();
        let profit: f64 = shares.iter().sum();
        let case = Case::new(
            Kind::UpkeepHigh,
            (&station.name, station.spot),
            "costs more to keep than its aircraft make",
            "airports cost more to keep than their aircraft make",
        )
        .because(format!(
            "Its upkeep is {} a year, and its share of its aircraft's profit was {} last year.",
            review.money(upkeep),
            review.money(profit as i64)
        ))
        .affecting(ids)
        .priority(Priority::Notable);
        let calls_here = |line: usize| review.model.lines[line].stops.iter().any(|stop| stop.station == id);
        let is_enlarged = plan.deeds().any(
            |deed| matches!(deed, Deed::Vehicles { line, change } if change.cloned > 0 && calls_here(*line)),
        );
        let case = match is_enlarged {
            true => {
                case.remedy("The plan adds aircraft there. If it still does not pay after that, demolish it.")
            }
            false => {
                case.remedy("Demolish the airport, and sell its aircraft.").worth(upkeep as f64 - profit)
            }
        };
        cases.extend((upkeep as f64 > profit).then_some(case));
    }
    let share = books.upkeep as f64 / books.income.max(1) as f64;
    if share >= HIGH {
        let what = format!("spends {:.0}% of its income on upkeep", 100.0 * share);
        let airports = if of_airports > 0 {
            format!(" Airports take {} of that.", review.about(of_airports as f64))
        } else {
            String::new()
        };
        let mut case = Case::new(Kind::UpkeepHigh, (&company.name, <_>::default()), &what, "")
            .because(format!(
                "Last year it was paid {}, and its stations, track and roads cost {}.{airports}",
                review.money(books.income),
                review.money(books.upkeep)
            ))
            .remedy(
                "Remove what no vehicle uses. Each piece that you own makes all the others dearer to keep.",
            );
        case.xy = None;
        cases.push(case.priority(Priority::Notable));
    }
    cases
}
