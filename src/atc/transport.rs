//! Watching a game that plays itself: pause, step, back and speed.

use std::time::{Duration, Instant};

use atc::{Command, Field, Game, Layout, Trouble};
use ratatui::{style::Color, text::Line};

use super::view::{Scene, View};
use crate::{
    failure::Result,
    terminal::{CTRL_C, CTRL_L, ESCAPE, Input, Terminal},
};

/// Updates a second.
const SPEEDS: [f64; 9] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];

/// A game that can be looked at update by update.
pub(super) trait Reel {
    /// The game at this clock, or at the nearest that there is, and the commands given next.
    fn at(&mut self, clock: u64) -> (Game, Vec<Command>);

    /// The clock at the end, once that is known.
    fn last_clock(&self) -> Option<u64>;
}

pub(super) fn watch(field: &Field, reel: &mut impl Reel, layout: Layout, is_classic: bool) -> Result {
    let help = [
        "space  pause, play",
        "← →    step (, .)",
        "↑ ↓    speed (+ -)",
        "< >    jump by 25",
        "g G    start, end",
        "q      quit",
    ];
    let view = View::new(field, is_classic, help.map(String::from).to_vec());
    let mut terminal = Terminal::open()?;
    let (mut clock, mut speed, mut is_paused) = (1, 3, false);
    let mut shown_at = Instant::now();
    loop {
        let (game, commands) = reel.at(clock);
        clock = game.sky().clock;
        let is_at_end = reel.last_clock() == Some(clock);
        let mut scene = Scene { radar: Some(game.seen()), panel: Some(game.seen()), ..Scene::default() };
        let state = match is_paused {
            _ if is_at_end => "The end".into(),
            true => "Paused".into(),
            false => format!("{} a second", SPEEDS[speed]),
        };
        let of = reel.last_clock().map_or(String::new(), |last| format!(" of {last}"));
        scene.input[0] = match commands[..] {
            [command] => command.echo(),
            _ => commands.iter().map(|command| command.keys(layout) + "  ").collect(),
        }
        .into();
        scene.input[1] = format!("Update {clock}{of}. {state}. Space , . + - q").into();
        if let Some(loss) = game.loss() {
            scene.input[0] =
                if is_classic { loss.to_string().into() } else { Line::styled(loss.to_string(), Color::Red) };
            scene.troubles = vec![Trouble { updates: 0, loss }];
        }
        terminal.draw(|frame| _ = view.draw(frame, &scene));

        let next_frame = shown_at + Duration::from_secs_f64(1.0 / SPEEDS[speed]);
        let before = clock;
        match terminal.next((!is_paused && !is_at_end).then_some(next_frame)) {
            Input::End | Input::Byte(b'q' | CTRL_C | ESCAPE) => return Ok(()),
            Input::Time => clock += 1,
            Input::Byte(b' ' | b'p') => is_paused = !is_paused,
            Input::Special(b'C') | Input::Byte(b'.' | b'l' | b'\r' | b'\n') => {
                (clock, is_paused) = (clock + 1, true)
            }
            Input::Special(b'D') | Input::Byte(b',' | b'h' | b'b') => (clock, is_paused) = (clock - 1, true),
            Input::Special(b'A') | Input::Byte(b'+' | b'=') => speed = (speed + 1).min(SPEEDS.len() - 1),
            Input::Special(b'B') | Input::Byte(b'-') => speed = speed.saturating_sub(1),
            Input::Byte(b'>') => clock += 25,
            Input::Byte(b'<') => clock = clock.saturating_sub(25),
            Input::Special(b'H') | Input::Byte(b'g') => clock = 1,
            Input::Special(b'F') | Input::Byte(b'G') => clock = reel.last_clock().unwrap_or(clock),
            Input::Byte(CTRL_L) => terminal.repaint(),
            _ => {}
        }
        if clock != before {
            shown_at = Instant::now();
        }
    }
}
