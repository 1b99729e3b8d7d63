//! The jobs that a save offers a company.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use diagnostic::{Diagnostic, Result};
use dice::trials;

use super::{
    End, Job, LeftOut, Link, Load, Market, Obstacle, Request, USUAL_PLATFORMS, Way,
    design::Outfit,
    house_offers, passage,
    sites::{Plot, Prospector},
};
use crate::{
    economy::{
        Cargo,
        houses::{House, TOWN_SLOTS},
        scale::Yield,
        station,
    },
    save::{Industry, Output, Save, Site},
    vehicles::Mode,
};

/// The lengths of route that a survey looks at.
const DISTANCES: std::ops::RangeInclusive<i64> = 12..=300;

/// The richest sources and largest towns that it looks at, and the nearest places that each could deliver to.
const SOURCES: usize = 80;
const TOWNS: usize = 30;
const DESTINATIONS: usize = 24;

/// The other companies that a game can have.
const MOST_RIVALS: usize = 14;

pub(super) struct Survey<'a> {
    save: &'a Save,
    pub(super) request: &'a Request,
    pub(super) market: Market,
    prospector: Prospector<'a>,
    /// With each size of rail station as a way of its own.
    ways: Vec<Way>,
    /// Whether a station may be planned where the council has first to be won over.
    pub(super) may_be_refused: bool,
    /// A site's plot for each of the ways, once it has been asked for.
    plots: BTreeMap<Site, OnceLock<Vec<Option<Plot>>>>,
}

/// A load, where it comes from, and where it could go.
#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    pub(super) load: Load,
    pub(super) from: Site,
    pub(super) to: Site,
}

/// The vehicles for each of some loads, by its cargoes' slots, once they have been asked for.
struct Showroom(BTreeMap<(u8, Option<u8>), OnceLock<Vec<Outfit>>>);

impl Showroom {
    fn new(errands: &[Errand]) -> Self {
        Self(errands.iter().map(|errand| (errand.load.slots(), OnceLock::new())).collect())
    }

    fn outfits(&self, survey: &Survey, load: Load) -> &[Outfit] {
        self.0[&load.slots()].get_or_init(|| survey.market.outfits(load, survey.request))
    }
}

fn market(save: &Save, company: usize) -> Result<Market> {
    let models = Vec::from_iter(
        save.on_sale(company).map(|(engine, model)| (engine, Some(model.reliability as f64 / 65_535.0))),
    );
    let has_unknown_models = save.doubts.engines.iter().any(|&id| save.sells(company, id));
    let unknowns = [
        (
            save.doubts.patch_pack,
            "this is a game of JGR's Patch Pack, whose clock and economy have rules of their own",
        ),
        (save.doubts.cargoes, "this game's NewGRFs change its industries or cargoes"),
        (
            has_unknown_models && models.iter().all(|(engine, _)| engine.is_wagon),
            "this game sells only its NewGRFs' vehicles, whose figures are not in the save",
        ),
    ];
    if let Some((_, why)) = unknowns.into_iter().find(|&(is_unknown, _)| is_unknown) {
        let error = Diagnostic::new(format!("{why}, so what a new route would earn is not known"));
        return Err(error
            .of_key("file")
            .hint("`openttd advise` still finds faults in the routes that it has"));
    }
    let owned = |mode: usize| {
        save.vehicles.values().filter(|it| it.owner == company && it.mode as usize == mode).count()
    };
    Ok(Market {
        rules: save.rules,
        climate: save.climate,
        settings: save.settings,
        year: save.calendar.0.year.min(crate::Date::LAST_YEAR),
        inflation: save.inflation,
        models,
        has_unknown_models,
        keeps_small_airport: save.options.keeps_small_airport,
        are_ratings_fixed: save.options.are_ratings_fixed,
        longest_train: save.options.train_length,
        most_vehicles: std::array::from_fn(|mode| save.options.most_vehicles[mode] - owned(mode) as i64),
        owned: save.infrastructure(company),
        house_offers: house_offers(&save.settings),
    })
}

/// Each of some cargoes alone, and then two kinds of freight together.
pub(super) fn loads(cargoes: &[Cargo]) -> Vec<Load> {
    let together = match *cargoes {
        [cargo, other] if cargo.is_freight() && other.is_freight() => Some(Load { cargo, with: Some(other) }),
        _ => None,
    };
    cargoes.iter().copied().map(Load::of).chain(together).collect()
}

