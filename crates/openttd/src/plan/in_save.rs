//! Plans for a saved game: between two places that the player names, or wherever nobody serves.

use std::{
    collections::BTreeSet,
    num::NonZeroUsize,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use diagnostic::{Code, Diagnostic, Result, quoted};
use dice::trials;
use input::names;

use super::{
    Job, Load, Plan, Proposal, Request, YEARS,
    search::{self, SHORTLIST},
    stopped,
    survey::{Errand, Survey, loads},
};
use crate::{
    economy::{Cargo, payment::subsidised},
    save::{Save, Site, Subsidy},
};

/// The industries and pairs of towns that a plan for the whole map searches in full, beside so many subsidies.
const SEARCHED: [usize; 2] = [8, 4];
const SUBSIDIES: usize = 6;

/// Loans come in steps of so many pounds.
const LOAN_STEP: i64 = 10_000;

/// The request, within what the company has and can borrow unless it has a budget of its own.
fn within_means(save: &Save, company: usize, request: &Request) -> Request {
    let books = &save.companies[&company];
    let most_loan = ((save.options.max_loan * save.inflation.prices) >> 16) / LOAN_STEP * LOAN_STEP;
    let means = (books.money + (most_loan - books.loan).max(0)).max(0);
    Request {
        budget: request.budget.or((!save.options.has_infinite_money).then_some(means)),
        ..request.clone()
    }
}

fn subsidy(save: &Save, Errand { load, from, to }: Errand) -> Option<&Subsidy> {
    let mut offers = save.subsidies.iter().filter(|_| load.with.is_none());
    offers.find(|offer| (offer.slot, offer.from, offer.to) == (load.cargo.slot, from, to))
}

/// Adds what the save says of an errand to its plan.
fn in_this_game(save: &Save, errand: Errand, mut plan: Plan) -> Plan {
    for route in &mut plan.routes {
        let Some(offer) = subsidy(save, errand) else { break };
        // It pays one way only, and the profit is near enough to the income.
        let share = if matches!(errand.from, Site::Town(_)) { 0.5 } else { 1.0 };
        let extra = subsidised(100, save.options.subsidy_multiplier) as f64 / 100.0 - 1.0;
        route.subsidy =
            Some(route.profit * share * extra * save.options.subsidy_years.min(YEARS as i64) as f64);
        route.subsidy_months_left = Some(offer.months_left);
    }
    let cargo = errand.load.cargo;
    if !cargo.is_freight() && save.is_distributed(cargo.slot) && !plan.routes.is_empty() {
        plan.notes.push(
            "Cargo distribution is on, so these figures hold only while the route joins no other.".into(),
        );
    }
    plan
}

/// The routes of several plans, the best first.
fn merged(save: &Save, plans: Vec<Plan>, request: &Request) -> Plan {
    let mut all = Plan::empty(request);
    for plan in plans {
        all.designs += plan.designs;
        all.simulated += plan.simulated;
        all.routes.extend(plan.routes);
        let notes: Vec<_> = plan.notes.into_iter().filter(|note| !all.notes.contains(note)).collect();
        all.notes.extend(notes);
        for here in plan.left_out {
            match all.left_out.iter_mut().find(|so_far| so_far.mode == here.mode) {
                Some(so_far) => *so_far = so_far.or_further(here),
                None => all.left_out.push(here),
            }
        }
    }
    let score = |route: &Proposal| {
        request.score(route.profit + route.subsidy.unwrap_or(0.0) / YEARS as f64, route.payback_years)
    };
    all.routes.sort_by(|a, b| score(b).total_cmp(&score(a)));
    all.left_out.retain(|it| all.routes.iter().all(|route| route.mode != it.mode));
    all.notes.extend(save.notes());
    all
}

/// The town or industry with this name, or nearest to a tile such as `120x45`.
fn site_named(save: &Save, typed: &str) -> Result<Site> {
    let all = save.sites();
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

/// Refuses an end whose future, or whose houses, a plan cannot count on.
fn check_end(save: &Save, site: Site) -> Result<Site> {
    let name = quoted(save.site(site).0);
    let (message, hint) = match site {
        Site::Industry(id) if save.industries[&id].level == 0 => {
            (format!("{name} has announced that it will close"), "choose another industry")
        }
        Site::Town(_) if save.doubts.houses => (
            format!("this game's NewGRFs change its houses, so what {name} makes and accepts is not known"),
            "plan a route between two industries",
        ),
        _ => return Ok(site),
    };
    Err(Diagnostic::new(message).hint(hint))
}

/// The errands between two places: each cargo that can go, and both in one train.
fn errands_between(
    save: &Save,
    survey: &Survey,
    [from, to]: [Site; 2],
    cargo: Option<Cargo>,
) -> Result<Vec<Errand>> {
    let [source, destination] = [from, to].map(|site| quoted(save.site(site).0));
    let mut cargoes = survey.makes(from);
    cargoes.retain(|&made| from != to && cargo.is_none_or(|cargo| cargo == made) && survey.takes(to, made));
    if cargoes.is_empty() {
        let made: Vec<_> = survey.makes(from).iter().map(|made| made.name.to_lowercase()).collect();
        let made = if made.is_empty() { "nothing".into() } else { made.join(" and ") };
        let what = cargo.map_or("nothing".into(), |cargo| format!("no {}", cargo.name.to_lowercase()));
        let error = Diagnostic::new(format!("{what} can go from {source} to {destination}"));
        return Err(error
            .of_key("to")
            .hint(format!("the first makes {made}, and the second must accept it")));
    }
    let mut errands = Vec::from_iter(loads(&cargoes).into_iter().map(|load| Errand { load, from, to }));
    let mut is_joined = false;
    errands.retain(|&errand| {
        let links = survey.job(errand, true).links;
        is_joined |= !links.is_empty();
        links.iter().any(|link| link.ends[0].is_source())
    });
    if errands.is_empty() {
        let why = match from {
            _ if !is_joined => {
                "one has no room for a station, or wide water lies between them and no straight way for ships"
            }
            Site::Industry(_) => "it made nothing last month",
            Site::Town(_) => "no free site there covers a house that has no station yet",
        };
        let error = Diagnostic::new(format!("no route can start at {source} for {destination}: {why}"));
        return Err(error
            .of_key("from")
            .hint("plan it without the save, from its cargo, distance, production and year"));
    }
    Ok(errands)
}

/// The best ways to join two of a save's industries or towns. Without a cargo, all that can go between them are tried.
pub fn between(
    save: &Save,
    company: usize,
    places: [&str; 2],
    cargo: Option<Cargo>,
    request: &Request,
    cancel: &AtomicBool,
) -> Result<Plan> {
    let request = &within_means(save, company, request);
    let mut survey = Survey::new(save, company, request)?;
    survey.may_be_refused = true;
    let end = |typed, key| {
        site_named(save, typed).and_then(|site| check_end(save, site)).map_err(|error| error.of_key(key))
    };
    let errands = errands_between(save, &survey, [end(places[0], "from")?, end(places[1], "to")?], cargo)?;
    let mut plans = Vec::new();
    let mut failure = None;
    for errand in errands {
        match search::routes(&survey.market, &survey.job(errand, true), request, SHORTLIST, cancel) {
            Ok(plan) => plans.push(in_this_game(save, errand, plan)),
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    if cancel.load(Relaxed) {
        return Err(stopped());
    }
    // One load may have no vehicle on sale, while another has.
    if let Some(error) = failure.filter(|_| plans.is_empty()) {
        return Err(error);
    }
    let mut plan = merged(save, plans, request);
    let (mut engines, mut modes, mut carried) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    plan.routes.retain(|route| {
        let leads_engines = engines.len() < SHORTLIST && engines.insert(route.engine_id);
        let leads_mode = modes.insert(route.mode as usize);
        let leads_load = carried.insert((route.cargo, route.second_cargo.filter(|_| route.mail_wagons == 0)));
        leads_engines || leads_mode || leads_load
    });
    Ok(plan)
}

/// What to build next: the best unserved industries, pairs of towns and open subsidies. Each is within the budget alone.
pub fn next_builds(
    save: &Save,
    company: usize,
    cargo: Option<Cargo>,
    request: &Request,
    cancel: &AtomicBool,
) -> Result<Plan> {
    let request = &within_means(save, company, request);
    let survey = Survey::new(save, company, request)?;
    if !request.hills.is_empty() {
        let error =
            Diagnostic::new("hills lie on one line, but this plan compares many").code(Code::Conflict);
        return Err(error
            .of_key("hills")
            .hint("name the two ends with `from` and `to`, or leave the hills out"));
    }
    let offered = |&Subsidy { slot, from, to, .. }: &Subsidy| {
        let [from, to] = [from, to].map(|site| check_end(save, site).ok());
        Some(Errand { load: Load::of(save.cargo(slot)?), from: from?, to: to? })
    };
    let is_wanted = |errand: &Errand| cargo.is_none_or(|cargo| Load::of(cargo) == errand.load);
    let mut errands =
        Vec::from_iter(save.subsidies.iter().take(SUBSIDIES).filter_map(offered).filter(is_wanted));
    for (mut kind, count) in survey.errands().into_iter().zip(SEARCHED) {
        kind.retain(is_wanted);
        let promising = survey.promising(kind, count, cancel);
        errands.extend(promising.into_iter().filter(|&errand| subsidy(save, errand).is_none()));
    }
    // One errand's search is too short to keep all threads busy, so they take an errand each.
    // The towns', which come last, take longest, and are started first.
    let jobs = Vec::from_iter(errands.iter().rev().map(|&errand| (errand, survey.job(errand, true))));
    let at_once = request.threads().min(jobs.len()).max(1);
    let each = Request { threads: NonZeroUsize::new(request.threads() / at_once), ..request.clone() };
    let market = &survey.market;
    let best = |(errand, job): &(Errand, Job)| {
        Some(in_this_game(save, *errand, search::routes(market, job, &each, 1, cancel).ok()?))
    };
    let mut all = merged(
        save,
        trials::map(&jobs, at_once, cancel, best).into_iter().flatten().rev().collect(),
        request,
    );
    if save.doubts.houses {
        all.notes
            .push("Routes to and from towns are left out, as what their houses make is not known.".into());
    }
    if all.routes.is_empty() {
        let errands = survey.errands().into_iter().flatten().filter(is_wanted);
        all.left_out = survey.left_out(&Vec::from_iter(errands), cancel);
    }
    if cancel.load(Relaxed) { Err(stopped()) } else { Ok(all) }
}
