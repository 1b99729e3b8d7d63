//! A vehicle at a stop: rounds of unloading and loading.

use std::collections::VecDeque;

use super::{Consist, Mode, line::TILE_STEPS, rail::UNIT_STEPS};
use crate::{
    Rules, Settings,
    economy::{Cargo, station::Goods},
};

/// A station's goods, by the cargo's slot.
pub type Yard = [Goods; 12];

/// What a vehicle is told to do at a stop, besides delivering what is accepted there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Take what is waiting.
    Load,
    /// Wait until every hold is full.
    FullLoad,
    /// Wait until the holds of any one cargo are.
    FullLoadAny,
    /// Take nothing.
    NoLoading,
}

impl Order {
    /// Whether it is a full load of either kind.
    pub fn waits_for_cargo(self) -> bool {
        matches!(self, Self::FullLoad | Self::FullLoadAny)
    }
}

/// Cargo that was loaded in one place, in one period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packet {
    /// How much.
    pub units: i64,
    /// Where it was loaded: the stop, and the tile that its distance is measured from.
    pub origin: (usize, usize),
    /// The vehicle's count of periods when it was.
    pub loaded_in: i64,
}

/// What is in one hold.
#[derive(Clone, Debug, Default)]
pub struct Load {
    /// The front first.
    pub packets: VecDeque<Packet>,
    /// Their units.
    pub units: i64,
    /// How many of those are still to be unloaded here.
    to_unload: i64,
    /// Units at the station that are kept for it.
    pub reserved: i64,
}

impl Load {
    /// Puts a packet on board.
    pub fn add(&mut self, packet: Packet) {
        self.units += packet.units;
        match self
            .packets
            .back_mut()
            .filter(|last| (last.origin, last.loaded_in) == (packet.origin, packet.loaded_in))
        {
            Some(last) => last.units += packet.units,
            None => self.packets.push_back(packet),
        }
    }

    /// Takes units off the front, and tells `deliver` of each piece.
    pub fn remove(&mut self, mut units: i64, mut deliver: impl FnMut(Packet)) {
        self.units -= units;
        while let Some(front) = self.packets.front_mut().filter(|_| units > 0) {
            let piece = Packet { units: units.min(front.units), ..*front };
            (front.units, units) = (front.units - piece.units, units - piece.units);
            deliver(piece);
            self.packets.pop_front_if(|front| front.units == 0);
        }
    }
}

/// The ticks between the rounds of a vehicle that waits for cargo.
const IDLE_TICKS: u64 = 20;

/// How many tiles behind its front a unit of a train stands. The front stops half a unit before the end of a tile.
pub fn tiles_behind_front(unit: usize) -> usize {
    (UNIT_STEPS / 2 + UNIT_STEPS * unit) / TILE_STEPS
}

/// One stay at a stop.
#[derive(Clone, Debug)]
pub struct Call {
    order: Order,
    /// The stop, and the tile that distances are measured from.
    place: (usize, usize),
    /// Which way along the line the units behind the front are measured from: 1, -1, or 0 for the same tile.
    trail: isize,
    /// The steps by which a train is longer than the platform.
    overhang: u64,
    is_gradual: bool,
    has_given_up: bool,
    /// If its last round found nothing to do, so that it waits for cargo.
    idle: Option<Idle>,
}

/// A bit for the slot of each cargo that a waiting vehicle carries, and of each that it has room for.
#[derive(Clone, Copy, Debug, Default)]
struct Idle {
    carries: u16,
    asks_for: u16,
}

/// The slots that have a bit.
pub(crate) fn slots(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        slot
    })
}

/// What a round did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Round {
    /// The ticks until the next, or `None` if the vehicle now leaves.
    pub wait: Option<u64>,
    /// Whether it found nothing to do.
    pub is_idle: bool,
    /// The units loaded, by the cargo's slot.
    pub loaded: [i64; 12],
}

impl Call {
    /// Arrives at a place whose platform is so many tiles long.
    pub fn new(
        vehicle: &Consist,
        order: Order,
        place: (usize, usize),
        platform: usize,
        settings: &Settings,
        rules: Rules,
    ) -> Self {
        let is_slowed = vehicle.mode() == Mode::Train && (settings.length_penalty == 1 || rules < Rules::V14);
        let overhang = if is_slowed {
            (UNIT_STEPS * vehicle.holds.len()).saturating_sub(TILE_STEPS * platform) as u64
        } else {
            0
        };
        Self {
            order,
            place,
            trail: 0,
            overhang,
            is_gradual: settings.gradual_loading == 1,
            has_given_up: false,
            idle: None,
        }
    }

    /// Measures each unit of a train from its own tile, as OpenTTD does from 14. The place is that of its front.
    #[must_use]
    pub fn by_each_unit(self, is_outward: bool) -> Self {
        Self { trail: if is_outward { -1 } else { 1 }, ..self }
    }

