//! A whole game: played, scored, recorded and, if the player asks, reviewed.

use std::{path::Path, time::Instant};

use atc::{Console, Keyboard, Replay, scores::Score};

use super::{
    fields::{self, Entry},
    records, review,
    session::{Ending, Kind, Session},
};
use crate::{failure::Result, output, terminal::Terminal};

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
    let console = Console::new(chosen.field.clone(), seed, keyboard);
    let mut session = Session::new(console, keyboard, if is_coached { Kind::Practice } else { Kind::Plain });
    let ending = session.run(&mut Terminal::open()?);

    let game = session.console.game();
    let score = is_scored.then(|| {
        let (user, host) = (whoami::username().unwrap_or_default(), whoami::hostname().unwrap_or_default());
        Score::new(&user, &host, &chosen.name, [game.sky().safe, game.sky().clock, start.elapsed().as_secs()])
    });
    // Both are written before anything is printed, since the terminal may be gone.
    let table = records::log_score(score_file, score);
    let replay = Replay::new(&chosen.name, &chosen.text, seed, session.console.history(), game);
    let kept = records::keep_replay(&replay);
    let tip = if keyboard.is_classic || kept.is_err() { String::new() } else { tip(seed, &session, ending) };
    let shown = table.map(|table| _ = output::print(&(table + &tip)));
    match (shown, kept) {
        (Err(score), Err(replay)) => {
            score.tell();
            Err(replay)
        }
        (Ok(()), Ok(())) if ending == Ending::Review => review::offer(replay, keyboard.layout),
        (shown, kept) => shown.and(kept),
    }
}

fn tip(seed: i32, session: &Session, ending: Ending) -> String {
    let review = match session.console.game().loss() {
        Some(_) if ending != Ending::Review => "To see where it was lost, run `theorycraft atc review`.\n",
        _ => "",
    };
    format!("The seed was {seed}. To watch this game again, run `theorycraft atc replay`.\n{review}")
}

/// A practice game from some point in a replay. Gives its own replay if the player asks for a review of that.
pub(super) fn play_on(replay: &Replay, console: Console, keyboard: Keyboard) -> Result<Option<Replay>> {
    let mut session = Session::new(console, keyboard, Kind::Practice);
    session.is_paused = true;
    let ending = session.run(&mut Terminal::open()?);
    let played = Replay::new(
        &replay.name,
        &replay.field,
        replay.seed,
        session.console.history(),
        session.console.game(),
    );
    records::keep_replay(&played)?;
    output::print(&tip(replay.seed, &session, ending))?;
    Ok((ending == Ending::Review).then_some(played))
}
