//! The keys of anything that plays itself: pause, step, back and speed.

use std::time::{Duration, Instant};

use crate::terminal::{CTRL_C, CTRL_L, ESCAPE, Input, Terminal};

/// Where to go from the step that is shown.
#[derive(Clone, Copy)]
pub(crate) enum Seek {
    Stay,
    /// So many steps on, or back.
    By(i64),
    JumpOn,
    JumpBack,
    Start,
    End,
}

pub(crate) struct Transport {
    /// Each is twice the last, from a quarter of a step a second.
    speed: u32,
    top_speed: u32,
    is_paused: bool,
    moved_at: Instant,
}

impl Transport {
    /// Speeds are in steps a second, and are rounded down to a power of two.
    pub(crate) fn new(speed: u64, top_speed: u64) -> Self {
        let [speed, top_speed] = [speed, top_speed].map(|speed| speed.max(1).ilog2() + 2);
        Self { speed, top_speed, is_paused: false, moved_at: Instant::now() }
    }

    fn steps_a_second(&self) -> f64 {
        f64::from(1 << self.speed) / 4.0
    }

    pub(crate) fn state(&self, is_at_end: bool) -> String {
        match self.is_paused {
            _ if is_at_end => "The end".into(),
            true => "Paused".into(),
            false => format!("{} a second", self.steps_a_second()),
        }
    }

    /// Waits for a key or for the next frame. `None` is the wish to quit.
    pub(crate) fn next(&mut self, terminal: &mut Terminal, is_at_end: bool) -> Option<Seek> {
        let steps = (self.steps_a_second() / 64.0).max(1.0);
        let next_frame = self.moved_at + Duration::from_secs_f64(steps / self.steps_a_second());
        let mut seek = Seek::Stay;
        match terminal.next((!self.is_paused && !is_at_end).then_some(next_frame)) {
            Input::End | Input::Byte(b'q' | CTRL_C | ESCAPE) => return None,
            Input::Time => seek = Seek::By(steps as i64),
            Input::Byte(b' ' | b'p') => self.is_paused = !self.is_paused,
            Input::Special(b'C') | Input::Byte(b'.' | b'l' | b'\r' | b'\n') => {
                (seek, self.is_paused) = (Seek::By(1), true)
            }
            Input::Special(b'D') | Input::Byte(b',' | b'h' | b'b') => {
                (seek, self.is_paused) = (Seek::By(-1), true)
            }
            Input::Special(b'A') | Input::Byte(b'+' | b'=') => {
                self.speed = self.top_speed.min(self.speed + 1)
            }
            Input::Special(b'B') | Input::Byte(b'-') => self.speed = self.speed.saturating_sub(1),
            Input::Byte(b'>') => seek = Seek::JumpOn,
            Input::Byte(b'<') => seek = Seek::JumpBack,
            Input::Special(b'H') | Input::Byte(b'g') => seek = Seek::Start,
            Input::Special(b'F') | Input::Byte(b'G') => seek = Seek::End,
            Input::Byte(CTRL_L) => terminal.repaint(),
            _ => {}
        }
        if !matches!(seek, Seek::Stay) {
            self.moved_at = Instant::now();
        }
        Some(seek)
    }
}
