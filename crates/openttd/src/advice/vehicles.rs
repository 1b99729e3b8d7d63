//! Vehicles that lose money or stand idle, and why.

use std::collections::BTreeMap;

use super::{
    Case, Kind, counted, figure,
    network::{Dock, Line, Network},
};
use crate::{save::Vehicle, vehicles::breakdowns};

/// Lines that hand cargo to each other. The game credits each leg on paper, so only their sum is real.
struct Chains {
    /// For each line, the first line of its chain.
    heads: Vec<usize>,
    /// For each line, a station where it takes over cargo from another.
    fed_at: Vec<Option<usize>>,
    /// For each head, the chain's vehicles and their profit last year.
    totals: BTreeMap<usize, (usize, f64)>,
}

impl Chains {
    fn new(network: &Network) -> Self {
        let (save, lines) = (network.save, &network.lines);
        let docks = |line: &Line| -> Vec<_> {
            line.stops
                .iter()
                .flat_map(|&stop| line.capacity.keys().map(move |&slot| (stop, (stop.station, slot))))
                .collect()
        };
        let mut feeders = BTreeMap::<Dock, Vec<usize>>::new();
        for (index, line) in lines.iter().enumerate() {
            for (stop, dock) in docks(line).into_iter().filter(|(stop, _)| stop.unloads) {
                if stop.transfers
                    || stop.unloads_all && !save.stations[&dock.0].accepts(dock.1)
                    || save.is_distributed(dock.1)
                {
                    feeders.entry(dock).or_default().push(index);
                }
            }
        }
        let mut chains = Self {
            heads: (0..lines.len()).collect(),
            fed_at: vec![None; lines.len()],
            totals: BTreeMap::new(),
        };
        for (index, line) in lines.iter().enumerate() {
            for (_, dock) in docks(line).into_iter().filter(|(stop, _)| stop.loads) {
                for &feeder in feeders
                    .get(&dock)
                    .into_iter()
                    .flatten()
                    .filter(|&&feeder| lines[feeder].stops != line.stops)
                {
                    let (own, other) = (chains.head(index), chains.head(feeder));
                    (chains.heads[own.max(other)], chains.fed_at[index]) = (own.min(other), Some(dock.0));
                }
            }
        }
        for (index, line) in lines.iter().enumerate() {
            let head = chains.head(index);
            let total = chains.totals.entry(head).or_default();
            line.vehicles
                .iter()
                .for_each(|vehicle| *total = (total.0 + 1, total.1 + vehicle.profit_last_year() as f64));
        }
        chains
    }

    fn head(&mut self, mut line: usize) -> usize {
        while self.heads[line] != line {
            self.heads[line] = self.heads[self.heads[line]];
            line = self.heads[line];
        }
        line
    }
}

struct Patient<'a, 'b> {
    network: &'b Network<'a>,
    line: &'b Line<'a>,
    vehicle: &'a Vehicle,
    /// Last year's profit of the median vehicle with the same orders that is running.
    usual: f64,
    /// Where its line takes over cargo, and its chain's vehicles and profit.
    chain: Option<(usize, (usize, f64))>,
}

pub(super) fn cases(network: &Network) -> Vec<Case> {
    let (mut chains, mut profits) = (Chains::new(network), BTreeMap::<_, Vec<i64>>::new());
    for line in network.lines.iter().filter(|line| !line.first().is_stopped) {
        profits
            .entry(line.stops)
            .or_default()
            .extend(line.vehicles.iter().map(|vehicle| vehicle.profit_last_year()));
    }
    profits.values_mut().for_each(|profits| profits.sort_unstable());
    let mut cases = Vec::new();
    for (index, line) in network.until_stopped(&network.lines).enumerate() {
        let (head, usual) = (
            chains.head(index),
            profits.get(line.stops).map_or(0, |profits| profits[profits.len() / 2]) as f64,
        );
        let chain = chains.fed_at[index].map(|station| (station, chains.totals[&head]));
        cases.extend(
            line.vehicles
                .iter()
                .filter_map(|vehicle| Patient { network, line, vehicle, usual, chain }.case()),
        );
    }
    cases
}

impl Patient<'_, '_> {
    fn found(&self, kind: Kind, what: &str, plural: &str) -> Case {
        Case::new(kind, (&self.vehicle.name, self.vehicle.spot), what, plural)
    }

