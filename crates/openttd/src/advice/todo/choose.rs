//! Choosing the deeds, the most valuable first, each worked out anew once those before it are done.

use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    super::{finding::Planned, findings::at_risk, model::State, review::Review},
    deed::Deed,
    options::{Means, Offer, Options, Subject},
};

/// One deed can make another pay, so what did not pay at first is looked at once more.
const PASSES: usize = 2;

/// This share of a year's running costs is kept in the bank.
const RESERVE: f64 = 0.25;

/// One stage of a deed, in its place in the plan.
pub(super) struct Task<'a> {
    pub(super) deed: Deed<'a>,
    pub(super) gain: f64,
    pub(super) cost: f64,
    /// Whether some finding has counted its gain.
    is_counted: Cell<bool>,
}

pub(crate) struct Plan<'a> {
    pub(super) tasks: Vec<Task<'a>>,
    /// The company once all are done.
    pub(crate) outcome: State,
    /// What is left to spend then.
    pub(super) cash: f64,
}

struct Chooser<'a, 'b> {
    review: &'b Review<'a>,
    state: State,
    cash: f64,
    vehicles: [i64; 4],
    /// For each route that has been resized, whether it was enlarged.
    resized: BTreeMap<usize, bool>,
    chosen: Vec<Deed<'a>>,
}

fn subjects(review: &Review) -> BTreeSet<Subject> {
    let mut subjects = BTreeSet::new();
    for (index, line) in review.model.lines.iter().enumerate().filter(|_| !review.save.doubts.patch_pack) {
        subjects.insert(Subject::Line(index));
        for stop in &line.stops {
            let station = &review.save.stations[&stop.station];
            let has_statue = review.save.towns[&station.town].statues >> review.company & 1 == 1;
            subjects.insert(Subject::Stop { route: line.route, station: stop.station });
            // An oil rig's own station is nobody's, so no statue helps it. A NewGRF may have its own rating.
            let is_helped = station.owner == review.company && !has_statue && !review.save.doubts.cargoes;
            subjects.extend(is_helped.then_some(Subject::Town(station.town)));
        }
    }
    // The game may pull down a house to make room for a statue.
    for (station, _) in at_risk(review).into_keys() {
        subjects.remove(&Subject::Town(review.save.stations[&station].town));
    }
    subjects
}

impl<'a> Chooser<'a, '_> {
    fn best(&self, subject: Subject) -> Option<Offer<'a>> {
        let resized = if let Subject::Line(line) = subject {
            self.resized.get(&self.review.model.lines[line].route)
        } else {
            None
        };
        let means = Means {
            cash: self.cash,
            vehicles: self.vehicles,
            may_resize: [resized != Some(&false), resized != Some(&true)],
        };
        Options { review: self.review, state: &self.state, means }.best(subject)
    }

    fn take(&mut self, offer: Offer<'a>) {
        if let Deed::Vehicles { line, change } = &offer.deed {
            let line = &self.review.model.lines[*line];
            let needs_depot = change.cloned + change.replaced.len() + change.sold.len() > 0;
            if needs_depot && !Options::has_depot(self.review, line) {
                return;
            }
            self.vehicles[line.first.mode as usize] -= change.cloned as i64;
            if change.cloned + change.started.len() + change.sold.len() > 0 {
                self.resized.insert(line.route, change.sold.is_empty());
            }
        }
        // A vehicle is sold only when it gets to a depot, so its price cannot be counted on for the next step.
        self.cash -= offer.outlay;
        self.state.apply(offer.trial);
        self.chosen.push(offer.deed);
    }

    /// Takes what pays of some subjects, and gives those that had nothing.
    fn pass(&mut self, subjects: Vec<Subject>) -> Vec<Subject> {
        let mut left = Vec::new();
        let mut offers = Vec::new();
        for subject in self.review.until_stopped(subjects) {
            match self.best(subject) {
                Some(offer) => offers.push((subject, offer, self.chosen.len())),
                None => left.push(subject),
            }
        }
        let is_cash_short = offers.iter().map(|(_, offer, _)| offer.outlay).sum::<f64>() > self.cash;
        let merit = |offer: &Offer| if is_cash_short { offer.net / (offer.outlay + 1.0) } else { offer.net };
        for _ in self.review.until_stopped(0..) {
            let Some(best) =
                (0..offers.len()).max_by(|&a, &b| merit(&offers[a].1).total_cmp(&merit(&offers[b].1)))
            else {
                break;
            };
            let (subject, offer, worked_out_after) = offers.swap_remove(best);
            if worked_out_after == self.chosen.len() {
                self.take(offer);
            } else {
                match self.best(subject) {
                    Some(offer) => offers.push((subject, offer, self.chosen.len())),
                    None => left.push(subject),
                }
            }
        }
        left
    }

    /// Whether a subject's lines have more or less to carry than they had.
    fn has_changed(&self, subject: Subject, before: &State) -> bool {
        let model = self.review.model;
        let differs = |line: usize| {
            (model.work(&self.state, line).fullest.2 - model.work(before, line).fullest.2).abs() > 0.03
        };
        match subject {
            Subject::Line(line) => differs(line),
            Subject::Stop { route, .. } => differs(self.review.routes[&route][0]),
            Subject::Town(town) => model.lines.iter().enumerate().any(|(index, line)| {
                line.stops.iter().any(|stop| self.review.save.stations[&stop.station].town == town)
                    && differs(index)
            }),
        }
    }
}

