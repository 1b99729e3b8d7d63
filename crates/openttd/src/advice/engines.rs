//! Lines that would earn more with another engine that is on sale.

use super::{
    Case, HORIZON, Kind, counted,
    network::{Line, Network, legs},
};
use crate::{
    economy::station::Goods,
    vehicles::{Consist, Engine, Mode},
};

/// A line with another engine, and as many vehicles as carry what it carries now.
struct Swap {
    engine: &'static Engine,
    count: usize,
    /// Its round trip, as a share of the present one.
    time: f64,
    gain: f64,
    cost: f64,
}

pub(super) fn cases(network: &Network) -> Vec<Case> {
    let is_working = |line: &&Line| line.stops.len() > 1 && !line.first().is_stopped;
    network.until_stopped(&network.lines).filter(is_working).filter_map(|line| case(network, line)).collect()
}

/// Whether one can take over from the other without rebuilding.
fn fits(new: &Engine, old: &Engine) -> bool {
    let has_way = match old.mode {
        Mode::Train => new.runs_on(old.rail()),
        Mode::Aircraft => new.subtype == old.subtype || (new.subtype, old.subtype) == ("small", "large"),
        Mode::Road | Mode::Ship => true,
    };
    new.mode == old.mode && !new.is_wagon && new.id != old.id && has_way
}

/// What the cargo that a line loads is paid, in any unit, if its legs take so long and it has such an engine.
fn takings(network: &Network, line: &Line, legs: &[f64], engine: &Engine) -> f64 {
    let speed_term = |engine: &Engine| {
        Goods { last_speed: engine.mode.rated_speed(engine.speed()), ..Goods::default() }.terms()[0]
    };
    let points = speed_term(engine) - line.consist.as_ref().map_or(0, |consist| speed_term(consist.engine));
    let mut takings = 0.0;
    for (place, stop) in line.stops.iter().enumerate().filter(|(_, stop)| stop.loads) {
        for (&slot, &capacity) in
            line.capacity.iter().filter(|&(&slot, _)| network.rating((stop.station, slot)) > 0)
        {
            let (dock, rating) = ((stop.station, slot), network.rating((stop.station, slot)));
            let paid = network
                .drop_off(line, legs, place, slot)
                .and_then(|(to, _, ticks)| network.payment(dock, to, ticks));
            takings += paid.unwrap_or(0.0) * capacity as f64 * (rating + points).clamp(1, 255) as f64
                / rating as f64;
        }
    }
    takings
}

fn case(network: &Network, line: &Line) -> Option<Case> {
    let (save, old, count) = (network.save, line.consist.as_ref()?, line.vehicles.len());
    let running = |consist: &Consist| consist.running_cost(&save.settings, save.inflation) as f64 / 256.0;
    let grown: Vec<_> = line.vehicles.iter().filter(|vehicle| vehicle.age > 730).collect();
    let profit = grown.iter().map(|vehicle| vehicle.profit_last_year() as f64).sum::<f64>()
        / grown.len().max(1) as f64;
    // Wear is a finding of its own, so the old model is judged as if new.
    let sound =
        save.models.get(&old.engine.id.into()).map_or(0, |model| model.reliability).max(line.reliability());
    let before = legs(save, line.stops, old, sound);
    let (paid, main) = (takings(network, line, &before, old.engine), save.cargo(line.first().units[0].slot));
    let income = (profit + running(old)) * count as f64;
    if grown.is_empty() || income <= 0.0 || paid <= 0.0 {
        return None;
    }
    let swap = |(engine, model): (&'static Engine, crate::save::Model)| {
        let new = old.behind(engine, main, save.climate)?;
        let after = legs(save, line.stops, &new, model.reliability);
        let time = after.iter().sum::<f64>() / before.iter().sum::<f64>();
        let needed = count as f64 * time * old.capacity() as f64 / new.capacity().max(1) as f64;
        // Fewer calls cost rating, so a large vehicle replaces no more than two small ones.
        let new_count = (needed - 0.02).ceil().max((count as f64 / 2.0).ceil());
        let gain = income * (takings(network, line, &after, engine) / paid - 1.0)
            + count as f64 * running(old)
            - new_count * running(&new);
        let sales: f64 = line.vehicles.iter().map(|vehicle| vehicle.value() as f64).sum();
        let cost = new_count * new.price(&save.settings, save.inflation) as f64 - sales;
        Some(Swap { engine, count: new_count as usize, time, gain, cost })
    };
    let net = |swap: &Swap| swap.gain - swap.cost.max(0.0) / HORIZON;
    let swaps = save.on_sale(network.company).filter(|(engine, _)| fits(engine, old.engine)).filter_map(swap);
    let best = swaps
        .filter(|swap| net(swap) > 0.0 && swap.gain > 0.03 * income)
        .max_by(|a, b| net(a).total_cmp(&net(b)))?;

    let (first, [from, to]) =
        (line.first(), [0, 1].map(|place| &save.stations[&line.stops[place].station].name));
    let [new_speed, old_speed] =
        [best.engine, old.engine].map(|engine| save.locale.speed(engine.speed(), engine.mode));
    let cause = format!(
        "Between {from} and {to}, {} earned {} last year with the {}. At {new_speed} against {old_speed}, a round trip would take about {:.0}% as long.",
        counted(count, line.noun()),
        network.about(income),
        old.engine.name,
        100.0 * best.time
    );
    let better = format!("would earn more with the {}", best.engine.name);
    let case = Case::new(
        Kind::BetterEngine,
        (&format!("The route of {}", first.name), first.spot),
        &better,
        &format!("routes {better}"),
    );
    let remedy = format!("Run it with {} of that model.", counted(best.count, line.noun()));
    Some(
        Case { name: first.name.clone(), ..case }
            .because(cause)
            .remedy(remedy)
            .worth(best.gain)
            .cost(best.cost),
    )
}
