//! One kind of vehicle on one leg of a route, whatever its mode.

use diagnostic::{Diagnostic, Result};

use super::Route;
use crate::vehicles::{
    Accelerations, Consist, Forces, Mode, Motion, Sighting, Watch, aircraft, ground::Leg, line::Trip, rail,
    road, ship,
};

pub(crate) struct Way<'a> {
    route: &'a Route,
    pub(super) vehicle: &'a Consist,
    pub(crate) trip: Trip,
    pub(super) leg: Option<Leg>,
}

impl<'a> Way<'a> {
    /// The ways from the depot, from the first call, and then from each order in the steady round.
    pub(crate) fn all(route: &'a Route, vehicle: &'a Consist) -> Vec<Self> {
        let count = route.orders.len();
        let berth = |order: usize| route.stops[route.orders[order % count]].berth;
        let steady = (count..2 * count).map(|order| Trip {
            from: Some((berth(order), berth(order - 1).first < berth(order).first)),
            to: berth(order + 1),
        });
        let opening =
            [Trip { from: None, to: berth(0) }, Trip { from: Some((berth(0), true)), to: berth(1) }];
        let lay = |trip| match vehicle.mode() {
            Mode::Train => Some(rail::leg(&route.tiles, trip, vehicle, &route.settings, route.rules)),
            Mode::Road => Some(road::leg(&route.tiles, trip, vehicle, &route.settings, route.rules)),
            Mode::Ship | Mode::Aircraft => None,
        };
        opening.into_iter().chain(steady).map(|trip| Self { route, vehicle, trip, leg: lay(trip) }).collect()
    }

    /// The index among [`all`](Self::all) of the way that leads to a vehicle's call of this number, from 0.
    pub(crate) fn index(call: usize, orders: usize) -> usize {
        if call < 2 { call } else { 2 + (call - 1) % orders }
    }

    /// The tile that the vehicle's front stops on.
    pub(crate) fn last_tile(&self) -> usize {
        self.trip.to.first + if self.trip.is_outward() { self.trip.to.length - 1 } else { 0 }
    }

    /// Travels it from tick `now`, and gives the ticks that it takes.
    #[inline]
    pub(crate) fn travel(
        &self,
        loads: impl IntoIterator<Item = i64>,
        now: u64,
        (motion, known): (&mut Motion, &mut Accelerations),
        mut watch: impl FnMut(Sighting) -> Watch,
    ) -> Result<u64> {
        let (Route { settings, rules, tiles, airport, .. }, engine) = (self.route, self.vehicle.engine);
        if let Some(leg) = &self.leg {
            let forces = Forces::new(self.vehicle, loads, settings);
            let run = leg.run(&forces, known, motion, watch);
            return run.crawled.map_or(Ok(run.ticks), |is_uphill| {
                let what = if is_uphill { "climb its hill" } else { "get going on the level" };
                let message = format!(
                    "the {} cannot {what} with {} tonnes: it drops to a crawl",
                    engine.name, forces.mass
                );
                Err(Diagnostic::new(message).hint("use fewer wagons, more `engines` or a stronger one"))
            });
        }
        match self.trip.from {
            _ if engine.mode == Mode::Ship => {
                Ok(ship::run(self.trip, engine.top_speed, now, *rules, motion, watch))
            }
            None => Ok(aircraft::first_taxi(*airport)),
            Some((from, _)) => {
                let (here, there) = (tiles[from.first], tiles[self.trip.to.first]);
                let (dx, dy) = (there.x - here.x, there.y - here.y);
                let flight = |speed| aircraft::flight_ticks(dx, dy, speed, settings);
                let (ticks, slowed) =
                    (flight(engine.speed()), flight(aircraft::BROKEN_SPEED.min(engine.speed())));
                let sighting = |tick: u64| Sighting {
                    tick,
                    speed: engine.speed(),
                    tile: (from.first as f64
                        + (self.trip.to.first as f64 - from.first as f64) * tick as f64 / ticks)
                        as usize,
                };
                // An aircraft that breaks down flies on slowly.
                let (mut tick, mut sound) = (0, 1.0);
                while tick < ticks as u64 {
                    let Watch { standing, next } = watch(sighting(tick));
                    if standing > 0 {
                        sound = tick as f64 / ticks;
                        break;
                    }
                    tick = next.max(tick + 1);
                }
                let overhead =
                    aircraft::overhead(*airport, self.trip.is_outward(), dx != 0 && dy != 0, settings);
                Ok((sound * ticks + (1.0 - sound) * slowed + overhead).round() as u64)
            }
        }
    }
}
