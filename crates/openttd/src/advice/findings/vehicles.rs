//! Vehicles that lose money, stand idle or are worn out, and why.

use input::numbers::counted;

use super::super::{
    finding::{Case, Kind, Priority},
    model::{Change, Line, Member},
    review::Review,
    todo::{Deed, Plan},
    words::{days, figure, noun},
};
use crate::{TICKS_A_DAY, save::Vehicle};

/// A vehicle that has waited for a full load for so many ticks may never get one.
const ENDLESS_WAIT: i64 = 365 * TICKS_A_DAY as i64;

struct Patient<'a, 'b> {
    review: &'b Review<'a>,
    plan: &'b Plan<'b>,
    id: usize,
    vehicle: &'a Vehicle,
    /// `None` if its orders have fewer than two stations.
    line: Option<usize>,
}

pub(super) fn cases(review: &Review, plan: &Plan) -> Vec<Case> {
    let lines = review.model.lines.iter().enumerate();
    let line_of = std::collections::BTreeMap::from_iter(lines.flat_map(|(index, line)| {
        line.vehicles.iter().chain(&line.stopped).map(move |&(id, _)| (id, index))
    }));
    // One that is empty and has no line is the player's own device. Those cut off or stuck are told with the cause.
    let is_patient = |(id, vehicle): &Member| {
        let is_device = !vehicle.is_carrier()
            || !line_of.contains_key(id) && vehicle.units.iter().all(|unit| unit.load == 0);
        !is_device && !review.cut_off.contains(id) && (vehicle.is_lost || !review.stuck.contains(id))
    };
    let patient = |(id, vehicle)| Patient { review, plan, id, vehicle, line: line_of.get(&id).copied() };
    let mut cases =
        Vec::from_iter((0..review.model.lines.len()).filter_map(|line| better_engine(review, plan, line)));
    cases.extend(
        review
            .until_stopped(review.vehicles().filter(is_patient))
            .filter_map(|member| patient(member).case()),
    );
    cases
}

fn better_engine(review: &Review, plan: &Plan, index: usize) -> Option<Case> {
    let line = &review.model.lines[index];
    let new = plan.deeds().find_map(|deed| match deed {
        Deed::Vehicles { line, change } if *line == index => change.consist.as_ref(),
        _ => None,
    })?;
    let old = line.consist.as_ref()?;
    let save = review.save;
    let told = |it: &crate::vehicles::Consist| {
        let cost = review.money(it.running_cost(&save.settings, save.inflation) >> 8);
        format!(
            "does {}, carries {} units and costs {cost} a year",
            save.locale.speed(it.engine.speed(), it.mode()),
            it.capacity()
        )
    };
    let better = format!("would earn more with the {}", new.engine.name);
    let mut case = Case::new(
        Kind::BetterEngine,
        (&format!("The route of {}", line.first.name), line.first.spot),
        &better,
        &format!("routes {better}"),
    );
    case.name.clone_from(&line.first.name);
    let cause = format!("It {}. The {} {}.", told(new), old.engine.name, told(old));
    let steps = plan.remedy(review, |deed| matches!(deed, Deed::Vehicles { line, .. } if *line == index));
    Some(case.because(cause).affecting(line.vehicles.iter().map(|&(id, _)| id)).or_planned(steps))
}

impl Patient<'_, '_> {
    fn found(&self, kind: Kind, what: &str, plural: &str) -> Case {
        Case::new(kind, (&self.vehicle.name, self.vehicle.spot), what, plural).affecting([self.id])
    }

