//! The orders that a good player would give, each with its reason.

use input::numbers::counted;

use crate::{
    Action, Autopilot, Cause, Cell, Command, Course, Field, GateKind, Heading, Place, Plane, Pose, Sky,
    Steer, geometry::CEILING,
};

/// A collision is given as an order's reason if it is within so many updates.
const NEAR: u64 = 6;

/// One order to give now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// What to type.
    pub command: Command,
    /// Why, in a sentence that fits under the radar.
    pub reason: String,
    /// The cells that the plane is to fly through.
    pub route: Vec<Cell>,
}

/// The coach of one game. The player may ignore it at any time.
pub struct Coach {
    autopilot: Autopilot,
}

/// A plane, and where each of its coming moves is to take it.
struct Flight<'a> {
    sky: Sky<'a>,
    plane: &'a Plane,
    way: Vec<Pose>,
    gets_home: bool,
    /// It could not get home even in an empty sky.
    is_doomed: bool,
}

impl Flight<'_> {
    /// For how many moves a plane that has these orders keeps to one part of the way: its headings, or its altitudes.
    fn keeps_to<Part: PartialEq>(&self, mut plane: Plane, part: fn(Pose) -> Part) -> usize {
        let is_on_it = |&&pose: &&Pose| {
            let is_same = part(plane.next_pose()) == part(pose);
            plane.pose = pose;
            plane.delay =
                plane.delay.filter(|&beacon| self.sky.field.beacons[usize::from(beacon)] != pose.cell);
            is_same
        };
        self.way.iter().take_while(is_on_it).count()
    }

    /// Of the orders that the game would take, the first that holds longest, and for how many moves.
    fn best<Part: PartialEq>(&self, actions: Vec<Action>, part: fn(Pose) -> Part) -> Option<(Action, usize)> {
        let held = |action: Action| {
            Some((action, self.keeps_to(action.applied_to(self.plane, self.sky.field).ok()?, part)))
        };
        let unordered = self.keeps_to(*self.plane, part);
        actions
            .into_iter()
            .filter_map(held)
            .rev()
            .max_by_key(|&(_, moves)| moves)
            .filter(|&(_, moves)| moves > unordered)
    }

    fn climb(&self) -> Option<(Action, usize)> {
        let altitude = |pose: Pose| pose.altitude;
        let is_due = self.keeps_to(*self.plane, altitude) == 0;
        let altitudes = self.way.last().map(|end| end.altitude).into_iter().chain(1..=CEILING);
        self.best(altitudes.filter(|_| is_due).map(Action::Altitude).collect(), altitude)
    }

    /// The turn that is due now, or the next one if it can wait for a beacon.
    fn turn(&self) -> Option<(Action, usize)> {
        let heading = |pose: Pose| pose.heading;
        let field = self.sky.field;
        let beacon_at = |cell: Cell| {
            (0..10).zip(&field.beacons).find(|&(_, &beacon)| beacon == cell).map(|(number, _)| number)
        };
        let delay = match self.keeps_to(*self.plane, heading) {
            0 => None,
            moves if moves < self.way.len() => Some(beacon_at(self.way[moves - 1].cell)?),
            _ => return None,
        };
        // A place is easier to name than a heading, but only if the plane really goes there.
        let home = self.plane.destination;
        let home = (home.number < 10).then_some(Steer::Towards(Place::Gate(home.kind), home.number as u8));
        let beacons = self
            .way
            .iter()
            .filter_map(|pose| beacon_at(pose.cell))
            .map(|it| Steer::Towards(Place::Beacon, it));
        let action = |steer| Action::Steer(steer, delay);
        let courses = Heading::all().map(Course::Heading).chain([Course::Circle]).map(Steer::Course);
        let (plain, moves) = self.best(courses.map(action).collect(), heading)?;
        let reaches = |steer: &Steer| match *steer {
            Steer::Towards(Place::Beacon, number) => {
                self.way[..moves].iter().any(|pose| beacon_at(pose.cell) == Some(number))
            }
            _ => moves == self.way.len() && self.gets_home,
        };
        self.best(
            home.into_iter().chain(beacons).filter(reaches).map(action).chain([plain]).collect(),
            heading,
        )
    }

    fn reason(&self, action: Action, moves: usize) -> String {
        let Plane { destination: home, pose, .. } = *self.plane;
        let is_last = self.gets_home && moves == self.way.len();
        let is_mended = |cause| match cause {
            Cause::Collision(_) => true,
            Cause::Crash => matches!(action, Action::Altitude(1..)),
            _ => false,
        };
        let troubles = self.sky.forecast(NEAR);
        let trouble = troubles.iter().find(|it| it.involves(self.plane) && is_mended(it.loss.cause));
        let steered = self.turn().map_or(self.keeps_to(*self.plane, |pose| pose.heading), |(_, moves)| moves);
        let later = counted(moves, "move");
        match action {
            Action::Altitude(0) if pose.altitude == 0 => "It has no clear way yet, so it should wait.".into(),
            Action::Altitude(_) if pose.altitude == 0 => {
                format!("It can take off, since it has a route to {home}.")
            }
            _ if self.is_doomed => format!("It can no longer reach {home}. This only buys time."),
            _ if let Some(trouble) = trouble => format!("Otherwise {trouble}."),
            _ if !self.gets_home => "It has no clear way home yet, and this buys time.".into(),
            Action::Altitude(0) if steered < moves => {
                format!("That lands it in {later}. You must still turn it.")
            }
            Action::Altitude(0) => format!("It then touches down exactly on {home}, in {later}."),
            Action::Altitude(CEILING) if is_last => format!("It must be at 9,000 feet to leave by {home}."),
            Action::Altitude(cleared) if home.kind == GateKind::Airport && cleared < pose.altitude => {
                format!("It must be low enough to land at {home}.")
            }
            Action::Steer(Steer::Course(Course::Circle), _) => {
                format!("It must wait for {later}, and a circle needs no steering.")
            }
            Action::Steer(_, Some(beacon)) => {
                format!("It passes beacon {beacon}, and will turn there by itself.")
            }
            Action::Steer(..) if is_last && home.kind == GateKind::Exit => {
                format!("That takes it straight to {home}.")
            }
            Action::Steer(..) if is_last => format!("That lines it up with the runway of {home}."),
            Action::Steer(..) => format!("That leads towards {home}. It turns again in {later}."),
            _ => format!("At that height it has a clear way to {home}."),
        }
    }

    /// In how many updates it needs an order, if it needs another.
    fn next_order(&self) -> Option<u64> {
        let moves = self.keeps_to(*self.plane, |pose| pose) as u64;
        let is_slow = self.plane.callsign.is_prop;
        let updates = if is_slow {
            (2 * moves).saturating_sub(self.plane.moves_at(self.sky.clock + 1).into())
        } else {
            moves
        };
        (moves < self.way.len() as u64).then_some(updates)
    }

    fn advice(&self) -> Vec<Advice> {
        let is_cleared_in_vain =
            self.way.is_empty() && self.plane.pose.altitude == 0 && self.plane.cleared > 0;
        let wait = is_cleared_in_vain.then_some((Action::Altitude(0), 0));
        let advice = |(action, moves)| Advice {
            command: Command { letter: self.plane.callsign.letter, action },
            reason: self.reason(action, moves),
            route: self.way.iter().map(|pose| pose.cell).collect(),
        };
        [wait, self.climb(), self.turn()].into_iter().flatten().map(advice).collect()
    }
}