    /// Sets aside for unloading what the stop `accepts`, unless it was loaded here.
    pub fn set_aside(&self, vehicle: &Consist, loads: &mut [Load], accepts: impl Fn(Cargo) -> bool) {
        let is_from_here = |packet: &Packet| packet.origin.0 == self.place.0;
        for (_, load) in vehicle.holds.iter().zip(loads).filter(|(hold, _)| hold.cargo.is_some_and(&accepts))
        {
            load.packets.make_contiguous().sort_by_key(is_from_here);
            load.to_unload =
                load.packets.iter().filter(|packet| !is_from_here(packet)).map(|packet| packet.units).sum();
        }
    }

    /// One round, in the vehicle's `period` and at its `age` in years.
    ///
    /// `deliver` is told of each piece that is unloaded, and of the tile that its distance is measured to.
    pub fn round(
        &mut self,
        vehicle: &Consist,
        loads: &mut [Load],
        yard: &mut Yard,
        [period, age]: [i64; 2],
        mut deliver: impl FnMut(Cargo, Packet, usize),
    ) -> Round {
        let waits_for_cargo = self.order.waits_for_cargo();
        let visitor = (vehicle.mode().rated_speed(vehicle.engine.speed()), age.min(255));
        let (mut round, mut unloaded) = (Round::default(), 0);
        // Most rounds are like this, and need no look at each hold.
        if let Some(idle) = self.idle.filter(|idle| slots(idle.asks_for).all(|slot| yard[slot].waiting == 0))
        {
            slots(idle.carries).for_each(|slot| (yard[slot].last_speed, yard[slot].last_age) = visitor);
            slots(idle.asks_for).for_each(|slot| yard[slot].since_pickup = 0);
            return Round { wait: Some(self.slowed(IDLE_TICKS)), is_idle: true, ..round };
        }
        let mut idle = Idle::default();
        // One bit a cargo: whether the last hold to take some got all that it asked for.
        let mut was_enough = 0u16;
        for (unit, (hold, load)) in vehicle.holds.iter().zip(&mut *loads).enumerate() {
            let Some(cargo) = hold.cargo else { continue };
            let tile = self.place.1.saturating_add_signed(self.trail * tiles_behind_front(unit) as isize);
            let (goods, most) = (
                &mut yard[usize::from(cargo.slot)],
                if self.is_gradual { hold.load_amount } else { hold.capacity },
            );
            if waits_for_cargo {
                let kept = goods.waiting.min(hold.capacity - (load.units - load.to_unload) - load.reserved);
                (goods.waiting, load.reserved) = (goods.waiting - kept, load.reserved + kept);
            }
            if load.to_unload > 0 {
                let units = load.to_unload.min(most);
                load.remove(units, |piece| deliver(cargo, piece, tile));
                (load.to_unload, unloaded) = (load.to_unload - units, unloaded + units);
                continue;
            }
            if self.order == Order::NoLoading || self.has_given_up {
                continue;
            }
            (goods.last_speed, goods.last_age) = visitor;
            idle.carries |= 1 << cargo.slot;
            let asked = (hold.capacity - load.units).min(most);
            if asked > 0 {
                goods.since_pickup = 0;
                idle.asks_for |= 1 << cargo.slot;
            }
            let pile = if waits_for_cargo { &mut load.reserved } else { &mut goods.waiting };
            let units = asked.min(*pile);
            if units > 0 {
                *pile -= units;
                load.add(Packet { units, loaded_in: period, origin: (self.place.0, tile) });
                round.loaded[usize::from(cargo.slot)] += units;
                was_enough = was_enough & !(1 << cargo.slot) | u16::from(units == asked) << cargo.slot;
            }
        }

        let loaded: i64 = round.loaded.iter().sum();
        if loaded > 0 {
            yard.iter_mut().for_each(|goods| goods.was_ship = vehicle.mode() == Mode::Ship);
        }
        let wait = if loaded + unloaded > 0 {
            self.has_given_up |= unloaded == 0 && was_enough == 0 && !waits_for_cargo;
            Some(if self.is_gradual { vehicle.mode().round_ticks() } else { (loaded + unloaded) as u64 })
        } else {
            (waits_for_cargo && !self.is_satisfied(vehicle, loads)).then_some(IDLE_TICKS)
        };
        self.idle = (loaded + unloaded == 0).then_some(idle);
        Round { wait: wait.map(|wait| self.slowed(wait)), is_idle: self.idle.is_some(), ..round }
    }

    /// A round's ticks, for a train that may be longer than the platform.
    fn slowed(&self, ticks: u64) -> u64 {
        if self.overhang > 0 { 2 * ticks + 2 * ticks * self.overhang / 8 } else { ticks }
    }

    fn is_satisfied(&self, vehicle: &Consist, loads: &[Load]) -> bool {
        let holds = || vehicle.holds.iter().zip(loads).filter(|(hold, _)| hold.capacity > 0);
        let is_full_of =
            |cargo| holds().all(|(hold, load)| hold.cargo != cargo || load.units == hold.capacity);
        match self.order {
            // An aircraft does not leave for its mail alone.
            Order::FullLoadAny if vehicle.mode() == Mode::Aircraft => is_full_of(vehicle.holds[0].cargo),
            Order::FullLoadAny => holds().any(|(hold, _)| is_full_of(hold.cargo)),
            _ => holds().all(|(hold, load)| load.units == hold.capacity),
        }
    }
}
