//! The performance rating, and the points nearest to gain.

use input::numbers::counted;

use super::super::{
    finding::{Case, Kind, Priority},
    review::Review,
    todo::Plan,
    words::{figure, listed},
};
use crate::{
    economy::company::{PARTS, Standing},
    questions::company::{PartScore, answer},
};

/// For each of the [`PARTS`], what loses its points.
const SHORTFALLS: [&str; 9] = [
    "too few profitable vehicles",
    "too few active stations",
    "your least profitable vehicle",
    "your worst quarter",
    "your best quarter being too low",
    "too little cargo delivered",
    "too few types of cargo",
    "too little cash",
    "your loan",
];

fn standing(review: &Review) -> Standing {
    let company = &review.save.companies[&review.company];
    let vehicles = review.vehicles().map(|(_, vehicle)| [vehicle.economy_age, vehicle.profits[1]]);
    let quarters: Vec<_> =
        company.quarters.iter().map(|quarter| [quarter.profit, quarter.delivered]).collect();
    let active = review.stations().filter(|(_, station)| station.is_active);
    let standing = Standing {
        stations: active.map(|(_, station)| i64::from((station.facilities & 31).count_ones())).sum(),
        cargo_types: company.quarters.first().map_or(0, |quarter| quarter.cargo_types),
        cash: company.money,
        loan: company.loan,
        ..Standing::default()
    };
    standing.with_books(&vehicles.collect::<Vec<_>>(), &quarters)
}

/// What earns the rest of a part's points.
fn step(review: &Review, index: usize, part: &PartScore) -> String {
    let missing = part.target - part.value;
    let vehicles = review.vehicles().map(|(_, vehicle)| vehicle);
    let poor: Vec<_> =
        vehicles.filter(|vehicle| vehicle.is_grown() && vehicle.profit_last_year() < part.target).collect();
    let action = match index {
        0 => format!("run {} at a profit", counted(missing, "more vehicle")),
        1 => format!("serve {}", counted(missing, "more station part")),
        2 => match poor.iter().min_by_key(|vehicle| vehicle.profits[1]) {
            Some(worst) => {
                let (count, least) = (counted(poor.len(), "vehicle"), review.money(part.target));
                format!("mend or renew the {count} below {least} a year, starting with {}", worst.name)
            }
            None => "keep a vehicle for two years".into(),
        },
        3 => format!("make {} in each of twelve quarters", review.money(part.target)),
        4 => format!("make {} in one quarter", review.money(part.target)),
        5 => format!("deliver {} more units a year", figure(missing as f64)),
        6 => format!("deliver {} in a quarter", counted(missing, "more cargo type")),
        7 => format!("save {} more", review.money(missing)),
        _ => format!("repay the loan of {}", review.money(missing)),
    };
    format!("To gain {}, {action}.", counted(part.most - part.points, "point"))
}

pub(super) fn cases(review: &Review, _: &Plan) -> Vec<Case> {
    let rated = answer(&standing(review), [true; 9]);
    let company = &review.save.companies[&review.company];
    // The nearest parts are those that lack the least of their targets. A loan that cash would repay is nearest of all.
    let lacking = |part: &PartScore| match part.part == PARTS[8].name && company.money >= company.loan {
        true => 0.0,
        false => (part.target - part.value) as f64 / part.target as f64,
    };
    let mut open: Vec<_> =
        rated.parts.iter().enumerate().filter(|(_, part)| part.points < part.most).collect();
    open.sort_by(|(_, a), (_, b)| lacking(a).total_cmp(&lacking(b)));
    let steps: Vec<_> = open.iter().take(3).map(|&(index, part)| step(review, index, part)).collect();
    open.sort_by_key(|(_, part)| part.points - part.most);
    let losses =
        open.iter().map(|&(index, part)| format!("{} for {}", part.most - part.points, SHORTFALLS[index]));
    let losses = listed(&losses.collect::<Vec<_>>());
    let last = company.quarters.first().map(|quarter| quarter.performance);
    let last = last.map_or(String::new(), |points| {
        format!(" At the end of the last quarter, the game gave you {points}.")
    });
    let what = format!("has a performance rating of {} ({})", rated.rating, rated.title);
    let mut case = Case::new(Kind::CompanyRating, (&company.name, <_>::default()), &what, "")
        .priority(Priority::Notable);
    case.xy = None;
    vec![match open.is_empty() {
        true => case.because("Every part has all of its points.").remedy("Nothing is left to gain."),
        false => {
            case.because(format!("Of the 1,000 points, you lose {losses}.{last}")).remedy(steps.join(" "))
        }
    }]
}
