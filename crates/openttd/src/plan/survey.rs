//! The jobs that a save offers: between two places that the player names, or wherever nobody serves.

use std::{
    cell::RefCell,
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::names;

use super::{
    End, Job, LeftOut, Link, Market, Obstacle, Plan, Proposal, Request, YEARS, search,
    sites::{self, Plot},
    stopped,
};
use crate::{
    economy::{Cargo, houses::House, industry::BATCHES_A_MONTH, payment::subsidised, station},
    save::{Save, Site, Subsidy},
    vehicles::Mode,
};

/// The lengths of route that a survey looks at.
const DISTANCES: std::ops::RangeInclusive<i64> = 12..=300;

/// The richest sources and largest towns that it looks at, and the nearest places that each could deliver to.
const SOURCES: usize = 80;
const TOWNS: usize = 30;
const DESTINATIONS: usize = 24;

/// The industries and pairs of towns that it searches in full.
const SEARCHED: [usize; 2] = [8, 4];

struct Survey<'a> {
    save: &'a Save,
    market: Market,
    /// The houses that a station already takes passengers from.
    served: BTreeSet<usize>,
    /// A site's plot for each of the market's ways, once it has been asked for.
    plots: RefCell<BTreeMap<Site, Rc<[Option<Plot>]>>>,
}

/// A cargo, where it comes from, and where it could go.
type Errand = (Cargo, Site, Site);

impl<'a> Survey<'a> {
    fn new(save: &'a Save, company: usize) -> Result<Self> {
        if save.doubts.cargoes {
            let message = "this game's NewGRFs change its industries or cargoes, so what a route would earn is not known";
            return Err(Diagnostic::new(message).of_key("file").hint(save.doubts.notes().join(" ")));
        }
        let owned = |mode: usize| {
            save.vehicles.values().filter(|it| it.owner == company && it.mode as usize == mode).count()
        };
        let market = Market {
            rules: save.rules,
            climate: save.climate,
            settings: save.settings,
            year: save.calendar.0.year.min(crate::Date::LAST_YEAR),
            inflation: save.inflation,
            models: save
                .on_sale(company)
                .map(|(engine, model)| (engine, Some(model.reliability as f64 / 65_535.0)))
                .collect(),
            keeps_small_airport: save.options.keeps_small_airport,
            // Longer trains need longer sites than are looked for.
            train_length: save.options.train_length.min(7),
            most_vehicles: std::array::from_fn(|mode| save.options.most_vehicles[mode] - owned(mode) as i64),
        };
        let with_passengers =
            save.stations.values().filter(|station| station.piles.contains_key(&Cargo::PASSENGERS.slot));
        let served = with_passengers.flat_map(|station| station.houses.iter().copied()).collect();
        Ok(Self { save, market, served, plots: RefCell::default() })
    }

    fn plots(&self, site: Site) -> Rc<[Option<Plot>]> {
        let plot = |way: (Mode, _)| match site {
            Site::Industry(id) => sites::at_industry(self.save, &self.save.industries[&id], way.0),
            Site::Town(id) => sites::at_town(self.save, id, way, &self.served),
        };
        self.plots.borrow_mut().entry(site).or_insert_with(|| self.market.ways().map(plot).collect()).clone()
    }

    fn makes(&self, site: Site) -> Vec<Cargo> {
        match site {
            Site::Industry(id) => self.save.industries[&id]
                .outputs
                .iter()
                .filter_map(|made| self.save.cargo(made.slot))
                .collect(),
            Site::Town(_) => vec![Cargo::PASSENGERS, Cargo::MAIL],
        }
    }

    fn accepts(&self, site: Site, plot: &Plot, cargo: Cargo) -> bool {
        match site {
            Site::Industry(id) => self.save.industries[&id].accepts.contains(&cargo.slot),
            Site::Town(_) => House::accept(&plot.houses, cargo.slot),
        }
    }

    fn source(&self, site: Site, plot: &Plot, cargo: Cargo) -> End {
        let Site::Industry(id) = site else { return End { houses: plot.unserved.clone(), ..End::default() } };
        let industry = &self.save.industries[&id];
        // A processor has no rate, and makes what it was given.
        let monthly = |made: &crate::save::Output| {
            if made.rate > 0 { made.rate as f64 * BATCHES_A_MONTH } else { made.produced as f64 }
        };
        let piles = industry.stations.iter().filter_map(|id| self.save.stations[id].piles.get(&cargo.slot));
        End {
            production: industry.outputs.iter().filter(|made| made.slot == cargo.slot).map(monthly).sum(),
            houses: Vec::new(),
            rivals: piles.map(|pile| station::percent(pile.goods.rating)).take(14).collect(),
        }
    }

