//! What is due to happen in a run of a route, and when.

use std::{cmp::Reverse, collections::BinaryHeap};

/// In the order in which they happen within a tick.
#[derive(Clone, Copy)]
pub(super) enum Event {
    CalendarMonth,
    /// In the books.
    Month,
    Industry,
    Houses,
    Round,
    Arrival,
    Rating,
}

const EVENTS: [Event; 7] = [
    Event::CalendarMonth,
    Event::Month,
    Event::Industry,
    Event::Houses,
    Event::Round,
    Event::Arrival,
    Event::Rating,
];

const SUBJECT_BITS: u32 = 20;
const EVENT_BITS: u32 = 3;

/// Each entry is one word, which sorts quickly: its tick, its event, and the output, stop or vehicle that it concerns.
#[derive(Default)]
pub(super) struct Agenda(BinaryHeap<Reverse<u64>>);

impl Agenda {
    #[inline]
    pub(super) fn add(&mut self, tick: u64, event: Event, subject: usize) {
        self.0.push(Reverse((tick << EVENT_BITS | event as u64) << SUBJECT_BITS | subject as u64));
    }

    #[inline]
    pub(super) fn next(&mut self) -> Option<(u64, Event, usize)> {
        let Reverse(entry) = self.0.pop()?;
        let (rest, subject) = (entry >> SUBJECT_BITS, entry % (1 << SUBJECT_BITS));
        Some((rest >> EVENT_BITS, EVENTS[rest as usize % (1 << EVENT_BITS)], subject as usize))
    }
}