impl Coach {
    /// A coach for a game on this field.
    pub fn new(field: &Field) -> Self {
        Self { autopilot: Autopilot::thrifty(field) }
    }

    fn flights<'a>(&mut self, sky: Sky<'a>) -> Vec<Flight<'a>> {
        let flight = |plane: &'a Plane| Flight {
            sky,
            plane,
            way: self.autopilot.way(plane).copied().collect(),
            gets_home: self.autopilot.gets_home(plane),
            is_doomed: self.autopilot.is_doomed(sky, plane),
        };
        sky.flying().chain(sky.parked()).map(flight).collect()
    }

    /// What to say when it has just had no order to give: when the next is due.
    pub fn outlook(&mut self, sky: Sky) -> String {
        let flights = self.flights(sky);
        let due = flights.iter().filter_map(|it| Some((it.next_order()?, it.plane.callsign)));
        match (
            flights.iter().find(|it| it.is_doomed && it.plane.pose.altitude > 0),
            due.min_by_key(|&(updates, _)| updates),
        ) {
            (Some(Flight { plane, .. }), _) => {
                format!("Plane {} can no longer reach {}.", plane.callsign, plane.destination)
            }
            (None, Some((updates, plane))) => {
                format!("Nothing yet. Plane {plane} needs an order in {}.", counted(updates, "update"))
            }
            (None, None) => "No plane needs an order. Press Enter to go on.".into(),
        }
    }

    /// The orders to give before the next update, first those for the plane that would come to grief soonest.
    pub fn advise(&mut self, sky: Sky) -> Vec<Advice> {
        self.autopilot.plan(sky);
        let mut all = Vec::from_iter(self.flights(sky).iter().flat_map(Flight::advice));
        let troubles = if all.len() > 1 { sky.forecast(2 * sky.field.fuel() as u64 + 2) } else { Vec::new() };
        all.sort_by_key(|advice| {
            let plane = sky.plane(advice.command.letter);
            troubles
                .iter()
                .position(|trouble| plane.is_some_and(|plane| trouble.involves(plane)))
                .unwrap_or(usize::MAX)
        });
        all
    }
}
