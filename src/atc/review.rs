//! `atc review`.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use ask::atc::{GivenOrder, Review, ReviewRequest, WayOut};
use atc::{Console, Field, Game, Keyboard, Layout, Replay};
use diagnostic::printable;
use input::numbers::counted;
use ratatui::{style::Color, text::Line};

use super::{
    LayoutFlag, play, records,
    view::{Scene, View},
};
use crate::{
    failure::Result,
    files::Force,
    job,
    output::{self, Format, FormatArg, wrapped},
    source,
    terminal::{CTRL_C, ESCAPE, Input, Terminal},
};

/// The orders of each side that are listed.
const MOST_ORDERS: usize = 6;

/// Find the last moment at which a lost game could have been saved, and play on from there
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  theorycraft examples lost-game | theorycraft atc review - --save rescue.json"
)]
pub(super) struct Args {
    /// The replay's file [default: your last game]
    file: Option<PathBuf>,
    /// Write the rescue as a replay: your game up to that moment, and the autopilot's after it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    layout: LayoutFlag,
    #[command(flatten)]
    output: FormatArg,
}

fn orders(heading: &str, orders: &[GivenOrder]) -> String {
    let row = |it: &GivenOrder| format!("  At {:<5} {:<9} {}\n", it.update, it.keys, it.words);
    let more = orders.len().saturating_sub(MOST_ORDERS);
    let more = if more > 0 { format!("  and {more} more\n") } else { String::new() };
    format!("{heading}\n{}{more}", String::from_iter(orders.iter().take(MOST_ORDERS).map(row)))
}

fn report(review: &Review) -> String {
    let Review { updates, safe, loss, rule, .. } = review;
    let lost =
        wrapped("", &format!("At update {updates}, with {} safe: {loss} {rule}", counted(*safe, "plane")));
    let Some(way_out) = &review.rescue else {
        return lost
            + "The autopilot could not have saved it either, at any update in that plane's flight.\n";
    };
    let clock = way_out.sky.clock;
    let played = if way_out.played.is_empty() {
        "You gave the planes in danger no order from then on.\n".into()
    } else {
        orders("From then on, you ordered:", &way_out.played)
    };
    let instead = if way_out.instead.is_empty() {
        "It would have been enough to give no order then.\n".into()
    } else {
        orders("This would have worked, with any planes near it making room:", &way_out.instead)
    };
    format!(
        "{}\n{lost}\nThe last chance was at update {clock}, {} before. The sky then is shown above.\n{played}{instead}",
        way_out.screen,
        counted(updates - clock, "update")
    )
}

/// Shows the sky at the last chance, and says whether the player wants to play on from there.
fn wants_to_play_on(review: &Review, way_out: &WayOut, game: &Game) -> Result<bool> {
    let view = View::new(game.field(), false, ["p  play on from here".into(), "q  quit".into()].into());
    let typed = |lead: &str, orders: &[GivenOrder]| {
        let keys = Vec::from_iter(orders.iter().map(|it| it.keys.as_str()));
        format!("{lead} {}.", if keys.is_empty() { "nothing".into() } else { keys.join(" ") })
    };
    let scene = Scene {
        radar: Some(game.seen()),
        panel: Some(game.seen()),
        troubles: game.seen().forecast(review.updates - way_out.sky.clock),
        input: [
            Line::styled(
                typed(&format!("Last chance, at update {}. You typed", way_out.sky.clock), &way_out.played),
                Color::Yellow,
            ),
            Line::styled(typed("This would have worked:", &way_out.instead), Color::Green),
            "Press p to play on from here, unscored, or q to quit.".into(),
        ],
        ..Scene::default()
    };
    let mut terminal = Terminal::open()?;
    loop {
        terminal.draw(|frame| _ = view.draw(frame, &scene));
        match terminal.next(None) {
            Input::Byte(b'p' | b'P') => return Ok(true),
            Input::Byte(b'q' | b'Q' | CTRL_C | ESCAPE) | Input::End => return Ok(false),
            _ => {}
        }
    }
}

/// Plays on if the player wants to, and gives that game if they then want it reviewed too.
fn offer_to_play_on(review: &Review, layout: Layout) -> Result<Option<Replay>> {
    let has_player = io::stdin().is_terminal() && io::stdout().is_terminal();
    let Some(way_out) = review.rescue.as_ref().filter(|_| has_player) else { return Ok(None) };
    let (replay, keyboard) = (&way_out.replay, Keyboard { layout, is_classic: false });
    let console =
        Console::resumed(Field::parse(&replay.field)?.into(), replay.seed, &way_out.start, keyboard);
    if wants_to_play_on(review, way_out, console.game())? {
        play::play_on(replay, console, keyboard)
    } else {
        Ok(None)
    }
}

/// Reviews a game that has just been lost, and each that is played on from it.
pub(super) fn offer(replay: Replay, layout: Layout) -> Result {
    let mut next = Some(replay);
    while let Some(replay) = next {
        let file = ask::File { name: None, bytes: Box::new(io::Cursor::new(replay.to_json())) };
        let review = job::ask(ReviewRequest { layout }, Some(file), "")?.figures;
        output::print(&report(&review))?;
        next = offer_to_play_on(&review, layout)?;
    }
    Ok(())
}

impl Args {
    pub(super) fn run(self) -> Result {
        let layout = self.layout.get();
        let file = source::file(&self.file.map_or_else(records::last_replay, Ok)?)?;
        let destination = self.save.as_deref().map(|path| self.force.claim(path)).transpose()?;
        let answer = job::ask(ReviewRequest { layout }, Some(file), "")?;
        let review = &answer.figures;
        if let Some((destination, way_out)) = destination.as_ref().zip(review.rescue.as_ref()) {
            destination.write(way_out.replay.to_json().as_bytes())?;
            if destination.is_standard_output() {
                return Ok(());
            }
        }
        match self.output.format {
            Format::Json => output::print_json(&answer),
            Format::Csv => output::print_csv(super::columns(
                &["field", "seed", "safe", "updates", "loss", "last_chance"],
                &[review],
            )),
            Format::Table => {
                output::print(&report(review))?;
                if let Some(path) = self.save.filter(|_| review.rescue.is_some()) {
                    return output::print(&format!(
                        "\nThe rescue is saved in {}.\n",
                        printable(&path.to_string_lossy())
                    ));
                }
                offer_to_play_on(review, layout)?.map_or(Ok(()), |replay| offer(replay, layout))
            }
        }
    }
}
