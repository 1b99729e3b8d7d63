//! How long a vehicle's next leg takes, breakdowns and all. A leg that is like an earlier one is not run again.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    mem::take,
};

use diagnostic::Result;
use dice::Dice;

use super::{Route, Way};
use crate::{
    TICKS_A_DAY,
    vehicles::{
        Accelerations, Forces, Mode, Motion, Watch,
        breakdowns::{RESTART_TICKS, Wear},
        loading::Load,
    },
};

/// A vehicle that leaves a stop.
pub(super) struct Departure<'a> {
    pub(super) way: &'a Way<'a>,
    /// What tells that way from the run's others: its fleet, and its place among that fleet's.
    pub(super) number: [usize; 2],
    pub(super) loads: &'a [Load],
    pub(super) motion: &'a mut Motion,
    pub(super) wear: &'a mut Wear,
    pub(super) now: u64,
}

fn units(loads: &[Load]) -> impl Iterator<Item = i64> {
    loads.iter().map(|load| load.units)
}

/// The legs of one run of a route.
pub(super) struct Legs<'a> {
    route: &'a Route,
    /// If so, a leg over land depends on nothing but the weight of the load and the motion that is left from the last.
    is_level: bool,
    accelerations: Accelerations,
    /// Without a breakdown: the ticks, and the motion on arrival.
    sound: BTreeMap<([usize; 2], [i64; 4]), (u64, Motion)>,
    /// In a quick run: the ticks with each load, in sixteenths of a full one.
    rough: BTreeMap<([usize; 2], i64), u64>,
    pub(super) breakdowns: u64,
}

impl<'a> Legs<'a> {
    pub(super) fn new(route: &'a Route) -> Self {
        Self {
            route,
            is_level: route.tiles.iter().all(|tile| tile.slope == 0),
            accelerations: Accelerations::default(),
            sound: BTreeMap::new(),
            rough: BTreeMap::new(),
            breakdowns: 0,
        }
    }

    pub(super) fn ticks(&mut self, departure: Departure, dice: &mut Dice) -> Result<u64> {
        if self.route.haste.is_some() && self.route.mode() != Mode::Aircraft {
            self.roughly(departure, dice)
        } else {
            self.exactly(departure, dice)
        }
    }

    /// The time of a leg with about that load, and that of each breakdown on top.
    fn roughly(&mut self, departure: Departure, dice: &mut Dice) -> Result<u64> {
        let Departure { way, number, loads, motion, wear, now } = departure;
        let sixteenths = 16 * units(loads).sum::<i64>() / way.vehicle.capacity();
        let mut ticks = match self.rough.entry((number, sixteenths)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(unknown) => {
                *unknown.insert(
                    way.travel(units(loads), now, (motion, &mut self.accelerations), |_| Watch::AWAY)?,
                )
            }
        };
        let days = now / TICKS_A_DAY..(now + ticks) / TICKS_A_DAY;
        for day in days.filter(|_| self.route.settings.breakdowns > 0) {
            let standing = wear.day(day, dice);
            ticks += standing + RESTART_TICKS * u64::from(standing > 0);
        }
        Ok(ticks)
    }

    fn exactly(&mut self, departure: Departure, dice: &mut Dice) -> Result<u64> {
        let can_break = self.route.settings.breakdowns > 0;
        let mut next_day = if can_break { TICKS_A_DAY - departure.now % TICKS_A_DAY } else { u64::MAX };
        let sound = self.without_a_breakdown(&departure)?;
        let Departure { way, loads, motion, wear, now, .. } = departure;

        // Up to the first breakdown, the days can pass without the vehicle.
        let mut due = 0;
        if let Some((ticks, arrival)) = sound {
            while next_day < ticks {
                due = wear.day((now + next_day) / TICKS_A_DAY, dice);
                if due > 0 {
                    break;
                }
                next_day += TICKS_A_DAY;
            }
            if due == 0 {
                *motion = arrival;
                return Ok(ticks);
            }
        }
        way.travel(units(loads), now, (motion, &mut self.accelerations), |seen| {
            if seen.tick < next_day || seen.speed < 3 {
                return Watch { standing: 0, next: next_day };
            }
            next_day = seen.tick + TICKS_A_DAY;
            let standing =
                if due > 0 { take(&mut due) } else { wear.day((now + seen.tick) / TICKS_A_DAY, dice) };
            self.breakdowns += u64::from(standing > 0);
            Watch { standing, next: next_day }
        })
    }

    /// The ticks and the motion on arrival, for a leg that can be remembered.
    fn without_a_breakdown(&mut self, departure: &Departure) -> Result<Option<(u64, Motion)>> {
        let Departure { way, number, loads, now, .. } = *departure;
        let Some(leg) = way.leg.as_ref().filter(|_| self.is_level) else { return Ok(None) };
        let forces = Forces::new(way.vehicle, units(loads), &self.route.settings);
        let mut motion = leg.start_from(*departure.motion);
        match self
            .sound
            .entry((number, [forces.mass, forces.tractive_effort, motion.progress, motion.fraction]))
        {
            Entry::Occupied(known) => Ok(Some(*known.get())),
            Entry::Vacant(unknown) => {
                let known = (&mut motion, &mut self.accelerations);
                let ticks = way.travel(units(loads), now, known, |_| Watch::AWAY)?;
                Ok(Some(*unknown.insert((ticks, motion))))
            }
        }
    }
}

#[test]
fn a_leg_that_is_remembered_is_the_one_that_is_run() {
    use dice::{Roll, Vectors};
    for vehicle in ["engine = 'Floss 47', wagons = 6", "engine = 'Balogh Coal Truck'"] {
        let text = format!(
            "year = 1990\ncargo = 'coal'\nproduction = 99\nvehicle = {{ {vehicle} }}\nline.distance = 70"
        );
        let route = Route::parse(&text).unwrap();
        let consist = &route.fleets[0].0;
        let ways = Way::all(&route, consist);
        let [remembered, run] = [true, false].map(|is_level| {
            let mut legs = Legs { is_level, ..Legs::new(&route) };
            let mut dice = Dice::new(1, 0, Vectors::best());
            let mut wear = Wear::new(consist.engine, 0.6, 150, &route.settings);
            let mut motion = Motion::default();
            let mut loads = vec![Load::default(); consist.holds.len()];
            let seen = Vec::from_iter((0..300).map(|leg| {
                let thirds = dice.below(4) as i64;
                loads
                    .iter_mut()
                    .zip(&consist.holds)
                    .for_each(|(load, hold)| load.units = hold.capacity * thirds / 3);
                // Each is under way before its first day begins.
                let now = 100 * TICKS_A_DAY * leg as u64;
                let way = 2 + leg % 2;
                let departure = Departure {
                    way: &ways[way],
                    number: [0, way],
                    loads: &loads,
                    motion: &mut motion,
                    wear: &mut wear,
                    now,
                };
                (legs.ticks(departure, &mut dice).unwrap(), motion)
            }));
            assert!(legs.breakdowns > 20 && legs.sound.len() < 290);
            (seen, legs.breakdowns)
        });
        assert_eq!(remembered, run);
    }
}