    /// With `is_sailed`, a ship's way is checked, which is too slow to do for every pair.
    fn job(&self, (cargo, from, to): Errand, is_sailed: bool) -> Job {
        let (starts, ends, map) = (self.plots(from), self.plots(to), &self.save.map);
        let link = |((mode, airport), (start, end)): ((Mode, _), (&Option<Plot>, &Option<Plot>))| {
            let (start, end) = (start.as_ref()?, end.as_ref().filter(|end| self.accepts(to, end, cargo))?);
            let is_open = match mode {
                Mode::Train | Mode::Road => sites::is_overland(map, start.spot, end.spot),
                Mode::Ship => !is_sailed || sites::is_navigable(map, start.spot, end.spot),
                Mode::Aircraft => true,
            };
            let is_two_way =
                matches!((from, to), (Site::Town(_), Site::Town(_))) && self.accepts(from, start, cargo);
            let back = if is_two_way { self.source(to, end, cargo) } else { End::default() };
            let offset = [(start.spot.0 - end.spot.0).abs(), (start.spot.1 - end.spot.1).abs()];
            is_open.then(|| Link { mode, airport, offset, ends: [self.source(from, start, cargo), back] })
        };
        let links = self.market.ways().zip(starts.iter().zip(ends.iter())).filter_map(link).collect();
        Job { cargo, names: [from, to].map(|site| self.save.site(site).0.into()), links }
    }

    /// What nobody carries yet: from industries, and between towns.
    fn errands(&self) -> [Vec<Errand>; 2] {
        let save = self.save;
        let mut towns: Vec<_> = save.towns.iter().collect();
        towns.sort_by_key(|(_, town)| {
            Reverse(town.outputs.iter().map(|made| made.produced - made.transported).sum::<i64>())
        });
        let towns: Vec<_> = towns.iter().take(TOWNS).map(|&(&id, _)| Site::Town(id)).collect();
        let mut sources: Vec<(i64, Cargo, Site)> = Vec::new();
        for (&id, industry) in save.industries.iter().filter(|(_, industry)| industry.level > 0) {
            for made in industry.outputs.iter().filter(|made| made.transported == 0) {
                let amount = made.produced.max(8 * made.rate);
                sources.extend(
                    save.cargo(made.slot)
                        .filter(|_| amount > 0)
                        .map(|cargo| (amount * cargo.price, cargo, Site::Industry(id))),
                );
            }
        }
        sources.sort_by_key(|&(worth, ..)| Reverse(worth));

        let from = |cargo: Cargo, from: Site| {
            let takers =
                save.industries.iter().filter(|(_, it)| it.accepts.contains(&cargo.slot) && it.level > 0);
            let takers = takers.map(|(&id, _)| Site::Industry(id)).filter(|_| cargo.is_freight());
            let is_for_towns = crate::economy::houses::TOWN_SLOTS.contains(&cargo.slot);
            let distance = |to: &Site| save.site(from).1.distance(save.site(*to).1);
            let mut places: Vec<_> = takers.chain(towns.iter().copied().filter(|_| is_for_towns)).collect();
            places.retain(|to| DISTANCES.contains(&distance(to)));
            places.sort_by_key(distance);
            places.into_iter().take(DESTINATIONS).map(move |to| (cargo, from, to))
        };
        let pairs = towns.iter().flat_map(|&town| from(Cargo::PASSENGERS, town));
        [
            sources.iter().take(SOURCES).flat_map(|&(_, cargo, site)| from(cargo, site)).collect(),
            pairs.collect(),
        ]
    }

    /// So many errands with the highest ceilings, no two of which share a source.
    fn promising(
        &self,
        errands: Vec<Errand>,
        count: usize,
        request: &Request,
        cancel: &AtomicBool,
    ) -> Vec<Errand> {
        let mut outfits = BTreeMap::new();
        let mut ceiling = |errand: Errand| {
            let outfits =
                outfits.entry(errand.0.slot).or_insert_with(|| self.market.outfits(errand.0, request));
            let job = self.job(errand, false);
            self.market
                .designs(&job, outfits, request)
                .iter()
                .map(|design| design.ceiling)
                .fold(0.0, f64::max)
        };
        let errands = errands.into_iter().take_while(|_| !cancel.load(Relaxed));
        let mut rated: Vec<_> = errands.map(|errand| (ceiling(errand), errand)).collect();
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut taken = BTreeSet::new();
        let is_new = |&(cargo, from, to): &Errand| {
            let sources = if matches!(from, Site::Town(_)) { vec![from, to] } else { vec![from] };
            let is_open = sources.iter().all(|&site| !taken.contains(&(cargo.slot, site)))
                && !self.job((cargo, from, to), true).links.is_empty();
            taken.extend(sources.into_iter().filter(|_| is_open).map(|site| (cargo.slot, site)));
            is_open
        };
        rated
            .into_iter()
            .filter(|&(ceiling, _)| ceiling > 0.0)
            .map(|(_, errand)| errand)
            .filter(is_new)
            .take(count)
            .collect()
    }

