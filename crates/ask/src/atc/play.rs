//! `atc/play`: a game for a front end that keeps only its keys.

use atc::{Coach, Command, Console, Game, Key, Keyboard, LESSONS, Layout, Lesson, Replay, Response};
use diagnostic::Result;
use input::{Content, names, readable};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AtcSeed, FieldFile, RadarFrame, RadarMap};
use crate::{Context, Question};

/// The timer's update, which leaves a half-typed command as it is.
const TICK: u8 = b'\t';

/// The coach starts afresh at every so many updates, a whole stretch back, so that its routes last from one question to the next.
const COACHED_STRETCH: u64 = 40;

/// Keys as they were pressed. Unlike other texts, they keep the line breaks at their ends.
#[derive(Default)]
pub struct Keystrokes(pub String);

readable!(Keystrokes as String, |value| match &value.content {
    Content::Text { text, .. } => Ok(Self(text.to_string())),
    _ => Err(value.must_be("a text of keys")),
});

/// Asks how a game stands after some keys.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "AtcPlayRequest")]
pub struct PlayRequest {
    /// The field, `default` if it is left out.
    pub field: Option<FieldFile>,
    /// The seed, as `atc -r` takes it. It is 1 if it is left out.
    pub seed: Option<AtcSeed>,
    /// The name of a lesson to play, in place of a field and a seed.
    pub lesson: Option<String>,
    /// A replay's keys, after which the player takes over.
    #[serde(default)]
    pub start: Keystrokes,
    /// Every key so far. A line break is Enter, a tab is the timer's update, and the characters 127 and 21 erase a key and a line.
    #[serde(default)]
    pub keys: Keystrokes,
    /// Where the directions are on the keyboard.
    #[serde(default)]
    pub layout: Layout,
    /// Whether the answer should have the coach's `advice`.
    #[serde(default)]
    pub coach: bool,
}

/// A game as its player sees it.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "AtcPlayed")]
pub struct Played {
    /// The field.
    pub map: RadarMap,
    /// The planes.
    pub frame: RadarFrame,
    /// The key for each direction, clockwise from north.
    pub directions: String,
    /// The command that is being typed or was last entered, in words.
    pub echo: String,
    /// Whether a command is half typed.
    pub is_typing: bool,
    /// Why the last key or command was not taken.
    pub refusal: Option<&'static str>,
    /// The trouble that is near, and the planes that are low on fuel.
    pub alerts: Vec<String>,
    /// The orders that the coach would give now, the most urgent first.
    pub advice: Vec<CoachedOrder>,
    /// In a lesson, the next step of its solution, as long as the player has kept to that. Otherwise, if the coach has no order now, when the next is due.
    pub hint: Option<String>,
    /// Once it has ended: why, and the rule behind that.
    pub verdict: Option<String>,
    /// Whether it is a lesson that has been passed.
    pub is_passed: bool,
    /// The game as `atc replay` reads it, once it is lost. A lesson has none.
    pub replay: Option<Replay>,
}

/// An order of the coach's.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "AtcCoachedOrder")]
pub struct CoachedOrder {
    /// What to type.
    pub keys: String,
    /// The same as the prompt spells it out.
    pub words: String,
    /// Why.
    pub reason: String,
    /// The `x` and `y` of each cell that the plane is to fly through.
    pub route: Vec<[i16; 2]>,
}

/// The orders of a coach that has watched the last updates, or else its outlook. `history` has led from `game` to now.
fn advice(mut game: Game, history: &str, now: u64, layout: Layout) -> (Vec<CoachedOrder>, Option<String>) {
    let first = (now / COACHED_STRETCH).saturating_sub(1) * COACHED_STRETCH;
    let mut coach = Coach::new(game.field());
    // It plans when an update shows, before the player's orders, as it did when it was asked then.
    let mut is_new_update = true;
    for line in history.lines() {
        if is_new_update && game.sky().clock >= first {
            coach.advise(game.seen());
        }
        is_new_update = line.is_empty();
        match Command::typed(line) {
            Some(command) => _ = game.obey(command),
            None => game.update(),
        }
    }
    let order = |advice: atc::Advice| CoachedOrder {
        keys: advice.command.keys(layout),
        words: advice.command.echo(),
        reason: advice.reason,
        route: advice.route.iter().map(|cell| [cell.x, cell.y]).collect(),
    };
    let orders = Vec::from_iter(coach.advise(game.seen()).into_iter().map(order));
    let outlook = orders.is_empty().then(|| coach.outlook(game.seen()));
    (orders, outlook)
}

/// Presses keys until a lesson ends, and says whether the last one rang the bell.
fn press(console: &mut Console, keys: &str, lesson: Option<&Lesson>) -> bool {
    let mut has_rung = false;
    for key in keys.bytes() {
        if lesson.is_some_and(|lesson| lesson.verdict(console).is_some()) {
            break;
        } else if key == TICK {
            console.update();
        } else {
            has_rung = console.press(Key::from(key)) == Response::Bell;
        }
    }
    has_rung
}

impl Question for PlayRequest {
    const NAME: &'static str = "atc/play";
    type Figures = Played;

    fn answer(self, context: &mut Context) -> Result<Played> {
        let keyboard = Keyboard { layout: self.layout, is_classic: false };
        let lessons = LESSONS.each_ref().map(|lesson| (lesson.name, lesson));
        let choose =
            |name: &String| names::choose("lesson", name, &lessons).map_err(|error| error.of_key("lesson"));
        let lesson = self.lesson.as_ref().map(choose).transpose()?;
        let seed = self.seed.map_or(1, |seed| seed.0);
        let field = self.field.unwrap_or_default().read(context)?;
        let (first, mut console) = match lesson {
            Some(lesson) => (lesson.start(keyboard).game().clone(), lesson.start(keyboard)),
            None => (
                Game::new(field.field.clone(), seed),
                Console::resumed(field.field, seed, &self.start.0, keyboard),
            ),
        };
        let has_rung = press(&mut console, &self.keys.0, lesson);

        let (game, prompt) = (console.game(), console.prompt());
        let verdict = lesson.and_then(|lesson| lesson.verdict(&console));
        let is_passed = verdict.as_ref().is_some_and(|it| it.is_passed);
        let verdict =
            verdict.map(|it| it.text).or(game.loss().map(|loss| format!("{loss} {}", loss.cause.rule())));
        let is_coached = self.coach && verdict.is_none();
        let _lease =
            is_coached.then(|| super::autopilot::lease_one(&context.job, game.field())).transpose()?;
        let (advice, outlook) = if is_coached {
            advice(first, console.history(), game.sky().clock, self.layout)
        } else {
            <_>::default()
        };
        let refusal = prompt.refusal().map(|(message, _)| message);
        Ok(Played {
            map: RadarMap::of(game.field()),
            frame: RadarFrame::of(game, &[]),
            directions: self.layout.directions().map(char::from).iter().collect(),
            echo: prompt.echo(),
            is_typing: prompt.addressee().is_some(),
            refusal: refusal.or(has_rung.then_some("That key cannot come next. Press ? for those that can.")),
            alerts: if verdict.is_none() { game.seen().warnings() } else { Vec::new() },
            advice,
            hint: lesson.and_then(|lesson| lesson.hint(&console, self.layout)).or(outlook),
            verdict,
            is_passed,
            replay: (lesson.is_none() && game.loss().is_some())
                .then(|| Replay::new(&field.name, &field.text, seed, console.history(), game)),
        })
    }
}
