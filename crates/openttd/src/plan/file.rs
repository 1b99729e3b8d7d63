//! A design as a route file. The search runs this very text, so `route` gives the plan's figures.

use diagnostic::printable;

use super::{End, Job, Market, Request, YEARS, design::Design};
use crate::{
    Settings,
    economy::{Cargo, construction::Infrastructure, payment::Inflation},
    vehicles::Mode,
};

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""))
}

fn production(market: &Market, job: &Job, end: &End) -> Option<String> {
    let made = job.load.cargoes().zip(end.production).filter(|&(_, units)| units > 0.0);
    let made =
        made.map(|(cargo, units)| (cargo.name, units.clamp(1.0, market.yield_of(cargo).most() as f64)));
    match Vec::from_iter(made)[..] {
        [(_, units)] => Some(format!("production = {units:.0}")),
        [(first, units), (second, others)] => Some(format!(
            "production = {{ {} = {units:.0}, {} = {others:.0} }}",
            quoted(first),
            quoted(second)
        )),
        _ => None,
    }
}

/// Airports and tramways are left out, as their upkeep does not change that of a new route.
fn owned(owned: Infrastructure) -> Option<String> {
    let tracks = ["rail", "electric", "monorail", "maglev"].into_iter().zip(owned.track);
    let others = [
        ("signals", owned.signals),
        ("road", owned.half_roads),
        ("canals", owned.canals),
        ("stations", owned.stations),
    ];
    let counts = tracks.chain(others).filter(|&(_, pieces)| pieces > 0);
    let keys: String = counts.map(|(key, pieces)| format!("\n{key} = {pieces}")).collect();
    (!keys.is_empty()).then(|| {
        format!("\n[owned]   # what the company has already, which this route makes dearer to keep{keys}")
    })
}

impl Design<'_> {
    pub(super) fn route_file(&self, market: &Market, job: &Job, request: &Request) -> String {
        let mut lines = vec![
            format!(
                "# For {} from {} to {}",
                job.load.name(),
                printable(&job.names[0]),
                printable(&job.names[1])
            ),
            format!("rules = \"{}\"\nclimate = \"{}\"", market.rules, market.climate),
            format!("year = {}\nyears = {YEARS}\ncargo = {}", market.year, quoted(job.load.cargo.name)),
        ];
        lines.extend(
            self.outfit
                .reliability
                .filter(|_| market.settings.breakdowns > 0)
                .map(|share| format!("reliability = {share:.2}")),
        );
        if market.inflation != Inflation::NONE {
            let [prices, payments] =
                [market.inflation.prices, market.inflation.payments].map(|index| index as f64 / 65_536.0);
            lines.push(format!("inflation = {{ prices = {prices:.5}, payments = {payments:.5} }}"));
        }
        lines.extend(market.are_ratings_fixed.then(|| "fixed_ratings = true".into()));
        lines.extend(self.vehicle(job));
        lines.extend(self.line(request));
        for (index, (name, end)) in job.names.iter().zip(&self.link.ends).enumerate() {
            let order = match (end.is_source(), self.full_load) {
                (true, true) => "full load any",
                (true, false) => "load",
                (false, _) => "no loading",
            };
            // Two industries of one town can share a name, and two stops cannot.
            let suffix = if index == 1 && job.names[0] == job.names[1] { " 2" } else { "" };
            lines.push(format!(
                "\n[[stops]]\nname = {}\norder = \"{order}\"",
                quoted(&format!("{name}{suffix}"))
            ));
            lines.extend(production(market, job, end));
            lines.extend((!end.houses.is_empty()).then(|| format!("houses = {}", list(&end.houses))));
            lines.extend((!end.rivals.is_empty()).then(|| format!("rivals = {}", list(&end.rivals))));
        }
        lines.extend((market.settings.maintenance == 1).then(|| owned(market.owned)).flatten());
        lines.push("\n[settings]\neconomy.type = 2   # production stays as it is today".into());
        let settings = Settings { economy: Settings::default().economy, recessions: 0, ..market.settings };
        let values = Settings::NAMES.iter().zip(settings.values().zip(Settings::default().values()));
        lines.extend(
            values.filter(|(_, (own, usual))| own != usual).map(|(name, (own, _))| format!("{name} = {own}")),
        );
        lines.join("\n") + "\n"
    }

    fn vehicle(&self, job: &Job) -> Vec<String> {
        let (outfit, engine) = (self.outfit, self.outfit.consist.engine);
        let mut lines = vec![format!("\n[vehicle]\nengine = {}   # {}", engine.id, engine.name)];
        lines.extend((outfit.engines > 1).then(|| format!("engines = {}", outfit.engines)));
        lines.extend(match (outfit.wagons, job.load.second()) {
            ([0, _], _) => None,
            ([wagons, 0], _) | ([wagons, _], None) => Some(format!("wagons = {wagons}")),
            (counts, Some(second)) => {
                let part = |(cargo, count): (Cargo, usize)| {
                    format!("{{ cargo = {}, count = {count} }}", quoted(cargo.name))
                };
                Some(format!("wagons = {}", list([job.load.cargo, second].into_iter().zip(counts).map(part))))
            }
        });
        lines.push(format!("count = {}", self.count));
        lines
    }

    fn line(&self, request: &Request) -> Vec<String> {
        let [dx, dy] = self.link.offset;
        let mut lines = vec![match self.link.way.airport {
            Some(airport) => {
                format!(
                    "\n[line]\ndistance = {}\ndistance_y = {}\nairport = \"{}\"",
                    dx.max(dy),
                    dx.min(dy),
                    airport.name
                )
            }
            None => format!("\n[line]\ndistance = {}", dx + dy),
        }];
        if self.link.way.mode == Mode::Train {
            let tracks = 1 + usize::from(self.count > 1);
            lines.push(format!(
                "platform = {}\nplatforms = {}\ntracks = {tracks}",
                self.platform, self.berths
            ));
        }
        if matches!(self.link.way.mode, Mode::Train | Mode::Road) && !request.hills.is_empty() {
            let hill = |[after, climb, level]: &[i64; 3]| {
                format!("{{ after = {after}, climb = {climb}, level = {level} }}")
            };
            lines.push(format!("hills = {}", list(request.hills.iter().map(hill))));
        }
        lines
    }
}
