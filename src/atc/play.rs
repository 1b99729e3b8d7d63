//! A game at the keyboard.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use atc::{Autopilot, Console, Key, Keyboard, Replay, Response, scores::Score};
use ratatui::{style::Color, text::Line};

use super::{
    fields::{self, Entry},
    records,
    view::{self, Scene, View},
};
use crate::{
    failure::Result,
    output,
    terminal::{CTRL_C, CTRL_L, Input, Terminal},
};

const CTRL_BACKSLASH: u8 = 28;
const CTRL_Z: u8 = 26;

struct Session {
    console: Console,
    keyboard: Keyboard,
    view: View,
    coach: Option<Autopilot>,
    advice: Option<String>,
    is_quitting: bool,
}

pub(super) fn play(
    entry: &Entry,
    seed: i32,
    keyboard: Keyboard,
    is_coached: bool,
    score_file: Option<&Path>,
) -> Result {
    let start = Instant::now();
    let (chosen, _) = fields::open(entry.read()?)?;
    let is_scored = entry.is_listed && !is_coached;
    score_file.filter(|_| is_scored).map_or(Ok(()), records::check_score_file)?;
    let mut session = Session {
        console: Console::new(chosen.field.clone(), seed, keyboard),
        keyboard,
        view: View::new(&chosen.field, keyboard.is_classic, view::key_summary(keyboard.layout, is_coached)),
        coach: is_coached.then(|| Autopilot::new(&chosen.field)),
        advice: None,
        is_quitting: false,
    };
    session.run(Terminal::open()?);

    let game = session.console.game();
    let score = is_scored.then(|| {
        let (user, host) = (whoami::username().unwrap_or_default(), whoami::hostname().unwrap_or_default());
        Score::new(&user, &host, &chosen.name, [game.sky().safe, game.sky().clock, start.elapsed().as_secs()])
    });
    // Both are written before anything is printed, since the terminal may be gone.
    let table = records::log_score(score_file, score);
    let kept =
        records::keep_replay(&Replay::new(&chosen.name, &chosen.text, seed, session.console.history(), game));
    let tip = if keyboard.is_classic || kept.is_err() {
        String::new()
    } else {
        format!("The seed was {seed}. To watch this game again, run `theorycraft atc replay`.\n")
    };
    let shown = table.map(|table| _ = output::print(&(table + &tip)));
    match (shown, kept) {
        (Err(score), Err(replay)) => {
            score.tell();
            Err(replay)
        }
        (shown, kept) => shown.and(kept),
    }
}

impl Session {
    fn run(&mut self, mut terminal: Terminal) {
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
            let is_lost = self.console.game().loss().is_some();
            let response = match terminal.next(next_update.filter(|_| !is_lost)) {
                Input::End => return,
                Input::Resized | Input::Byte(CTRL_Z) => continue,
                Input::Byte(CTRL_L) => {
                    terminal.repaint();
                    continue;
                }
                Input::Byte(b' ' | CTRL_C | CTRL_BACKSLASH) if is_lost => return,
                _ if is_lost => continue,
                Input::Time => {
                    self.console.update();
                    Response::Updated
                }
                Input::Byte(b'y') if self.is_quitting => return,
                Input::Byte(byte) => self.press(byte, terminal.editing_keys),
                Input::Special(_) => Response::Bell,
            };
            match response {
                Response::Quiet => {}
                Response::Bell => terminal.ring(),
                Response::Updated => (next_update, self.advice) = (Some(Instant::now() + interval), None),
            }
        }
    }

    fn press(&mut self, byte: u8, [erase, kill]: [u8; 2]) -> Response {
        let was_quitting = std::mem::replace(&mut self.is_quitting, matches!(byte, CTRL_C | CTRL_BACKSLASH));
        let key = match byte {
            _ if was_quitting || self.is_quitting => return Response::Quiet,
            b'\t' if let Some(coach) = &mut self.coach => {
                self.advice = Some(match coach.advice(self.console.game().seen()) {
                    Some(command) => {
                        format!("Coach: type {} for {}", command.keys(self.keyboard.layout), command.echo())
                    }
                    None => "Coach: no plane needs an order. Press Enter to go on.".into(),
                });
                return Response::Quiet;
            }
            b'\r' | b'\n' => {
                self.advice = None;
                Key::Enter
            }
            _ if byte == erase => Key::Erase,
            _ if byte == kill => Key::Kill,
            // Terminals disagree on what Backspace sends, and often with their own settings.
            8 | 127 if !self.keyboard.is_classic => Key::Erase,
            _ => Key::Byte(byte),
        };
        self.console.press(key)
    }

    fn scene(&self) -> Scene<'_> {
        let (console, prompt) = (&self.console, self.console.prompt());
        let mut scene = Scene { radar: console.radar(), panel: console.panel(), ..Scene::default() };
        let coloured = |text: String, colour: Color| {
            if self.view.is_classic { Line::raw(text) } else { Line::styled(text, colour) }
        };
        if let Some(loss) = console.game().loss() {
            scene.input = [
                coloured(loss.to_string(), Color::Red),
                Line::default(),
                "Hit space for top players list...".into(),
            ];
            (scene.cursor, scene.troubles) = (Some(2), vec![atc::Trouble { updates: 0, loss }]);
            return scene;
        }

        (scene.input[0], scene.cursor, scene.addressee) = (prompt.echo().into(), Some(0), prompt.addressee());
        if let Some((message, columns)) = prompt.refusal() {
            scene.input[1] = coloured(" ".repeat(columns.start) + &"^".repeat(columns.len()), Color::Yellow);
            scene.input[2] = coloured(message.into(), Color::Yellow);
        }
        if let Some(advice) = &self.advice {
            scene.input[1] = coloured(advice.clone(), Color::Green);
        }
        if self.is_quitting {
            (scene.input[2], scene.cursor) = ("Really quit? (y/n) ".into(), Some(2));
        }
        if !self.view.is_classic {
            scene.warn(console.game().seen());
        }
        scene
    }
}
