//! A game or a lesson at the keyboard.

use std::time::{Duration, Instant};

use atc::{Advice, Coach, Console, Key, Keyboard, Lesson, Response};
use ratatui::{
    style::{Color, Stylize},
    text::Line,
};

use super::view::{self, Scene, View};
use crate::terminal::{CTRL_C, CTRL_L, Input, Terminal};

const CTRL_BACKSLASH: u8 = 28;
const CTRL_Z: u8 = 26;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// As in the original, it cannot be paused.
    Plain,
    /// It has a coach, and can be paused.
    Practice,
    /// It has no clock.
    Lesson(&'static Lesson),
}

/// What the player chose to do next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Leave,
    Review,
    /// To go on to the next lesson, or to try this one again.
    GoOn,
}

/// What Tab has shown.
enum Help {
    Order(Advice),
    Words(String),
}

pub(super) struct Session {
    pub(super) console: Console,
    keyboard: Keyboard,
    kind: Kind,
    view: View,
    coach: Option<Coach>,
    help: Option<Help>,
    pub(super) is_paused: bool,
    is_quitting: bool,
}

impl Session {
    pub(super) fn new(console: Console, keyboard: Keyboard, kind: Kind) -> Self {
        let keys: &[&str] = match kind {
            Kind::Plain => &["? hint     ^C quit"],
            Kind::Practice => &["Space: pause", "Tab coach  ^C quit"],
            Kind::Lesson(_) => &["Tab hint   ^C quit"],
        };
        let view =
            View::new(console.game().field(), keyboard.is_classic, view::key_summary(keyboard.layout, keys));
        Self { console, keyboard, kind, view, coach: None, help: None, is_paused: false, is_quitting: false }
    }

    fn is_over(&self) -> bool {
        match self.kind {
            Kind::Lesson(lesson) => lesson.verdict(&self.console).is_some(),
            _ => self.console.game().loss().is_some(),
        }
    }

    /// The clock stands while the coach's order is read and typed.
    fn is_waiting(&self) -> bool {
        self.is_paused || matches!(self.kind, Kind::Lesson(_)) || matches!(self.help, Some(Help::Order(_)))
    }

    /// What a key means once it is over.
    fn ending(&self, byte: u8) -> Option<Ending> {
        match (byte, self.kind) {
            (CTRL_C | CTRL_BACKSLASH, _) | (b'q', Kind::Lesson(_)) => Some(Ending::Leave),
            (b' ', Kind::Lesson(_)) => Some(Ending::GoOn),
            (b' ', _) => Some(Ending::Leave),
            (b'R', Kind::Plain | Kind::Practice) if !self.keyboard.is_classic => Some(Ending::Review),
            _ => None,
        }
    }

    pub(super) fn run(&mut self, terminal: &mut Terminal) -> Ending {
        terminal.joins_sequences = !self.keyboard.is_classic;
        let interval = Duration::from_secs(self.console.game().field().update.into());
        // The timer starts once there has been room to show the radar.
        let mut next_update = None;
        loop {
            terminal.draw(|frame| {
                if self.view.draw(frame, &self.scene()) {
                    next_update.get_or_insert_with(|| Instant::now() + interval);
                }
            });
            let is_over = self.is_over();
            next_update = next_update.filter(|_| !is_over && !self.is_waiting());
            let response = match terminal.next(next_update) {
                Input::End => return Ending::Leave,
                Input::Resized | Input::Byte(CTRL_Z) => continue,
                Input::Byte(CTRL_L) => {
                    terminal.repaint();
                    continue;
                }
                Input::Byte(byte) if is_over && let Some(ending) = self.ending(byte) => return ending,
                _ if is_over => continue,
                Input::Time => {
                    self.console.update();
                    Response::Updated
                }
                Input::Byte(b'y') if self.is_quitting => return Ending::Leave,
                Input::Byte(byte) => self.press(byte, terminal.editing_keys),
                Input::Special(_) => Response::Bell,
            };
            match response {
                Response::Quiet => {}
                Response::Bell => terminal.ring(),
                Response::Updated => (next_update, self.help) = (Some(Instant::now() + interval), None),
            }
        }
    }

    fn ask_for_help(&mut self) -> Help {
        if let Kind::Lesson(lesson) = self.kind
            && let Some(hint) = lesson.hint(&self.console, self.keyboard.layout)
        {
            return Help::Words(hint);
        }
        let sky = self.console.game().seen();
        let coach = self.coach.get_or_insert_with(|| Coach::new(sky.field));
        let first = coach.advise(sky).into_iter().next();
        first.map_or_else(|| Help::Words(format!("Coach: {}", coach.outlook(sky))), Help::Order)
    }

