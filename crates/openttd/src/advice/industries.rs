//! Industries that are served too poorly to grow, and those about to close.

use std::cell::OnceCell;

use super::{
    Case, HORIZON, Kind, counted, figure,
    lift::{Lift, sentence},
    network::{Dock, Network},
    stations::FAIR_RATING,
};
use crate::{
    economy::{
        industry::{BATCHES_A_MONTH, Life, Service, original},
        production,
    },
    save::{Industry, Output},
};

const MONTHS: usize = 12 * HORIZON as usize;

/// The rating from which a lone station gives good service, and excellent service.
const BANDS: [(i64, Service, i64); 2] = [(154, Service::Good, 60), (205, Service::Excellent, 80)];

/// The smooth economy's mean rates after the horizon, by service, worked out when first needed.
type Outlooks = [OnceCell<[f64; 256]>; 3];

pub(super) fn cases(network: &Network) -> Vec<Case> {
    let (save, outlooks) = (network.save, Outlooks::default());
    let mut cases = Vec::new();
    for industry in network.until_stopped(save.industries.values()).filter(|_| save.settings.economy != 2) {
        let Some(life) = industry.kind.map(|kind| kind.life(save.climate)) else { continue };
        let outputs = industry
            .outputs
            .iter()
            .filter_map(|&output| Some((output, best_dock(network, industry, output)?)));
        let served: Vec<_> = outputs.collect();
        match closing(network, industry, life, &served) {
            Some(case) => cases.push(case),
            None if life == Life::Grows => cases.extend(
                served.iter().filter_map(|&served| underserved(network, industry, served, &outlooks)),
            ),
            None => {}
        }
    }
    cases
}

/// Its name, with its tile if another has the same.
fn name(network: &Network, industry: &Industry) -> String {
    let namesakes = network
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
fn best_dock(network: &Network, industry: &Industry, output: Output) -> Option<Dock> {
    let docks = industry.stations.iter().map(|&id| (id, output.slot));
    let is_served = |dock: &Dock| network.rating(*dock) > 0 && network.main_line(*dock).is_some();
    docks.filter(is_served).max_by_key(|&dock| network.rating(dock))
}

/// Units a month after the horizon, on average.
fn future(
    network: &Network,
    industry: &Industry,
    output: Output,
    service: Service,
    outlooks: &Outlooks,
) -> f64 {
    let save = network.save;
    if save.settings.economy == 1 {
        let means =
            outlooks[service as usize].get_or_init(|| production::outlook(Life::Grows, service, MONTHS));
        return means[output.rate as usize] * BATCHES_A_MONTH;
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
    chances[MONTHS].iter().zip(0..).map(|(chance, rate)| chance * f64::from(rate)).sum::<f64>()
        * BATCHES_A_MONTH
}

fn underserved(
    network: &Network,
    industry: &Industry,
    (output, dock): (Output, Dock),
    outlooks: &Outlooks,
) -> Option<Case> {
    let (service, rating) = (Service::of(output.transported, output.produced), network.rating(dock));
    // The original economy has no better band than good. A rating that is already enough will show next month.
    let bands = &BANDS[..1 + network.save.settings.economy as usize];
    let &(needed, better, percent) =
        bands.get(service as usize).filter(|band| output.produced > 0 && rating < band.0)?;
    let mut short = needed - rating;
    let is_needed = |lift: &Lift| {
        short -= lift.points;
        short + lift.points > 0
    };
    let lifts: Vec<Lift> = network.lifts(dock).into_iter().take_while(is_needed).collect();

    let [as_now, mended] =
        [service, better].map(|service| future(network, industry, output, service, outlooks));
    let (cargo, station) = (network.save.cargo_name(output.slot), &network.save.stations[&dock.0].name);
    let actions: Vec<_> = lifts.iter().map(|lift| lift.action.as_str()).collect();
    let remedy = match short > 0 {
        true => format!("lift {station} to {percent}%, which needs faster vehicles"),
        false => format!("lift {station} to {percent}%: {}", actions.join(", and ")),
    };
    // The gap opens steadily, so half of it is the average. What a rating brings up to fair counts as the station's.
    let growth = (mended - as_now) / 2.0 * 12.0 * needed as f64 / 256.0;
    let units = growth + (12 * output.produced * (needed - rating.max(FAIR_RATING)).max(0)) as f64 / 256.0;
    let yearly_cost: f64 = lifts.iter().map(|lift| lift.yearly_cost).sum();
    let what = format!(
        "has {}% of its {cargo} transported, below the {percent}% that makes it grow",
        output.percent()
    );
    let faster = if better == Service::Excellent { " faster" } else { "" };
    let plural = format!("industries are served below the {percent}% that makes them grow{faster}");
    let case = Case::new(
        Kind::IndustryUnderserved,
        (&name(network, industry), industry.spot),
        &(what + faster),
        &plural,
    )
    .because(format!(
        "It made {} units last month. In ten years, expect about {} a month as things are, and {} with better service.",
        figure(output.produced as f64),
        figure(as_now),
        figure(mended)
    ))
    .remedy(sentence(&remedy));
    let worth = network.unit_value(dock).filter(|_| short <= 0).map(|value| units * value - yearly_cost);
    Some(case.worth(worth).cost(lifts.iter().map(|lift| lift.cost).sum()))
}

fn closing(network: &Network, industry: &Industry, life: Life, served: &[(Output, Dock)]) -> Option<Case> {
    let (save, idle_years) = (network.save, network.save.today.0.year - industry.last_produced_in);
    let is_covered = industry.stations.iter().any(|id| save.stations[id].owner == network.company);
    let is_at_its_least = match save.settings.economy {
        1 => industry.outputs.iter().all(|output| output.rate <= 3),
        _ => industry.level <= original::LEVELS[0],
    };
    let elsewhere = "Find its vehicles another industry; `openttd plan` ranks them.";
    let (cause, remedy) = match life {
        _ if !is_covered || life == Life::Steady => return None,
        _ if industry.level == 0 => ("Its closure is announced for the turn of the month.".into(), elsewhere),
        Life::Processes if idle_years >= 4 && industry.type_id != 25 => (
            format!(
                "It has made nothing for {}, and can close in any month from the fifth.",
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
    let income =
        |&(output, dock): &(Output, Dock)| Some(12.0 * output.transported as f64 * network.unit_value(dock)?);
    let at_stake = served.iter().filter_map(income).reduce(|sum, more| sum + more);
    let case = Case::new(
        Kind::IndustryClosing,
        (&name(network, industry), industry.spot),
        "is about to close",
        "industries are about to close",
    );
    Some(case.because(cause).remedy(remedy).worth(at_stake))
}
