//! What could be done to one line, stop or town, as far as the game would accept it and there is room for it.

use super::{
    super::{
        model::{Change, Condition, Line, Member, State, Trial},
        review::Review,
        routes::FULL,
    },
    deed::Deed,
};
use crate::{
    economy::{construction::AIRPORTS, station::TERMS},
    save::{Goal, Ground, Loading},
    vehicles::{Consist, Engine, Mode},
};

/// The years within which something must pay for itself. The points for youth alone are gone after three.
const STATUE_YEARS: f64 = 10.0;
const VEHICLE_YEARS: f64 = 7.0;
const YOUTH_YEARS: f64 = 2.5;

/// A change in the number of vehicles must gain this share of the running costs that it moves, in case the model errs.
const MARGIN: f64 = 0.4;

/// A ship does not look further for a depot than about so many tiles.
const SHIP_DEPOT_REACH: i64 = 60;

/// A vehicle that is sent to a depot is there within so many days.
const DAYS_TO_A_DEPOT: i64 = 240;

/// The tracks into a shared station can be full while its platforms are not, and only its present traffic has been
/// measured. So it gets at most this share more trains, or so many more a year.
const MORE_TRAINS: f64 = 0.15;
const A_FEW_TRAINS: f64 = 12.0;

/// So many other models are tried in full.
const MODELS_TRIED: usize = 3;

/// Something of which there is one best deed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Stop { route: usize, station: usize },
    Line(usize),
    Town(usize),
}

/// A deed that pays.
pub(super) struct Offer<'a> {
    pub(super) deed: Deed<'a>,
    pub(super) trial: Trial,
    pub(super) outlay: f64,
    /// Its gain in a year, less its cost spread over the years that it has to pay for itself in.
    pub(super) net: f64,
}

/// What is left to spend.
#[derive(Clone, Copy)]
pub(super) struct Means {
    pub(super) cash: f64,
    /// By mode, before the game's limit is reached.
    pub(super) vehicles: [i64; 4],
    /// Whether this line's route may still be enlarged, and whether it may still be cut.
    pub(super) may_resize: [bool; 2],
}

pub(super) struct Options<'a, 'b> {
    pub(super) review: &'b Review<'a>,
    pub(super) state: &'b State,
    pub(super) means: Means,
}

/// Whether one model can take over from another without rebuilding.
fn fits(new: &Engine, old: &Engine) -> bool {
    let has_way = match old.mode {
        // The hills on its way are not timed, so it must be about as strong.
        Mode::Train => new.runs_on(old.rail()) && 10 * new.power >= 9 * old.power,
        Mode::Aircraft => new.subtype == old.subtype || (new.subtype, old.subtype) == ("small", "large"),
        Mode::Road | Mode::Ship => true,
    };
    new.mode == old.mode && !new.is_wagon && new.id != old.id && has_way
}

fn better<'a>(one: Option<Offer<'a>>, other: Option<Offer<'a>>) -> Option<Offer<'a>> {
    one.into_iter().chain(other).max_by(|a, b| a.net.total_cmp(&b.net))
}

