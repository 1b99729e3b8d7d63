//! `atc learn`.

use atc::{Keyboard, LESSONS};
use input::names;

use super::{
    LayoutFlag,
    session::{Ending, Kind, Session},
};
use crate::{failure::Result, output, terminal::Terminal};

/// Learn the game in eight short lessons, which wait for you
#[derive(clap::Args)]
#[command(after_help = "Example:\n  theorycraft atc learn --list")]
pub(super) struct Args {
    /// The name or number of the lesson to start with [default: the first]
    lesson: Option<String>,
    /// List the lessons
    #[arg(short, long, conflicts_with = "lesson")]
    list: bool,
    #[command(flatten)]
    layout: LayoutFlag,
}

fn index_of(typed: &str) -> diagnostic::Result<usize> {
    match typed.trim().parse::<usize>() {
        Ok(number) if (1..=LESSONS.len()).contains(&number) => Ok(number - 1),
        _ => names::choose("lesson", typed, &Vec::from_iter(LESSONS.iter().map(|it| it.name).zip(0..))),
    }
}

impl Args {
    pub(super) fn run(self) -> Result {
        if self.list {
            let rows =
                (1..).zip(&LESSONS).map(|(number, it)| format!("{number}  {:<9} {}\n", it.name, it.title));
            return output::print(&String::from_iter(rows));
        }
        let mut index = self.lesson.as_deref().map_or(Ok(0), index_of)?;
        let keyboard = Keyboard { layout: self.layout.get(), is_classic: false };
        let mut terminal = Terminal::open()?;
        while let Some(lesson) = LESSONS.get(index) {
            let mut session = Session::new(lesson.start(keyboard), keyboard, Kind::Lesson(lesson));
            let ending = session.run(&mut terminal);
            index += usize::from(lesson.verdict(&session.console).is_some_and(|it| it.is_passed));
            if ending != Ending::GoOn {
                break;
            }
        }
        drop(terminal);
        output::print(&match LESSONS.get(index) {
            Some(next) => format!("To go on from here, run `theorycraft atc learn {}`.\n", next.name),
            None => {
                "That was the last lesson. For a first game, run `theorycraft atc -g airstrip --coach`.\n"
                    .into()
            }
        })
    }
}
