//! `atc/review`.

use atc::{Layout, Playback, Replay, Rescue, Timed, screen};
use diagnostic::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{RadarFrame, RadarMap};
use crate::{Context, Question};

/// Asks where a lost game could still have been saved. The replay is the request's file.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "AtcReviewRequest")]
pub struct ReviewRequest {
    /// The keyboard that the orders' keys are for.
    #[serde(default)]
    pub layout: Layout,
}

/// How a game was lost, and its last way out.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "AtcReview")]
pub struct Review {
    /// The field's name.
    pub field: String,
    /// The game's seed.
    pub seed: i32,
    /// The planes that arrived.
    pub safe: u64,
    /// The clock when it was lost.
    pub updates: u64,
    /// The game's message.
    pub loss: String,
    /// The rule that was broken, and how to keep it.
    pub rule: &'static str,
    /// The field.
    pub map: RadarMap,
    /// The last update at which the autopilot could have saved the game. `None` if it could at none.
    pub last_chance: Option<u64>,
    /// The sky at that update, and the way out.
    pub rescue: Option<WayOut>,
}

/// The last update at which a game could be saved.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "AtcWayOut")]
pub struct WayOut {
    /// The planes.
    pub sky: RadarFrame,
    /// The same as the terminal shows it.
    pub screen: String,
    /// The player's orders from then on, for the planes that were lost and those near them.
    pub played: Vec<GivenOrder>,
    /// The autopilot's for the same planes, until the time of the loss.
    pub instead: Vec<GivenOrder>,
    /// The player's keys up to then, from which `atc/play` can go on.
    pub start: String,
    /// The player's game up to then, and the autopilot's for 50 updates past the loss or more.
    pub replay: Replay,
}

/// An order, and when it is given.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "AtcGivenOrder")]
pub struct GivenOrder {
    /// The clock.
    pub update: u64,
    /// What is typed.
    pub keys: String,
    /// The same as the prompt spells it out.
    pub words: String,
}

impl Question for ReviewRequest {
    const NAME: &'static str = "atc/review";
    type Figures = Review;

    fn answer(self, context: &mut Context) -> Result<Review> {
        let cancel = context.job.cancel;
        let (replay, playback) = context.read_stored(|text| {
            let replay = Replay::parse(text)?;
            Ok((replay.clone(), Playback::unless_cancelled(replay, cancel)?))
        })?;
        let (end, _) = playback.at(playback.last_clock());
        let _lease = super::autopilot::lease_one(&context.job, end.field())?;
        let rescue = Rescue::find(&replay, &playback, cancel)?;
        let loss = end.loss().expect("only a lost game is reviewed");
        let order = |(update, command): Timed| GivenOrder {
            update,
            keys: command.keys(self.layout),
            words: command.echo(),
        };
        Ok(Review {
            field: replay.name,
            seed: replay.seed,
            safe: end.sky().safe,
            updates: end.sky().clock,
            loss: loss.to_string(),
            rule: loss.cause.rule(),
            map: RadarMap::of(end.field()),
            last_chance: rescue.as_ref().map(|it| it.game.sky().clock),
            rescue: rescue.map(|Rescue { game, keys, played, instead, replay }| WayOut {
                sky: RadarFrame::of(&game, &[]),
                screen: screen::text(game.seen()),
                played: played.into_iter().map(order).collect(),
                instead: instead.into_iter().map(order).collect(),
                start: keys,
                replay,
            }),
        })
    }
}