    fn line(&self) -> Option<&Line<'_>> {
        self.line.map(|line| &self.review.model.lines[line])
    }

    /// With the plan's step as its remedy, if it is among the vehicles that one is for.
    fn planned(&self, case: Case, members: for<'c> fn(&'c Change<'c>) -> &'c [Member<'c>]) -> Case {
        let is_for_it = |deed: &Deed| matches!(deed, Deed::Vehicles { change, .. } if members(change).iter().any(|&(id, _)| id == self.id));
        case.or_planned(self.plan.remedy(self.review, is_for_it))
    }

    fn books(&self) -> String {
        let [this, last] = [self.vehicle.profit_this_year(), self.vehicle.profit_last_year()]
            .map(|sum| self.review.money(sum));
        format!("It made {last} last year and {this} so far this year.")
    }

    fn case(&self) -> Option<Case> {
        let vehicle = self.vehicle;
        // A young vehicle may not have delivered yet, and one on a long route may deliver only every other year.
        let is_losing =
            vehicle.is_grown() && vehicle.profits[1] < 0 && vehicle.profits[0] + vehicle.profits[1] < 0;
        match self.waiting_in_vain() {
            _ if vehicle.is_stopped => Some(self.stopped()),
            Some(case) => Some(case),
            // The game's flag can be left over from a wrong turn, and the search has found a way.
            None if vehicle.is_lost && vehicle.loading_at.is_none() => Some(self.lost()),
            None if !is_losing => self.old(),
            None => self
                .in_chain()
                .or_else(|| self.without_work())
                .or_else(|| self.surplus())
                .or_else(|| self.old())
                .or_else(|| Some(self.losing())),
        }
    }

    fn stopped(&self) -> Case {
        let case =
            self.found(Kind::VehicleStopped, "is stopped", "vehicles are stopped").because(self.books());
        let case =
            case.remedy(format!("Give it work, or sell it for {}.", self.review.money(self.vehicle.value())));
        self.planned(case, |change| &change.started)
    }

    fn lost(&self) -> Case {
        self.found(Kind::VehicleLost, "is lost", "vehicles are lost")
            .because(format!(
                "At {}, the game found no way to its next stop. {}",
                self.vehicle.spot,
                self.books()
            ))
            .remedy("Look for what is in its way. A ship may need a buoy or a canal.")
            .worth(self.loss())
            .priority(Priority::Urgent)
    }

    fn loss(&self) -> f64 {
        -self.vehicle.profit_last_year() as f64
    }

    fn waiting_in_vain(&self) -> Option<Case> {
        let save = self.review.save;
        let id = self.vehicle.loading_at.filter(|_| self.vehicle.order_ticks > ENDLESS_WAIT)?;
        let station = &save.stations[&id];
        let (slot, [capacity, load]) =
            self.vehicle.cargo().into_iter().find(|(_, [capacity, load])| load < capacity)?;
        let cargo = save.cargo_name(slot);
        let supply =
            self.review.model.at(&self.review.model.now, (id, slot)).map_or(0.0, |[_, supply]| supply);
        let years_waited = self.vehicle.order_ticks as f64 / self.review.year();
        let mut outputs = station.industries.iter().flat_map(|id| &save.industries[id].outputs);
        let is_supplied = station.industries.is_empty()
            || outputs.any(|output| output.slot == slot && output.transported > 0);
        let why = match station.piles.get(&slot) {
            Some(pile) if pile.goods.waiting > 0 && save.is_distributed(slot) => {
                format!("The {cargo} there want to go to other stops than its next one.")
            }
            _ if supply * years_waited > 2.0 * capacity as f64 && !is_supplied => {
                format!(
                    "No industry has been supplying the station with {cargo}. One nearby makes some, but none of it has come yet."
                )
            }
            _ if supply >= 1.0 => {
                format!("That station gets about {} a year, for all who load there.", figure(supply))
            }
            _ => {
                format!("Nothing within that station's reach makes {cargo}, and no vehicle leaves any there.")
            }
        };
        let route = self.line().map(|line| line.route);
        let clears_it = |deed: &Deed| matches!(*deed, Deed::FullLoad { route: other, station, .. } if Some(other) == route && station == id);
        let case = self
            .found(
                Kind::VehicleWaiting,
                "waits for a full load that does not come",
                "vehicles wait for a full load that does not come",
            )
            .because(format!(
                "It has stood at {} for {}, with {load} of {capacity} {cargo}. {why}",
                station.name,
                days(self.vehicle.order_ticks as f64)
            ))
            .remedy("Take away its full load there, send it somewhere else, or sell it.");
        Some(
            self.planned(case.worth(self.loss()).priority(Priority::Notable), |change| &change.sold)
                .or_planned(self.plan.remedy(self.review, clears_it)),
        )
    }

    /// The game credits each leg of a transfer on paper, so only the sum of a chain is real.
    fn in_chain(&self) -> Option<Case> {
        let review = self.review;
        let model = review.model;
        let line = self.line()?;
        let partners = || model.partners(self.line.unwrap_or(0)).iter().map(|&other| &model.lines[other]);
        let hands_over = |other: &Line, station: usize| {
            let is_distributed = other.holds.iter().any(|&(slot, _)| review.save.is_distributed(slot));
            other.route != line.route
                && other.stops.iter().any(|stop| {
                    stop.station == station
                        && stop.unloads
                        && (stop.transfers || stop.unloads_all || is_distributed)
                })
        };
        let fed_at = line
            .stops
            .iter()
            .find(|stop| stop.loads() && partners().any(|other| hands_over(other, stop.station)))?;
        // Under cargo distribution nearly every line is in a chain, so it must be paid less than nothing.
        let is_distributed = line.holds.iter().any(|&(slot, _)| review.save.is_distributed(slot));
        let is_charged =
            self.vehicle.running_cost(review.save).is_none_or(|cost| self.loss() > 1.01 * cost as f64);
        let vehicles = || partners().flat_map(|line| &line.vehicles);
        let profit: i64 =
            vehicles().map(|(_, vehicle)| vehicle.profit_last_year()).fold(0, i64::saturating_add);
        let cause = format!(
            "{} It takes over cargo at {}, and is charged what earlier legs were credited. The whole chain of {} made {}.",
            self.books(),
            review.station_name(fed_at.station),
            counted(vehicles().count(), "vehicle"),
            review.money(profit)
        );
        let case = match profit > 0 {
            true => self
                .found(Kind::VehicleInChain, "loses money only on paper", "vehicles lose money only on paper")
                .remedy(format!("Keep it. A feeder payment share below the present {}% would even out the books.", review.save.options.feeder_share)),
            false => self
                .found(Kind::VehicleInChain, "ends a transfer chain that loses money", "vehicles end transfer chains that lose money")
                .remedy("Cargo is paid from its first station to its last, so make the chain straighter or faster, or close it.")
                .worth(self.loss().min(-profit as f64))
                .notable_from(review.least_gain()),
        };
        (is_charged || !is_distributed).then(|| case.because(cause))
    }

    fn without_work(&self) -> Option<Case> {
        let save = self.review.save;
        let cause = match self.line() {
            None => "It has orders to fewer than two stations.".into(),
            Some(line) => {
                let is_left = |slot| {
                    line.stops.iter().any(|it| {
                        it.unloads
                            && (it.transfers || it.unloads_all || save.stations[&it.station].accepts(slot))
                    })
                };
                let cargoes =
                    line.holds.iter().map(|&(slot, _)| (!is_left(slot)).then(|| save.cargo_name(slot)));
                format!("None of its stops accepts {}.", cargoes.collect::<Option<Vec<_>>>()?.join(" or "))
            }
        };
        let case = self.found(
            Kind::VehicleWithoutWork,
            "has nowhere to deliver",
            "vehicles have nowhere to deliver",
        );
        let case =
            case.because(format!("{cause} {}", self.books())).remedy("Give it new orders, or sell it.");
        Some(self.planned(case.worth(self.loss()).priority(Priority::Notable), |change| &change.sold))
    }

    fn surplus(&self) -> Option<Case> {
        let model = self.review.model;
        let line = self.line()?;
        let work = model.work(&model.now, self.line?);
        let round = model.now.fleets[self.line?].quickest_round();
        let (place, wait) = work.waits.iter().copied().enumerate().find(|&(_, wait)| wait > round / 2.0)?;
        let cause = format!(
            "{} has too little cargo for its {}. Each waits there for about {} on every round. {}",
            self.review.station_name(line.stops[place].station),
            counted(line.vehicles.len(), noun(line.first.mode)),
            days(wait.min(ENDLESS_WAIT as f64 * 10.0)),
            self.books()
        );
        let case = self.found(
            Kind::VehicleWaiting,
            "loses money waiting for cargo",
            "vehicles lose money waiting for cargo",
        );
        let sells_some = |deed: &Deed| matches!(deed, Deed::Vehicles { line, change } if Some(*line) == self.line && !change.sold.is_empty());
        Some(
            case.because(cause)
                .remedy("Move it to a route that has more to carry.")
                .or_planned(self.plan.remedy(self.review, sells_some)),
        )
    }

    /// Age costs nothing but breakdowns.
    fn old(&self) -> Option<Case> {
        let save = self.review.save;
        let vehicle = self.vehicle;
        if vehicle.age <= vehicle.max_age || save.settings.breakdowns == 0 {
            return None;
        }
        let cause = format!(
            "It is {} old, and was built to last {}. It is {}% reliable now. {}",
            counted(vehicle.age / 366, "year"),
            vehicle.max_age / 366,
            (vehicle.reliability * 101) >> 16,
            self.books()
        );
        let case = self.found(Kind::VehicleOld, "is worn out", "vehicles are worn out").because(cause);
        let copies_it = |deed: &Deed| matches!(deed, Deed::Vehicles { line, change } if change.cloned > 0 && self.review.model.lines[*line].newest().0 == self.id);
        let remedy = match self.plan.deeds().any(copies_it) {
            true => "The plan buys copies of it. Ask for advice again after that.",
            false if save.renews(vehicle, 0) => {
                "The game will renew it in a depot, once you have the cash that your settings ask for."
            }
            false => "A new one would not pay for itself, or cannot be bought now.",
        };
        let case = self.planned(case.remedy(remedy), |change| &change.sold);
        Some(self.planned(case, |change| &change.replaced))
    }

    fn losing(&self) -> Case {
        let [capacity, load] =
            self.vehicle.cargo().into_values().fold([0, 0], |sum, held| [sum[0] + held[0], sum[1] + held[1]]);
        let cost = self
            .vehicle
            .running_cost(self.review.save)
            .map_or(String::new(), |cost| format!(" It costs {} a year to run.", self.review.money(cost)));
        let case = self.found(Kind::VehicleLosing, "earns less than it costs", "vehicles earn less than they cost")
            .because(format!("{}{cost} It now carries {load} of {capacity}.", self.books()))
            .remedy("Its route has too little cargo for it, or is too short. Keep it only if it feeds others or keeps a rating up.");
        self.planned(case, |change| &change.sold)
    }
}
