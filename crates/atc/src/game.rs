//! The state of a game, and its update.

use std::sync::Arc;

use crate::{
    Callsign, Cause, Command, Course, Field, Gate, GateKind, Letter, Loss, Mark, Plane, Refusal,
    random::Random,
};

/// A game in progress, or lost. It is under a kilobyte, and cloning it allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    field: Arc<Field>,
    random: Random,
    clock: u64,
    safe: u64,
    /// By letter. Only those with a bit in `flying` or `parked` exist.
    planes: [Plane; 26],
    flying: u32,
    parked: u32,
    /// The plane that came at the end of the last update, and is not yet on the radar.
    unseen: u32,
    last_letter: Option<Letter>,
    loss: Option<Loss>,
    /// In a lesson, no new plane comes.
    is_set: bool,
}

/// The planes of a game, with no way to look ahead at those to come.
#[derive(Clone, Copy)]
pub struct Sky<'a> {
    /// The map.
    pub field: &'a Field,
    /// The updates so far.
    pub clock: u64,
    /// The planes that have arrived.
    pub safe: u64,
    planes: &'a [Plane; 26],
    flying: u32,
    parked: u32,
}

impl<'a> Sky<'a> {
    /// The planes in the air, in alphabetical order.
    pub fn flying(self) -> impl Iterator<Item = &'a Plane> + Clone {
        Letter::each(self.flying).map(move |letter| &self.planes[letter.index()])
    }

    /// The planes that wait at airports, in alphabetical order.
    pub fn parked(self) -> impl Iterator<Item = &'a Plane> + Clone {
        Letter::each(self.parked).map(move |letter| &self.planes[letter.index()])
    }

    /// The plane with this letter, flying or parked.
    pub fn plane(self, letter: Letter) -> Option<&'a Plane> {
        ((self.flying | self.parked) & letter.bit() != 0).then(|| &self.planes[letter.index()])
    }
}

pub(crate) fn new_plane(field: &Field, callsign: Callsign, origin: Gate, destination: Gate) -> Plane {
    let pose = origin.start();
    Plane {
        callsign,
        pose,
        origin: origin.number,
        destination,
        cleared: pose.altitude,
        course: Course::Heading(pose.heading),
        delay: None,
        mark: Mark::Marked,
        fuel: field.fuel(),
    }
}

impl Game {
    /// A game as a player first sees it, after one update.
    pub fn new(field: Arc<Field>, seed: i32) -> Self {
        let mut game = Self::empty(field, seed);
        game.try_new_plane();
        game.update();
        game
    }

    /// A sky with these planes, and never any other.
    pub(crate) fn set(field: Arc<Field>, planes: impl IntoIterator<Item = Plane>) -> Self {
        let mut game = Self { clock: 1, is_set: true, ..Self::empty(field, 1) };
        for plane in planes {
            let letter = plane.callsign.letter;
            game.planes[letter.index()] = plane;
            *(if plane.pose.altitude > 0 { &mut game.flying } else { &mut game.parked }) |= letter.bit();
        }
        game
    }

    fn empty(field: Arc<Field>, seed: i32) -> Self {
        let unused =
            new_plane(&field, Callsign { letter: Letter(0), is_prop: false }, field.gates[0], field.gates[0]);
        Self {
            field,
            random: Random::new(seed),
            clock: 0,
            safe: 0,
            planes: [unused; 26],
            flying: 0,
            parked: 0,
            unseen: 0,
            last_letter: None,
            loss: None,
            is_set: false,
        }
    }

    /// The map.
    pub fn field(&self) -> &Arc<Field> {
        &self.field
    }

    /// What ended the game, if anything has.
    pub fn loss(&self) -> Option<Loss> {
        self.loss
    }

    /// Every plane, even one that has only just come.
    pub fn sky(&self) -> Sky<'_> {
        let Self { clock, safe, flying, parked, .. } = *self;
        Sky { field: &self.field, clock, safe, planes: &self.planes, flying, parked }
    }

    /// The planes that the last update showed.
    pub fn seen(&self) -> Sky<'_> {
        // QUIRK: a new plane exists, and takes commands, before it is drawn.
        Sky { flying: self.flying & !self.unseen, parked: self.parked & !self.unseen, ..self.sky() }
    }

    /// Carries out a command, or refuses it and changes nothing.
    pub fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        let plane = self.sky().plane(command.letter).ok_or(Refusal::UNKNOWN_PLANE)?;
        self.planes[command.letter.index()] = command.action.applied_to(plane, &self.field)?;
        Ok(())
    }

    /// Moves time on by one update. A lost game stays as it is.
    pub fn update(&mut self) {
        if self.loss.is_none() {
            self.loss = self.advance().err();
        }
    }

    fn advance(&mut self) -> Result<(), Loss> {
        self.clock += 1;
        self.unseen = 0;

        // QUIRK: a prop takes off even on an odd clock, and is then in the air at altitude 0.
        for letter in Letter::each(self.parked).filter(|letter| self.planes[letter.index()].cleared > 0) {
            self.parked ^= letter.bit();
            self.flying |= letter.bit();
        }

        // QUIRK: a loss here forgets the planes that arrived before it in this update.
        let mut arrived = 0;
        for letter in Letter::each(self.flying) {
            let plane = &mut self.planes[letter.index()];
            if plane.moves_at(self.clock)
                && plane.fly(&self.field).map_err(|cause| Loss { plane: plane.callsign, cause })?
            {
                arrived |= letter.bit();
            }
        }
        self.flying ^= arrived;
        self.safe += u64::from(arrived.count_ones());

        self.check_collisions()?;
        if self.random.below(self.field.newplane) == 0 && !self.is_set {
            self.try_new_plane();
        }
        Ok(())
    }

    fn check_collisions(&self) -> Result<(), Loss> {
        let mut later = self.sky().flying();
        while let Some(plane) = later.next() {
            if let Some(other) = later.clone().find(|other| plane.pose.gap(other.pose) <= 1) {
                return Err(Loss { plane: plane.callsign, cause: Cause::Collision(other.callsign) });
            }
        }
        Ok(())
    }

    fn try_new_plane(&mut self) {
        let gates = self.field.gates.len() as u32;
        let is_prop = self.random.below(2) == 0;
        let destination = self.random.below(gates);
        let Some(origin) = (0..gates).find_map(|_| self.try_origin(destination)) else { return };

        // QUIRK: the last letter issued is no candidate, even if it is the only one free.
        let first = self.last_letter.map_or(0, |last| last.0 + 1);
        let mut candidates = (first..first + 25).map(|index| Letter(index % 26));
        let Some(letter) = candidates.find(|&letter| self.sky().plane(letter).is_none()) else { return };

        let destination = self.field.gates[destination as usize];
        self.planes[letter.index()] =
            new_plane(&self.field, Callsign { letter, is_prop }, origin, destination);
        *(if origin.kind == GateKind::Exit { &mut self.flying } else { &mut self.parked }) |= letter.bit();
        (self.unseen, self.last_letter) = (letter.bit(), Some(letter));
    }

    /// A gate other than the destination, unless it is an exit with a plane too near.
    fn try_origin(&mut self, destination: u32) -> Option<Gate> {
        let gates = &self.field.gates;
        let mut draws = std::iter::repeat_with(|| self.random.below(gates.len() as u32));
        let gate = gates[draws.find(|&gate| gate != destination)? as usize];
        let is_clear = self.sky().flying().all(|plane| plane.pose.gap(gate.start()) > 4);
        (gate.kind == GateKind::Airport || is_clear).then_some(gate)
    }
}