impl<'a> Options<'a, '_> {
    pub(super) fn best(&self, subject: Subject) -> Option<Offer<'a>> {
        let offer = match subject {
            Subject::Town(town) => self.offer(Deed::Statue { town }, STATUE_YEARS),
            Subject::Stop { route, station } => self.full_load(route, station),
            Subject::Line(line) => self.vehicles(line),
        };
        offer.filter(|offer| offer.net > 0.0 && offer.trial.gain >= self.review.least_gain())
    }

    fn offer(&self, deed: Deed<'a>, years: f64) -> Option<Offer<'a>> {
        let [outlay, refund] = deed.outlay_and_refund(self.review);
        let trial = (outlay <= self.means.cash).then(|| deed.try_out(self.review, self.state))?;
        let year = self.review.year();
        // No berth can be taken for more than all the time, whatever the cargo would pay.
        let overfills = trial.berths.0.iter().any(|(key, after)| {
            after.occupancy(year) > (self.state.berths.0[key].occupancy(year) + 0.05).max(0.95)
        });
        // Another model's times are not measured, so it must be clearly better.
        let is_untried = matches!(&deed, Deed::Vehicles { change, .. } if change.consist.is_some());
        let doubt = if is_untried { 2.0 * self.review.least_gain() } else { 0.0 };
        (!overfills).then(|| Offer {
            net: trial.gain - doubt - (outlay - refund).max(0.0) / years,
            deed,
            trial,
            outlay,
        })
    }

    /// Whether a line's stations have room for the vehicles that would call and wait there.
    fn has_room(&self, line: &Line, trial: &Trial) -> bool {
        (0..line.stops.len()).map(|place| line.berth(place)).all(|key| {
            let Some(after) = trial.berths.0.get(&key) else { return true };
            let before = &self.state.berths.0[&key];
            // A lorry or two can queue on the road, but a train would stand on the line.
            let queue = if line.first.mode == Mode::Road { 1.0 } else { 0.0 };
            let measured = self.review.model.now.berths.0[&key].calls;
            let is_shared = line.first.mode == Mode::Train && after.routes.len() > 1;
            let is_beyond_measure =
                is_shared && after.calls > measured + A_FEW_TRAINS.max(MORE_TRAINS * measured);
            !is_beyond_measure
                && !after.is_crowded(self.review.year())
                && after.waiting <= (after.places + queue).max(before.waiting)
        })
    }

    /// Whether its figures can be trusted, and its vehicles do as they are told.
    fn is_sound(&self, line: &Line) -> bool {
        let is_astray = |(id, vehicle): &Member| {
            vehicle.is_lost || self.review.cut_off.contains(id) || self.review.stuck.contains(id)
        };
        // Even a trip to a depot takes a train the wrong way along a single track.
        line.is_regular
            && !self.review.shares_single_track(line)
            && !line.vehicles.iter().chain(&line.stopped).any(is_astray)
    }

    fn full_load(&self, route: usize, station: usize) -> Option<Offer<'a>> {
        let model = self.review.model;
        let lines = &self.review.routes[&route];
        let line = &model.lines[lines[0]];
        let place = line.stops.iter().position(|stop| stop.station == station)?;
        let is_on = self.state.fleets[lines[0]].loading[place] < Loading::FullOfAny;
        let is_ordered = line
            .first
            .orders
            .iter()
            .any(|order| matches!(order.goal, Goal::Stop(stop) if stop.station == station));
        let always_loads = line.stops.iter().all(|stop| stop.station != station || stop.loads());
        // One that waits there would be in the way of other routes.
        let is_alone =
            self.state.berths.0.get(&line.berth(place)).is_none_or(|berth| berth.routes.len() == 1);
        let has_points_to_gain = line
            .holds
            .iter()
            .filter_map(|&(slot, _)| model.at(self.state, (station, slot)))
            .any(|[rating, supply]| supply > 0.0 && rating < (TERMS[1].1 + TERMS[2].1) as f64 + 20.0);
        let is_waiting =
            lines.iter().any(|&line| model.work(self.state, line).waits.iter().any(|&wait| wait > 0.0));
        let is_worth_trying = if is_on { is_alone && has_points_to_gain } else { is_waiting };
        if !(is_ordered
            && always_loads
            && is_worth_trying
            && lines.iter().all(|&line| self.is_sound(&model.lines[line])))
        {
            return None;
        }
        self.offer(Deed::FullLoad { route, station, is_on }, 1.0)
            .filter(|offer| !is_on || self.has_room(line, &offer.trial))
    }

    /// Whether its vehicles can get to a depot and back.
    pub(super) fn has_depot(review: &Review, line: &Line) -> bool {
        let save = review.save;
        let stations = || line.stops.iter().map(|stop| &save.stations[&stop.station]);
        match line.first.mode {
            Mode::Aircraft => stations()
                .any(|it| AIRPORTS.get(it.airport).is_some_and(|airport| airport.name != "heliport")),
            Mode::Ship => save.depots.values().any(|&depot| {
                save.map.ground(depot) == Ground::Water
                    && stations().any(|it| it.spot.distance(depot) <= SHIP_DEPOT_REACH)
            }),
            _ => review.network.has_depot(line.first),
        }
    }

    /// The other models that could do best: the quickest to carry, and the cheapest to run.
    fn other_models(&self, line: &Line) -> Vec<Consist> {
        let save = self.review.save;
        let Some(old) = line.consist.as_ref().filter(|old| old.engines() == 1) else { return Vec::new() };
        let main = save.cargo(line.first.units[0].slot);
        let is_short_enough = |new: &Consist| {
            let tiles = new.holds.len() as f64 / 2.0;
            new.holds.len() <= old.holds.len()
                || tiles <= save.options.train_length as f64
                    && line.legs.iter().all(|leg| leg.platform >= Some(tiles))
        };
        let running_cost = |it: &Consist| it.running_cost(&save.settings, save.inflation) as f64;
        let haulage = |it: &Consist| (it.capacity() * it.engine.speed()) as f64;
        let offered = save.on_sale(self.review.company).filter(|(engine, _)| fits(engine, old.engine));
        let mut models = Vec::from_iter(
            offered.filter_map(|(engine, _)| old.behind(engine, main, save.climate)).filter(is_short_enough),
        );
        let is_retired = !save.sells(self.review.company, old.engine.id.into());
        models
            .retain(|new| is_retired || haulage(new) > haulage(old) || running_cost(new) < running_cost(old));
        models.sort_by(|a, b| haulage(b).total_cmp(&haulage(a)));
        let cheapest = models
            .iter()
            .min_by(|a, b| (running_cost(a) / haulage(a)).total_cmp(&(running_cost(b) / haulage(b))))
            .cloned();
        models.truncate(MODELS_TRIED - 1);
        models.extend(cheapest.filter(|cheapest| !models.contains(cheapest)));
        models
    }

    /// The vehicles that can be sold or swapped. The game itself would swap the others as they enter the depot.
    fn disposable(&self, line: &Line<'a>) -> Vec<Member<'a>> {
        let save = self.review.save;
        line.vehicles
            .iter()
            .copied()
            .filter(|(_, it)| !save.renews(it, DAYS_TO_A_DEPOT) && !save.replaces(it))
            .collect()
    }

    /// Each way to replace some of a line's vehicles or none, with the years in which it must pay.
    fn replacements(&self, line: &Line<'a>) -> Vec<(Change<'a>, f64)> {
        let save = self.review.save;
        let disposable = self.disposable(line);
        let mut changes = vec![(Change::default(), VEHICLE_YEARS)];
        let renewal = |replaced: Vec<Member<'a>>| Change { replaced, ..Change::default() };
        if let Some(consist) = line.consist.as_ref().filter(|_| self.is_on_sale(line)) {
            let new = Condition::new(save, line.first, consist.engine);
            let is_worn =
                |(_, it): &Member| Condition::ahead(save, it).breakdown_rate > 1.3 * new.breakdown_rate;
            let worn = Vec::from_iter(disposable.iter().copied().filter(is_worn));
            let ageing = Vec::from_iter(disposable.iter().copied().filter(|(_, it)| 2 * it.age > it.max_age));
            changes.extend((ageing.len() > worn.len()).then(|| (renewal(ageing), YOUTH_YEARS)));
            changes.extend((!worn.is_empty()).then(|| (renewal(worn), VEHICLE_YEARS)));
        }
        let others = self
            .other_models(line)
            .into_iter()
            .filter(|_| !disposable.is_empty() && disposable.len() == line.vehicles.len());
        changes.extend(others.map(|consist| {
            (Change { consist: Some(consist), ..renewal(line.vehicles.clone()) }, VEHICLE_YEARS)
        }));
        changes
    }

    fn is_on_sale(&self, line: &Line) -> bool {
        line.first
            .units
            .iter()
            .all(|unit| !unit.is_bought || self.review.save.sells(self.review.company, unit.engine))
    }

    fn vehicles(&self, index: usize) -> Option<Offer<'a>> {
        let line = &self.review.model.lines[index];
        let work = self.review.model.work(self.state, index);
        let running = line.vehicles.len();
        let on_route = || {
            self.review.routes[&line.route]
                .iter()
                .map(|&other| self.review.model.lines[other].vehicles.len())
                .sum::<usize>()
        };
        // Nothing but a second train shows that a railway can take one.
        let has_way =
            self.review.bottleneck(index).is_none() && (line.first.mode != Mode::Train || on_route() != 1);
        let may_grow = has_way
            && self.means.may_resize[0]
            && work.waits.iter().all(|&wait| wait < self.state.fleets[index].legs[0]);
        let spare = self.means.vehicles[line.first.mode as usize].max(0) as usize;
        let clones =
            if may_grow && running > 0 && self.is_on_sale(line) { spare.min(2 * running + 1) } else { 0 };
        let starts = if may_grow {
            line.stopped.len().min(if line.first.mode == Mode::Train { running.max(1) } else { usize::MAX })
        } else {
            0
        };
        let is_failing =
            line.vehicles.iter().all(|(_, it)| it.is_grown() && it.profits.iter().all(|&profit| profit < 0));
        let disposable = self.disposable(line);
        let sales = if self.means.may_resize[1] {
            disposable.len().min(running.saturating_sub(usize::from(!is_failing)))
        } else {
            0
        };
        if !self.is_sound(line) {
            return None;
        }

        let mut best = None;
        for (change, years) in
            self.replacements(line).into_iter().filter(|(change, _)| change.replaced.is_empty() || spare > 0)
        {
            let is_plain = change.replaced.is_empty();
            let with = |change| self.offer(Deed::Vehicles { line: index, change }, years);
            let same_size = if is_plain { None } else { with(change.clone()) };
            let base = same_size.as_ref().map_or(0.0, |offer| offer.trial.gain);
            let running_cost = self.state.fleets[index].running_cost;
            let is_clear_gain =
                |offer: &Offer, count: usize| offer.trial.gain - base > MARGIN * running_cost * count as f64;

            let cut = |count: usize| {
                let (sold, kept) = disposable.split_at(count);
                let replaced = kept
                    .iter()
                    .copied()
                    .filter(|(id, _)| change.replaced.iter().any(|(other, _)| other == id));
                with(Change { sold: sold.into(), replaced: replaced.collect(), ..change.clone() })
                    .filter(|offer| is_clear_gain(offer, count))
            };
            let enlarged = |count: usize| {
                let started = Vec::from_iter(line.stopped.iter().copied().take(count.min(starts)));
                let cloned = count - started.len();
                // The one that is copied must still be there.
                let replaced =
                    change.replaced.iter().copied().filter(|&(id, _)| cloned == 0 || id != line.newest().0);
                let offer = with(Change { started, cloned, replaced: replaced.collect(), ..change.clone() });
                offer.filter(|offer| is_clear_gain(offer, count) && self.has_room(line, &offer.trial))
            };
            let is_worth_cutting =
                change.consist.is_some() || !is_plain || work.fullest.2 < FULL || is_failing;
            let smaller = best_count(if is_worth_cutting { sales } else { 0 }, cut);
            let may_enlarge = smaller.is_none() && change.consist.is_none() && years == VEHICLE_YEARS;
            let larger = best_count(if may_enlarge { starts + clones } else { 0 }, enlarged);
            best = [same_size, smaller, larger].into_iter().fold(best, better);
        }
        best
    }
}

/// The best offer for a count from 1 to `most`. The gain rises and then falls, so the count is doubled and then refined.
fn best_count<'a>(most: usize, offer: impl Fn(usize) -> Option<Offer<'a>>) -> Option<Offer<'a>> {
    let mut best = (1, (most > 0).then(|| offer(1))??);
    let mut step = 1;
    let mut is_growing = true;
    while step > 0 {
        let counts = [
            Some(best.0 + step).filter(|&count| count <= most),
            best.0.checked_sub(step).filter(|&count| count > 0 && !is_growing),
        ];
        let found = counts
            .into_iter()
            .flatten()
            .find_map(|count| Some((count, offer(count).filter(|it| it.net > best.1.net)?)));
        is_growing &= found.is_some();
        best = found.unwrap_or(best);
        step = if is_growing { 2 * step } else { step / 2 };
    }
    Some(best.1)
}
