//! The whole terminal, taken for a game and given back on every way out.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal, Stdout, Write},
    sync::{
        Arc, MutexGuard,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use diagnostic::Diagnostic;
use ratatui::{
    Frame,
    backend::CrosstermBackend,
    crossterm::{
        cursor, execute,
        style::{Attribute, SetAttribute},
        terminal::{self, Clear, ClearType},
    },
};
use signal_hook::{consts, flag};

use crate::{failure::Result, keyboard};

/// How soon a signal or a new size is noticed.
const POLL: Duration = Duration::from_millis(50);

pub(crate) const CTRL_C: u8 = 3;
pub(crate) const CTRL_L: u8 = 12;
pub(crate) const ESCAPE: u8 = 27;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Byte(u8),
    /// The last byte of an arrow's or another special key's escape sequence.
    Special(u8),
    Resized,
    /// The deadline has come.
    Time,
    /// The input has ended, the terminal has hung up, or the program has been told to end.
    End,
}

pub(crate) struct Terminal {
    screen: ratatui::Terminal<CrosstermBackend<io::BufWriter<Stdout>>>,
    chunks: MutexGuard<'static, Receiver<Vec<u8>>>,
    waiting: VecDeque<u8>,
    size: Option<(u16, u16)>,
    is_ended: Arc<AtomicBool>,
    is_interrupted: Arc<AtomicBool>,
    /// Whether an escape sequence is one key, or its bytes.
    pub(crate) joins_sequences: bool,
    /// The terminal's own erase and kill characters.
    pub(crate) editing_keys: [u8; 2],
}

fn restore() {
    // After a hang-up there is nothing left to restore.
    let _ = execute!(
        io::stdout(),
        SetAttribute(Attribute::Reset),
        Clear(ClearType::All),
        cursor::MoveTo(0, 0),
        terminal::LeaveAlternateScreen,
        cursor::Show
    );
    let _ = terminal::disable_raw_mode();
}

#[cfg(unix)]
fn editing_keys() -> Option<[u8; 2]> {
    use rustix::termios::{SpecialCodeIndex, tcgetattr};
    let codes = tcgetattr(io::stdin()).ok()?.special_codes;
    Some([codes[SpecialCodeIndex::VERASE], codes[SpecialCodeIndex::VKILL]])
}

#[cfg(not(unix))]
fn editing_keys() -> Option<[u8; 2]> {
    Some([8, 21])
}

impl Terminal {
    pub(crate) fn open() -> Result<Self> {
        if !io::stdout().is_terminal() {
            return Err(Diagnostic::new("this needs a terminal, and the output is not one")
                .hint("run it without a pipe or a redirection")
                .into());
        }
        Self::take_over().map_err(|error| {
            restore();
            Diagnostic::new(format!("cannot use the terminal: {error}")).into()
        })
    }

    fn take_over() -> io::Result<Self> {
        let [is_ended, is_interrupted] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
        flag::register(consts::SIGTERM, is_ended.clone())?;
        flag::register(consts::SIGINT, is_interrupted.clone())?;
        #[cfg(unix)]
        {
            flag::register(consts::SIGHUP, is_ended.clone())?;
            flag::register(consts::SIGQUIT, is_interrupted.clone())?;
            // A game cannot be suspended.
            flag::register(consts::SIGTSTP, Arc::default())?;
        }

        let editing_keys = editing_keys().unwrap_or([127, 21]);
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, Clear(ClearType::All))?;
        Ok(Self {
            screen: ratatui::Terminal::new(CrosstermBackend::new(io::BufWriter::new(io::stdout())))?,
            chunks: keyboard::listen()?,
            waiting: VecDeque::new(),
            size: terminal::size().ok(),
            is_ended,
            is_interrupted,
            joins_sequences: true,
            editing_keys,
        })
    }

    /// Draws a frame, unless keys are waiting that would change it at once.
    pub(crate) fn draw(&mut self, frame: impl FnOnce(&mut Frame)) {
        if self.waiting.is_empty() && self.screen.draw(frame).is_err() {
            self.is_ended.store(true, Relaxed);
        }
    }

    /// Makes the next frame be drawn whole.
    pub(crate) fn repaint(&mut self) {
        let _ = execute!(self.screen.backend_mut(), Clear(ClearType::All));
        self.screen.swap_buffers();
    }

    pub(crate) fn ring(&mut self) {
        let _ = self.screen.backend_mut().write_all(b"\x07");
    }

    /// Waits for something to happen, but not past `deadline`.
    pub(crate) fn next(&mut self, deadline: Option<Instant>) -> Input {
        loop {
            if self.is_ended.load(Relaxed) {
                return Input::End;
            } else if self.is_interrupted.swap(false, Relaxed) {
                return Input::Byte(CTRL_C);
            } else if let Some(byte) = self.waiting.pop_front() {
                return self.key_from(byte);
            }
            let left = deadline.map_or(POLL, |deadline| deadline.saturating_duration_since(Instant::now()));
            match self.chunks.recv_timeout(left.min(POLL)) {
                Ok(chunk) => self.waiting.extend(chunk),
                Err(RecvTimeoutError::Disconnected) => return Input::End,
                Err(RecvTimeoutError::Timeout) => {
                    let size = terminal::size().ok();
                    if std::mem::replace(&mut self.size, size) != size {
                        return Input::Resized;
                    }
                }
            }
            if left.is_zero() {
                return Input::Time;
            }
        }
    }

    fn key_from(&mut self, byte: u8) -> Input {
        let starts_sequence =
            self.joins_sequences && byte == ESCAPE && matches!(self.waiting.front(), Some(b'[' | b'O'));
        match self.waiting.iter().skip(1).position(|&byte| byte >= b'@').filter(|_| starts_sequence) {
            Some(length) => Input::Special(self.waiting.drain(..length + 2).next_back().unwrap_or(byte)),
            None => Input::Byte(byte),
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // The panic's hook has restored it, and clearing again would wipe the message.
        if !std::thread::panicking() {
            let _ = self.screen.show_cursor();
            restore();
        }
    }
}