    fn loss(&self) -> f64 {
        -self.vehicle.profit_last_year() as f64
    }

    fn books(&self) -> String {
        let [this, last] = [self.vehicle.profit_this_year(), self.vehicle.profit_last_year()]
            .map(|sum| self.network.money(sum));
        format!("It made {last} last year and {this} so far this year.")
    }

    fn case(&self) -> Option<Case> {
        let vehicle = self.vehicle;
        // A young vehicle may not have delivered yet, and one on a long route may deliver only every other year.
        let is_losing =
            vehicle.age > 730 && vehicle.profits[1] < 0 && vehicle.profits[0] + vehicle.profits[1] < 0;
        match self.chain {
            _ if vehicle.is_stopped => Some(self.stopped()),
            _ if vehicle.is_lost => Some(self.lost()),
            _ if !is_losing => self.old(),
            Some(chain) if self.is_paid_less_than_nothing() || !self.is_distributed() => {
                Some(self.in_chain(chain))
            }
            _ => Some(
                self.without_work()
                    .or_else(|| self.waiting())
                    .or_else(|| self.old())
                    .unwrap_or_else(|| self.losing()),
            ),
        }
    }

    fn is_distributed(&self) -> bool {
        self.line.capacity.keys().any(|&slot| self.network.save.is_distributed(slot))
    }

    /// Only credits to earlier legs can make its income negative.
    fn is_paid_less_than_nothing(&self) -> bool {
        self.vehicle.running_cost(self.network.save).is_none_or(|cost| self.loss() > 1.01 * cost as f64)
    }

    fn stopped(&self) -> Case {
        let case = self.found(Kind::VehicleStopped, "is stopped", "vehicles are stopped");
        let sale = format!("sell it for {}", self.network.money(self.vehicle.value()));
        match self.usual > 0.0 {
            true => case
                .because(format!(
                    "Others with its orders made {} each last year.",
                    self.network.about(self.usual)
                ))
                .remedy(format!("Start it if there is cargo for it, or {sale}."))
                .worth(self.usual),
            false => case.because(self.books()).remedy(format!("Give it work, or {sale}.")),
        }
    }

    fn lost(&self) -> Case {
        self.found(Kind::VehicleLost, "is lost", "vehicles are lost")
            .because(format!("At {} it finds no way to its next stop. {}", self.vehicle.spot, self.books()))
            .remedy("Look for a gap, a one-way signal or missing wires on its way.")
            .worth(self.usual.max(0.0) + self.loss())
    }

    fn in_chain(&self, (station, (vehicles, profit)): (usize, (usize, f64))) -> Case {
        let network = self.network;
        let cause = format!(
            "{} It takes over cargo at {}, and is charged what earlier legs were credited. The whole chain of {} made {}.",
            self.books(),
            network.save.stations[&station].name,
            counted(vehicles, "vehicle"),
            network.money(profit as i64)
        );
        if profit > 0.0 {
            let share = network.save.options.feeder_share;
            return self
                .found(Kind::VehicleInChain, "loses money only on paper", "vehicles lose money only on paper")
                .because(cause)
                .remedy(format!(
                    "Keep it. A feeder payment share below the present {share}% would even out the books."
                ));
        }
        self.found(Kind::VehicleInChain, "ends a transfer chain that loses money", "vehicles end transfer chains that lose money")
            .because(cause)
            .remedy("Cargo is paid from its first station to its last, so make the chain straighter or faster, or close it.")
            .worth(self.loss().min(-profit))
    }

    fn without_work(&self) -> Option<Case> {
        let (network, line) = (self.network, self.line);
        let is_dropped = |&slot: &u8| {
            (0..line.stops.len()).any(|place| network.drop_off(line, &line.legs, place, slot).is_some())
        };
        let cause = match line.stops.len() {
            ..2 => "It has orders to fewer than two stations.".into(),
            _ if line.capacity.is_empty() => "It has no room for any cargo.".into(),
            _ if line.capacity.keys().any(is_dropped) => return None,
            _ => {
                let cargoes: Vec<_> =
                    line.capacity.keys().map(|&slot| network.save.cargo_name(slot)).collect();
                format!("None of its stops accepts {}.", cargoes.join(" or "))
            }
        };
        let case = self.found(
            Kind::VehicleWithoutWork,
            "has nowhere to deliver",
            "vehicles have nowhere to deliver",
        );
        Some(
            case.because(format!("{cause} {}", self.books()))
                .remedy("Give it new orders, or sell it.")
                .worth(self.loss()),
        )
    }

