//! Watching a game that plays itself.

use atc::{Command, Field, Game, Layout, Trouble};
use ratatui::{style::Color, text::Line};

use super::view::{Scene, View};
use crate::{
    failure::Result,
    terminal::Terminal,
    transport::{Seek, Transport},
};

/// The updates that `<` and `>` skip.
const JUMP: u64 = 25;

/// A game that can be looked at update by update.
pub(super) trait Timeline {
    /// The game at this clock, or at the nearest that there is, and the commands given next.
    fn at(&mut self, clock: u64) -> (Game, Vec<Command>);

    /// The clock at the end, once that is known.
    fn last_clock(&self) -> Option<u64>;
}

pub(super) fn watch(field: &Field, timeline: &mut impl Timeline, layout: Layout, is_classic: bool) -> Result {
    let help = [
        "space  pause, play",
        "← →    step (, .)",
        "↑ ↓    speed (+ -)",
        &format!("< >    jump by {JUMP}"),
        "g G    start, end",
        "q      quit",
    ];
    let view = View::new(field, is_classic, help.map(String::from).to_vec());
    let mut terminal = Terminal::open()?;
    let mut transport = Transport::new(2, 64);
    let mut clock = 1;
    loop {
        let (game, commands) = timeline.at(clock);
        clock = game.sky().clock;
        let is_at_end = timeline.last_clock() == Some(clock);
        let mut scene = Scene { radar: Some(game.seen()), panel: Some(game.seen()), ..Scene::default() };
        let state = transport.state(is_at_end);
        let of = timeline.last_clock().map_or(String::new(), |last| format!(" of {last}"));
        scene.input[0] = match commands[..] {
            [command] => command.echo(),
            _ => commands.iter().map(|command| command.keys(layout) + "  ").collect(),
        }
        .into();
        scene.input[1] = format!("Update {clock}{of}. {state}. Press q to quit.").into();
        if let Some(loss) = game.loss() {
            scene.input[0] =
                if is_classic { loss.to_string().into() } else { Line::styled(loss.to_string(), Color::Red) };
            scene.troubles = vec![Trouble { updates: 0, loss }];
        }
        terminal.draw(|frame| _ = view.draw(frame, &scene));

        clock = match transport.next(&mut terminal, is_at_end) {
            None => return Ok(()),
            Some(Seek::Stay) => clock,
            Some(Seek::By(updates)) => clock.saturating_add_signed(updates),
            Some(Seek::JumpOn) => clock + JUMP,
            Some(Seek::JumpBack) => clock.saturating_sub(JUMP),
            Some(Seek::Start) => 1,
            Some(Seek::End) => timeline.last_clock().unwrap_or(clock),
        };
    }
}
