//! `atc/replay`.

use atc::{Playback, Replay};
use diagnostic::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{FieldFile, RadarFrame, RadarMap};
use crate::{Context, Question};

/// The most updates that one answer shows.
const MOST_FRAMES: u64 = 1000;

/// Asks how a recorded game went. The replay is the request's file.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "AtcReplayRequest")]
pub struct ReplayRequest {
    /// The first update to show. A game starts at 1.
    pub from: Option<u64>,
    /// How many updates to show, none by default. An answer has 1,000 at most.
    pub count: Option<u64>,
}

/// A recorded game, which has been played again and checked.
#[derive(Serialize, JsonSchema)]
pub struct ReplayedGame {
    /// The field's name.
    pub field: String,
    /// The game's seed.
    pub seed: i32,
    /// The planes that arrived.
    pub safe: u64,
    /// The clock at the end.
    pub updates: u64,
    /// The game's message, if it was lost.
    pub loss: Option<String>,
    /// The field.
    pub map: RadarMap,
    /// The updates that were asked for.
    pub frames: Vec<RadarFrame>,
}

impl Question for ReplayRequest {
    const NAME: &'static str = "atc/replay";
    type Figures = ReplayedGame;

    fn answer(self, context: &mut Context) -> Result<ReplayedGame> {
        let cancel = context.job.cancel;
        let (field, seed, playback) = context.read_stored(|text| {
            let replay = Replay::parse(text)?;
            let field = FieldFile { name: replay.name.clone(), text: replay.field.as_str().into() };
            Ok((field, replay.seed, Playback::unless_cancelled(replay, cancel)?))
        })?;
        let (field, reading) = field.read_all(context);
        context.warn(reading.remarks);

        let clocks = self.from.unwrap_or(1).max(1)..=playback.last_clock();
        let shown = clocks.take(self.count.unwrap_or(0).min(MOST_FRAMES) as usize);
        let (end, _) = playback.at(playback.last_clock());
        Ok(ReplayedGame {
            field: field.name,
            seed,
            safe: end.sky().safe,
            updates: end.sky().clock,
            loss: end.loss().map(|loss| loss.to_string()),
            map: RadarMap::of(end.field()),
            frames: shown
                .map(|clock| playback.at(clock))
                .map(|(game, commands)| RadarFrame::of(&game, &commands))
                .collect(),
        })
    }
}
