//! A design as a route file. The search runs this very text, so `route` gives the plan's figures.

use diagnostic::printable;

use super::{Job, Market, Request, YEARS, design::Design};
use crate::{Settings, economy::payment::Inflation, vehicles::Mode};

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""))
}

impl Design<'_> {
    pub(super) fn route_file(&self, market: &Market, job: &Job, request: &Request) -> String {
        let mut lines = vec![
            format!("# {} from {} to {}", job.cargo.name, printable(&job.names[0]), printable(&job.names[1])),
            format!("rules = \"{}\"\nclimate = \"{}\"", market.rules, market.climate),
            format!("year = {}\nyears = {YEARS}\ncargo = {}", market.year, quoted(job.cargo.name)),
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
        lines.extend(self.vehicle());
        lines.extend(self.line(request));
        for (index, (name, end)) in job.names.iter().zip(&self.link.ends).enumerate() {
            let is_source = end.production > 0.0 || !end.houses.is_empty();
            let order = match (is_source, self.full_load) {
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
            lines.extend(
                (end.production > 0.0)
                    .then(|| format!("production = {:.0}", end.production.clamp(1.0, 2550.0))),
            );
            lines.extend((!end.houses.is_empty()).then(|| format!("houses = {}", list(&end.houses))));
            lines.extend((!end.rivals.is_empty()).then(|| format!("rivals = {}", list(&end.rivals))));
        }
        lines.push("\n[settings]\neconomy.type = 2   # production stays as it is today".into());
        let settings = Settings { economy: Settings::default().economy, recessions: 0, ..market.settings };
        let values = Settings::NAMES.iter().zip(settings.values().zip(Settings::default().values()));
        lines.extend(
            values.filter(|(_, (own, usual))| own != usual).map(|(name, (own, _))| format!("{name} = {own}")),
        );
        lines.join("\n") + "\n"
    }

    fn vehicle(&self) -> Vec<String> {
        let (outfit, engine) = (self.outfit, self.outfit.consist.engine);
        let mut lines = vec![format!("\n[vehicle]\nengine = {}   # {}", engine.id, engine.name)];
        lines.extend((outfit.engines > 1).then(|| format!("engines = {}", outfit.engines)));
        lines.extend(match outfit.wagons {
            [0, _] => None,
            [wagons, 0] => Some(format!("wagons = {wagons}")),
            [cars, vans] => Some(format!("wagons = [{{ cargo = \"passengers\", count = {cars} }}, {{ cargo = \"mail\", count = {vans} }}]")),
        });
        lines.push(format!("count = {}", self.count));
        lines
    }

    fn line(&self, request: &Request) -> Vec<String> {
        let [dx, dy] = self.link.offset;
        let mut lines = vec![match self.link.airport {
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
        if self.link.mode == Mode::Train {
            let tracks = 1 + usize::from(self.count > 1);
            lines.push(format!(
                "platform = {}\nplatforms = {}\ntracks = {tracks}",
                self.platform, self.berths
            ));
        }
        if matches!(self.link.mode, Mode::Train | Mode::Road) && !request.hills.is_empty() {
            let hill = |[after, climb, level]: &[i64; 3]| {
                format!("{{ after = {after}, climb = {climb}, level = {level} }}")
            };
            lines.push(format!("hills = {}", list(request.hills.iter().map(hill))));
        }
        lines
    }
}