impl<'a> Plan<'a> {
    pub(crate) fn new(review: &Review<'a>) -> Self {
        let save = review.save;
        let books = &save.companies[&review.company];
        let owned = |mode: usize| review.vehicles().filter(|(_, it)| it.mode as usize == mode).count() as i64;
        let untouched = review.model.untouched();
        let mut chooser = Chooser {
            review,
            state: untouched.clone(),
            cash: match save.options.has_infinite_money {
                true => f64::MAX,
                false => (books.money as f64 - RESERVE * books.last_year.running_costs as f64).max(0.0),
            },
            vehicles: std::array::from_fn(|mode| save.options.most_vehicles[mode] - owned(mode)),
            resized: BTreeMap::new(),
            chosen: Vec::new(),
        };
        let mut open = Vec::from_iter(subjects(review));
        for _ in 0..PASSES {
            open = chooser.pass(open);
            open.retain(|&subject| chooser.has_changed(subject, &untouched));
        }
        Self { cash: chooser.cash, ..Self::in_groups(review, chooser.chosen, untouched) }
    }

    /// Puts the deeds of each route together, and works out each one's gain in that order.
    fn in_groups(review: &Review<'a>, mut deeds: Vec<Deed<'a>>, mut state: State) -> Self {
        let route = |deed: &Deed| match *deed {
            Deed::Vehicles { line, .. } => Ok(review.model.lines[line].route),
            Deed::FullLoad { route, .. } => Ok(route),
            Deed::Statue { town } => Err(town),
        };
        let order = Vec::from_iter(deeds.iter().map(route));
        deeds.sort_by_cached_key(|deed| order.iter().position(|&first| first == route(deed)));
        let mut tasks = Vec::new();
        for deed in review.until_stopped(deeds) {
            let trial = deed.try_out(review, &state);
            // It may have paid only after a deed that now comes later.
            if trial.gain < review.least_gain() {
                continue;
            }
            let stages = deed.stages();
            let last = stages.len() - 1;
            let mut left = trial.gain;
            for (index, deed) in stages.into_iter().enumerate() {
                let gain =
                    if index == last { left } else { deed.try_out(review, &state).gain.clamp(0.0, left) };
                left -= gain;
                tasks.push(Task { gain, cost: deed.cost(review), deed, is_counted: Cell::new(false) });
            }
            state.apply(trial);
        }
        Self { tasks, outcome: state, cash: 0.0 }
    }

    pub(crate) fn deeds(&self) -> impl Iterator<Item = &Deed<'a>> {
        self.tasks.iter().map(|task| &task.deed)
    }

    /// The deeds that mend something, as its remedy.
    pub(crate) fn remedy(&self, review: &Review, mends: impl Fn(&Deed) -> bool) -> Option<Planned> {
        let tasks = Vec::from_iter(self.tasks.iter().filter(|task| mends(&task.deed)));
        let uncounted = Vec::from_iter(tasks.iter().copied().filter(|task| !task.is_counted.replace(true)));
        // The words must be those of the steps whose cost and gain are given.
        let told = if uncounted.is_empty() { &tasks } else { &uncounted };
        let text = Vec::from_iter(told.iter().map(|task| task.deed.text(review))).join(" ");
        let gain = uncounted.iter().map(|task| task.gain).sum();
        (!tasks.is_empty()).then(|| Planned {
            text,
            gain,
            cost: uncounted.iter().map(|task| task.cost).sum(),
        })
    }
}
