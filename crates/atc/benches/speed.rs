//! Times the autopilot and the bare engine on one thread.
//!
//! `cargo bench -p theorycraft-atc -- FIELD_FILE`, with an absolute path; without one, on `maelstrom`.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use theorycraft_atc::{AutopilotGame, BUILT_IN, Field, Game};

const PLANES: u64 = 100_000;

fn main() {
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let text = path
        .map_or(BUILT_IN[6].1.into(), |path| std::fs::read_to_string(path).expect("the field can be read"));
    let field = Arc::new(Field::parse(&text).expect("the field is valid"));

    let (mut flown, mut script, mut slowest, mut thinking) =
        (AutopilotGame::new(field.clone(), 1), Vec::new(), Duration::ZERO, Duration::ZERO);
    while !flown.is_over(PLANES) {
        let start = Instant::now();
        let commands = flown.step();
        let taken = start.elapsed();
        (slowest, thinking) = (slowest.max(taken), thinking + taken);
        script.extend(commands.into_iter().map(Some).chain([None]));
    }

    let start = Instant::now();
    let mut game = Game::new(field, 1);
    for &command in &script {
        match command {
            Some(command) => game.obey(command).expect("it was obeyed the first time"),
            None => game.update(),
        }
    }
    let replaying = start.elapsed();
    assert_eq!(&game, flown.game());

    let rate = |time: Duration| game.sky().clock as f64 / time.as_secs_f64();
    println!("autopilot:   {:.0} updates a second; the slowest took {slowest:.1?}", rate(thinking));
    println!("bare engine: {:.0} updates a second, under the same commands", rate(replaying));
}
