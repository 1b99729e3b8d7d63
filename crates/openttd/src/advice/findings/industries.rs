//! Industries that are served too poorly to grow, and those about to close.

use std::cell::OnceCell;

use input::numbers::counted;

use super::{
    super::{
        finding::{Case, Kind, Priority},
        model::Dock,
        review::Review,
        todo::Plan,
        words::figure,
    },
    stations::steps_for,
};
use crate::{
    economy::{
        industry::{BATCHES_A_MONTH, Life, Service, original},
        production,
    },
    save::{Industry, Output},
};

/// How far ahead production is forecast.
const MONTHS: usize = 120;

/// The rating from which a lone station gives good service, and excellent service.
const BANDS: [(i64, Service, i64); 2] = [(154, Service::Good, 60), (205, Service::Excellent, 80)];

/// The smooth economy's mean rates after the horizon, by service, worked out when first needed.
type Outlooks = [OnceCell<[f64; 256]>; 3];

pub(super) fn cases(review: &Review, plan: &Plan) -> Vec<Case> {
    let save = review.save;
    let outlooks = Outlooks::default();
    let mut cases = Vec::new();
    for industry in review
        .until_stopped(save.industries.values())
        .filter(|_| save.settings.economy != 2 && !save.doubts.patch_pack)
    {
        let Some(life) = industry.kind.map(|kind| kind.life(save.climate)) else { continue };
        let outputs = industry
            .outputs
            .iter()
            .filter_map(|&output| Some((output, best_dock(review, industry, output)?)));
        let served: Vec<_> = outputs.collect();
        match closing(review, industry, life, &served) {
            Some(case) => cases.push(case),
            None if life == Life::Grows => cases.extend(
                served.iter().filter_map(|&served| underserved(review, plan, industry, served, &outlooks)),
            ),
            None => {}
        }
    }
    cases
}

/// Its name, with its tile if another has the same.
fn name(review: &Review, industry: &Industry) -> String {
    let namesakes = review
        .save
        .industries
        .values()
        .filter(|other| other.town == industry.town && other.name == industry.name);
    if namesakes.count() > 1 {
        format!("{} at {}", industry.name, industry.spot)
    } else {
        industry.name.clone()
    }
}

/// The company's best-rated station that takes an output.
fn best_dock(review: &Review, industry: &Industry, output: Output) -> Option<Dock> {
    let docks = industry.stations.iter().map(|&id| (id, output.slot));
    let served =
        docks.filter(|&dock| rating(review, dock) > 0 && review.model.at(&review.model.now, dock).is_some());
    served.max_by_key(|&dock| rating(review, dock))
}

fn rating(review: &Review, (station, slot): Dock) -> i64 {
    review.save.stations[&station].piles.get(&slot).map_or(0, |pile| pile.goods.rating)
}

/// Units a month after the horizon, on average.
fn future(
    review: &Review,
    industry: &Industry,
    output: Output,
    service: Service,
    outlooks: &Outlooks,
) -> f64 {
    let save = review.save;
    let batches = BATCHES_A_MONTH * save.settings.industry_scale as f64 / 100.0;
    if save.settings.economy == 1 {
        let means =
            outlooks[service as usize].get_or_init(|| production::outlook(Life::Grows, service, MONTHS));
        return means[output.rate as usize] * batches;
    }
    let level = original::LEVELS.iter().position(|&level| level >= industry.level).unwrap_or(5);
    let map = [save.map.size[0] * save.map.size[1], save.industries.len() as i64];
    let chances = production::original(
        Life::Grows,
        service,
        output.rate * 16 / original::LEVELS[level],
        level,
        map,
        MONTHS,
    );
    chances[MONTHS].iter().zip(0..).map(|(chance, rate)| chance * f64::from(rate)).sum::<f64>() * batches
}

fn underserved(
    review: &Review,
    plan: &Plan,
    industry: &Industry,
    (output, dock): (Output, Dock),
    outlooks: &Outlooks,
) -> Option<Case> {
    let service = Service::of(output.transported, output.produced);
    // The original economy has no better band than good. A rating that is already enough will show next month.
    let bands = &BANDS[..1 + review.save.settings.economy as usize];
    let &(needed, better, percent) =
        bands.get(service as usize).filter(|band| output.produced > 0 && rating(review, dock) < band.0)?;
    let [as_now, mended] =
        [service, better].map(|service| future(review, industry, output, service, outlooks));
    let faster = if better == Service::Excellent { " faster" } else { "" };
    let cargo = review.save.cargo_name(output.slot);
    let what = format!(
        "has {}% of its {cargo} transported, below the {percent}% that makes it grow{faster}",
        output.percent()
    );
    let plural = format!("industries are served below the {percent}% that makes them grow{faster}");
    let case = Case::new(Kind::IndustryUnderserved, (&name(review, industry), industry.spot), &what, &plural)
        .because(format!(
            "It made {} units last month. In ten years, expect about {} a month as things are, and {} with better service.",
            figure(output.produced as f64),
            figure(as_now),
            figure(mended)
        ))
        .remedy(format!("Lift the rating of {} to {percent}%, by keeping a vehicle loading there or with faster ones.", review.station_name(dock.0)));
    let is_mended = review.model.at(&plan.outcome, dock).is_some_and(|[rating, _]| rating >= needed as f64);
    Some(case.or_planned(is_mended.then(|| steps_for(review, plan, dock)).flatten()))
}

fn closing(review: &Review, industry: &Industry, life: Life, served: &[(Output, Dock)]) -> Option<Case> {
    let save = review.save;
    let idle_years = save.today.0.year - industry.last_produced_in;
    let is_last = || save.industries.values().filter(|other| other.type_id == industry.type_id).count() == 1;
    let is_covered = industry.stations.iter().any(|id| save.stations[id].owner == review.company);
    let is_at_its_least = match save.settings.economy {
        1 => industry.outputs.iter().all(|output| output.rate <= 3),
        _ => industry.level <= original::LEVELS[0],
    };
    let elsewhere = "Find its vehicles another industry.";
    let (cause, remedy) = match life {
        _ if !is_covered || life == Life::Steady => return None,
        _ if industry.level == 0 => ("Its closure is announced for the turn of the month.".into(), elsewhere),
        // The last of its type never closes, unless it is temperate oil wells.
        Life::Processes | Life::Grows if is_last() => return None,
        Life::Processes if idle_years >= 4 && industry.type_id != 25 => (
            format!(
                "It has made nothing for {}, and after five years it can close in any month.",
                counted(idle_years, "year")
            ),
            "Deliver one load of anything that it accepts, which gives it five more years.",
        ),
        Life::Dwindles if is_at_its_least && !served.is_empty() => {
            ("Temperate oil wells only decline, and these are a step or two from closing.".into(), elsewhere)
        }
        Life::Grows if is_at_its_least && !served.is_empty() => (
            "Its production is a step or two from the least, at which it closes.".into(),
            "Keep over 60% transported, which makes a rise twice as likely as a fall.",
        ),
        _ => return None,
    };
    let income = |&(output, dock): &(Output, Dock)| {
        Some(12.0 * output.transported as f64 * review.model.unit_value(dock)?)
    };
    let at_stake = served.iter().filter_map(income).reduce(|sum, more| sum + more);
    let case = Case::new(
        Kind::IndustryClosing,
        (&name(review, industry), industry.spot),
        "is about to close",
        "industries are about to close",
    );
    Some(
        case.because(cause)
            .remedy(remedy)
            .worth(at_stake)
            .priority(if at_stake < Some(review.least_gain()) { Priority::Minor } else { Priority::Notable }),
    )
}