impl<'a> Survey<'a> {
    pub(super) fn new(save: &'a Save, company: usize, request: &'a Request) -> Result<Self> {
        request.check()?;
        let market = market(save, company)?;
        let lengths = request.platform.map_or(1..=market.train_length(request), |tiles| tiles..=tiles);
        let counts = BTreeSet::from([1, request.platforms.unwrap_or(USUAL_PLATFORMS)]);
        let sizes = lengths.flat_map(|length| counts.iter().map(move |&count| [count, length]));
        let by_rail = sizes
            .filter(|size| size.iter().all(|&side| side <= save.options.station_spread))
            .map(|size| Way { mode: Mode::Train, airport: None, platforms: Some(size) });
        let ways = by_rail.chain(market.ways().filter(|way| way.mode != Mode::Train)).collect();
        let prospector = Prospector::new(save, company);
        let plots = save.sites().map(|site| (site, OnceLock::new())).collect();
        Ok(Self { save, request, market, prospector, ways, may_be_refused: false, plots })
    }

    fn plots(&self, site: Site) -> &[Option<Plot>] {
        self.plots[&site].get_or_init(|| self.prospector.plots(site, &self.ways))
    }

    pub(super) fn makes(&self, site: Site) -> Vec<Cargo> {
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

    /// Whether any station there would accept a cargo.
    pub(super) fn takes(&self, site: Site, cargo: Cargo) -> bool {
        match site {
            Site::Industry(id) => self.save.industries[&id].accepts.contains(&cargo.slot),
            Site::Town(_) => self.plots(site).iter().flatten().any(|plot| self.accepts(site, plot, cargo)),
        }
    }

    /// A processor has no rate, and makes what it was given.
    fn monthly(&self, industry: &Industry, made: &Output) -> f64 {
        let life = industry.kind.map(|kind| kind.life(self.save.climate));
        if made.rate > 0 {
            Yield::of(life, &self.save.settings).monthly(made.rate)
        } else {
            made.produced as f64
        }
    }

    /// The end at a plot, where a load is taken on, if any is.
    fn end(&self, site: Site, plot: &Plot, load: Option<Load>) -> End {
        let mut end = End { site: Some(plot.site), first: plot.first.clone(), ..End::default() };
        match (site, load) {
            (_, None) => {}
            (Site::Town(_), _) => end.houses.clone_from(&plot.unserved),
            (Site::Industry(id), Some(load)) => {
                let industry = &self.save.industries[&id];
                for (cargo, production) in load.cargoes().zip(&mut end.production) {
                    let made = industry.outputs.iter().filter(|made| made.slot == cargo.slot);
                    *production = made.map(|made| self.monthly(industry, made)).sum();
                    let piles = industry
                        .stations
                        .iter()
                        .filter_map(|id| self.save.stations[id].piles.get(&cargo.slot));
                    let rivals =
                        piles.map(|pile| station::percent(pile.goods.rating)).take(MOST_RIVALS).collect();
                    // A stop has one list of rivals, so it is that of the cargo with more.
                    end.rivals = std::cmp::max_by_key(end.rivals, rivals, Vec::len);
                }
            }
        }
        end
    }

    /// With `is_sailed`, a ship's way is checked, which is too slow to do for every pair.
    pub(super) fn job(&self, Errand { load, from, to }: Errand, is_sailed: bool) -> Job {
        let (starts, ends, map) = (self.plots(from), self.plots(to), &self.save.map);
        let link = |(&way, (start, end)): (&Way, (&Option<Plot>, &Option<Plot>))| {
            let (start, end) = (start.as_ref()?, end.as_ref()?);
            let (here, there) = (start.site.north, end.site.north);
            let is_open = (self.may_be_refused || !start.is_refused && !end.is_refused)
                && load.cargoes().all(|cargo| self.accepts(to, end, cargo))
                && match way.mode {
                    Mode::Train | Mode::Road => passage::is_overland(map, here, there),
                    Mode::Ship => !is_sailed || passage::is_navigable(map, here, there),
                    Mode::Aircraft => true,
                };
            let is_two_way =
                matches!((from, to), (Site::Town(_), Site::Town(_))) && self.accepts(from, start, load.cargo);
            is_open.then(|| Link {
                way,
                offset: [(here.0 - there.0).abs(), (here.1 - there.1).abs()],
                ends: [self.end(from, start, Some(load)), self.end(to, end, is_two_way.then_some(load))],
            })
        };
        let links = self.ways.iter().zip(starts.iter().zip(ends.iter())).filter_map(link).collect();
        Job { load, names: [from, to].map(|site| self.save.site(site).0.into()), links }
    }

    /// What nobody carries yet: from industries, and between towns.
    pub(super) fn errands(&self) -> [Vec<Errand>; 2] {
        let save = self.save;
        let mut towns: Vec<_> = save.towns.iter().filter(|_| !save.doubts.houses).collect();
        towns.sort_by_key(|(_, town)| {
            Reverse(town.outputs.iter().map(|made| made.produced - made.transported).sum::<i64>())
        });
        let towns: Vec<_> = towns.iter().take(TOWNS).map(|&(&id, _)| Site::Town(id)).collect();
        let mut sources: Vec<(f64, Load, Site)> = Vec::new();
        for (&id, industry) in save.industries.iter().filter(|(_, industry)| industry.level > 0) {
            let worth = |cargo: Cargo| {
                let unserved =
                    industry.outputs.iter().filter(|made| made.slot == cargo.slot && made.transported == 0);
                unserved.map(|made| self.monthly(industry, made) * cargo.price as f64).sum::<f64>()
            };
            let mut cargoes = self.makes(Site::Industry(id));
            cargoes.retain(|&cargo| worth(cargo) > 0.0);
            let rated = |load: Load| (load.cargoes().map(worth).sum(), load, Site::Industry(id));
            sources.extend(loads(&cargoes).into_iter().map(rated));
        }
        sources.sort_by(|a, b| b.0.total_cmp(&a.0));

        let from = |load: Load, from: Site| {
            let takes_all = |it: &Industry| load.cargoes().all(|cargo| it.accepts.contains(&cargo.slot));
            let takers = save.industries.iter().filter(|(_, it)| takes_all(it) && it.level > 0);
            let takers = takers.map(|(&id, _)| Site::Industry(id)).filter(|_| load.cargo.is_freight());
            let is_for_towns = TOWN_SLOTS.contains(&load.cargo.slot);
            let distance = |to: &Site| save.site(from).1.distance(save.site(*to).1);
            let mut places: Vec<_> = takers.chain(towns.iter().copied().filter(|_| is_for_towns)).collect();
            places.retain(|to| DISTANCES.contains(&distance(to)));
            places.sort_by_key(distance);
            places.into_iter().take(DESTINATIONS).map(move |to| Errand { load, from, to })
        };
        let pairs = towns.iter().flat_map(|&town| from(Load::of(Cargo::PASSENGERS), town));
        [
            sources.iter().take(SOURCES).flat_map(|&(_, load, site)| from(load, site)).collect(),
            pairs.collect(),
        ]
    }

    /// So many errands with the highest ceilings, no two of which take the same cargo from one source.
    pub(super) fn promising(&self, errands: Vec<Errand>, count: usize, cancel: &AtomicBool) -> Vec<Errand> {
        let showroom = Showroom::new(&errands);
        let ceiling = |&errand: &Errand| {
            let job = self.job(errand, false);
            (self.market.highest_ceiling(&job, showroom.outfits(self, errand.load), self.request), errand)
        };
        let mut rated = trials::map(&errands, self.request.threads(), cancel, ceiling);
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut taken = BTreeSet::new();
        let is_new = |&errand: &Errand| {
            let Errand { load, from, to } = errand;
            let sites = if matches!(from, Site::Town(_)) { vec![from, to] } else { vec![from] };
            let sources = Vec::from_iter(
                load.cargoes().flat_map(|cargo| sites.iter().map(move |&site| (cargo.slot, site))),
            );
            let is_open = sources.iter().all(|source| !taken.contains(source))
                && !self.job(errand, true).links.is_empty();
            taken.extend(sources.into_iter().filter(|_| is_open));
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
    pub(super) fn left_out(&self, errands: &[Errand], cancel: &AtomicBool) -> Vec<LeftOut> {
        let modes = Mode::ALL.into_iter().filter(|&mode| self.request.wants(mode));
        let mut furthest: Vec<_> = modes
            .map(|mode| LeftOut { mode, obstacle: Obstacle::NothingToCarry, least_cost: None })
            .collect();
        let showroom = Showroom::new(errands);
        for &errand in errands.iter().take_while(|_| !cancel.load(Relaxed)) {
            let job = self.job(errand, false);
            let outfits = showroom.outfits(self, errand.load);
            for so_far in &mut furthest {
                *so_far =
                    so_far.or_further(self.market.left_out(so_far.mode, &job, outfits, self.request, true));
            }
        }
        furthest
    }
}
