//! The questions about atc, and its radar as JSON.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use atc::{BUILT_IN, Cell, Command, Field, Game, GateKind, Layout, Plane, Playback, Replay, Shift};
use diagnostic::Diagnostic;
use input::names;
use serde_json::{Value, json};

use crate::{Job, Remark, request::Request};

/// The most planes of a game that is recorded, and the most updates that one answer shows.
const MOST_RECORDED: u64 = 1_000_000;
const MOST_FRAMES: u64 = 1000;

/// The name and text of a built-in field, or else of the field whose text is given.
pub fn field(given: &str) -> diagnostic::Result<(&str, &str)> {
    if given.contains(';') {
        Ok(("own field", given))
    } else {
        names::choose("field", given, &BUILT_IN.map(|field| (field.0, field)))
    }
}

/// A field's map.
pub fn map(field: &Field) -> Value {
    let place = |cell: &Cell| [cell.x, cell.y];
    let gates = |kind| {
        Vec::from_iter(
            field
                .gates_of(kind)
                .iter()
                .map(|gate| json!({ "x": gate.cell.x, "y": gate.cell.y, "heading": gate.heading.degrees() })),
        )
    };
    json!({
        "width": field.width,
        "height": field.height,
        "exits": gates(GateKind::Exit),
        "airports": gates(GateKind::Airport),
        "beacons": Vec::from_iter(field.beacons.iter().map(place)),
        "lines": Vec::from_iter(field.lines.iter().map(|ends| ends.each_ref().map(place))),
    })
}

/// What the radar shows, and the commands that are given next.
pub fn frame(game: &Game, commands: &[Command]) -> Value {
    let (sky, plane) = (game.seen(), |plane: &Plane, is_flying: bool| {
        json!({
            "name": plane.callsign.to_string(), "x": plane.pose.cell.x, "y": plane.pose.cell.y, "altitude": plane.pose.altitude,
            "heading": plane.pose.heading.degrees(), "cleared": plane.cleared, "fuel": plane.fuel,
            "destination": plane.destination.to_string(), "is_flying": is_flying,
        })
    });
    json!({
        "clock": sky.clock,
        "safe": sky.safe,
        "planes": Vec::from_iter(sky.flying().map(|it| plane(it, true)).chain(sky.parked().map(|it| plane(it, false)))),
        "commands": Vec::from_iter(commands.iter().map(|command| command.echo())),
        "loss": game.loss().map(|loss| loss.to_string()),
    })
}

pub(crate) const QUESTIONS: &[crate::Entry] = &[];

pub(crate) fn answer(name: &str, request: Request, job: Job) -> crate::Reply<String> {
    match name {
        "fields" => request.reply(&json!({ "fields": BUILT_IN.map(|(name, _)| name) })),
        "autopilot" => autopilot(request, job),
        "replay" => replay(request),
        _ => Err(crate::unknown(name)),
    }
}

fn autopilot(mut request: Request, job: Job) -> crate::Reply<String> {
    let given = request.take("field")?.unwrap_or(BUILT_IN[0].0.to_owned());
    let (name, text) = field(&given).map_err(|error| Remark::at("field", error))?;
    let field = Field::parse(text).map_err(|error| Remark::within("field", text, &error))?;
    let seed = request.take("seed")?.unwrap_or(crate::new_seed() as i32);
    let (planes, records) = (request.take("planes")?.unwrap_or(1000), request.switch("record")?);
    if records && planes > MOST_RECORDED {
        return Err(Remark::at("planes", Diagnostic::new("a recorded game has a limit of 1,000,000 planes")));
    }
    request.finish()?;
    let (mut shift, mut keys) = (Shift::new(Arc::new(field), seed), String::new());
    while !shift.is_over(planes) && !job.cancel.load(Relaxed) && keys.len() < 100 << 20 {
        let commands = shift.step();
        if records {
            keys.extend(
                commands.iter().map(|command| command.keys(Layout::Qwerty) + "\n").chain(["\n".into()]),
            );
        }
        (job.progress)(shift.game().sky().safe, planes);
    }
    request.reply_with(
        &shift.flight(),
        json!({ "replay": records.then(|| Replay::new(name, text, seed, &keys, shift.game())) }),
    )
}

fn replay(mut request: Request) -> crate::Reply<String> {
    let replay = Replay::parse(&encoding_rs::UTF_8.decode(request.file()?).0)?;
    let (name, seed, playback) = (replay.name.clone(), replay.seed, Playback::new(replay)?);
    let (from, count) = (
        request.take::<u64>("from")?.unwrap_or(1).max(1),
        request.take("count")?.unwrap_or(0).min(MOST_FRAMES),
    );
    let frames = (from..=playback.last_clock()).take(count as usize).map(|clock| playback.at(clock));
    let frames = Vec::from_iter(frames.map(|(game, commands)| frame(&game, &commands)));
    let (end, _) = playback.at(u64::MAX);
    let loss = end.loss().map(|loss| loss.to_string());
    request.reply(&json!({ "field": name, "seed": seed, "safe": end.sky().safe, "updates": end.sky().clock, "loss": loss, "map": map(end.field()), "frames": frames }))
}