    fn press(&mut self, byte: u8, [erase, kill]: [u8; 2]) -> Response {
        let was_quitting = std::mem::replace(&mut self.is_quitting, matches!(byte, CTRL_C | CTRL_BACKSLASH));
        let key = match (byte, self.kind) {
            _ if was_quitting || self.is_quitting => return Response::Quiet,
            (b'\t', Kind::Practice | Kind::Lesson(_)) => {
                self.console.forget_refusal();
                self.help = Some(self.ask_for_help());
                return Response::Quiet;
            }
            (b' ', Kind::Practice) => {
                self.is_paused = !self.is_paused;
                return Response::Quiet;
            }
            (b'\r' | b'\n', _) => Key::Enter,
            _ if byte == erase => Key::Erase,
            _ if byte == kill => Key::Kill,
            // Terminals disagree on what Backspace sends, and often with their own settings.
            (8 | 127, _) if !self.keyboard.is_classic => Key::Erase,
            _ => Key::Byte(byte),
        };
        let response = self.console.press(key);
        // Several orders can be due at one update, so the coach goes on to the next.
        if key == Key::Enter && response == Response::Quiet && self.help.is_some() {
            self.help = Some(self.ask_for_help());
        }
        response
    }

    fn coloured(&self, text: impl Into<String>, colour: Color) -> Line<'static> {
        if self.view.is_classic { Line::raw(text.into()) } else { Line::styled(text.into(), colour) }
    }

    fn scene(&self) -> Scene<'_> {
        let console = &self.console;
        let mut scene = Scene { radar: console.radar(), panel: console.panel(), ..Scene::default() };
        scene.troubles.extend(console.game().loss().map(|loss| atc::Trouble { updates: 0, loss }));
        match (self.kind, console.game().loss()) {
            (Kind::Lesson(lesson), _) if let Some(verdict) = lesson.verdict(console) => {
                let (colour, next) = match verdict.is_passed {
                    true => (Color::Green, "Press space to go on, or q to stop."),
                    false => (Color::Yellow, "Press space to try again, or q to stop."),
                };
                scene.note = vec![lesson.title.bold().into(), self.coloured(verdict.text, colour)];
                (scene.input[2], scene.cursor) = (next.into(), Some(2));
            }
            (_, Some(loss)) => {
                let offer = if self.view.is_classic {
                    ""
                } else {
                    "Press Shift-R to see where it could have been saved."
                };
                scene.input = [
                    self.coloured(loss.to_string(), Color::Red),
                    offer.into(),
                    "Hit space for top players list...".into(),
                ];
                scene.cursor = Some(2);
            }
            (Kind::Lesson(lesson), None) => {
                scene.note = vec![lesson.title.bold().into(), lesson.briefing.into()];
                self.add_input(&mut scene);
            }
            (_, None) => self.add_input(&mut scene),
        }
        scene
    }

    fn add_input<'a>(&'a self, scene: &mut Scene<'a>) {
        let prompt = self.console.prompt();
        (scene.input[0], scene.cursor, scene.addressee) = (prompt.echo().into(), Some(0), prompt.addressee());
        match (prompt.refusal(), &self.help) {
            (Some((message, columns)), _) => {
                scene.input[1] =
                    self.coloured(" ".repeat(columns.start) + &"^".repeat(columns.len()), Color::Yellow);
                scene.input[2] = self.coloured(message, Color::Yellow);
            }
            (None, Some(Help::Order(Advice { command, reason, route }))) => {
                let order =
                    format!("Coach: type {} ({})", command.keys(self.keyboard.layout), command.echo());
                [scene.input[1], scene.input[2]] =
                    [&order, reason].map(|line| self.coloured(line, Color::Green));
                scene.route = route;
            }
            (None, Some(Help::Words(words))) => scene.input[1] = self.coloured(words, Color::Green),
            (None, None) if self.is_paused => {
                scene.input[1] = "Paused. Space goes on, and Enter runs one update.".into()
            }
            (None, None) => {}
        }
        if self.is_quitting {
            (scene.input[2], scene.cursor) = ("Really quit? (y/n) ".into(), Some(2));
        }
        if !self.view.is_classic {
            scene.warn(self.console.game().seen());
        }
    }
}