    fn waiting(&self) -> Option<Case> {
        let (network, line) = (self.network, self.line);
        let starved = |dock: Dock| {
            let room = network.room(dock);
            let is_empty =
                network.save.stations[&dock.0].piles.get(&dock.1).is_none_or(|pile| pile.goods.waiting < 50);
            (is_empty && room > 1.5 * network.supply(dock)).then_some((dock, room))
        };
        let main = *line.capacity.iter().max_by_key(|(_, capacity)| **capacity)?.0;
        let waits = line.stops.iter().filter(|stop| stop.waits_for_full_load);
        let (dock, room) = waits.into_iter().find_map(|stop| starved((stop.station, main)))?;
        let standing = self
            .vehicle
            .loading
            .map_or(String::new(), |(_, days)| format!(" It has stood for {}.", counted(days, "day")));
        let cause = format!(
            "{} gets about {} {} a year, and its vehicles could carry {}.{standing} {}",
            network.save.stations[&dock.0].name,
            figure(network.supply(dock)),
            network.save.cargo_name(main),
            figure(room),
            self.books()
        );
        let case = self.found(
            Kind::VehicleWaiting,
            "loses money waiting for cargo",
            "vehicles lose money waiting for cargo",
        );
        Some(
            case.because(cause)
                .remedy("Sell it or move it; the others will carry its share.")
                .worth(self.running_cost()),
        )
    }

    fn running_cost(&self) -> f64 {
        self.vehicle.running_cost(self.network.save).map_or(self.loss(), |cost| cost as f64)
    }

    /// Age costs nothing but breakdowns.
    fn old(&self) -> Option<Case> {
        let (save, vehicle) = (self.network.save, self.vehicle);
        let model = save.models.get(&vehicle.units[0].engine)?;
        let is_sold = model.on_sale >> self.network.company & 1 == 1;
        // Between services a vehicle is a little below its model's reliability, and a successor is a sound one.
        let renewed = if is_sold { model.reliability * 95 / 100 } else { 50_000 };
        let [now, renewed] = [vehicle.reliability, renewed]
            .map(|it| 1.0 + breakdowns::delay(it, vehicle.mode, &save.settings));
        if vehicle.age <= vehicle.max_age || now < 1.02 * renewed {
            return None;
        }
        let cause = format!(
            "It is {} old, and was built to last {}. It is {}% reliable, so breakdowns add about {:.0}% to its trips. {}",
            counted(vehicle.age / 366, "year"),
            vehicle.max_age / 366,
            (vehicle.reliability * 101) >> 16,
            100.0 * (now - 1.0),
            self.books()
        );
        let remedy = if is_sold {
            "Renew it, or switch on the game's autorenew."
        } else {
            "Replace it with another model, because its own is no longer sold."
        };
        let income = (self.running_cost() - self.loss()).max(0.0);
        let case = self
            .found(Kind::VehicleOld, "is worn out", "vehicles are worn out")
            .because(cause)
            .remedy(remedy);
        Some(
            case.worth(income * (now / renewed - 1.0))
                .cost(self.network.costs(self.line)[0] - vehicle.value() as f64),
        )
    }

    fn losing(&self) -> Case {
        let [capacity, load] =
            self.vehicle.cargo().into_values().fold([0, 0], |sum, held| [sum[0] + held[0], sum[1] + held[1]]);
        let (income, cost) = ((self.running_cost() - self.loss()).max(0.0), self.running_cost());
        let cause = format!(
            "It was paid {} last year and costs {} to run. It now carries {load} of {capacity}.",
            self.network.about(income),
            self.network.money(cost as i64)
        );
        let remedy = match self.usual > 0.0 {
            true => {
                "Others with its orders make a profit, so it may be trailing one of them: space them with a timetable, or sell it."
            }
            false => "The route has too little cargo or is too short for it: use fewer or cheaper vehicles.",
        };
        let case =
            self.found(Kind::VehicleLosing, "earns less than it costs", "vehicles earn less than they cost");
        case.because(cause).remedy(remedy).worth(self.loss())
    }
}
