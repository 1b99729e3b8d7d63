//! The files under `examples/`, built in.

use std::path::Path;

use diagnostic::Result;
use input::names;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Context, Entry, Question};

/// A file to start from.
#[derive(Clone, Copy)]
pub struct Example {
    /// Within `examples/`.
    pub path: &'static str,
    /// Its content.
    pub bytes: &'static [u8],
}

macro_rules! examples {
    ($($path:literal),* $(,)?) => {
        &[$(Example { path: $path, bytes: include_bytes!(concat!("../../../examples/", $path)) }),*]
    };
}

const EXAMPLES: &[Example] = examples![
    "battle/aleryos-ambush.toml",
    "battle/aleryos-fortress.toml",
    "battle/aleryos-landing.toml",
    "battle/aleryos-shipyard.toml",
    "battle/ferion-dogfight.toml",
    "battle/ferion-invasion.toml",
    "battle/ferion-ministers.toml",
    "battle/ferion-shipyard.toml",
    "battle/ferion-probe.toml",
    "battle/ferion-campaign.toml",
    "battle/ogame-raid.toml",
    "battle/ogame-alliance.toml",
    "battle/ogame-armada.toml",
    "battle/ogame-guesses.toml",
    "battle/ogame-report.txt",
    "battle/ogame-fleet.txt",
    "battle/ogame-export.txt",
    "battle/ogame-reports.txt",
    "battle/ogame-api1.txt",
    "atc/airstrip.field",
    "atc/estuary.field",
    "atc/twin-cities.field",
    "atc/rush-hour.field",
    "atc/maelstrom.field",
    "atc/default.field",
    "atc/manual.field",
    "atc/lost-game.json",
    "openttd/coal-line.toml",
    "openttd/town-bus.toml",
    "openttd/two-towns.toml",
    "openttd/farm-and-factory.toml",
    "openttd/neglected-company.sav",
];

fn stem(path: &str) -> &str {
    Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or(path)
}

impl Example {
    /// What it is asked for by.
    pub fn name(self) -> &'static str {
        stem(self.path)
    }

    /// The comment on its first line, if its kind of file has comments.
    pub fn about(self) -> &'static str {
        match str::from_utf8(self.bytes) {
            Err(_) => "A saved game of OpenTTD, with much for `advise` to find",
            Ok(text) if text.starts_with('{') => {
                "A game of atc that one forgotten order lost, for `atc review`"
            }
            Ok(text) => text.lines().next().unwrap_or("").trim_start_matches(['#', ' ']),
        }
    }
}

/// The example with this name or path.
pub fn named(name: &str) -> Result<Example> {
    names::choose(
        "example",
        stem(name),
        &EXAMPLES.iter().map(|&example| (example.name(), example)).collect::<Vec<_>>(),
    )
}

/// Asks for the list of examples.
#[derive(Deserialize, JsonSchema)]
pub struct ExamplesRequest {}

/// The built-in examples.
#[derive(Serialize, JsonSchema)]
pub struct Examples {
    /// Each of them.
    pub examples: Vec<ExampleEntry>,
}

/// One built-in example.
#[derive(Serialize, JsonSchema)]
pub struct ExampleEntry {
    /// What it is asked for by.
    pub name: &'static str,
    /// What is in it.
    pub about: &'static str,
    /// Its game's folder, and its file's name.
    pub path: &'static str,
}

impl Question for ExamplesRequest {
    const NAME: &'static str = "examples";
    type Figures = Examples;

    fn answer(self, _: &mut Context) -> Result<Examples> {
        let entry = |it: &Example| ExampleEntry { name: it.name(), about: it.about(), path: it.path };
        Ok(Examples { examples: EXAMPLES.iter().map(entry).collect() })
    }
}

/// The questions of this module.
pub const QUESTIONS: &[Entry] = &[Entry::of::<ExamplesRequest>()];
