//! A game as an agent in training meets it: numbers in, numbers out, and one update a step.

use std::sync::Arc;

use crate::{
    Action, Autopilot, Command, Course, Field, Game, GateKind, Heading, Letter, Plane, Steer,
    geometry::CEILING,
};

/// The numbers that describe a plane; docs/python.md lists them.
pub const FEATURES: usize = 14;

/// A plane's choices of heading and of altitude. The first of each leaves its orders as they are.
pub const CHOICES: [usize; 2] = [9, 11];

/// glibc takes seed 0 as 1, and an agent's games must differ. No seeds that count up through 0 come near this one.
const SEED_FOR_0: i32 = i32::MIN;

/// In a history, an order is its place in the action times this, plus its choice. Two higher numbers are no orders.
const CHOICES_A_PLACE: u16 = 16;
const UPDATED: u16 = u16::MAX;
const ASKED_EXPERT: u16 = u16::MAX - 1;

/// A game, and what follows it.
pub struct Episode {
    game: Game,
    seed: i32,
    /// Made when it is first asked, since most agents never do.
    expert: Option<Box<Autopilot>>,
    history: Vec<u16>,
}

fn features(plane: &Plane, is_flying: bool, clock: u64) -> [i16; FEATURES] {
    let (pose, home, steps) = (plane.pose, plane.destination, |heading: Heading| heading.index() as i16);
    [
        1 + i16::from(is_flying),
        pose.cell.x,
        pose.cell.y,
        pose.altitude.into(),
        steps(pose.heading),
        plane.cleared.into(),
        steps(if let Course::Heading(ordered) = plane.course { ordered } else { pose.heading }),
        plane.callsign.is_prop.into(),
        plane.moves_at(clock + 1).into(),
        plane.fuel.max(0),
        home.cell.x,
        home.cell.y,
        if home.kind == GateKind::Exit { CEILING.into() } else { 0 },
        steps(home.heading),
    ]
}

/// The order that a choice above 0 stands for, in the part of the heading or of the altitude.
fn order(part: usize, choice: usize) -> Action {
    match part {
        0 => Action::Steer(Steer::Course(Course::Heading(Heading::new(choice as i32 - 1))), None),
        _ => Action::Altitude(choice as u8 - 1),
    }
}

impl Episode {
    /// The game that `atc -r SEED` plays, except that seed 0 has a game of its own.
    pub fn new(field: Arc<Field>, seed: i32) -> Self {
        let game = Game::new(field, if seed == 0 { SEED_FOR_0 } else { seed });
        Self { game, seed, expert: None, history: Vec::new() }
    }

    /// The episode that has this seed and [history](Self::history). It plays on alike, and so does its expert.
    pub fn resume(field: Arc<Field>, seed: i32, history: &[u16]) -> Self {
        let mut episode = Self::new(field, seed);
        let mut choices = [0; 2 * 26];
        for &event in history {
            match event {
                UPDATED => _ = episode.step(&std::mem::replace(&mut choices, [0; _])),
                ASKED_EXPERT => episode.expert(&mut [0; 2 * 26]),
                order => choices[usize::from(order / CHOICES_A_PLACE)] = (order % CHOICES_A_PLACE).into(),
            }
        }
        episode
    }

    /// The seed of the present game.
    pub fn seed(&self) -> i32 {
        self.seed
    }

    /// All that has been done in the present game.
    pub fn history(&self) -> &[u16] {
        &self.history
    }

    /// Starts the next game, whose seed follows from the last.
    pub fn restart(&mut self) {
        // The C standard's example of `rand`, which goes through every seed before it repeats one.
        let next = self.seed.wrapping_mul(1_103_515_245).wrapping_add(12_345) & i32::MAX;
        *self = Self::new(self.game.field().clone(), next);
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Gives each letter's two choices, runs an update, and returns the reward. A choice that is masked does nothing.
    pub fn step(&mut self, choices: &[i64]) -> f32 {
        let (sky, before) = (self.game.seen(), self.game.sky().safe);
        let seen = sky.flying().chain(sky.parked()).fold(0, |bits, plane| bits | plane.callsign.letter.bit());
        if self.game.loss().is_some() {
            return 0.0;
        }
        for letter in Letter::each(seen) {
            for (part, count) in CHOICES.into_iter().enumerate() {
                let place = 2 * letter.index() + part;
                let choice = choices[place] as usize;
                if (1..count).contains(&choice) {
                    let _ = self.game.obey(Command { letter, action: order(part, choice) });
                    self.history.push(place as u16 * CHOICES_A_PLACE + choice as u16);
                }
            }
        }
        self.game.update();
        self.history.push(UPDATED);
        (self.game.sky().safe - before) as f32 - f32::from(self.game.loss().is_some())
    }

    /// Writes each letter's features and its mask, over zeros.
    pub fn observe(&self, observation: &mut [i16], mask: &mut [bool]) {
        const WIDTH: usize = CHOICES[0] + CHOICES[1];
        let (sky, (masks, _)) = (self.game.seen(), mask.as_chunks_mut::<WIDTH>());
        masks.iter_mut().for_each(|mask| (mask[0], mask[CHOICES[0]]) = (true, true));
        for (plane, is_flying) in
            sky.flying().map(|plane| (plane, true)).chain(sky.parked().map(|plane| (plane, false)))
        {
            let slot = plane.callsign.letter.index();
            observation[slot * FEATURES..][..FEATURES]
                .copy_from_slice(&features(plane, is_flying, sky.clock));
            // Every heading is refused or none is, and only the present altitude can be.
            let is_obeyed = |part, choice| order(part, choice).applied_to(plane, sky.field).is_ok();
            let ((headings, altitudes), level) =
                (masks[slot].split_at_mut(CHOICES[0]), usize::from(plane.pose.altitude) + 1);
            headings[1..].fill(is_obeyed(0, 1));
            altitudes.fill(true);
            altitudes[level] = is_obeyed(1, level);
        }
    }

    /// Writes the autopilot's choices, over zeros.
    pub fn expert(&mut self, choices: &mut [i64]) {
        if self.game.loss().is_some() {
            return;
        }
        self.history.push(ASKED_EXPERT);
        let expert = self.expert.get_or_insert_with(|| Box::new(Autopilot::new(self.game.field())));
        for Command { letter, action } in expert.commands(self.game.seen()) {
            match action {
                Action::Steer(Steer::Course(Course::Heading(heading)), None) => {
                    choices[2 * letter.index()] = heading.index() as i64 + 1
                }
                Action::Altitude(altitude) => choices[2 * letter.index() + 1] = i64::from(altitude) + 1,
                _ => debug_assert!(false, "the autopilot gives only headings and altitudes"),
            }
        }
    }
}