    /// For each kind of transport, what stops the errand that gets furthest.
    fn left_out(&self, errands: impl Iterator<Item = Errand>, request: &Request) -> Vec<LeftOut> {
        let modes = Mode::ALL.into_iter().filter(|&mode| request.wants(mode));
        let mut furthest: Vec<_> = modes
            .map(|mode| LeftOut { mode, obstacle: Obstacle::NothingToCarry, least_cost: None })
            .collect();
        let mut outfits = BTreeMap::new();
        for errand in errands {
            let job = self.job(errand, false);
            let outfits =
                outfits.entry(job.cargo.slot).or_insert_with(|| self.market.outfits(job.cargo, request));
            for so_far in &mut furthest {
                let here = self.market.left_out(so_far.mode, &job, outfits, request, true);
                *so_far = std::cmp::max_by_key(*so_far, here, |it| (it.obstacle, Reverse(it.least_cost)));
            }
        }
        furthest
    }

    fn subsidy(&self, (cargo, from, to): Errand) -> Option<&Subsidy> {
        self.save.subsidies.iter().find(|offer| (offer.slot, offer.from, offer.to) == (cargo.slot, from, to))
    }

    fn plan(&self, errand: Errand, request: &Request, length: usize, cancel: &AtomicBool) -> Result<Plan> {
        let job = self.job(errand, true);
        let mut plan = search::routes(&self.market, &job, request, length, cancel)?;
        for route in &mut plan.routes {
            let Some(offer) = self.subsidy(errand) else { break };
            // It pays one way only, and the profit is near enough to the income.
            let share = if matches!(errand.1, Site::Town(_)) { 0.5 } else { 1.0 };
            let extra = subsidised(100, self.save.options.subsidy_multiplier) as f64 / 100.0 - 1.0;
            route.subsidy =
                Some(route.profit * share * extra * self.save.options.subsidy_years.min(YEARS as i64) as f64);
            route.subsidy_months_left = Some(offer.months_left);
        }
        plan.notes.extend(self.save.notes());
        if !errand.0.is_freight() && self.save.is_distributed(errand.0.slot) {
            plan.notes.push(
                "Cargo distribution is on, so these figures hold only while the route joins no other.".into(),
            );
        }
        Ok(plan)
    }
}

/// The request, within what the company has and can borrow unless it has a budget of its own.
fn within_means(save: &Save, company: usize, request: &Request) -> Request {
    let (books, most_loan) =
        (&save.companies[&company], (save.options.max_loan * save.inflation.prices) >> 16);
    Request {
        budget: request.budget.or(Some((books.money + (most_loan - books.loan).max(0)).max(0))),
        ..request.clone()
    }
}

/// The town or industry with this name, or nearest to a tile such as `120x45`.
fn site_named(save: &Save, typed: &str) -> Result<Site> {
    let all = save
        .towns
        .keys()
        .map(|&id| Site::Town(id))
        .chain(save.industries.keys().map(|&id| Site::Industry(id)));
    let tile = typed
        .split_once(['x', 'X', ','])
        .and_then(|(x, y)| Some((x.trim().parse::<u16>().ok()?, y.trim().parse::<u16>().ok()?)));
    if let Some((x, y)) = tile {
        let distance = |site: &Site| save.site(*site).1.distance(crate::save::Spot(x.into(), y.into()));
        let nearest = all.min_by_key(distance).filter(|site| distance(site) <= 12);
        let error = Diagnostic::new(format!("no town or industry is near the tile {x}x{y}"));
        return nearest.ok_or_else(|| {
            error.code(Code::UnknownName).hint("`openttd save` lists them, with their tiles")
        });
    }
    let alike: Vec<_> =
        all.clone().filter(|&site| names::fold(save.site(site).0) == names::fold(typed)).collect();
    match alike[..] {
        [site] => Ok(site),
        [] => {
            let nearest = names::nearest(typed, all.map(|site| save.site(site).0));
            let hint = nearest
                .map_or("`openttd save` lists them".into(), |name| format!("did you mean {}?", quoted(name)));
            Err(Diagnostic::new(format!("no town or industry is called {}", quoted(typed)))
                .code(Code::UnknownName)
                .hint(hint))
        }
        _ => {
            let tiles: Vec<_> = alike.iter().map(|&site| save.site(site).1.to_string()).collect();
            let error = Diagnostic::new(format!("{} places are called {}", alike.len(), quoted(typed)));
            Err(error.code(Code::Ambiguous).hint(format!("name one by its tile: {}", tiles.join(" or "))))
        }
    }
}

