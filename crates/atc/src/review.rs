//! Where a lost game could still have been saved.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use diagnostic::{Code, Diagnostic, Result};

use crate::{Autopilot, Cause, Command, Game, Letter, Loss, Playback, Replay, Sky};

/// A rescue flies on for at least so many updates past the loss.
const FLIES_ON: u64 = 50;

/// A plane that is no further than this from one that was lost may have to make room for it.
const NEAR: u16 = 4;

/// A command, and the clock at which it is given.
pub type Timed = (u64, Command);

/// The last way out of a lost game.
pub struct Rescue {
    /// The game just after the last update at which the autopilot could have saved it.
    pub game: Game,
    /// The player's keys up to then.
    pub keys: String,
    /// The player's commands from then on, for the planes that were lost and those near them.
    pub played: Vec<Timed>,
    /// The autopilot's for the same planes, until the time of the loss.
    pub instead: Vec<Timed>,
    /// The player's game up to then, and the autopilot's after it.
    pub replay: Replay,
}

/// The autopilot's game from one moment on, with the commands before each update.
struct Flown {
    end: Game,
    commands: Vec<Vec<Command>>,
}

/// Flies until `clock`, and on until every plane that is now in the air is home. A plane that only lasts is not saved.
fn fly(autopilot: &mut Autopilot, mut game: Game, clock: u64, cancel: &AtomicBool) -> Option<Flown> {
    autopilot.forget_routes();
    if game.sky().flying().any(|plane| autopilot.is_doomed(game.sky(), plane)) {
        return None;
    }
    let mut in_the_air = Vec::from_iter(game.sky().flying().map(|plane| plane.callsign.letter));
    let mut all = Vec::new();
    while game.sky().clock < clock || !in_the_air.is_empty() {
        let mut commands = autopilot.commands(game.seen());
        commands.retain(|&command| game.obey(command).is_ok());
        all.push(commands);
        game.update();
        in_the_air.retain(|&letter| game.seen().plane(letter).is_some());
        if game.loss().is_some() || cancel.load(Relaxed) {
            return None;
        }
    }
    Some(Flown { end: game, commands: all })
}

/// Whether a plane was lost, or is near one that was.
fn is_involved(letter: Letter, loss: Loss, sky: Sky) -> bool {
    let other = if let Cause::Collision(other) = loss.cause { other } else { loss.plane };
    [loss.plane.letter, other.letter].into_iter().any(|lost| {
        lost == letter
            || sky.plane(lost).zip(sky.plane(letter)).is_some_and(|(a, b)| a.pose.gap(b.pose) <= NEAR)
    })
}

impl Rescue {
    /// `None` if the autopilot loses from every update in the life of the planes that were lost.
    pub fn find(replay: &Replay, playback: &Playback, cancel: &AtomicBool) -> Result<Option<Self>> {
        let lost_at = playback.last_clock();
        let (end, _) = playback.at(lost_at);
        let loss = end.loss().ok_or_else(|| {
            let error = Diagnostic::new("this game was not lost, so there is nothing to review");
            error.code(Code::Conflict).hint("watch it with `atc replay`")
        })?;
        // A prop's fuel lasts for twice as many updates as it has moves.
        let earliest = lost_at.saturating_sub(2 * end.field().fuel() as u64 + 2).max(1);
        let autopilot = &mut Autopilot::new(end.field());
        for clock in (earliest..lost_at).rev() {
            let (game, _) = playback.at(clock);
            let flown = fly(autopilot, game.clone(), lost_at + FLIES_ON, cancel);
            if cancel.load(Relaxed) {
                return Err(Diagnostic::new("the review was stopped before its end").code(Code::Stopped));
            }
            let Some(Flown { end, commands }) = flown else { continue };

            let keys = playback.keys_before(clock).to_owned();
            let typed =
                |update: &Vec<Command>| String::from_iter(update.iter().map(|it| format!("{it}\n"))) + "\n";
            let all_keys = keys.clone() + &String::from_iter(commands.iter().map(typed));
            let timed =
                |(clock, commands): (u64, Vec<Command>)| commands.into_iter().map(move |it| (clock, it));
            let is_involved = |(_, command): &Timed| is_involved(command.letter, loss, game.sky());
            let played = (clock..lost_at).map(|clock| (clock, playback.at(clock).1));
            return Ok(Some(Self {
                played: played.flat_map(timed).filter(is_involved).collect(),
                instead: (clock..lost_at).zip(commands).flat_map(timed).filter(is_involved).collect(),
                game,
                keys,
                replay: Replay::new(&replay.name, &replay.field, replay.seed, &all_keys, &end),
            }));
        }
        Ok(None)
    }
}