/// The best ways to join two of a save's industries or towns. Without a cargo, the first that can go between them.
pub fn between(
    save: &Save,
    company: usize,
    places: [&str; 2],
    cargo: Option<Cargo>,
    request: &Request,
    cancel: &AtomicBool,
) -> Result<Plan> {
    let survey = Survey::new(save, company)?;
    let from = site_named(save, places[0]).map_err(|error| error.of_key("from"))?;
    let to = site_named(save, places[1]).map_err(|error| error.of_key("to"))?;
    let [source, destination] = [from, to].map(|site| quoted(save.site(site).0));
    let is_taken =
        |made: &Cargo| survey.plots(to).iter().flatten().any(|plot| survey.accepts(to, plot, *made));
    let wanted =
        survey.makes(from).into_iter().filter(|made| from != to && cargo.is_none_or(|cargo| cargo == *made));
    let Some(cargo) = wanted.into_iter().find(is_taken) else {
        let made: Vec<_> = survey.makes(from).iter().map(|made| made.name.to_lowercase()).collect();
        let made = if made.is_empty() { "nothing".into() } else { made.join(" and ") };
        let what = cargo.map_or("nothing".into(), |cargo| format!("no {}", cargo.name.to_lowercase()));
        let error = Diagnostic::new(format!("{what} can go from {source} to {destination}"));
        return Err(error
            .of_key("to")
            .hint(format!("the first makes {made}, and the second must accept it")));
    };
    let links = survey.job((cargo, from, to), true).links;
    if links.iter().all(|link| link.ends[0].production == 0.0 && link.ends[0].houses.is_empty()) {
        let why = match from {
            _ if links.is_empty() => "wide water lies between them, and no straight way for ships",
            Site::Industry(_) => "it made nothing last month",
            Site::Town(_) => "no free site there covers a house that has no station yet",
        };
        let error = Diagnostic::new(format!("no route can start at {source} for {destination}: {why}"));
        return Err(error
            .of_key("from")
            .hint("plan it without the save, from its cargo, distance, production and year"));
    }
    survey.plan((cargo, from, to), &within_means(save, company, request), search::SHORTLIST, cancel)
}

/// What to build next: the best unserved industries, pairs of towns and open subsidies. Each is within the budget alone.
pub fn next_builds(
    save: &Save,
    company: usize,
    cargo: Option<Cargo>,
    request: &Request,
    cancel: &AtomicBool,
) -> Result<Plan> {
    request.check()?;
    if !request.hills.is_empty() {
        let error =
            Diagnostic::new("hills lie on one line, but this plan compares many").code(Code::Conflict);
        return Err(error
            .of_key("hills")
            .hint("name the two ends with `from` and `to`, or leave the hills out"));
    }
    let survey = Survey::new(save, company)?;
    let request = &within_means(save, company, request);
    let offers = save
        .subsidies
        .iter()
        .take(6)
        .filter_map(|offer| Some((save.cargo(offer.slot)?, offer.from, offer.to)));
    let is_wanted = |errand: &Errand| cargo.is_none_or(|cargo| cargo == errand.0);
    let mut errands: Vec<Errand> = offers.filter(is_wanted).collect();
    for (mut kind, count) in survey.errands().into_iter().zip(SEARCHED) {
        kind.retain(is_wanted);
        let promising = survey.promising(kind, count, request, cancel);
        errands.extend(promising.into_iter().filter(|&errand| survey.subsidy(errand).is_none()));
    }
    let Request { rank, budget, seed, .. } = *request;
    let mut all = Plan {
        rank,
        budget,
        seed,
        designs: 0,
        simulated: 0,
        routes: Vec::new(),
        left_out: Vec::new(),
        notes: Vec::new(),
    };
    let errands = errands.into_iter().take_while(|_| !cancel.load(Relaxed));
    for plan in errands.filter_map(|errand| survey.plan(errand, request, 1, cancel).ok()) {
        all.designs += plan.designs;
        all.simulated += plan.simulated;
        all.routes.extend(plan.routes.into_iter().next());
        let notes: Vec<_> = plan.notes.into_iter().filter(|note| !all.notes.contains(note)).collect();
        all.notes.extend(notes);
    }
    let score = |route: &Proposal| {
        request.score(route.profit + route.subsidy.unwrap_or(0.0) / YEARS as f64, route.payback_years)
    };
    all.routes.sort_by(|a, b| score(b).total_cmp(&score(a)));
    if all.routes.is_empty() {
        let errands = survey.errands().into_iter().flatten().filter(is_wanted);
        all.left_out = survey.left_out(errands.take_while(|_| !cancel.load(Relaxed)), request);
    }
    if cancel.load(Relaxed) { Err(stopped()) } else { Ok(all) }
}
